"""What the headings of an edge list mean."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from lexspace.io.lexicons import norms
from lexspace.io.tables.layout import simplify

ENDS = (
    ("head", "tail"),
    ("source", "target"),
    ("src", "tgt"),
    ("src", "dst"),
    ("from", "to"),
    ("subject", "object"),
    ("start", "end"),
    ("child", "parent"),
    ("cue", "response"),
    ("cue", "target"),
    *((f"{noun}{a}", f"{noun}{b}") for noun in ("word", "term", "node") for a, b in ("12", "ab")),
    *((f"{a}{noun}", f"{b}{noun}") for noun in ("id", "node") for a, b in [("source", "target")]),
    ("startid", "endid"),
    ("fromnodeid", "tonodeid"),
)
RELATION = (
    *("relation", "relationship", "rel", "reltype", "relationtype", "predicate", "type"),
    *("edgetype", "interaction"),
)
WORD = ("word", "words", "term", "lemma", "headword", "wort", "mot", "palabra", "palavra")
WEIGHT = ("weight", "wt", "strength", "score", "similarity", "count", "frequency", "value", "fsg")


def _words(text: str) -> list[str]:
    return text.split()


# Nouns that head a column of words. They count in the plural too.
_NOUNS = _words("""
    word term lemma headword keyword concept entity node vertex synonym antonym opposite hypernym
    hyponym meronym holonym neighbor neighbour paraphrase associate translation variant
    wort begriff antonyme synonyme gegenteil oberbegriff unterbegriff mot terme contraire
    palabra término sinónimo antónimo palavra termo sinônimo antônimo sinonimo antonimo
    parola termine contrario woord synoniem antoniem słowo synonim antonim слово синоним антоним
    词 同义词 反义词
    """)
_LINKS = _words("""
    broader narrower related similar destination von nach quelle ziel cible origen origem destino
    origine destinazione bron doel
    """)
HEADINGS = (
    *(name for pair in ENDS for name in pair if name not in ("start", "end")),
    *RELATION,
    *WEIGHT,
    *norms.HEADINGS,
    *(noun + ending for noun in _NOUNS for ending in ("", "s", "1", "2", "a", "b")),
    *_LINKS,
)
# As likely to be words as headings.
_DOUBTFUL = _words("""
    left right first second start end name label category class group item entry phrase text
    input output original replacement key origin positive negative singular plural english
    adjective noun verb stimulus prime definition description meaning
    """)
_HEADING_WORDS = {*HEADINGS, *_DOUBTFUL}
_NUMBERED = re.compile(r"(.{2,}?)(?:[ _.-]?[12]|[ _.-][ab])", re.IGNORECASE)


class Measure(Enum):
    """What a column of numbers says about a link."""

    DISTANCE = auto()  # smaller for closer words, as a rank is
    LABEL = auto()  # nothing: an ID or a time
    WEIGHT = auto()
    UNKNOWN = auto()


# Matched against each word of a heading, in this order.
_MEASURES = {
    Measure.DISTANCE: r"dist(?:[aâ]n[cz].*|s)?|dissim.*|divergence|rank.*|rang.*|order|ordinal"
    r"|pos(?:ition)?|cost|len(?:gth)?|hops?|steps?|depth|level|error|loss|pval.*|rt|latency",
    Measure.LABEL: r"u?u?ids?|edgeid|idx|index|key|row|line|no|nr|year|month|day|date.*|time.*|ts"
    r"|epoch|created|updated|start|end|unnamed",
    Measure.WEIGHT: r"w|wt|wgt|n|weights?|strength|scores?|sim(?:il.*|lex.*)?|counts?|cnt|total"
    r"|freq.*|values?|val|[fb]sg|rating|mean|avg|average|human|gold|cos(?:ine)?|n?p?pmi|jaccard"
    r"|dice|prob.*|proportion|percent.*|conf(?:idence)?|corr(?:elation)?|relatedness|affinity"
    r"|assoc.*|co?occur.*|occurrences|votes|capacity|num|peso|poids|gewicht(?:ung)?|stärke|force"
    r"|for[çz]a|fuerza|anzahl|häufigkeit|frecuencia|valor|valeur|wert|aantal|waga|вес|权重",
}
_NO_HEADING = re.compile(r"(?:v|x|col|column|field)?[\W_]*\d*", re.IGNORECASE)


def measure_of(heading: str) -> Measure | None:
    """None for a heading that only numbers its column.

    >>> [measure_of(name).name for name in ("cosineDistance", "edge_id", "Stärke", "km")]
    ['DISTANCE', 'LABEL', 'WEIGHT', 'UNKNOWN']
    """
    if _NO_HEADING.fullmatch(heading):
        return None
    if simplify(heading) == "pvalue":
        return Measure.DISTANCE
    words = _words_of(heading)
    found = (key for key, names in _MEASURES.items() if any(re.fullmatch(names, w) for w in words))
    return next(found, Measure.UNKNOWN)


def are_headings(cells: Sequence[str]) -> bool:
    """Whether these are two or more headings that we know, as in `word synonyms`."""
    return len(cells) > 1 and all(simplify(cell) in HEADINGS for cell in cells)


def looks_like_headings(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has a mark of headings that the other rows mostly lack."""
    tests = (_names_a_column, _is_capitalised, _is_numbered, _is_letters)
    return bool(rest) and any(
        test(first) and 4 * sum(map(test, rest)) <= len(rest) for test in tests
    )


def _words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def _names_a_column(cells: Sequence[str]) -> bool:
    words = list(map(_words_of, cells))
    both = not any(map(_HEADING_WORDS.isdisjoint, words[:2]))
    return both or any(word.removesuffix("s") in _NOUNS for each in words for word in each)


def _is_capitalised(cells: Sequence[str]) -> bool:
    return all(cell[:1].isupper() for cell in cells)


def _is_numbered(cells: Sequence[str]) -> bool:
    """As in `animal_a, animal_b`."""
    first, second = map(_NUMBERED.fullmatch, cells[:2])
    return bool(first and second and first[1] == second[1])


def _is_letters(cells: Sequence[str]) -> bool:
    return all(len(cell) == 1 and cell.isascii() and cell.isalpha() for cell in cells[:2])
