"""Neighbours, analogies, relations, a figure and the explorer, beside gensim and others."""

import zipfile
from importlib.resources import files
from pathlib import Path

import numpy as np

import lexspace
from benchmarks.harness import Call, Job
from benchmarks.inputs import FORMATS, wordnet_vectors

_BATCH = 10_000
_SMALL = 5_000
_MAP_WORDS = 60


def _vectors() -> None:
    """WordNet's vectors, whole and cut short, in our format and in gensim's; and word lists."""
    if Path("queries-map.txt").exists():
        return
    whole = lexspace.load_vectors(wordnet_vectors())
    for name, vectors in (("large", whole), ("small", lexspace.load_vectors(whole, limit=_SMALL))):
        vectors.save(f"queries-{name}.safetensors")
        vectors.to_gensim().save(f"queries-{name}.kv", sep_limit=0)
    rows = np.random.default_rng(0).choice(len(whole), _BATCH, replace=False)
    Path("queries-words.txt").write_text("\n".join(whole.keys[row] for row in rows), "utf-8")
    Path("queries-map.txt").write_text("\n".join(whole.keys[row] for row in rows[:_MAP_WORDS]))


def _wordnet_for_nltk() -> None:
    with zipfile.ZipFile(str(files("lexspace") / "data" / "wordnet-3.0.zip")) as archive:
        archive.extractall("nltk_data/corpora/wordnet")
    # NLTK insists on names for the lexicographers' files, which this job never shows.
    names = "".join(f"{number:02} file{number} 1\n" for number in range(45))
    Path("nltk_data/corpora/wordnet/lexnames").write_text(names)


def _edge_list() -> None:
    if not Path("queries-edges.tsv").exists():
        random = np.random.default_rng(0)
        ends = (50_000 * random.random((300_000, 2)) ** 2).astype(int)  # low numbers are hubs
        Path("queries-edges.tsv").write_text("".join(f"w{a}\tw{b}\n" for a, b in ends))


def _job(name: str, size: str, ours: str, rival: str, command: str, file: str = "large") -> Job:
    """A query that each library answers from its own memory-mapped file, loading included."""
    words = "words = open('queries-words.txt', encoding='utf-8').read().splitlines()"
    path = f"queries-{file}.safetensors"
    return Job(
        name,
        size,
        "gensim",
        Call(
            f"kv = KeyedVectors.load('queries-{file}.kv', mmap='r')\n{rival}",
            f"from gensim.models import KeyedVectors\n{words}",
        ),
        Call(
            f"vectors = load_vectors('{path}', mmap=True)\n{ours}",
            f"from lexspace import analogy, load_vectors, neighbors; {FORMATS}\n{words}",
        ),
        [name, path, *command.split()],
        _vectors,
    )


_THREE_SETS = """
import lexspace, numpy as np
first = lexspace.load_vectors("queries-large.safetensors")
turns = [np.roll(first.matrix, shift, axis=1) for shift in (1, 2)]
sets = [first, *(lexspace.Vectors(list(first.keys), matrix) for matrix in turns)]
words = ["paint", "sweden", "coffee", "bank", "happy", "run", "music", "river", "dog", "idea"]
"""

JOBS = [
    *(
        job
        for file, size in (("small", "5,000 words"), ("large", "147,000 words"))
        for job in (
            _job(
                "neighbors",
                f"one of {size}",
                "print(neighbors(vectors, 'water'))",
                "print(kv.most_similar('water'))",
                "water",
                file,
            ),
            _job(
                "analogy",
                f"one among {size}",
                "print(analogy(vectors, 'man', 'woman', 'boy'))",
                "print(kv.most_similar(['woman', 'boy'], ['man']))",
                "man woman boy",
                file,
            ),
        )
    ),
    _job(
        "neighbors",
        "10,000 of 147,000 words",
        "found = neighbors(vectors, words)",
        "found = [kv.most_similar(word) for word in words]",
        "--words queries-words.txt",
    ),
    Job(
        "relations",
        "one word of WordNet",
        "NLTK",
        Call(
            """
            for sense in Reader("nltk_data/corpora/wordnet", None).synsets("paint"):
                parents = sense.hypernyms()
                sisters = [each for parent in parents for each in parent.hyponyms()]
                for each in [sense, *parents, *sense.hyponyms(), *sisters]:
                    print(each.lemma_names(), each.definition())
            """,
            """
            import nltk
            nltk.data.path.append("nltk_data")
            class Reader(nltk.corpus.reader.WordNetCorpusReader):
                def map_wn(self, version=None):
                    return None  # mapping to other releases is not part of the job
            """,
        ),
        Call("print(relations('wordnet', 'paint'))", "from lexspace import relations"),
        ["relations", "wordnet", "paint"],
        _wordnet_for_nltk,
    ),
    Job(
        "relations",
        "3 paths, 300,000 edges",
        "NetworkX",
        Call(
            """
            graph = nx.read_edgelist("queries-edges.tsv")
            degree = dict(graph.degree)
            cost = lambda a, b, _: math.log(degree[a] * degree[b]) / 2
            print(list(islice(nx.shortest_simple_paths(graph, "w30000", "w40000", cost), 3)))
            """,
            "import math, networkx as nx; from itertools import islice",
        ),
        Call(
            "print(relations('queries-edges.tsv', 'w30000', 'w40000'))",
            "from lexspace import relations; import lexspace.browse.paths, lexspace.io.tables",
        ),
        ["relations", "queries-edges.tsv", "w30000", "w40000"],
        _edge_list,
    ),
    Job(
        "plot map",
        f"{_MAP_WORDS} of 147,000 words",
        "gensim, scikit-learn, adjustText",
        Call(
            """
            words = open("queries-map.txt").read().splitlines()
            kv = KeyedVectors.load("queries-large.kv", mmap="r")
            points = MDS(init="classical_mds").fit_transform(normalize(kv[words]))
            axes = pyplot.figure(figsize=(7.4, 6), dpi=200).subplots()
            axes.scatter(*points.T)
            adjust_text([axes.text(*point, word, size=8) for point, word in zip(points, words)])
            pyplot.savefig("queries-rival.png")
            """,
            """
            from adjustText import adjust_text
            from gensim.models import KeyedVectors
            from matplotlib import pyplot
            from sklearn.manifold import MDS
            from sklearn.preprocessing import normalize
            """,
        ),
        Call(
            "plot_map('queries-large.safetensors', 'queries-map.txt', 'queries.png')",
            "from lexspace import plot_map; import matplotlib.figure",
        ),
        [
            "plot",
            "map",
            "queries-large.safetensors",
            "--words=queries-map.txt",
            "-o",
            "queries.png",
        ],
        _vectors,
    ),
    Job(
        "explore",
        "10 queries, 3 x 147,000 words",
        "gensim, scikit-learn",
        Call(
            """
            for word in words:
                near = list({key for kv in sets for key, _ in kv.most_similar(word)})
                maps = [MDS(init="classical_mds").fit_transform(kv[near]) for kv in sets]
            """,
            _THREE_SETS
            + "from sklearn.manifold import MDS\n"
            + "sets = [each.to_gensim() for each in sets]\n"
            + "[kv.fill_norms() for kv in sets]",
        ),
        # Ours also fetches senses and paths, and goes through HTTP: all that the page asks for.
        Call(
            """
            for word in words:
                for name in ("neighbors", "senses", "paths"):
                    client.get(f"api/{name}?word={word}&other=water").raise_for_status()
            """,
            _THREE_SETS
            + "import httpx\n"
            + "from lexspace.explorer import answers, server\n"
            + "data = answers.Explorer(dict(zip('abc', sets)), lexspace.load_lexicon('wordnet'))\n"
            + "running = server.serving(data)\n"
            + "client = httpx.Client(base_url=running.__enter__(), trust_env=False)\n"
            + "client.get('api/about')",
        ),
        prepare=_vectors,
    ),
]
