"""The Open Multilingual Wordnet's `.tab` files: words for the synsets of WordNet 3.0."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.io.input import text_lines
from lexspace.io.lexicons import borrow
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

NOT_WORDS = ("GAP!", "PSEUDOGAP!")  # the language has no word for the synset


def read_omw(paths: Sequence[Path], options: ReadOptions) -> Lexicon:
    """Read `offset-pos, [language:]lemma, word` rows, and definitions from `def` rows."""
    builder, wordnet = LexiconBuilder("omw"), options["english"]()
    known = set(wordnet.concepts)
    sources = [_read_file(path, options, builder, known) for path in paths]
    return borrow.with_english(builder.build(sources), wordnet)


def _read_file(
    path: Path, options: ReadOptions, builder: LexiconBuilder, known: set[str]
) -> Source:
    source, language = Source(path.name), options["language"]
    texts: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    offsets: set[str] = set()
    for number, line in text_lines(path, options["encoding"]):
        cells = [cell.strip() for cell in line.split("\t")]
        if line.startswith("#") or not any(cells):
            if not offsets and len(cells) > 3 and cells[1].replace("-", "").isalpha():
                address = [cells[2]] if "//" in cells[2] else []
                source = Source(path.name, ", ".join([cells[0].lstrip("# "), *address]), cells[3])
                language = short_code(cells[1])
            continue
        offset = borrow.offset_of(cells[0])
        if offset is None and not offsets:
            builder.skipped["title or comment"] += 1
            continue
        if offset is None or len(cells) < 3:
            problem = "a row needs a synset, a type and a word, split by tabs: is the file cut?"
            raise InputError(problem, path, number)
        offsets.add(offset)
        prefix, _, kind = cells[1].partition(":") if ":" in cells[1] else ("", "", cells[1])
        code = short_code(prefix) or language
        if offset not in known:
            builder.skipped["synset not in WordNet 3.0"] += 1
        elif kind in ("def", "exe"):
            texts[offset, code][kind].append(next(filter(None, reversed(cells))))
        elif kind != "lemma":
            builder.skipped["not a lemma"] += 1
        elif cells[2] in NOT_WORDS or not cells[2]:
            builder.skipped["lexical gap"] += 1
        elif not code:
            raise InputError(
                f"it does not name its language: give one, as in {option('lang', 'pt')}", path
            )
        else:
            word = builder.word(cells[2].replace("_", " "), code)
            builder.link(word, builder.concept(offset), SENSE)
    if not borrow.offsets_fit(len(offsets - known), len(offsets)):
        raise borrow.offsets_error(len(offsets - known), len(offsets), path)
    for (offset, code), each in texts.items():
        examples = (f'"{example}"' for example in each["exe"])
        builder.define(builder.concept(offset), "; ".join([*each["def"], *examples]), code)
    if texts:
        builder.notes.append(f"synsets with a definition or example of their own: {len(texts):,}")
    return source


def is_omw(sample: Sample) -> bool:
    return sample.shows(r"^\d{8}-[nvasr]\t(?:[\w-]+:)?(?:lemma|def)\t")
