"""What thesauri share: sets of synonyms, whose terms carry notes in brackets."""

# ruff: noqa: RUF001

from zlib import crc32

import polars as pl

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.relations import ANTONYM, SENSE, Kind, Relation

MAX_BRACKET_DEPTH = 3
NOTE = r"\([^()]*\)|\[[^\[\]]*\]"

# Patterns for a whole note, or for one of its parts between commas. The first that fits counts.
_NOTES = {
    ANTONYM: r"ant\S{1,3}n[iyíie]{1,2}m\w*|антон[иі]м\w*|αντώνυμ\w+|αντίθετ\w+|opposite|contraire"
    "|contr[aá]rio|opuesto|oposto|gegenteil|gegenwort|gegensatz|tegenstelling|andheiti"
    "|protipomenka|opozitum|ellentét|motsats|motsetning|modsætning|vastakohta|vastand"
    "|zıt anlamlı?|karşıt anlamlı?|lawan kata|frithchiallach|ضد|反义词|反義詞|対義語|반의어",
    Relation("hypernym", Kind.BROADER): r"(?:generic|broader) term|h[iy]per\S{1,3}n[iy]e?m\w*"
    "|iperonimo|г[иі]перон[иі]м|oberbegriff|overbegre[bp]|överordnat begrepp|yfirheiti|nadpomenka"
    "|pojęcie nadrzędne|nadřazený pojem|nadradený pojem|kategória|kat|terme générique"
    "|t[eé]rm(?:in)?[oe] gen[eéè]rico?|(?:общий|родовой) термин|yläkäsite",
    Relation("hyponym", Kind.NARROWER): r"(?:specific|narrower) term|h[iy]p\S{1,3}n[iy]e?m\w*"
    "|iponimo|г[иі]пон[иі]м|unterbegriff|underbegre[bp]|underordnat begrepp|undirheiti|podpomenka"
    "|pojęcie podrzędne|podřazený pojem|podradený pojem|terme spécifique|alakäsite",
    Relation("similar", Kind.SIMILAR): "similar term|сходный термин|ähnlicher begriff",
    Relation(
        "related", Kind.RELATED
    ): "related term|связанный термин|verwandter begriff|assoziation",
    Relation("compare", Kind.INEXACT): "cf|vgl|пор",  # may point to an opposite
}
_RELATIONS = [SENSE, *_NOTES]
MEMBER, _OPPOSITE = _RELATIONS.index(SENSE), _RELATIONS.index(ANTONYM)


def parse_terms(texts: pl.Series) -> pl.DataFrame:
    """Each text as `word`, without its notes, and the `relation` that a note names, or null."""
    word = text = pl.col("text")
    for _ in range(MAX_BRACKET_DEPTH):
        word = word.str.replace_all(NOTE, "")
    word = word.str.replace_all(r"\s+", " ").str.strip_chars().str.normalize("NFC")
    lower = text.str.to_lowercase()
    # Only in square brackets does `ant` mean an antonym; elsewhere it means antiquated.
    signs = [pl.when(lower.str.contains(r"\[ant\]")).then(_OPPOSITE)]
    for relation, pattern in _NOTES.items():
        in_note = rf"[(\[](?:[^()]*,)? *(?:{pattern})[.:]? *[)\],]"
        signs.append(pl.when(lower.str.contains(in_note)).then(_RELATIONS.index(relation)))
    rows = texts.to_frame("text")
    parsed = rows.unique().select(text, word=word, relation=pl.coalesce(signs))
    return rows.join(parsed, "text", "left", maintain_order="left").drop("text")


def build_sets(builder: LexiconBuilder, terms: pl.DataFrame, lines: int) -> Lexicon:
    """A concept for each `line` of `terms`, which also has the columns of `parse_terms`.

    Lines that say the same are one concept. An antonym is tied to the line's first member only.
    """
    word, relation = pl.col("word"), pl.col("relation")
    terms = terms.filter(word != "").with_columns(relation.fill_null(MEMBER))
    terms = terms.unique(maintain_order=True)
    heads = terms.filter(relation == MEMBER).group_by("line").agg(head=word.first())
    terms = terms.join(heads, "line", maintain_order="left").filter(pl.len().over("line") > 1)
    kept, attracting = terms["line"].n_unique(), [r.kind.attracts for r in _RELATIONS]
    builder.skipped["no synonym"] = lines - kept
    attracts = relation.replace_strict(dict(enumerate(attracting)), return_dtype=pl.Boolean)
    pairs = terms.filter(~attracts)
    terms = terms.filter(attracts).filter(pl.len().over("line") > 1)

    content = pl.format("{}{}", relation, word).sort().str.join("\n")
    sets = terms.group_by("line", maintain_order=True).agg(pl.first("head"), content=content)
    sets = sets.unique("content", keep="first", maintain_order=True)
    # A name that depends on the content keeps the senses of two thesauri apart.
    names = (f"{head}.{crc32(text.encode()):08x}" for _, head, text in sets.iter_rows())
    concepts = sets.select("line", concept=builder.concepts(names))
    terms = terms.join(concepts, "line", maintain_order="left")
    terms = terms.with_columns(node=builder.words(terms["word"].to_list()))
    # A sense runs from the word to its concept, and any other link from the concept.
    ends = (
        pl.when(relation == MEMBER).then(first).otherwise(second).alias(first)
        for first, second in (("node", "concept"), ("concept", "node"))
    )
    _link(builder, terms.select(*ends, relation))
    words = {end: builder.words(pairs[end].to_list()) for end in ("head", "word")}
    _link(builder, pairs.select("relation", **words).select("head", "word", "relation"))
    return builder.build(kept=kept)


def _link(builder: LexiconBuilder, rows: pl.DataFrame) -> None:
    """Add rows of head, tail and `relation`."""
    numbers = {at: builder.relation_id(_RELATIONS[at]) for at in sorted(rows["relation"].unique())}
    rows = rows.with_columns(pl.col("relation").replace(numbers)).unique(maintain_order=True)
    heads, tails, relations = (column.to_numpy() for column in rows)
    builder.link_many(Edges.of(heads, tails, relations))
