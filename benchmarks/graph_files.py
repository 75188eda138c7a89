"""Reading the files of graph libraries."""

from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.io import mmwrite

from benchmarks.harness import Call, Job
from benchmarks.norms_file import made_up_words

_OURS = """
import scipy.io
from lexspace import load_lexicon
from lexspace.io.lexicons import detect, gml, graphml, networkx_text, numbered, plain
"""
_KONECT = "comments='%', data=[('weight', float), ('time', int)]"
# The file's ending, and the usual reader's name and call.
_FORMATS = {
    "GraphML": ("graphml", "NetworkX", "nx.read_graphml(path)"),
    "GML": ("gml", "NetworkX", "nx.read_gml(path)"),
    "an edge list with attributes": ("edgelist", "NetworkX", "nx.read_edgelist(path)"),
    "an adjacency list": ("adjlist", "NetworkX", "nx.read_adjlist(path)"),
    "Matrix Market": ("mtx", "SciPy, NetworkX", "nx.from_scipy_sparse_array(mmread(path))"),
    "KONECT": ("konect", "NetworkX", f"nx.read_edgelist(path, {_KONECT})"),
    "OpenKE": ("openke", "NetworkX", "nx.read_edgelist(path, data=[('relation', int)])"),
}


def write_graph(path: str, edges: int) -> None:
    """Weighted edges among a fifth as many words, in the format that the ending names."""
    if Path(path).exists():
        return
    ending, random = Path(path).suffix[1:], np.random.default_rng(0)
    rows = random.integers(1, [edges // 5, edges // 5, 100], (edges, 3))
    if ending in ("konect", "openke"):
        header = "% sym positive" if ending == "konect" else str(edges)
        form = "%d %d %d" + " 1500000000" * (ending == "konect")
        np.savetxt(path, rows, form, header=header, comments="")
        return
    words, graph = made_up_words(edges // 5).to_list(), nx.Graph()
    graph.add_weighted_edges_from((words[a], words[b], float(w)) for a, b, w in rows.tolist())
    if ending == "mtx":
        mmwrite(path, nx.to_scipy_sparse_array(graph), symmetry="symmetric")
    else:
        getattr(nx, f"write_{ending}")(graph, path)


def _job(name: str, edges: int) -> Job:
    ending, rival, call = _FORMATS[name]
    path = f"graph-{edges}.{ending}"
    return Job(
        f"read {name}",
        f"{edges:,} edges",
        rival,
        Call(call, f"import networkx as nx\nfrom scipy.io import mmread\npath = {path!r}"),
        Call(f"load_lexicon({path!r})", _OURS),
        prepare=partial(write_graph, path, edges),
    )


JOBS = [_job(name, 200_000) for name in _FORMATS]
