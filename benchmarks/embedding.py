"""Katz beside pycleora and beside a dense inverse; `edges`, `hold-out` and start-up."""

from functools import partial
from pathlib import Path

from benchmarks.harness import Call, Job

_SCORE = "lexspace.evaluate({}).mean()"
_IMPORTS = "import lexspace, lexspace.api.embedding, lexspace.methods.katz.method\n"


def _write_edges(name: str) -> None:
    import lexspace

    if not Path(f"{name}-edges.tsv").exists():
        lexspace.edges(name, output=f"{name}-edges.tsv")


def _write_swow() -> None:
    from benchmarks.norms_file import write_swow

    if not Path("swow.csv").exists():
        write_swow(Path("swow.csv"))


def _katz(name: str, size: str) -> Job:
    """The rival's `code` is `pycleora.embed` alone; ours starts from the lexicon's own files."""
    rival = Call(
        "matrix = embed()",
        "import lexspace; from benchmarks.rivals import cleora, read_pairs\n"
        f"graph, embed = cleora(read_pairs('{name}-edges.tsv'))",
        _SCORE.format("lexspace.Vectors(graph.entity_ids, matrix)"),
    )
    ours = Call(f"vectors = lexspace.embed({name!r})", _IMPORTS, _SCORE.format("vectors"))
    command = ["embed", name, "-o", "out.safetensors"]
    return Job("embed", size, "pycleora", rival, ours, command, partial(_write_edges, name))


def _paper_norms(source: str, size: str, is_scored: bool = True) -> Job:
    """The rival's `code` is the dense recipe alone; ours also reads the file."""
    rival = Call(
        "matrix = dense_katz(counts)",
        f"""
        import lexspace, sklearn.decomposition
        from benchmarks.rivals import dense_katz
        from lexspace.graph.build import build_graph
        norms = lexspace.load_lexicon({source!r})
        graph = build_graph(norms, dict(cues_only=True, weighting="plain"))
        cues = graph.ranked("words")
        counts = graph.matrix[cues][:, cues].toarray().astype(float)
        """,
        _SCORE.format("lexspace.Vectors(norms.vocabulary.take(cues), matrix)") * is_scored
        or "None",
    )
    code = f"vectors = lexspace.embed({source!r}, preset='paper')"
    ours = Call(code, _IMPORTS, _SCORE.format("vectors") * is_scored or "None")
    command = ["embed", source, "--preset", "paper", "-o", "out.safetensors"]
    prepare = None if is_scored else _write_swow
    return Job("embed --preset paper", size, "dense inverse", rival, ours, command, prepare)


JOBS = [
    Job("--help", "", "`import numpy`", Call("import numpy"), Call("import lexspace"), ["--help"]),
    _katz("wordnet", "WordNet"),
    *(
        Job(
            f"embed {flags}",
            "WordNet",
            "",
            None,
            command=["embed", "wordnet", *flags.split(), "-o", "out.safetensors"],
        )
        for flags in ("--polish 0", "--threads 1")
    ),
    _katz("usf", "USF"),
    _paper_norms("usf", "USF"),
    _paper_norms("eat", "EAT"),
    _paper_norms("swow.csv", "SWOW's size, made up", is_scored=False),
    Job(
        "embed",
        "SWOW's size, made up",
        "",
        None,
        command=["embed", "swow.csv", "-o", "out.safetensors"],
        prepare=_write_swow,
    ),
    Job(
        "edges",
        "WordNet",
        "",
        None,
        Call("edges('wordnet', output='out.tsv')", "from lexspace import edges; import polars"),
        ["edges", "wordnet", "-o", "out.tsv"],
    ),
    Job(
        "hold-out --methods katz",
        "USF",
        "",
        None,
        Call("lexspace.hold_out('usf', methods=['katz'])", _IMPORTS),
        ["hold-out", "usf", "--methods", "katz"],
    ),
]
