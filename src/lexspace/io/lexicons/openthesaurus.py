"""Not read yet."""

from lexspace.io.lexicons.sample import Sample


def is_openthesaurus(sample: Sample) -> bool:
    return False
