"""Which of several lexicons are merged into one graph, and which are embedded apart."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.graph.select import relation_names
from lexspace.methods.recipe import is_norms
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note

_LEAST_SHARED_WORDS = 1000  # to fit the maps between two spaces on


def group_lexicons(
    lexicons: Sequence[Lexicon], join: str | None, max_words: int | None
) -> list[Lexicon]:
    """The graphs to embed; their vectors are then combined.

    By default all association norms make one graph and everything else another, which was best
    on the development sets. They too are merged if they share few words, or span languages.
    """
    if join == "combine" or len(lexicons) == 1:
        return list(lexicons)
    kinds: dict[bool, list[Lexicon]] = {}
    for lexicon in lexicons:
        kinds.setdefault(is_norms(lexicon), []).append(lexicon)
    languages = {language for lexicon in lexicons for language in lexicon.word_languages} - {""}
    has_terms = any(lexicon.default_nodes != "words" for lexicon in lexicons)
    if join is None and len(kinds) == 2 and len(languages) < 2 and not has_terms:
        first, second = map(merge_lexicons, kinds.values())
        shared = len(set(first.words).intersection(second.words))
        if min(shared, max_words or shared) >= _LEAST_SHARED_WORDS:
            return [first, second]
    return [merge_lexicons(lexicons)]


def options_for(
    group: Lexicon, groups: Sequence[Lexicon], given: Mapping[str, Any]
) -> dict[str, Any]:
    """The options without the relations and responses that only other groups have."""
    elsewhere = set[str]().union(*map(relation_names, groups)) - relation_names(group)
    options = dict(given)
    if wanted := given.get("relations"):
        options["relations"] = [n for n in wanted if n.lower().removeprefix("-") not in elsewhere]
    if given.get("responses", "").lower() in elsewhere:
        options["responses"] = None
    for name in ("relations", "responses"):
        if given.get(name) and not options[name]:
            del options[name]
            note(f"{option(name)} names nothing in {group.name}, so it does not apply there.")
    return options
