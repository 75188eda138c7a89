"""GML, the Graph Modelling Language.

NetworkX's reader is not used: in an undirected graph it loses which end of `is_a` is which.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from lexspace.core.lexicon import Lexicon
from lexspace.io.input import text_blocks
from lexspace.io.lexicons.networks import Attributes, read_network
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.xml import MAX_DEPTH
from lexspace.runtime.errors import InputError

_GAP = r"(?:\s++|#.*+)*+"
_ENTRY = re.compile(
    rf'{_GAP}(?:(?P<key>\w++){_GAP}(?:(?P<open>\[)|"(?P<text>[^"]*+)"|(?P<bare>[^\s\[\]"]++))'
    r"|(?P<close>\])|(?P<other>\S)|\Z)"
)
_START = re.compile(
    rf'(?:{_GAP}\w++[ \t]++(?:"[^"]*+"|[\d.]++))*+{_GAP}graph\s*+\[{_GAP}\w++\s*+[\["\d-]'
)


def read_gml(path: Path, options: ReadOptions) -> Lexicon:
    text = "".join(block for _, block in text_blocks(path, options["encoding"]))
    nodes, edges, directed = {}, [], "0"
    for key, depth, attributes in _lists(text, path):
        if (key, depth) == ("node", 2) and "id" in attributes:
            nodes[attributes["id"]] = attributes
        elif (key, depth) == ("edge", 2):
            edges.append(attributes)
        elif (key, depth) == ("graph", 1):
            directed = attributes.get("directed", directed)
    for edge in edges:
        edge.setdefault("directed", directed)
    return read_network("gml", path, options, nodes, edges)


def is_gml(sample: Sample) -> bool:
    return bool(_START.match(sample.text))


def _lists(text: str, path: Path) -> Iterator[tuple[str, int, Attributes]]:
    """Each `key [ ... ]` as it closes, with its depth and its plain values."""
    above: list[tuple[str, Attributes]] = []
    values: Attributes = {}
    for entry in _ENTRY.finditer(text):
        kind = entry.lastgroup
        if kind == "bare":
            values[entry["key"].lower()] = entry["bare"]
        elif kind == "text":
            values[entry["key"].lower()] = html.unescape(entry["text"])
        elif kind == "open" and len(above) < MAX_DEPTH:
            above.append((entry["key"], values))
            values = {}
        elif kind == "close" and above:
            key, outer = above.pop()
            yield key, len(above) + 1, values
            values = outer
        elif kind or above:
            problem = (
                f"lists nest deeper than the limit of {MAX_DEPTH}"
                if kind == "open"
                else "this is not whole GML, with a value for each key and a ] for each [: "
                "is the file cut?"
            )
            raise InputError(problem, path, text.count("\n", 0, entry.end() - 1) + 1)
