"""Which of several lexicons are merged into one graph, and which are embedded apart."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.graph.select import relation_names
from lexspace.linalg.curves import interpolate
from lexspace.methods.recipe import is_norms
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note

# Shared words -> the weight of each space that is embedded apart. Few words cannot relate two.
_APART_WEIGHTS = {100: 0.01, 2000: 1.0}


def group_lexicons(
    lexicons: Sequence[Lexicon], join: str | None, max_words: int | None
) -> tuple[list[Lexicon], list[float]]:
    """The graphs to embed, and the weights with which their vectors are then combined.

    By default, association norms and other lexicons give three graphs: each kind alone, and all
    merged. That was best on the development sets. Terms, or several languages, give one graph.
    """
    if join == "combine" or len(lexicons) == 1:
        return list(lexicons), [1.0] * len(lexicons)
    kinds: dict[bool, list[Lexicon]] = {}
    for lexicon in lexicons:
        kinds.setdefault(is_norms(lexicon), []).append(lexicon)
    languages = {language for lexicon in lexicons for language in lexicon.word_languages} - {""}
    has_terms = any(lexicon.default_nodes != "words" for lexicon in lexicons)
    if join or len(kinds) < 2 or len(languages) > 1 or has_terms:
        return [merge_lexicons(lexicons)], [1.0]
    first, second = map(merge_lexicons, kinds.values())
    shared = len(set(first.words).intersection(second.words))
    weight = interpolate(_APART_WEIGHTS, min(shared, max_words or shared))
    return [first, second, merge_lexicons(lexicons)], [weight, weight, 1.0]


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
