"""The options that readers share, and language codes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lexspace.io.input import ENCODING


@dataclass(frozen=True)
class ReadOptions:
    """See `load_lexicon` for what each option means."""

    languages: tuple[str, ...] = ()
    columns: Sequence[str | int] | None = None
    directed: bool | None = None
    relation: str | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str = ENCODING

    @property
    def language(self) -> str:
        """The language of a file that names none."""
        return self.languages[0] if len(self.languages) == 1 else ""


@cache
def short_code(tag: str) -> str:
    """The shortest code of a language, without region or script, so that sources agree.

    >>> [short_code(tag) for tag in ("por", "pt-BR", "cmn", "EN", "grc")]
    ['pt', 'pt', 'zh', 'en', 'grc']
    """
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    if len(code) != 3 or not code.isascii() or not code.isalpha():
        return code
    import langcodes

    return langcodes.standardize_tag(code, macro=True).partition("-")[0]
