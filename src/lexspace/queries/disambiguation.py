"""Word sense disambiguation: the probability of each sense of a word in its context.

A sense's score is the log of its prior, plus its vector's cosines to the sentence and to the whole
text, plus a bonus if one of its examples has the same word next to it. The prior comes from its
count, its place in the lexicon's order, and its cosine to the word.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lexspace.core.usage import relative_frequencies
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.rows import unit_rows
from lexspace.linalg.segments import ranks_within
from lexspace.queries.encoder import Encoder, encoder_of
from lexspace.queries.readings import Reader, Reading, Word
from lexspace.queries.tokens import SMOOTHING
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text import english
from lexspace.text.sentences import Document

# The weights in a score, fitted by maximum likelihood on SemEval-2007.
COUNT, ORDER, OWN_WORD, SENTENCE = 0.5, 0.13, 4.0, 7.6
TEXT = {"n": 4.0, "v": 1.2, "a": 2.5, "r": 2.5, "x": 2.5}  # the topic says most about a noun
SAME_BEFORE, SAME_AFTER = 1.0, 1.25  # for the token beside the word, if an example has it there
LIKELY_PART = 2.0  # for a part of speech that the words on either side suggest
WRONG_CASE = 2.0  # against a name in lower case, or a common word with a capital
WINDOW = 12  # listed words on each side that count as the sentence
_WORDS_PER_BATCH, _WORDS_PER_TASK = 50_000, 256

_taggers: WeakKeyDictionary[Vectors, "Tagger"] = WeakKeyDictionary()


class Tagged(NamedTuple):
    """A word of a document, with its senses and their probabilities, the likeliest first."""

    document: int
    word: Word
    senses: list[int]
    probabilities: list[float]


class _Batch(NamedTuple):
    """The content words and the wanted words of whole documents, in order."""

    words: list[Word]
    documents: list[int]
    sentences: list[int]
    wanted: list[int]


def has_senses(vectors: Vectors) -> bool:
    return bool((encoder_of(vectors).name_rows != UNKNOWN).any())


def tagger_of(vectors: Vectors) -> "Tagger":
    if vectors not in _taggers:
        if not has_senses(vectors):
            raise InputError(
                "these vectors hold no senses of words: embed a wordnet or a thesaurus into a "
                ".safetensors file. For an ontology's terms, use `search`"
            )
        _taggers[vectors] = Tagger(encoder_of(vectors))
    return _taggers[vectors]


class Tagger:
    def __init__(self, encoder: Encoder) -> None:
        assert encoder.vocabulary.entries is not None
        self._encoder, self.entries = encoder, encoder.vocabulary.entries
        self.reader, self.name_rows = Reader(encoder), encoder.name_rows
        frequencies = relative_frequencies(encoder.vocabulary.usage, len(encoder.matrix))
        self._weights = (SMOOTHING / (SMOOTHING + frequencies)).astype(np.float32)

    def tag(
        self, documents: Sequence[Document], rows: Sequence[set[int]] | None = None
    ) -> Iterator[Tagged]:
        """In each document, the forms of its `rows`; or else all content words or instances."""
        batch, number = _Batch([], [], [], []), 0
        for at, document in enumerate(documents):
            start = 0
            for sentence in map(self.reader.segmented, document):
                for word in self.reader.words(sentence, start, rows[at] if rows else None):
                    if word.is_asked or word.is_content:
                        batch.wanted.extend([len(batch.words)] * word.is_asked)
                        batch.words.append(word)
                        batch.documents.append(at)
                        batch.sentences.append(number)
                start, number = start + len(sentence), number + 1
            if len(batch.words) >= _WORDS_PER_BATCH or at == len(documents) - 1:
                yield from self._tag_batch(batch) if batch.wanted else ()
                batch = _Batch([], [], [], [])

    def _tag_batch(self, batch: _Batch) -> Iterator[Tagged]:
        context = _Context(batch, self._encoder.matrix, self._weights)
        for part in blocks(len(batch.wanted), _WORDS_PER_BATCH):
            places = batch.wanted[part]
            asked = [batch.words[place] for place in places]
            words, senses, probabilities = self._probabilities(asked, np.array(places), context)
            order = np.lexsort((-probabilities, words))
            bounds = np.searchsorted(words, np.arange(len(places) + 1)).tolist()
            ranked, values = senses[order].tolist(), probabilities[order].tolist()
            for place, start, end in zip(places, bounds, bounds[1:], strict=False):
                word, own = batch.words[place], slice(start, end)
                yield Tagged(batch.documents[place], word, ranked[own], values[own])

    def _probabilities(
        self, asked: list[Word], places: Ints, context: "_Context"
    ) -> tuple[Ints, Ints, Floats]:
        """For each candidate: its word's position in `asked`, its sense, and its probability.

        Candidates that share an entry, as `ax` and `axe` do for `axes`, are one.
        """
        readings = [(at, each) for at, word in enumerate(asked) for each in word.readings]
        groups = np.repeat(np.arange(len(readings)), [len(each.senses) for _, each in readings])
        words = np.array([at for at, _ in readings])[groups]
        senses = np.array([sense for _, each in readings for sense in each.senses])
        typical, fitting = self._cosines(words, senses, places, context)
        priors = np.maximum(self.entries.counts[senses], 1e-3) ** COUNT * np.exp(OWN_WORD * typical)
        priors /= (1 + ranks_within(groups)) ** ORDER
        # Counts choose among a form's lemmas and parts of speech, so priors sum to those.
        uses = np.array([self._uses(asked[at], each) for at, each in readings])
        priors *= (uses / np.bincount(groups, priors))[groups]
        odds = priors * np.exp(fitting + self._cues(asked, words, senses))
        codes = words << 32 | self.entries.owners[senses]
        _, firsts, same = np.unique(codes, return_index=True, return_inverse=True)
        odds = np.bincount(same, odds) / np.bincount(words, odds)[words[firsts]]
        return words[firsts], senses[firsts], odds

    def _cosines(self, words: Ints, senses: Ints, places: Ints, context: "_Context") -> Floats:
        """Two rows: each candidate's product with its own word's vector, and with its context."""
        distinct, numbers = np.unique(self.entries.owners[senses], return_inverse=True)
        vectors, out = self._encoder.sense_vectors(distinct), np.empty((2, len(senses)))
        bounds = np.searchsorted(words, np.arange(len(places) + 1))

        def measure(part: slice) -> None:
            own = slice(bounds[part.start], bounds[part.stop])
            names = unit_rows(self._encoder.matrix[self.name_rows[senses[own]]])
            around = context.at(places[part])[words[own] - part.start]
            out[:, own] = np.vecdot(vectors[numbers[own]], [names, around])

        run_threads(measure, blocks(len(places), _WORDS_PER_TASK))
        return out

    def _uses(self, word: Word, reading: Reading) -> float:
        likely = english.likely_parts(word.before, word.after) if self.reader.is_english else ""
        return max(reading.uses, 1e-3) * math.exp(LIKELY_PART * (reading.part in likely))

    def _cues(self, asked: list[Word], words: Ints, senses: Ints) -> Floats:
        """What the word's case and the tokens beside it add to each candidate's score."""
        collocates = map(self.reader.collocates, senses.tolist())
        bonuses = [
            SAME_BEFORE * (word.before in before) + SAME_AFTER * (word.after in after)
            for word, (before, after) in zip(
                (asked[at] for at in words.tolist()), collocates, strict=True
            )
        ]
        cases = np.array([-1 if w.is_capitalised is None else w.is_capitalised for w in asked])
        return np.asarray(bonuses - WRONG_CASE * (cases[words] == ~self.entries.capitals[senses]))


class _Context:
    """Sums of the vectors around a word. Its own lemma is left out, being near all its senses."""

    def __init__(self, batch: _Batch, matrix: Floats, weights: Floats) -> None:
        readings = [max(word.readings, key=lambda each: each.uses) for word in batch.words]
        distinct, self._numbers = np.unique([each.row for each in readings], return_inverse=True)
        self._topical = np.array([TEXT[each.part] for each in readings], np.float32)
        self._vectors = unit_rows(matrix[distinct]) * weights[distinct, None]
        self._is_content = np.array([word.is_content for word in batch.words])
        self._starts = np.array([word.start for word in batch.words])
        self._sentences = np.array(batch.sentences)
        self._documents = np.unique(batch.documents, return_inverse=True)[1]
        codes = self._documents << 32 | self._numbers
        pairs, same = np.unique(codes, return_inverse=True)
        counts = np.bincount(same, self._is_content).astype(np.float32)
        self._repeats = counts[same]
        terms = self._vectors[pairs & 0xFFFFFFFF] * counts[:, None]
        self._sums = np.add.reduceat(terms, np.flatnonzero(np.diff(pairs >> 32, prepend=-1)))

    def at(self, places: Ints) -> Floats:
        """SENTENCE * unit(near words, each over 1 + distance) + TEXT * unit(all words)."""
        own = self._numbers[places]
        others = places[:, None] + np.arange(-WINDOW, WINDOW + 1)
        counts = others == (others := others.clip(0, len(self._numbers) - 1))
        counts &= self._is_content[others] & (self._numbers[others] != own[:, None])
        counts &= self._sentences[others] == self._sentences[places, None]
        weights = counts / (1 + np.abs(self._starts[others] - self._starts[places, None]))
        near = np.einsum(
            "ij,ijk->ik", weights.astype(np.float32), self._vectors[self._numbers[others]]
        )
        whole = (
            self._sums[self._documents[places]] - self._repeats[places, None] * self._vectors[own]
        )
        return np.asarray(
            SENTENCE * unit_rows(near) + self._topical[places, None] * unit_rows(whole)
        )
