"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_obographs(sample: Sample) -> bool:
    return False
