"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_mythes(sample: Sample) -> bool:
    return False
