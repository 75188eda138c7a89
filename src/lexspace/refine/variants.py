"""What `combine` does for the capitalised and inflected words of text vectors."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN, Vocabulary
from lexspace.linalg.rows import unit_rows
from lexspace.refine.forms import find_forms, resemblance
from lexspace.refine.fuse import Fusion
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.threads import blocks

# From evidence that a capitalised word is another word, to evidence that it is the same.
CASE_RESEMBLANCE = (0.35, 0.65)  # in word2vec `Bush` has 0.07 to `bush`, and `Dog` 0.67 to `dog`
NAME_SHARE = (0.3, 0.8)  # of the lexicon's uses of the word
_BLOCK_KEYS = 16_384


class Variants:
    """Corrects `matrix`, which `fusion` made of `rows` (sources x keys), in place."""

    def __init__(
        self,
        sources: Sequence[Vectors],
        vocabulary: Vocabulary,
        rows: Ints,
        fusion: Fusion,
        matrix: Floats,
    ) -> None:
        self._sources, self._vocabulary, self._rows = sources, vocabulary, rows
        self._fusion, self._matrix = fusion, matrix

    def keep_names(self) -> None:
        """`Bush` takes from another source's `bush` only as far as it is the same word."""
        vocabulary, entries = self._vocabulary, self._vocabulary.entries
        shared = np.flatnonzero((self._rows != UNKNOWN).sum(axis=0) > 1).tolist()
        keys = np.array([at for at in shared if not vocabulary.keys[at].islower()], np.int64)
        plain = vocabulary.rows((vocabulary.keys[at].lower() for at in keys.tolist()), "exact")
        own = self._as_spelled(keys)
        borrows = (plain != UNKNOWN) & (own != (self._rows[:, keys] != UNKNOWN)).any(axis=0)
        borrows &= own.any(axis=0)
        keys, plain, own = keys[borrows], plain[borrows], own[:, borrows]
        named: Floats = np.zeros(len(vocabulary))
        if entries and len(keys):
            named = entries.name_shares(vocabulary.rows(entries.names), len(vocabulary))
        for part in blocks(len(keys), _BLOCK_KEYS):
            ours, theirs = (self._from(own[:, part], each[part]) for each in (keys, plain))
            shares = np.maximum(
                np.interp(np.vecdot(ours, theirs), CASE_RESEMBLANCE, (0, 1)),
                np.interp(named[plain[part]], NAME_SHARE, (0, 1)),
            )
            ours += shares[:, None] * (self._matrix[keys[part]] - ours)
            self._matrix[keys[part]] = unit_rows(ours)

    def follow_lemmas(self) -> None:
        """`dogs` is its text vector, plus what the other sources changed in `dog`."""
        is_text = np.array([not each.provenance.has_graph for each in self._sources])
        knows, vocabulary = self._rows != UNKNOWN, self._vocabulary
        in_text = knows[is_text].any(axis=0)
        asked, is_lemma = np.flatnonzero(in_text).tolist(), in_text & (knows.sum(axis=0) > 1)
        keys, lemmas, shares = find_forms(vocabulary, asked, is_lemma, vocabulary)
        own = self._as_spelled(keys) & knows[:, lemmas] & is_text[:, None]
        gains = own.any(axis=0) & (own != knows[:, lemmas]).any(axis=0)
        keys, lemmas, shares, own = keys[gains], lemmas[gains], shares[gains], own[:, gains]
        changes = self._matrix[lemmas]  # a copy, since a form may be a lemma too
        for part in blocks(len(keys), _BLOCK_KEYS):
            ours, theirs = (self._from(own[:, part], each[part]) for each in (keys, lemmas))
            direct = self._matrix[keys[part]]
            weights = (shares[part] * resemblance(ours, theirs)).astype(np.float32)[:, None]
            direct += weights * (ours + changes[part] - theirs - direct)
            self._matrix[keys[part]] = unit_rows(direct)

    def _as_spelled(self, keys: Ints) -> Bools:
        """(sources x keys): whether the source lists the key in that case."""
        names = [self._vocabulary.keys[at] for at in keys.tolist()]
        found = np.array([each.vocabulary.rows(names, "cased") for each in self._sources])
        return np.asarray((found != UNKNOWN) & (found == self._rows[:, keys]))

    def _from(self, sources: Bools, keys: Ints) -> Floats:
        """The keys' vectors if only those sources knew them."""
        return self._fusion.apply(np.where(sources, self._rows[:, keys], UNKNOWN))
