"""`relations`: what a lexicon says about one word, or about two."""

from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import RelationsOptions
from lexspace.api.sources import LexiconSources, open_lexicons
from lexspace.browse.outline import Outline, check_relation_names, links_of
from lexspace.browse.tree import Tree
from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.queries.lookup import explain_match
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.progress import note
from lexspace.text.folding import QueryMatch, is_sense_name

_ENTRIES, _PATHS = 12, 3


@public
def relations(
    lexicon: LexiconSources,
    word: str,
    other: str | None = None,
    **options: Unpack[RelationsOptions],
) -> Tree:
    """A word's senses and related words; with `other`, the strongest paths between the two.

    >>> relations([("oak", "tree")], "oak")
    oak
    └─ link
       └─ tree
    """
    loaded = merge_lexicons(open_lexicons([lexicon], options))
    only, full, limit = tuple(options["only"]), options["full"], options["limit"]
    node = _node(loaded, word, options["match"])
    if other is None:
        check_relation_names(loaded, only)
        outline = Outline(links_of(loaded), only, full, limit or (None if full else _ENTRIES))
        return outline.of(node, options["sense"])
    if options["sense"] is not None or full:
        raise OptionError(
            f"{option('sense')} and {option('full', True)} apply to one word, not to paths"
        )
    from lexspace.browse.paths import path_finder

    finder = path_finder(loaded, only, options["glosses"])
    return finder.between(node, _node(loaded, other, options["match"]), limit or _PATHS)


def _node(lexicon: Lexicon, word: str, match: QueryMatch) -> int:
    node = lexicon.find(word, match)
    if not is_sense_name(word) and (said := explain_match(lexicon.vocabulary, word, node)):
        note(said)
    return node
