"""Vector files, evaluation, sheets and matrices, beside gensim and pandas."""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

import lexspace
from benchmarks.harness import Call, Job
from benchmarks.inputs import FORMATS, text_vectors, wordnet_vectors
from lexspace.api.evaluation import load_pairs
from lexspace.evaluation.development import TEST_SETS
from lexspace.io.catalog import catalog

_WORDS = {"small": 5_000, "large": 147_000}
_ANALOGY_WORDS = 20_000  # gensim's time grows in step with this
_TEXT_WORDS = {"small": 1_000, "large": 200_000}  # about 2.5 MB and 500 MB
_TABLE_WORDS = 100_000
_GENSIM = "from gensim.models import KeyedVectors"
# Neither side's imports are timed in a Python call, and ours would happen on first use.
_OURS = "import polars, xopen; from lexspace import load_vectors; " + FORMATS


def _vectors() -> None:
    """Vectors in our format and in gensim's, and the sets to score them on."""
    if Path("files-questions.txt").exists():
        return
    sets = {size: lexspace.load_vectors(wordnet_vectors(), limit=n) for size, n in _WORDS.items()}
    for size, vectors in (sets | {"analogies": _analogy_vectors()}).items():
        vectors.save(f"files-{size}.safetensors")
        vectors.to_gensim().save(f"files-{size}.kv", sep_limit=0)
    for pairs in map(load_pairs, TEST_SETS):
        rows = zip(pairs.first, pairs.second, pairs.ratings, strict=True)
        Path(f"files-{pairs.name}.tsv").write_text("".join(f"{a}\t{b}\t{r}\n" for a, b, r in rows))
    shutil.copyfile(catalog()["google-analogies"].fetch()[0], "files-questions.txt")


def _analogy_vectors() -> lexspace.Vectors:
    """Text vectors for the words of the questions, so that all are asked, and then others."""
    text = lexspace.load_vectors(text_vectors())
    asked = catalog()["google-analogies"].fetch()[0].read_text("utf-8").split()
    words = [*(word for word in asked if word in text), *text.keys[:_ANALOGY_WORDS]]
    rows = np.array(list(dict.fromkeys(text.vocabulary.rows(words)))[:_ANALOGY_WORDS])
    return lexspace.Vectors(text.vocabulary.take(rows), text.matrix[rows])


def _word2vec_files() -> None:
    if not Path("files-large.bin").exists():
        for size, count in _TEXT_WORDS.items():
            vectors = lexspace.load_vectors(text_vectors(), limit=count)
            vectors.save(f"files-{size}.vec")
            vectors.save(f"files-{size}.bin")


def _tables() -> None:
    if not Path("files-table.parquet").exists():
        vectors = lexspace.load_vectors(text_vectors(), limit=_TABLE_WORDS)
        vectors.save("files-table.csv")
        vectors.save("files-table.parquet")


def _fasttext_model() -> None:
    from gensim.models.fasttext import FastText, save_facebook_model

    if not Path("files-fasttext.bin").exists():
        words = lexspace.load_vectors(text_vectors(), limit=100_000).keys
        model = FastText(vector_size=100, min_count=1, bucket=200_000)
        model.build_vocab([words])  # untrained, which is as much work to read
        save_facebook_model(model, "files-fasttext.bin")


def _sheets() -> None:
    _vectors()
    if Path("files-words-2000.txt").exists():
        return
    keys = lexspace.load_vectors("files-large.safetensors").keys
    words = pl.Series([key for key in keys if key.isalpha() and key.islower()])
    for rows in (200, 20_000, 1_000_000):
        first, second = np.random.default_rng(0).integers(len(words), size=(2, rows))
        sheet = pl.DataFrame({"item": range(rows), "word1": words[first], "word2": words[second]})
        sheet.write_csv(f"files-sheet-{rows}.csv")
        if rows == 20_000:
            _as_workbook(f"files-sheet-{rows}")
    for count in (200, 2000):
        Path(f"files-words-{count}.txt").write_text("\n".join(words[:count]), "utf-8")


def _as_workbook(stem: str) -> None:
    import pandas as pd

    pd.read_csv(f"{stem}.csv", keep_default_na=False).to_excel(f"{stem}.xlsx", index=False)


def _read(size: str, ending: str, described: str) -> Job:
    """The command also writes what it read, as `convert` must; the rival only reads."""
    path, kind = f"files-{size}{ending}", "binary" if ending == ".bin" else "text"
    return Job(
        f"read word2vec {kind}",
        described,
        "gensim",
        Call(f"KeyedVectors.load_word2vec_format('{path}', binary={kind == 'binary'})", _GENSIM),
        Call(f"load_vectors('{path}')", _OURS),
        ["convert", path, "files-out.safetensors"],
        _word2vec_files,
    )


def _write(size: str, ending: str, described: str) -> Job:
    source, binary = f"files-{size}.bin", ending == ".bin"
    return Job(
        f"write word2vec {'binary' if binary else 'text'}",
        described,
        "gensim",
        Call(
            f"kv.save_word2vec_format('files-theirs{ending}', binary={binary})",
            f"{_GENSIM}\nkv = KeyedVectors.load_word2vec_format('{source}', binary=True)",
        ),
        Call(
            f"vectors.save('files-out{ending}')",
            f"{_OURS}\nvectors = load_vectors('{source}')",
        ),
        ["convert", source, f"files-out{ending}"],
        _word2vec_files,
    )


def _query(
    name: str,
    described: str,
    size: str,
    *,
    ours: str,
    theirs: str,
    arguments: str = "",
    quality: tuple[str, str] = ("None", "None"),
    prepare: Callable[[], None] = _vectors,
) -> Job:
    """A job that each library starts from its own memory-mapped file, loading included."""
    command, path = name.split()[0], f"files-{size}.safetensors"
    with_pandas = "pd." in theirs
    return Job(
        name,
        described,
        "pandas, gensim" if with_pandas else "gensim",
        Call(
            f"kv = KeyedVectors.load('files-{size}.kv', mmap='r')\n{theirs}",
            _GENSIM + "\nimport pandas as pd" * with_pandas,
            quality[1],
        ),
        Call(
            f"result = {command}('{path}', {ours})",
            f"from lexspace import {command}; {FORMATS}",
            quality[0],
        ),
        [command, path, *arguments.split()],
        prepare,
    )


def _score(rows: int, ending: str) -> Job:
    sheet, kind = f"files-sheet-{rows}{ending}", "csv" if ending == ".csv" else "excel"
    return _query(
        "score",
        f"{rows:,} rows, {ending}",
        "large",
        ours=f"'{sheet}', 'files-out{ending}'",
        theirs=f"sheet = pd.read_{kind}('{sheet}', keep_default_na=False)\n"
        "pairs = zip(sheet.word1.tolist(), sheet.word2.tolist())\n"
        "sheet['similarity'] = [\n"
        "    kv.similarity(a, b) if a in kv and b in kv else None for a, b in pairs]\n"
        f"sheet.to_{kind}('files-theirs{ending}', index=False)",
        arguments=f"{sheet} -o files-out{ending}",
        prepare=_sheets,
    )


def _matrix(count: int) -> Job:
    words = f"files-words-{count}.txt"
    return _query(
        "matrix",
        f"{count:,} x {count:,}, .csv",
        "large",
        ours=f"'{words}', 'files-out.csv'",
        theirs=f"words = open('{words}', encoding='utf-8').read().split()\n"
        "rows = kv[words]\n"
        "rows = rows / (rows**2).sum(axis=1, keepdims=True) ** 0.5\n"
        "pd.DataFrame(rows @ rows.T, words, words).to_csv('files-theirs.csv')",
        arguments=f"--words {words} -o files-out.csv",
        prepare=_sheets,
    )


JOBS = [
    *(
        job(size, ending, described)
        for job in (_read, _write)
        for size, ending, described in (
            ("small", ".vec", "1,000 x 300"),
            ("large", ".vec", "200,000 x 300, 500 MB"),
            ("small", ".bin", "1,000 x 300"),
            ("large", ".bin", "200,000 x 300"),
        )
    ),
    *(
        Job(
            f"read vectors as {kind}",
            f"{_TABLE_WORDS:,} x 300",
            rival,
            Call(f"{rival}.{call}", f"import {rival}"),
            Call(f"load_vectors('files-table.{kind.lower()}')", _OURS),
            ["convert", f"files-table.{kind.lower()}", "files-out.safetensors"],
            _tables,
        )
        for kind, rival, call in (
            (
                "CSV",
                "pandas",
                "read_csv('files-table.csv', index_col=0, na_filter=False).to_numpy('f4')",
            ),
            ("Parquet", "polars", "read_parquet('files-table.parquet')['vector'].to_numpy()"),
        )
    ),
    Job(
        "read fastText model",
        "100,000 x 100",
        "gensim",
        Call(
            "load_facebook_vectors('files-fasttext.bin')",
            "from gensim.models.fasttext import load_facebook_vectors",
        ),
        Call("load_vectors('files-fasttext.bin')", _OURS),
        ["convert", "files-fasttext.bin", "files-out.safetensors"],
        _fasttext_model,
    ),
    *(
        _query(
            "evaluate",
            f"six sets, {_WORDS[size]:,} words",
            size,
            ours="None",
            theirs=f"found = [kv.evaluate_word_pairs(f'files-{{n}}.tsv') for n in {TEST_SETS}]",
            quality=("result.mean()", "100 * sum(each[1][0] for each in found) / 6"),
        )
        for size in ("small", "large")
    ),
    _query(
        "evaluate analogies",
        "19,544 questions, 20,000 words",
        "analogies",
        ours="'google-analogies'",
        theirs="accuracy, _ = kv.evaluate_word_analogies('files-questions.txt')",
        arguments="--on google-analogies",
        quality=("result.get('google-analogies').score", "100 * accuracy"),
    ),
    _score(200, ".csv"),
    _score(1_000_000, ".csv"),
    _score(20_000, ".xlsx"),
    _matrix(200),
    _matrix(2000),
]
