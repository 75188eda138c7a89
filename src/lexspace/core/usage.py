"""How common each word is, by the lexicon's own evidence."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from lexspace.core.relations import EXAMPLE, GLOSS, Kind
from lexspace.runtime.arrays import Floats, Ints
from lexspace.text.tokens import tokenize

if TYPE_CHECKING:
    from lexspace.core.lexicon import Edges, Lexicon

# A usage table has a row for each word, and zeros where nothing is known. The first columns hold
# its senses' counts, each plus one, by part of speech; the last, the glosses that use it.
COLUMNS = ("n", "v", "a", "r", "other", "glosses")
_OTHER, _GLOSSES = 4, 5
_OWN_WORDS_SHARE = 0.3  # of the longer words of definitions, uninflected. WordNet has 0.8
PARTS = "nvarx"  # the letter of each of the first columns
_BY_LABEL = {".n.": "n", ".v.": "v", ".a.": "a", ".s.": "a", ".r.": "r"}


def part_of_speech(label: str) -> str:
    """`n` for a label such as `bank.n.02`, or `x` if it states none."""
    return _BY_LABEL.get(label[-5:-2], "x")


def sense_counts(lexicon: "Lexicon", senses: "Edges") -> Floats:
    """A wordnet that borrows English has few counts of its own. Its words share those of their
    concept's English words.
    """
    size, own = len(lexicon.names), lexicon.is_word[senses.heads]
    borrowed = np.bincount(senses.tails, np.maximum(senses.weights - 1, 0) * ~own, size)
    shares = borrowed / np.maximum(np.bincount(senses.tails, own, size), 1)
    return np.asarray((senses.weights + shares[senses.tails]) * own)


def count_senses(lexicon: "Lexicon") -> Floats | None:
    """The usage table of the nodes, without glosses; None for a lexicon that is no dictionary."""
    senses = lexicon.edges[lexicon.edges_where(lambda r: r.kind is Kind.SENSE and not r.as_given)]
    if not len(senses) or lexicon.default_nodes == "concepts":
        return None
    size = len(lexicon.names)
    parts = np.full(size, _OTHER)
    parts[list(lexicon.labels)] = [PARTS.index(part_of_speech(t)) for t in lexicon.labels.values()]
    cells = senses.heads.astype(np.int64) * len(COLUMNS) + parts[senses.tails]
    counts = np.bincount(cells, sense_counts(lexicon, senses), size * len(COLUMNS))
    return counts.reshape(size, -1).astype(np.float32)


def with_gloss_counts(usage: Floats, linked: "Lexicon") -> Floats:
    """Fill the last column from the links that `linked` has from its glosses.

    Where no gloss is in the words' language, the phrases that hold a word count in their place.
    """
    is_word, tails = total_counts(usage) > 0, linked.edges.tails
    used = tails[linked.edges_where(lambda relation: relation in (GLOSS, EXAMPLE))]
    if not is_word[used].any():
        used = tails[linked.edges_where(lambda relation: relation.kind is Kind.GLOSS)]
    usage[:, _GLOSSES] = np.bincount(used, minlength=len(usage)) * is_word
    return usage


def defines_in_own_words(definitions: Sequence[str], words: Iterable[str]) -> bool:
    """Whether a lexicon is a dictionary of its language, as a glossary of terms is not."""
    texts = list(filter(None, definitions))
    tokens = [token for token in tokenize(texts[:: 1 + len(texts) // 1000]) if len(token) > 3]
    listed = set(tokens).intersection(word.lower().rpartition(":")[2] for word in words)
    return sum(map(listed.__contains__, tokens)) >= _OWN_WORDS_SHARE * len(tokens)


def sense_count(usage: Floats, row: int, parts: str = "nvar") -> float:
    """The count of a word's senses in those parts of speech, or in none that is stated."""
    counts = usage[row].tolist()
    total: float = counts[_OTHER]
    for part in parts:
        total += counts[COLUMNS.index(part)]
    return total


def total_counts(usage: Floats) -> Floats:
    return np.asarray(np.einsum("ij->i", usage))


def gathered(usage: Floats, rows: Ints) -> Floats:
    """Those rows of the table, with zeros for a row of -1."""
    return np.asarray(usage[rows] * (rows >= 0)[:, None])


def relative_frequencies(usage: Floats | None, size: int) -> Floats:
    """Each word's share of running text. Words without counts follow Zipf's law in their order."""
    counts = np.zeros(size, np.float32) if usage is None else total_counts(usage)
    by_rank = 1 / (13 * (np.cumsum(counts == 0, dtype=np.float32) + 3))
    # The constant keeps the words of a small lexicon from all seeming frequent.
    return np.where(counts > 0, counts / (counts.sum() + 100_000), by_rank)
