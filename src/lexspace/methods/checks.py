"""Checks that the options of the trained methods share."""

from numbers import Integral

from lexspace.runtime.errors import OptionError


def check_count(option: str, value: object, most: int = 10**12) -> None:
    """None passes: it asks for the default."""
    if value is not None and not (isinstance(value, Integral) and 1 <= int(value) <= most):
        raise OptionError(f"{option} must be a whole number from 1 to {most:,}, not {value!r}")


def check_between(option: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise OptionError(f"{option} must be from {least:g} to {most:g}, not {value}")
