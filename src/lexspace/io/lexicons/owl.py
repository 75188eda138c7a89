"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_owl(sample: Sample) -> bool:
    return False
