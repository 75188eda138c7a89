"""The release. The build reads it from here, since package metadata is slow to load."""

__version__ = "0.2.0"
