"""GraphML, as NetworkX, igraph, Gephi, Cytoscape and yEd write it."""

from pathlib import Path

from lexspace.core.lexicon import Lexicon
from lexspace.io.lexicons.networks import Attributes, read_network
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.xml import parse_xml
from lexspace.runtime.errors import InputError

_STRUCTURE = ("source", "target", "directed")


def read_graphml(path: Path, options: ReadOptions) -> Lexicon:
    """Nested graphs are flattened."""
    graph = _Graph()
    on_start = {
        "key": graph.key,
        "graph": graph.graph,
        "node": graph.node,
        "edge": graph.edge,
        "hyperedge": _refuse_hyperedge,
    }
    on_text = {"default": graph.default, "data": graph.data}
    parse_xml(path, on_start, on_text | dict.fromkeys(["y:NodeLabel", "y:EdgeLabel"], graph.label))
    return read_network("graphml", path, options, graph.nodes, graph.edges)


def is_graphml(sample: Sample) -> bool:
    return sample.root == "graphml"


class _Graph:
    def __init__(self) -> None:
        self.nodes: dict[str, Attributes] = {}
        self.edges: list[Attributes] = []
        self._keys: dict[str, tuple[str, str]] = {}  # the name, and what it is for
        self._last_key = ("", "")
        self._defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        self._owner: Attributes = {}

    def key(self, attributes: Attributes) -> None:
        name = attributes.get("attr.name", attributes["id"]).lower()
        name = {"edge label": "label", "shared name": "name"}.get(name, name)
        name = f"{name} attribute" if name in _STRUCTURE else name
        self._keys[attributes["id"]] = self._last_key = name, attributes.get("for", "all")

    def default(self, _: Attributes, text: str) -> None:
        name, domain = self._last_key
        for element, defaults in self._defaults.items():
            if domain in (element, "all"):
                defaults[name] = text

    def graph(self, attributes: Attributes) -> None:
        is_directed = attributes.get("edgedefault") == "directed"
        self._defaults["edge"]["directed"] = "true" if is_directed else "false"

    def node(self, attributes: Attributes) -> None:
        self._owner = self.nodes[attributes["id"]] = self._defaults["node"].copy()

    def edge(self, attributes: Attributes) -> None:
        self._owner = edge = self._defaults["edge"].copy()
        edge["source"], edge["target"] = attributes["source"], attributes["target"]
        for name in ("directed", "label"):
            if name in attributes:
                edge[name] = attributes[name]
        self.edges.append(edge)

    def data(self, attributes: Attributes, text: str) -> None:
        name, domain = self._keys.get(attributes["key"]) or (attributes["key"].lower(), "all")
        if domain not in ("graph", "graphml"):
            self._owner[name] = text

    def label(self, _: Attributes, text: str) -> None:
        if text.strip():
            self._owner.setdefault("label", text)


def _refuse_hyperedge(_: Attributes) -> None:
    raise InputError("a hyperedge joins more than two nodes: export it as plain edges")
