"""Lexicon readers, one a format. `formats.py` lists them, and `load.py` runs them."""
