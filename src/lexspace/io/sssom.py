"""SSSOM, the Simple Standard for Sharing Ontological Mappings: compact IDs and the TSV file."""

import hashlib
import json
import re
from collections.abc import Mapping
from itertools import chain, count
from urllib.parse import quote

from lexspace.core.table import Table
from lexspace.io.input import output_ending
from lexspace.io.output import check_output, write_blocks
from lexspace.io.results import table_lines
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import OutputError
from lexspace.runtime.version import __version__

_BUILT_IN = {
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "semapv": "https://w3id.org/semapv/vocab/",
}
_CURIE = re.compile(r"([A-Za-z][\w.-]*):([^\s/]\S*)", re.ASCII)
_ADDRESS = re.compile(r"(\w+://\S*[/#](?:([A-Za-z][A-Za-z0-9]*)_(?=[A-Z]?\d))?)([^\s/#]+)")


class Prefixes:
    """Turns keys into compact IDs such as `HP:0001250`, and keeps the prefixes that it used.

    >>> prefixes = Prefixes()
    >>> prefixes.compact("http://mouse.owl#MA_01", "source"), prefixes.compact("Dog Food", "source")
    ('MA:01', 'source:Dog%20Food')
    """

    def __init__(self) -> None:
        self.expansions = dict(_BUILT_IN)

    def compact(self, key: str, side: str) -> str:
        """`side` is the prefix for a key that suggests none."""
        if address := _ADDRESS.fullmatch(key):
            expansion, prefix, local = address[1], address[2] or side, address[3]
        elif curie := _CURIE.fullmatch(key):
            prefix, local = curie.groups()
            expansion = _BUILT_IN.get(prefix, f"http://purl.obolibrary.org/obo/{prefix}_")
        else:
            expansion = f"urn:lexspace:{side}:"
            prefix = side
            local = quote(key, "", errors="replace")
        names = (f"{prefix}{number if number > 1 else ''}" for number in count(1))
        free = next(n for n in names if self.expansions.setdefault(n, expansion) == expansion)
        return f"{free}:{local}"


def check_sssom_output(path: PathName) -> None:
    if output_ending(path) != ".tsv":
        raise OutputError(f"cannot tell which format to give {path}: use .sssom.tsv")
    check_output(path)


def write_sssom(table: Table, expansions: Mapping[str, str], title: str, path: PathName) -> None:
    """The set's ID is made from its content, and its licence is left unspecified."""
    body = list(table_lines(table, "\t"))
    digest = hashlib.sha256(b"".join(body)).hexdigest()[:32]
    fields = {
        "mapping_set_id": f"https://w3id.org/sssom/mappings/{digest}",
        "mapping_set_title": title,
        "license": "https://w3id.org/sssom/license/unspecified",
        "mapping_tool": "lexspace",
        "mapping_tool_version": __version__,
    }
    # JSON's strings are YAML's too.
    lines = ["curie_map:", *(f"  {json.dumps(p)}: {json.dumps(e)}" for p, e in expansions.items())]
    lines += [f"{name}: {json.dumps(value)}" for name, value in fields.items()]
    write_blocks(path, chain([f"# {line}\n".encode() for line in lines], body))
