"""`relations`: what a lexicon says about one word, or about two."""

from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import RelationsOptions
from lexspace.api.sources import LexiconSources, open_lexicons
from lexspace.browse.outline import Outline, check_relation_names, links_of
from lexspace.browse.tree import Tree
from lexspace.core.merge import merge_lexicons
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option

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
    node = loaded.vocabulary.require(word, options["match"])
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
    return finder.between(node, loaded.vocabulary.require(other, options["match"]), limit or _PATHS)
