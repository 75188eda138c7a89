"""Which reader serves each format and each catalog name."""

import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexspace.core.lexicon import Lexicon
from lexspace.core.provenance import Source
from lexspace.io.catalog import Dataset
from lexspace.io.input import locate
from lexspace.io.lexicons.borrow import English
from lexspace.io.lexicons.conceptnet import read_conceptnet
from lexspace.io.lexicons.edge_list import read_edge_list
from lexspace.io.lexicons.lmf import read_lmf
from lexspace.io.lexicons.norms import read_lwow, read_swow, read_usf
from lexspace.io.lexicons.obo import read_obo
from lexspace.io.lexicons.omw import read_omw
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.pajek import read_pajek
from lexspace.io.lexicons.skos import read_skos
from lexspace.io.lexicons.synonyms import read_neighbors, read_ppdb, read_solr
from lexspace.io.lexicons.wordnet import read_wordnet

READ_TOGETHER = ("lmf", "omw", "usf")  # several files of these make one lexicon

_READERS: dict[str, Callable[[Path, ReadOptions], Lexicon]] = {
    "wordnet": lambda path, options: read_wordnet(locate(path)[0]),
    "obo": read_obo,
    "skos": read_skos,
    "conceptnet": read_conceptnet,
    "solr": read_solr,
    "swow": read_swow,
    "pajek": read_pajek,
    "ppdb": read_ppdb,
    "neighbors": read_neighbors,
    "edges": read_edge_list,
}
_CATALOG_FORMATS = {  # and the relation, where the file does not say
    "usf": ("usf", None),
    "eat": ("pajek", None),
    "ppdb": ("neighbors", "paraphrase"),
    "framenet": ("neighbors", "same_frame"),
    "ppdb-synonyms": ("neighbors", "synonym"),
    "ppdb-antonyms": ("neighbors", "antonym"),
    "omw-por": ("omw", None),
    "omw-ita": ("omw", None),
}
_EAT_MEMBER = "EATnew.net"


def read_files(
    format: str, paths: Sequence[Path], options: ReadOptions, english: English, joined: bool = False
) -> Lexicon:
    """Read one file, or several of READ_TOGETHER. `joined` says that WordNet is read too."""
    if format == "lmf":
        lexicon = read_lmf(paths, options, english, joined)
    elif format == "omw":
        lexicon = read_omw(paths, options, english)
    elif format == "usf":
        lexicon = read_usf(paths, options)
    else:
        lexicon = _READERS[format](paths[0], options)
    return replace(lexicon, sources=lexicon.sources or tuple(Source(path.name) for path in paths))


def read_dataset(dataset: Dataset, english: English) -> Lexicon:
    paths = [network_in(path) for path in dataset.fetch()]
    if dataset.name == "lwow":
        return replace(read_lwow(paths), sources=(dataset.source,))
    format, relation = _CATALOG_FORMATS[dataset.name]
    lexicon = read_files(format, paths, ReadOptions(("en",), relation=relation), english)
    borrowed = [source for source in lexicon.sources if source.name == "wordnet"]
    return replace(lexicon, sources=(dataset.source, *borrowed))


def network_in(path: Path) -> Path:
    """The network within EAT's published zip; any other path as it is."""
    file, member = locate(path)
    if member is None and file.is_file() and zipfile.is_zipfile(file):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
            if _EAT_MEMBER in archive.namelist():
                return path / _EAT_MEMBER
    return path
