"""From a catalog name, a path or a Python value to a Lexicon.

The readers are imported late: they need polars, and the bundled WordNet does not.
"""

import gc
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from lexspace.core.lexicon import Lexicon
from lexspace.core.options import fill
from lexspace.core.provenance import Source
from lexspace.core.relations import Kind, is_unstated
from lexspace.io.catalog import WORDNET_3_0, Dataset, catalog, names_of
from lexspace.io.input import locate
from lexspace.io.lexicons.borrow import check_offsets_agree
from lexspace.io.lexicons.formats import LEXICON_FORMATS
from lexspace.io.lexicons.names import known_kind, named_relation
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.wordnet import read_bundled_wordnet
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import option, printable
from lexspace.runtime.progress import note, track
from lexspace.text.languages import short_code

_CATALOG_FORMATS = {  # and the relation, where the file does not say
    "usf": ("usf", ""),
    "eat": ("pajek", ""),
    "ppdb": ("neighbors", "paraphrase"),
    "framenet": ("neighbors", "same_frame"),
    "ppdb-synonyms": ("neighbors", "synonym"),
    "ppdb-antonyms": ("neighbors", "antonym"),
    "omw-por": ("omw", ""),
    "omw-ita": ("omw", ""),
}
_EAT_MEMBER = "EATnew.net"
_MAY_BE_UNSTATED = ("edges", "neighbors", "pajek", "graphml", "gml", "mtx", "konect", "networkx")


def load_lexicons(
    sources: Sequence[Any],
    given: Mapping[str, Any] | None = None,
    words: Sequence[str] | None = None,
) -> list[Lexicon]:
    """Read lexicons that will be used together, and check that they can be.

    `given` holds options of `LexiconReading`, which do not apply to catalog names. Files that
    belong together, such as the parts of a WN-LMF wordnet, come back as one lexicon.
    """
    if not sources:
        raise OptionError("give at least one lexicon, such as 'wordnet'")
    options = _read_options(given, cache(read_bundled_wordnet))
    names = _relation_names(options["relation"], len(sources))
    files = _group_files(sources, options)
    borrows = any(format == "omw" for format, _ in files.values())
    options["with_english"] = borrows or any(map(_has_wordnet, sources))
    lexicons, named = [], []
    for place, (source, name) in enumerate(zip(sources, names, strict=True)):
        options = options | {"pairs_are": name}
        if isinstance(source, Lexicon):
            lexicons.append(_stating(source, name))
        elif _is_name(source):
            with track(f"Reading {source}"):
                lexicons.append(_read_dataset(catalog()[source], options["english"]))
        elif place in files:
            lexicons.append(_read_and_report(*files[place], options))
        elif not _is_path(source):
            from lexspace.io.lexicons.objects import read_object

            lexicons.append(_checked(read_object(source, options, words), None, options))
        if name and _took_name(source, lexicons[-1], name):
            named.append(lexicons[-1].name)
    if len(named) > 1 and len(options["relation"] or ()) == 1:
        _check_attracts(names[0], named)
    check_offsets_agree(lexicons)
    return lexicons


def _read_options(given: Mapping[str, Any] | None, english: Callable[[], Lexicon]) -> ReadOptions:
    options = fill(ReadOptions, given)
    codes = tuple(dict.fromkeys(filter(None, map(short_code, options["lang"] or ()))))
    language = codes[0] if len(codes) == 1 else ""
    return options | {"languages": codes, "language": language, "pairs_are": "", "english": english}


def _relation_names(given: Sequence[str] | None, count: int) -> list[str]:
    """For each source, what its pairs are said to be. An empty name says nothing."""
    names, flag = list(given or [""]), option("relation")
    for name in filter(None, names):
        if known_kind(name) is None:
            raise OptionError(
                f"{option('relation', name)} is not known: choose from {', '.join(Kind)}"
            )
    if len(names) not in (1, count):
        raise OptionError(f"{flag} has {len(names)} names: give one, or one for each lexicon")
    return names * count if len(names) == 1 else names


def _took_name(source: object, lexicon: Lexicon, name: str) -> bool:
    if isinstance(source, Lexicon):
        return lexicon is not source
    is_plain = not _is_name(source) and lexicon.report.format in _MAY_BE_UNSTATED
    return is_plain and any(relation.name == name for relation in lexicon.relations)


def _check_attracts(name: str, lexicons: list[str]) -> None:
    if not named_relation(name).kind.attracts:
        raise OptionError(
            f"{option('relation', name)} would apply to {' and '.join(lexicons)}: give one name "
            f"for each lexicon, in order, as in {option('relation', 'synonym,' + name)}"
        )


def _is_name(source: object) -> bool:
    return isinstance(source, str) and source in names_of("lexicon")


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and not _is_name(source)


def _has_wordnet(source: object) -> bool:
    if isinstance(source, Lexicon):
        return WORDNET_3_0 in source.sources
    return _is_name(source) and str(source).startswith(("wordnet", "omw-"))


def _group_files(sources: Sequence[Any], options: ReadOptions) -> dict[int, tuple[str, list[Path]]]:
    """The format and paths of each lexicon on disk, by the place of its first file."""
    places = [place for place, source in enumerate(sources) if _is_path(source)]
    if not places:
        return {}
    from lexspace.io.lexicons.detect import detect_format

    groups: dict[int, tuple[str, list[Path]]] = {}
    first_of: dict[str, int] = {}
    for place in places:
        _check_not_misnamed(os.fspath(sources[place]))
        path = _network_in(Path(sources[place]))
        kind = options["format"] or detect_format(path, options)
        first = first_of.setdefault(kind, place) if LEXICON_FORMATS[kind].several else place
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


def _read(format: str, paths: Sequence[Path], options: ReadOptions) -> Lexicon:
    entry = LEXICON_FORMATS[format]
    reader = resolve(entry.reader, __package__)
    lexicon: Lexicon = reader(paths if entry.several else paths[0], options)
    return replace(lexicon, sources=lexicon.sources or tuple(Source(path.name) for path in paths))


def _read_dataset(dataset: Dataset, english: Callable[[], Lexicon]) -> Lexicon:
    if dataset.source == WORDNET_3_0:
        return english()
    paths = [_network_in(path) for path in dataset.fetch()]
    if dataset.name == "lwow":
        from lexspace.io.lexicons.norms import read_lwow

        return replace(read_lwow(paths), sources=(dataset.source,))
    format, relation = _CATALOG_FORMATS[dataset.name]
    lexicon = _read(
        format, paths, _read_options({"lang": ["en"]}, english) | {"pairs_are": relation}
    )
    borrowed = [source for source in lexicon.sources if source == WORDNET_3_0]
    return replace(lexicon, sources=(dataset.source, *borrowed))


def _network_in(path: Path) -> Path:
    """The network within EAT's published zip; any other path as it is."""
    file, member = locate(path)
    if member is None and file.is_file() and zipfile.is_zipfile(file):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
            if _EAT_MEMBER in archive.namelist():
                return path / _EAT_MEMBER
    return path


def _read_and_report(format: str, paths: list[Path], options: ReadOptions) -> Lexicon:
    with track(f"Reading {paths[0].name}"), _collector_paused():
        lexicon = _checked(_read(format, paths, options), paths[0], options)
    report = lexicon.report
    skipped = [f"skipped {count:,} ({reason})" for reason, count in report.skipped.items()]
    names = ", ".join(path.name for path in paths)
    details = "; ".join([f"{report.kept:,} kept", *skipped, *report.notes])
    note(printable(f"Read {names} as {report.format}: {details}."))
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


def _checked(lexicon: Lexicon, path: Path | None, options: ReadOptions) -> Lexicon:
    if not len(lexicon.edges):
        reasons = [f"{count:,} skipped ({why})" for why, count in lexicon.report.skipped.items()]
        found = "; ".join([f"read as {lexicon.report.format}, it holds no links", *reasons])
        line = None
        if path and (format := LEXICON_FORMATS.get(lexicon.report.format)) and format.by_row:
            from lexspace.io.lexicons.detect import first_row

            line, row = first_row(path, options)
            found += f". The first row rejected is {row}" if line else ""
        raise InputError(
            f"{found}. If that is the wrong format, name one with {option('format')}", path, line
        )
    return lexicon if lexicon.sources else replace(lexicon, sources=(Source("edges from Python"),))


def _stating(lexicon: Lexicon, name: str) -> Lexicon:
    """The lexicon with its unstated relation named."""
    if not name or not any(map(is_unstated, lexicon.relations)):
        return lexicon
    relations = (
        named_relation(name, each.one_way, each.as_given) if is_unstated(each) else each
        for each in lexicon.relations
    )
    return replace(lexicon, relations=tuple(relations))
