"""Keeping words from becoming formulas when a spreadsheet opens a CSV or TSV file.

A word that a spreadsheet would evaluate gets an apostrophe in front, which our readers take off.
"""

import re

# What a formula leaves when it fails: in English, then German, French, Spanish, Portuguese,
# Italian and Dutch. Such a cell is missing.
_ERRORS = """
    #N/A #VALUE! #REF! #DIV/0! #NUM! #NAME? #NULL! #SPILL! #CALC! #FIELD! #BLOCKED! #CONNECT!
    #BUSY! #UNKNOWN! #EXTERNAL! #PYTHON! #TIMEOUT! #GETTING_DATA #ERROR!
    #NV #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #VALEUR! #NOM? #NOMBRE! #NUL! #PROPAGATION!
    #N/D #¡VALOR! #¡REF! #¡DIV/0! #¡NUM! #¿NOMBRE? #¡NULO! #¡DESBORDAMIENTO!
    #VALOR! #NÚM! #NOME? #NULO! #DESPEJAR! #VALORE! #RIF! #ESPANSIONE!
    #N/B #WAARDE! #VERW! #DEEL/0! #GETAL! #NAAM? #LEEG! #OVERLOOP!
    """
ERROR_VALUES = [*_ERRORS.split(), *(f"Err:{code}" for code in range(501, 541))]
_ERROR = "|".join(ERROR_VALUES).replace("?", "[?]")
_RISKY = rf"'*\s*(?:[=+@\t\r\uff1d\uff0b\uff20\uff0d-]|(?:{_ERROR})$)"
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
