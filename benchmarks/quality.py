"""Score every recipe, and write the tables of docs/results.md.

python -m benchmarks.quality FOLDER --samples SAMPLES. FOLDER keeps the vectors; SAMPLES holds
pairs/LX-SimLex-999.txt, pairs/simlex-italian.txt and obo/so.obo, and what text_quality.py needs.
"""

import argparse
import os
import subprocess
import sys
from functools import reduce
from pathlib import Path

import numpy as np

import lexspace
from benchmarks.inputs import text_vectors
from benchmarks.links import ontology_table
from benchmarks.ontology_quality import phenotype_table
from benchmarks.pages import markdown, write_table
from benchmarks.text_quality import text_table
from lexspace.io.catalog import catalog
from lexspace.paper.experiment import without_pairs
from lexspace.refine.specialise import specialise

_TEACHER = "--text-model all-MiniLM-L6-v2"
_BEST = f"embed wordnet usf eat lwow ppdb-synonyms {_TEACHER} --text-vectors TEXT"
# A name for the file -> the command, less its output.
RECIPES = {
    "wordnet": "embed wordnet",
    "no-glosses": "embed wordnet --no-glosses",
    "paper": "embed wordnet --preset paper",
    "walk": "embed wordnet --method walk",
    "sme": "embed wordnet --method sme",
    "teacher": f"embed wordnet {_TEACHER}",
    "usf": "embed usf",
    "eat": "embed eat",
    "human": "embed wordnet usf eat",
    "TEXT": "",
    "retrofitted": "retrofit TEXT wordnet",
    "retrofitted-paper": "retrofit TEXT wordnet --preset paper",
    "wordnet-text": "combine wordnet.safetensors TEXT",
    "relatedness": _BEST,
    "both": f"{_BEST} --aim both",
    "similarity": f"{_BEST} --aim similarity",
}
_FOR_TEXTS = ("WordNet", "wordnet"), ("TEXT", "TEXT"), ("WordNet with TEXT", "wordnet-text")
_SET_TITLES = ["SimLex", "WS-sim", "RG-65", "WS-rel", "MEN", "MTurk-771"]


def made(name: str, command: str = "") -> lexspace.Vectors:
    def path_of(word: str) -> str:
        return str(text_vectors()) if word == "TEXT" else f"{word}.safetensors"

    if not Path(path_of(name)).exists():
        words = [path_of(word) if word == "TEXT" else word for word in command.split()]
        subprocess.run([sys.executable, "-m", "lexspace", *words, "-o", path_of(name)], check=True)
    return lexspace.load_vectors(path_of(name))


def _title(command: str) -> str:
    return f"`{command.replace(_BEST, 'BEST')}`" if command else "TEXT"


def recipe_rows(name: str, command: str, cached: Path) -> list[str]:
    """Scoring analogies takes a minute for a large vocabulary, so each row is kept."""
    if not cached.exists():
        vectors = made(name, command)
        result = lexspace.evaluate(vectors)
        *sets, mean = result.scores
        held_out = lexspace.evaluate(vectors, ["men-test"]).scores[0]
        analogies = lexspace.evaluate(common_words(vectors), ["google-analogies"]).analogies[-1]
        cells = [
            _title(command),
            f"{len(vectors):,}",
            *(f"{each.score:.1f}" for each in sets),
            f"**{mean.score:.1f}**",
            f"{min(each.coverage for each in sets):.1%}",
            f"{held_out.score:.1f}",
            f"{analogies.score:.1f} ({analogies.coverage:.0%})",
        ]
        cached.write_text("\n".join(cells))
    print(cached.read_text().replace("\n", " | "), flush=True)
    return cached.read_text().splitlines()


def common_words(vectors: lexspace.Vectors) -> lexspace.Vectors:
    """The same candidate answers for every recipe: the words of the association norms and of the
    questions. spaCy's rows are in no order of frequency, so the usual cut would be arbitrary."""
    questions = catalog()["google-analogies"].fetch()[0].read_text().split()
    words = [*questions, *(w for n in ("usf", "eat") for w in lexspace.load_lexicon(n).words)]
    rows = np.unique(vectors.vocabulary.rows(dict.fromkeys(words)))
    rows = rows[rows >= 0]
    return lexspace.Vectors(vectors.vocabulary.take(rows), vectors.matrix[rows])


def usf_table() -> str:
    """SimLex and SimVerb were drawn from USF: score them once without those links."""
    usf = lexspace.load_lexicon("usf")
    sets = [lexspace.load_pairs(name) for name in ("simlex999", "simverb3500")]
    without = reduce(without_pairs, sets, usf)
    lexicons = ["wordnet", without, "eat", "lwow", "ppdb-synonyms"]
    best = lexspace.embed(lexicons, text_model=_TEACHER.split()[1], text_vectors=made("TEXT"))
    whole = lexspace.load_lexicon(lexicons)
    versions = {
        "usf": lambda: lexspace.embed(without),
        "human": lambda: lexspace.embed("wordnet", without, "eat"),
        "both": lambda: specialise(best, whole, "both"),
        "similarity": lambda: specialise(best, whole, "similarity"),
    }
    rows = []
    for name, make in versions.items():
        vectors = make()
        before, after = (lexspace.evaluate(v, sets).scores for v in (made(name), vectors))
        cells = (f"{side[i].score:.1f}" for i in range(2) for side in (before, after))
        rows.append([_title(RECIPES[name]), *cells])
    return markdown(["Recipe", "SimLex", "without", "SimVerb", "without"], rows, text_columns=1)


def language_table(samples: Path) -> str:
    teacher = "--text-model paraphrase-multilingual-MiniLM-L12-v2"
    options = ["", teacher, f"{teacher} --aim both", f"{teacher} --aim similarity"]
    rows = []
    for code, file in ("por", "LX-SimLex-999.txt"), ("ita", "simlex-italian.txt"):
        sets = (made(f"{code}-{n}", f"embed omw-{code} {each}") for n, each in enumerate(options))
        scores = [lexspace.evaluate(each, samples / "pairs" / file).scores[0] for each in sets]
        rows.append(
            [f"`omw-{code}`", *(f"{s.score:.1f}" for s in scores), f"{scores[0].coverage:.1%}"]
        )
    header = [
        "Wordnet",
        "Alone",
        "With the teacher",
        "`--aim both`",
        "`--aim similarity`",
        "Coverage",
    ]
    return markdown(header, rows, text_columns=1)


def recipe_table() -> str:
    header = ["Recipe", "Words", *_SET_TITLES, "Mean", "Least coverage", "MEN-test", "Analogies"]
    rows = (recipe_rows(name, command, Path(f"{name}.row")) for name, command in RECIPES.items())
    return markdown(header, rows, text_columns=1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--only", nargs="*", help="tables, by the name of their place in the page")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.folder)
    tables = {
        "recipes": recipe_table,
        "usf": usf_table,
        "languages": lambda: language_table(arguments.samples),
        "ontology": lambda: ontology_table(arguments.samples / "obo" / "so.obo"),
        "phenotypes": phenotype_table,
        "texts": lambda: text_table(
            {t: made(n, RECIPES[n]) for t, n in _FOR_TEXTS},
            made("teacher", RECIPES["teacher"]),
            arguments.samples,
        ),
    }
    for name in arguments.only or tables:
        print(table := tables[name]())
        write_table("results.md", name, table)


if __name__ == "__main__":
    main()
