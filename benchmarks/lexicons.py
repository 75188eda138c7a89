"""Reading lexicons, and `inspect`."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import Call, Job
from benchmarks.norms_file import made_up_words, write_swow


def write_edge_list(path: str, rows: int) -> None:
    """Weighted edges among a tenth as many words, with hubs."""
    random, count = np.random.default_rng(0), rows // 10
    words = made_up_words(count)
    heads, tails = random.integers(0, count, rows), (count * random.random(rows) ** 3).astype(int)
    columns = {"head": words[heads], "tail": words[tails], "weight": random.integers(1, 100, rows)}
    pl.DataFrame(columns).write_csv(path, separator="\t", include_header=False)


def write_lmf(path: str, synsets: int) -> None:
    """A wordnet in WN-LMF with the proportions of the English one: 0.7 kB a synset."""
    random, words = np.random.default_rng(0), made_up_words(synsets * 5 // 4).to_list()
    with Path(path).open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
            '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
            '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
            '<Lexicon id="made" label="Made up" language="en" email="-" license="-" version="1">\n'
        )
        for number, word in enumerate(words):
            file.write(f'  <LexicalEntry id="made-{word}-n">\n')
            file.write(f'    <Lemma writtenForm="{word}" partOfSpeech="n"/>\n')
            for sense in range(1 + (number % 3 == 0)):
                synset, other = (number + 7 * sense) % synsets, words[number // 2]
                link = f'<SenseRelation relType="derivation" target="made-{other}-0"/>'
                file.write(f'    <Sense id="made-{word}-{sense}" synset="made-s{synset}">')
                file.write(f"{link * (number % 2)}</Sense>\n")
            file.write("  </LexicalEntry>\n")
        for number in range(synsets):
            gloss = " ".join(words[at] for at in random.integers(0, len(words), 14))
            file.write(f'  <Synset id="made-s{number}" ili="" partOfSpeech="n">\n')
            file.write(f"    <Definition>{gloss}</Definition>\n")
            for name, target in (("hypernym", number // 4), ("hyponym", 4 * number % synsets)):
                file.write(f'    <SynsetRelation relType="{name}" target="made-s{target}"/>\n')
            file.write(f"    <Example>{gloss[:50]}</Example>\n  </Synset>\n")
        file.write("</Lexicon>\n</LexicalResource>\n")


def write_obo(path: str, terms: int) -> None:
    words = made_up_words(2 * terms).to_list()
    stanzas = (
        f"[Term]\nid: X:{n:07}\nname: {words[n]}\n"
        f'def: "A {words[n // 4]} with a {words[n // 7]}." [X:curators]\n'
        f'synonym: "{words[terms + n]}" EXACT []\nxref: Y:{n}\n'
        f"is_a: X:{n // 4:07} ! {words[n // 4]}\nrelationship: part_of X:{n // 7:07}\n"
        for n in range(terms)
    )
    Path(path).write_text("\n".join(["format-version: 1.2\nontology: x\n", *stanzas]), "utf-8")


def _once(write: Callable[..., None], path: str, *size: int) -> Callable[[], object]:
    return lambda: Path(path).exists() or write(path, *size)


def _loading(path: str) -> Call:
    return Call(f"lexicon = load_lexicon({path!r})", _IMPORTS)


_IMPORTS = """
from lexspace import load_lexicon, inspect
from lexspace.io.lexicons import detect, lmf, load, obo
"""


def _edge_list(rows: int) -> Job:
    path = f"edges-{rows}.tsv"
    rival = Call(f"nx.read_weighted_edgelist({path!r}, delimiter='\\t')", "import networkx as nx")
    prepare = _once(write_edge_list, path, rows)
    return Job(
        "read an edge list", f"{rows:,} rows", "NetworkX", rival, _loading(path), (), prepare
    )


def _inspect(rows: int) -> Job:
    path = f"edges-{rows}.tsv"
    rival = Call(
        f"""
        graph = nx.read_weighted_edgelist({path!r}, delimiter="\\t")
        print(graph, nx.number_of_selfloops(graph), max(map(len, nx.connected_components(graph))))
        """,
        "import networkx as nx",
    )
    ours = Call(f"inspect({path!r})", _IMPORTS + "\ninspect([(0, 1)])  # finishes the imports")
    prepare = _once(write_edge_list, path, rows)
    return Job("inspect", f"{rows:,} rows", "NetworkX", rival, ours, ["inspect", path], prepare)


def _lmf(synsets: int, size: str) -> Job:
    path = f"wordnet-{synsets}.xml"
    rival = Call(
        f"wn.add({path!r}, progress_handler=None)",
        """
        import tempfile, wn
        folder = tempfile.TemporaryDirectory()
        wn.config.data_directory = folder.name
        """,
    )
    return Job(
        "read WN-LMF", size, "wn", rival, _loading(path), (), _once(write_lmf, path, synsets)
    )


JOBS = [
    _edge_list(50_000),
    _edge_list(5_000_000),
    _inspect(50_000),
    _inspect(1_000_000),
    _lmf(1_500, "1 MB"),
    _lmf(150_000, "100 MB"),
    Job(
        "read OBO",
        "50,000 terms",
        "obonet",
        Call("obonet.read_obo('terms.obo')", "import obonet"),
        _loading("terms.obo"),
        prepare=_once(write_obo, "terms.obo", 50_000),
    ),
    Job(
        "read SWOW trials",
        "1.2 million rows",
        "pandas",
        Call(
            """
            trials = pd.read_csv("swow.csv", usecols=["cue", "R1", "R2", "R3"])
            trials.melt("cue").dropna().value_counts(sort=False)
            """,
            "import pandas as pd",
        ),
        _loading("swow.csv"),
        prepare=_once(write_swow, "swow.csv"),
    ),
]
