"""Keeping words from becoming formulas when a spreadsheet opens a CSV or TSV file.

A word that a spreadsheet would evaluate gets an apostrophe in front, which our readers take off.
"""

import re

_RISKY = r"'*\s*[=+@\t\r-]"
# Patterns for Python and Polars alike. Group 1 is the word.
NEEDS_APOSTROPHE, HAS_APOSTROPHE = f"(?s)^({_RISKY}.*)", f"(?s)^'({_RISKY}.*)"


def as_cell(word: str) -> str:
    """
    >>> as_cell("=1+1"), as_cell("'=1+1"), as_cell("'tis")
    ("'=1+1", "''=1+1", "'tis")
    """
    return re.sub(NEEDS_APOSTROPHE, r"'\1", word)


def from_cell(cell: str) -> str:
    """Undo `as_cell`."""
    return re.sub(HAS_APOSTROPHE, r"\1", cell)
