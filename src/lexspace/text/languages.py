"""Language codes."""

from functools import cache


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
