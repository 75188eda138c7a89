"""Reading thesauri. Neither format has a usual reader in Python, so these jobs have no rival."""

from pathlib import Path

from benchmarks.harness import Call, Job
from benchmarks.norms_file import made_up_words

_SET_SIZE = 4


def _sets(count: int) -> list[list[str]]:
    words = made_up_words(3 * count + _SET_SIZE).to_list()
    return [words[3 * at : 3 * at + _SET_SIZE] for at in range(count)]


def write_mythes(path: str, count: int) -> None:
    """Each set stands under each of its words, as in LibreOffice's files."""
    sets = _sets(count)
    entries = (
        f"{head}|1\n(noun)|{'|'.join(words)}|{sets[at // 4][0]} (generic term)\n"
        for at, words in enumerate(sets)
        for head in words
    )
    Path(path).write_text("".join(["UTF-8\n", *entries]), "utf-8")


def write_openthesaurus(path: str, count: int) -> None:
    lines = (f"{';'.join(words)} (ugs.)\n" for words in _sets(count))
    Path(path).write_text("".join(["# OpenThesaurus\n", *lines]), "utf-8")


def _job(name: str, count: int) -> Job:
    path, write = f"{name}-{count}.txt", write_mythes if name == "MyThes" else write_openthesaurus
    imports = "from lexspace import load_lexicon\nfrom lexspace.io.lexicons import detect, mythes"
    ours = Call(f"load_lexicon({path!r})", imports)
    return Job(f"read {name}", f"{count:,} sets", "", None, ours, (), lambda: write(path, count))


JOBS = [_job(name, count) for name in ("MyThes", "OpenThesaurus") for count in (35_000, 350_000)]
