"""MyThes, LibreOffice's thesauri: an encoding, then `word|senses` above a line for each sense."""

import re
from pathlib import Path

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.io.input import text_decoder
from lexspace.io.lexicons.bulk import line_blocks
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.synonym_sets import MEMBER, build_sets, parse_terms
from lexspace.io.options import ENCODING
from lexspace.runtime.errors import InputError, OptionError
from lexspace.runtime.messages import option
from lexspace.text.languages import short_code

_DECLARATION = (
    r"\A\s*(?i:(?:microsoft-)?((?:utf|iso|koi|cp|windows|latin|tis|iscii)[\w-]*))[ \t]*\n"
)
_ENTRY = r"^([^|]*)\|\s*([0-9]{1,9})\s*$"


def read_mythes(path: Path, options: ReadOptions) -> Lexicon:
    """A sense's line is `label|term|term`. A note on the label applies to every term."""
    sample = Sample(path, options)
    named = re.match(r"th_([a-z]{2,3})_[a-z]{2}[_.]", sample.name)
    builder = LexiconBuilder("mythes", options["language"] or short_code(named[1] if named else ""))
    senses = _senses(pl.concat(line_blocks(path, _encoding(sample)))[1:], path, builder)
    cells = pl.col("text").str.split("|")
    labels = parse_terms(senses.select(cells.list.first()).to_series())
    terms = senses.select("line", text=cells.list.slice(1), labelled=labels["relation"])
    terms = terms.explode("text").drop_nulls("text")
    terms = terms.hstack(parse_terms(terms["text"]))
    terms = terms.select("line", "word", relation=pl.coalesce("relation", "labelled", MEMBER))
    heads = senses.select("line", word=parse_terms(senses["head"])["word"])
    terms = pl.concat([_in_true_case(heads, terms), terms], how="vertical_relaxed")
    return build_sets(builder, terms.sort("line", maintain_order=True), len(senses))


def _encoding(sample: Sample) -> str:
    """The one that the file declares, unless the user names another."""
    declared = re.match(_DECLARATION, sample.text)
    if not declared:
        raise InputError("MyThes begins with its encoding, such as UTF-8: add it", sample.path, 1)
    if sample.options["encoding"] != ENCODING:
        return sample.options["encoding"]
    name = re.sub(r"(?i)^cp-", "cp", declared[1]).removesuffix("-2533")
    try:
        text_decoder(name)
    except OptionError as error:
        problem = f"the encoding {name} is not known: name another with {option('encoding')}"
        raise InputError(problem, sample.path, 1) from error
    return name


def _senses(rows: pl.DataFrame, path: Path, builder: LexiconBuilder) -> pl.DataFrame:
    """The lines of senses, each with the `head` word of its entry."""
    parts = rows["text"].str.extract_groups(_ENTRY).struct.rename_fields(["head", "count"])
    rows = rows.hstack(parts.struct.unnest()).with_row_index("at")
    # `(noun)|12` is a sense if the entry above still lacks one, and otherwise an entry.
    is_label = pl.col("head").str.contains(r"^\s*(?:-?|[(\[].*[)\]])\s*$")
    possible = rows.drop_nulls("count").select("at", pl.col("count").cast(int), is_label)
    entries, end, short = [], 0, 0
    for at, count, labelled in possible.iter_rows():
        if at > end:
            break
        if at == end or not labelled:
            short += at < end
            entries.append(at)
            end = at + 1 + count
    if end < len(rows):
        problem = (
            "an entry should begin here, as word|number of senses: correct it or the one above"
        )
        raise InputError(problem, path, rows["line"][end])
    if end > len(rows):
        problem = "the entry has fewer senses than it says: is the file cut?"
        raise InputError(problem, path, rows["line"][entries[-1]])
    if short:
        builder.notes.append(f"entries with fewer senses than they say: {short:,}")
    is_entry = pl.col("at").is_in(entries)
    heads = pl.when(is_entry).then("head").forward_fill()
    return rows.with_columns(heads).filter(~is_entry)


def _in_true_case(heads: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    """Head words are in lower case. Spell each as its own line does, or else as other lines do."""
    word = pl.col("word")
    terms = terms.select("line", "relation", lower=word.str.to_lowercase(), spelled=word)
    own = terms.filter(pl.col("relation") == MEMBER).join(
        heads, left_on=["line", "lower"], right_on=["line", "word"], how="semi"
    )
    spellings = terms.select("lower", "spelled").unique(maintain_order=True)
    only = spellings.filter(pl.col("lower").is_unique())
    own = own.sort(pl.col("spelled") != pl.col("lower"), maintain_order=True)
    own = own.unique("line", keep="first")
    spelled = pl.coalesce(
        pl.col("line").replace_strict(own["line"], own["spelled"], default=None),
        word.replace(only["lower"], only["spelled"]),
    )
    return heads.with_columns(word=spelled, relation=MEMBER)


def is_mythes(sample: Sample) -> bool:
    return sample.shows(_DECLARATION + r"\s*[^|\n]*\| *\d+\s*\n[^|\n]*\|")
