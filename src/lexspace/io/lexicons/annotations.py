"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_annotations(sample: Sample) -> bool:
    return False
