"""The named data sets: their credit and terms, and checksummed downloads into one cache."""

import csv
import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lexspace.core.provenance import Source
from lexspace.core.table import Table
from lexspace.io.guard import record_input
from lexspace.io.output import unfinished
from lexspace.runtime.errors import ResourceError
from lexspace.runtime.paths import expand_home
from lexspace.runtime.progress import note

WORDNET_3_0 = Source(
    "wordnet",
    "WordNet 3.0, Princeton University (Fellbaum 1998)",
    "WordNet 3.0 licence: any use, with Princeton's copyright notice",
)
_TIMEOUT_SECONDS = 30


class Download(NamedTuple):
    file: str
    url: str
    sha256: str


@dataclass(frozen=True)
class Dataset:
    """A catalog entry. `kind` is `lexicon`, or the evaluation task that it is for."""

    source: Source
    kind: str
    description: str
    downloads: tuple[Download, ...] = ()

    @property
    def name(self) -> str:
        return self.source.name

    def fetch(self) -> list[Path]:
        """The paths of its files, checked, and downloaded first if the cache lacks them."""
        return [_fetch(download) for download in self.downloads]


@cache
def catalog() -> Mapping[str, Dataset]:
    """Every entry by name. `wordnet` comes with the package, and has nothing to download."""
    entries = {"wordnet": Dataset(WORDNET_3_0, "lexicon", "English WordNet 3.0")}
    lines = (files("lexspace") / "data" / "catalog.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        source = Source(row["name"], row["credit"], row["terms"])
        entry = entries.get(source.name, Dataset(source, row["kind"], row["description"]))
        download = Download(row["file"], row["url"], row["sha256"])
        entries[source.name] = replace(entry, downloads=(*entry.downloads, download))
    return entries


def names_of(kind: str) -> list[str]:
    return [name for name, entry in catalog().items() if entry.kind == kind]


def cache_folder() -> Path:
    """The folder that LEXSPACE_DATA names, or else the user's cache."""
    if chosen := os.environ.get("LEXSPACE_DATA"):
        return expand_home(chosen)
    import pooch

    return Path(pooch.os_cache("lexspace"))


def list_datasets(fetch: bool) -> Table:
    folder, rows = cache_folder(), []
    for entry in sorted(catalog().values(), key=lambda each: each.kind != "lexicon"):
        if fetch:
            entry.fetch()
        cached = all(_is_readable(folder / download.file) for download in entry.downloads)
        status = "bundled" if not entry.downloads else "cached" if cached else "to download"
        credit, terms = entry.source.credit, entry.source.terms
        rows.append((entry.name, entry.kind, status, entry.description, credit, terms))
    return Table(
        ["name", "kind", "status", "description", "credit", "terms"],
        rows,
        notes=[f"Downloads are kept in {folder}; set LEXSPACE_DATA to move them."],
    )


def _is_readable(file: Path) -> bool:
    return os.access(file, os.R_OK) and file.is_file()  # is_file alone raises in a private folder


def _download(url: str, temporary: str, registry: object) -> None:
    """Pooch's downloader. Its temporary file is private; a new one follows the umask."""
    import pooch

    Path(temporary).unlink()
    unfinished.add(Path(temporary))
    pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, temporary, registry)


def _fetch(download: Download) -> Path:
    folder = cache_folder()
    path = folder / download.file
    record_input(path)
    held = _is_readable(path)
    # Checked here because pooch is slow to import, and writes to the folder.
    if held and hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256:
        return path
    state = f"{path} does not match its checksum" if held else f"{folder} has no {download.file}"
    existing = next(filter(os.path.exists, (folder, *folder.absolute().parents)))
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise ResourceError(
            f"{state}, and the folder cannot be written: set LEXSPACE_DATA to one that can"
        )
    import pooch

    note(f"Downloading {download.file} to {folder}")
    pooch.get_logger().setLevel("ERROR")
    try:
        pooch.retrieve(download.url, download.sha256, download.file, folder, downloader=_download)
    except OSError as error:
        raise ResourceError(
            f"{state}, and downloading it failed ({type(error).__name__}): check the connection, "
            f"or save {download.url} into that folder yourself"
        ) from error
    except ValueError as error:
        raise ResourceError(
            f"what {download.url} sent does not match its checksum, and was discarded: "
            f"try again, or put a good copy into {folder}"
        ) from error
    return path
