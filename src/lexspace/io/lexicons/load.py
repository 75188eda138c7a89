"""From a catalog name, a path or a Python value to a Lexicon.

The readers are imported late: they need polars, and the bundled WordNet does not.
"""

import gc
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.provenance import Source
from lexspace.core.relations import Kind
from lexspace.io.catalog import WORDNET_3_0, catalog, names_of
from lexspace.io.input import ENCODING
from lexspace.io.lexicons.borrow import English, check_offsets_agree
from lexspace.io.lexicons.names import is_unstated, known_kind, named_relation
from lexspace.io.lexicons.options import ReadOptions, short_code
from lexspace.io.lexicons.wordnet import read_bundled_wordnet
from lexspace.io.output import PathName
from lexspace.runtime.errors import InputError, OptionError, check_choice
from lexspace.runtime.messages import printable
from lexspace.runtime.progress import note, track

LexiconSource: TypeAlias = Lexicon | PathName | Any  # also tuples, a frame, a graph or a matrix

FORMATS = (
    "wordnet", "lmf", "omw", "obo", "skos", "conceptnet", "solr",
    "swow", "usf", "pajek", "ppdb", "neighbors", "edges",
)  # fmt: skip


def load_lexicon(
    source: LexiconSource,
    *,
    format: str | None = None,
    lang: str | Sequence[str] | None = None,
    columns: str | Sequence[str | int] | None = None,
    directed: bool | None = None,
    relation: str | Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = ENCODING,
    words: Sequence[str] | None = None,
) -> Lexicon:
    """Read a lexicon. Its `report` tells what was kept and skipped.

    `source` is a catalog name or a path, or a list of those to merge; or tuples, a mapping from
    each word to its neighbours (or to their weights), a data frame, a NetworkX graph, or a SciPy
    matrix whose rows `words` names. A Lexicon is returned as it is.

    - `format`: one of FORMATS; by default it is recognised.
    - `lang`: the languages to take from a file with several, or that of a file that names none.
    - `columns`: an edge list's head, tail, relation and weight, by heading or by number from 1.
      The last two are optional; a third alone is the weight if it holds numbers.
    - `directed`: whether rows hold one way only. Lists are undirected, and matrices directed.
    - `relation`: what the pairs are where the source does not say, such as `antonym`; or one
      name for each source.
    - `header`, `sheet`, `encoding`: whether a table has headings, a workbook's sheet, and a
      text's encoding.

    >>> lexicon = load_lexicon([("car", "automobile"), ("car", "truck")], relation="synonym")
    >>> lexicon.words, lexicon.relations[0].name
    (['car', 'automobile', 'truck'], 'synonym')
    """
    several = isinstance(source, list | tuple) and source and all(map(_is_whole, source))
    lexicons = load_lexicons(
        list(source) if several else [source],  # type: ignore[arg-type]
        format=format,
        lang=lang,
        columns=columns,
        directed=directed,
        relation=relation,
        header=header,
        sheet=sheet,
        encoding=encoding,
        words=words,
    )
    return merge_lexicons(lexicons)


def load_lexicons(
    sources: Iterable[LexiconSource],
    *,
    format: str | None = None,
    lang: str | Sequence[str] | None = None,
    columns: str | Sequence[str | int] | None = None,
    directed: bool | None = None,
    relation: str | Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = ENCODING,
    words: Sequence[str] | None = None,
) -> list[Lexicon]:
    """Read lexicons that will be used together, and check that they can be.

    The options are `load_lexicon`'s, and do not apply to catalog names. Files that belong
    together, such as the parts of a WN-LMF wordnet, come back as one lexicon.
    """
    check_choice("format", format or FORMATS[0], FORMATS)
    languages = tuple(dict.fromkeys(filter(None, map(short_code, _listed(lang)))))
    chosen = None if columns is None else _listed(columns)
    options = ReadOptions(languages, chosen, directed, None, header, sheet, encoding)
    sources, english = list(sources), cache(read_bundled_wordnet)
    if not sources:
        raise OptionError("give at least one lexicon")
    names = _relation_names(relation, len(sources))
    files = _group_files(sources, format, options)
    joined = any(map(_has_wordnet, sources)) or any(kind == "omw" for kind, _ in files.values())
    lexicons, named = [], []
    for place, (source, name) in enumerate(zip(sources, names, strict=True)):
        options = replace(options, relation=name)
        if isinstance(source, Lexicon):
            lexicons.append(_stating(source, name))
        elif _is_name(source):
            lexicons.append(_read_name(str(source), english))
        elif place in files:
            lexicons.append(_read_files(*files[place], options, english, joined))
        elif not _is_path(source):
            from lexspace.io.lexicons.objects import read_object

            lexicons.append(_checked(read_object(source, options, words), None))
        if name and _took_name(source, lexicons[-1], name):
            named.append(lexicons[-1].name)
    if len(named) > 1 and len(_listed(relation)) == 1:
        _check_attracts(str(names[0]), named)
    check_offsets_agree(lexicons)
    return lexicons


def _relation_names(relation: str | Sequence[str] | None, count: int) -> list[str | None]:
    """For each source, what its pairs are said to be. An empty name says nothing."""
    names = [name or None for name in _listed(relation)] or [None]
    for name in filter(None, names):
        if known_kind(name) is None:
            raise OptionError(f"--relation {name!r} is not known: choose from {', '.join(Kind)}")
    if len(names) not in (1, count):
        raise OptionError(f"--relation has {len(names)} names: give one, or one for each lexicon")
    return names * count if len(names) == 1 else names


def _took_name(source: LexiconSource, lexicon: Lexicon, name: str) -> bool:
    if isinstance(source, Lexicon):
        return lexicon is not source
    is_plain = not _is_name(source) and lexicon.report.format in ("edges", "neighbors", "pajek")
    return is_plain and any(relation.name == name for relation in lexicon.relations)


def _check_attracts(name: str, lexicons: list[str]) -> None:
    if not named_relation(name).kind.attracts:
        raise OptionError(
            f"--relation {name} would apply to {' and '.join(lexicons)}: give one name for each "
            f"lexicon, in order, as in --relation synonym,{name}"
        )


def _listed(value: str | Sequence[Any] | None) -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    return list(value or ())


def _is_name(source: object) -> bool:
    return isinstance(source, str) and source in names_of("lexicon")


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and not _is_name(source)


def _is_whole(source: object) -> bool:
    return isinstance(source, str | os.PathLike | Lexicon)


def _has_wordnet(source: LexiconSource) -> bool:
    if isinstance(source, Lexicon):
        return WORDNET_3_0 in source.sources
    return _is_name(source) and str(source).startswith(("wordnet", "omw-"))


def _group_files(
    sources: list[Any], format: str | None, options: ReadOptions
) -> dict[int, tuple[str, list[Path]]]:
    """The format and paths of each lexicon on disk, by the place of its first file."""
    places = [place for place, source in enumerate(sources) if _is_path(source)]
    if not places:
        return {}
    from lexspace.io.lexicons.detect import detect_format
    from lexspace.io.lexicons.readers import READ_TOGETHER, network_in

    groups: dict[int, tuple[str, list[Path]]] = {}
    first_of: dict[str, int] = {}
    for place in places:
        _check_not_misnamed(os.fspath(sources[place]))
        path = network_in(Path(sources[place]))
        kind = format or detect_format(path, options)
        first = first_of.setdefault(kind, place) if kind in READ_TOGETHER else place
        groups.setdefault(first, (kind, []))[1].append(path)
    return groups


def _check_not_misnamed(text: str) -> None:
    if "." in text or os.sep in text or (text and os.path.lexists(text)):
        return
    names = names_of("lexicon")
    if text in catalog() and text not in names:
        raise InputError(f"{text} is a set to evaluate on; the lexicons are {', '.join(names)}")
    if text.lower().startswith("swow"):
        raise InputError("SWOW may not be redistributed: download your own copy and give its path")
    close = get_close_matches(text.lower(), names, 1)
    hint = f"did you mean {close[0]}?" if close else f"the names are {', '.join(names)}"
    raise InputError(f"{text!r} is neither a file nor a catalog name; {hint}")


def _read_name(name: str, english: English) -> Lexicon:
    if name == WORDNET_3_0.name:
        with track("Reading wordnet"):
            return english()
    from lexspace.io.lexicons.readers import read_dataset

    with track(f"Reading {name}"):
        return read_dataset(catalog()[name], english)


def _read_files(
    format: str, paths: list[Path], options: ReadOptions, english: English, joined: bool
) -> Lexicon:
    from lexspace.io.lexicons.readers import read_files

    with track(f"Reading {paths[0].name}"), _collector_paused():
        lexicon = _checked(read_files(format, paths, options, english, joined), paths[0])
    report = lexicon.report
    skipped = [f"skipped {count:,} ({reason})" for reason, count in report.skipped.items()]
    names = ", ".join(path.name for path in paths)
    details = "; ".join([f"{report.kept:,} kept", *skipped, *report.notes])
    note(printable(f"Read {names} as {format}: {details}."))
    return lexicon


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Readers make millions of objects and no cycles, so searching for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _checked(lexicon: Lexicon, path: Path | None) -> Lexicon:
    if not len(lexicon.edges):
        reasons = [f"{count:,} skipped ({why})" for why, count in lexicon.report.skipped.items()]
        found = "; ".join([f"read as {lexicon.report.format}, it holds no links", *reasons])
        raise InputError(f"{found}. If that is the wrong format, name one with --format", path)
    return lexicon if lexicon.sources else replace(lexicon, sources=(Source("edges from Python"),))


def _stating(lexicon: Lexicon, name: str | None) -> Lexicon:
    """The lexicon with its unstated relation named."""
    if name is None or not any(map(is_unstated, lexicon.relations)):
        return lexicon
    relations = (
        named_relation(name, each.one_way, each.as_given) if is_unstated(each) else each
        for each in lexicon.relations
    )
    return replace(lexicon, relations=tuple(relations))
