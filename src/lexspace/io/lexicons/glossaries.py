"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_glossary(sample: Sample) -> bool:
    return False
