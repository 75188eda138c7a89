"""The option `solr` of `neighbors`."""

from collections.abc import Sequence

from lexspace.api.options import NeighborOptions
from lexspace.api.sources import open_lexicons
from lexspace.core.merge import merge_lexicons
from lexspace.core.vectors import Vectors
from lexspace.io.solr import write_synonyms
from lexspace.queries.neighbors import Neighbors
from lexspace.queries.synonyms import Synonyms
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import counted, option, some_of
from lexspace.text.folding import fold, split_language


def check_solr_options(words: Sequence[str], options: NeighborOptions) -> None:
    solr, widen = option("solr"), option("widen", True)
    if options["solr"] is None:
        if options["widen"] or options["lexicon"] is not None:
            raise OptionError(f"{widen} and {option('lexicon')} are for {solr}")
    elif not options["widen"]:
        by_cosine = options["threshold"] is not None or options["within"] or options["by_sense"]
        if by_cosine or not words:
            raise OptionError(f"{solr} takes plain words: for cosines add {widen}")


def _open_synonyms(vectors: Vectors, options: NeighborOptions) -> Synonyms | None:
    """From the given lexicon, or else from the vectors' own entries, if they have any."""
    if options["lexicon"] is not None:
        lexicon = merge_lexicons(open_lexicons([options["lexicon"]], {}))
        return Synonyms(lexicon.vocabulary, lexicon.entries, lexicon)
    if (entries := vectors.vocabulary.entries) and len(entries.counts):
        return Synonyms(vectors.vocabulary, entries, None)
    if not options["widen"]:
        raise OptionError(
            f"these vectors carry no synonyms: name their source with {option('lexicon')}, or take "
            f"the nearest words with {option('widen', True)}, among which there may be opposites"
        )
    return None


def write_solr(
    path: PathName,
    vectors: Vectors,
    words: Sequence[str],
    k: int,
    among: Sequence[str] | None,
    near: Neighbors | None,
    options: NeighborOptions,
) -> Neighbors:
    """Up to `k` synonyms of each word, then its `near` words. Returns those, or the synonyms."""
    synonyms = _open_synonyms(vectors, options)
    allowed, match, language = among and set(map(fold, among)), options["match"], options["to_lang"]
    found = {word: synonyms.of(word, match, language) for word in words} if synonyms else {}
    lists = {
        word: [name for name in names or () if not allowed or fold(name) in allowed][:k]
        for word, names in found.items()
    }
    if near is None and not any(lists.values()):
        raise InputError(f"the lexicon has no synonym of {some_of(words)}")
    rules: dict[str, list[tuple[str, float | None]]] = {}
    for word, names in lists.items():
        rules.setdefault(split_language(word)[1], []).extend((n, None) for n in names)
    for word, neighbors in near.by_word().items() if near else ():
        rules.setdefault(word, []).extend(neighbors)
    write_synonyms(rules, path)
    if near is not None:
        return near
    lacking = [word for word, names in lists.items() if not names]
    return Neighbors(
        ["word", "neighbor"],
        [(word, name) for word, names in lists.items() for name in names],
        notes=[f"No synonym for {counted(len(lacking), 'words')}: {some_of(lacking)}."]
        * bool(lacking),
        words=[word for word, names in found.items() if names is not None],
        unknown=[word for word, names in found.items() if names is None],
    )
