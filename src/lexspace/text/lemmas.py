"""Lemmas in some fifty languages, from simplemma's dictionaries."""


def dictionary_lemma(form: str, language: str) -> str | None:
    """None for a form or a language that is not listed: a guess by rule may be a far word.

    >>> dictionary_lemma("casas", "pt"), dictionary_lemma("casas", "tlh")
    ('casa', None)
    """
    import simplemma

    code = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(language, language)
    try:
        return simplemma.lemmatize(form, code) if simplemma.is_known(form, code) else None
    except ValueError:
        return None
