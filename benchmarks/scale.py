"""Generated lexicons of 1, 10 and 30 times WordNet. The score is the recovery of their groups."""

from benchmarks.harness import Call, Job
from benchmarks.inputs import WORDNET_EDGES, WORDNET_WORDS


def _job(times: int, method: str = "katz", has_rival: bool = False) -> Job:
    setup = f"""
        import lexspace, lexspace.api.embedding
        lexspace.methods.recipe.load_method({method!r})
        from benchmarks.inputs import planted_lexicon, planted_recovery
        lexicon = planted_lexicon({times * WORDNET_WORDS}, {times * WORDNET_EDGES})
    """
    ours = Call(
        f"vectors = lexspace.embed(lexicon, method={method!r})",
        setup,
        "planted_recovery(vectors.keys, vectors.matrix)",
    )
    rival = Call(
        "matrix = embed()",
        setup
        + """
        from benchmarks.rivals import cleora
        edges = lexicon.edges
        ends = (map(lexicon.names.__getitem__, nodes) for nodes in (edges.heads, edges.tails))
        graph, embed = cleora(zip(*ends))
        """,
        "planted_recovery(graph.entity_ids, matrix)",
    )
    size = f"{times} x WordNet: {times * WORDNET_WORDS / 1e6:.2g}M words"
    name = "embed" if method == "katz" else f"embed --method {method}"
    return Job(name, size, "pycleora" * has_rival, rival if has_rival else None, ours)


JOBS = [_job(1, has_rival=True), _job(10, has_rival=True), _job(30)]
