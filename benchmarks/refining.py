"""`retrofit` beside a loop over words, and `combine` beside concatenation and an SVD."""

from functools import partial
from pathlib import Path

import numpy as np

import lexspace
from benchmarks.harness import Call, Job
from benchmarks.inputs import text_vectors, wordnet_vectors

_IMPORTS = "import lexspace, lexspace.api.refining, lexspace.refine.retrofit\n"
_WARM = "lexspace.retrofit(lexspace.Vectors('ab', [[1], [2]]), [('a', 'b')], relation='synonym')\n"
_READ_PPDB = """
from lexspace.io.catalog import catalog
lines = (line.split() for line in open(catalog()["ppdb"].fetch()[0], encoding="utf-8"))
neighbours = {words[0]: words[1:] for words in lines}
"""


def _write_text(rows: int) -> None:
    """Real vectors for PPDB's and WordNet's words first; random ones where they run out."""
    if (path := Path(f"text-{rows}.bin")).exists():
        return
    text = lexspace.load_vectors(text_vectors())
    words = [word for name in ("ppdb", "wordnet") for word in lexspace.load_lexicon(name).words]
    wanted = [*text.vocabulary.rows(words, "exact").tolist(), *range(len(text))]
    chosen = [row for row in dict.fromkeys(wanted) if row >= 0][:rows]
    matrix = np.random.default_rng(0).standard_normal((rows, text.dim), np.float32)
    matrix[: len(chosen)] = text.matrix[chosen]
    keys = [text.keys[row] for row in chosen] + [f"made-up-{i}" for i in range(rows - len(chosen))]
    lexspace.Vectors(keys, matrix).save(path)


def _sweeps(rows: int) -> Job:
    """In memory on both sides. Ours also matches the words and builds the graph."""
    load = f"import lexspace\nvectors = lexspace.load_vectors('text-{rows}.bin')\n"
    rival = Call(
        "retrofit_loop(units, neighbours)",
        f"{load}{_READ_PPDB}from benchmarks.rivals import retrofit_loop\n"
        "units = dict(zip(vectors.keys, vectors.matrix / vectors.lengths[:, None]))",
    )
    ours = Call(
        "lexspace.retrofit(vectors, ppdb, preset='paper')",
        f"{load}ppdb = lexspace.load_lexicon('ppdb')\n{_WARM}",
    )
    size = f"{rows:,} x 300, PPDB"
    return Job(
        "retrofit --preset paper", size, "NumPy loop", rival, ours, (), partial(_write_text, rows)
    )


def _file_to_file(rows: int, has_rival: bool = True) -> Job:
    path = f"text-{rows}.bin"
    rival = Call(
        f"kv = KeyedVectors.load_word2vec_format({path!r}, binary=True)\n{_READ_PPDB}"
        "fitted = retrofit_loop(dict(zip(kv.index_to_key, kv.get_normed_vectors())), neighbours)\n"
        "kv.vectors[:] = list(fitted.values())\n"
        "kv.save_word2vec_format('rival.bin', binary=True)",
        "from gensim.models import KeyedVectors; from benchmarks.rivals import retrofit_loop",
    )
    ours = Call(f"lexspace.retrofit({path!r}, 'ppdb').save('out.bin')", _IMPORTS)
    return Job(
        "retrofit",
        f"{rows:,} x 300, PPDB, file to file",
        "gensim, NumPy loop" * has_rival,
        rival if has_rival else None,
        ours if has_rival else None,
        ["retrofit", path, "ppdb", "-o", "out.bin"],
        partial(_write_text, rows),
    )


def _write_pair(rows: int) -> None:
    _write_text(rows)
    lexspace.load_vectors(wordnet_vectors(), limit=rows).save(f"wordnet-{rows}.bin")


def _combine(rows: int) -> Job:
    paths = [f"wordnet-{rows}.bin", f"text-{rows}.bin"]
    rival = Call(
        f"""
        sets = [KeyedVectors.load_word2vec_format(path, binary=True) for path in {paths}]
        keys, matrix = side_by_side(sets)
        both = KeyedVectors(300)
        both.add_vectors(keys, matrix)
        both.save_word2vec_format("rival.bin", binary=True)
        """,
        """
        import lexspace, sklearn.decomposition
        from gensim.models import KeyedVectors
        from benchmarks.rivals import side_by_side
        """,
        "lexspace.evaluate(lexspace.Vectors(keys, matrix)).mean()",
    )
    code = f"both = lexspace.combine(*{paths})\nboth.save('out.bin')"
    ours = Call(code, _IMPORTS, "lexspace.evaluate(both).mean()")
    command = ["combine", *paths, "-o", "out.bin"]
    size = f"two sets of {rows:,} x 300"
    return Job(
        "combine", size, "gensim, scikit-learn", rival, ours, command, partial(_write_pair, rows)
    )


JOBS = [
    _sweeps(100_000),
    _file_to_file(5_000),
    _file_to_file(100_000),
    _file_to_file(2_000_000, has_rival=False),
    _combine(5_000),
    _combine(100_000),
]
