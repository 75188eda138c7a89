"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_taxonomy(sample: Sample) -> bool:
    return False
