"""What the page shows of senses, as JSON values."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.linalg.topk import NO_ROW
from lexspace.queries.disambiguation import has_senses
from lexspace.queries.encoder import encoder_of
from lexspace.queries.readable import readable_nearest
from lexspace.queries.senses import senses_of, tag_texts
from lexspace.text.folding import normal_form
from lexspace.text.sentences import word_spans

_NEIGHBORS, _MOST_SENSES = 6, 100


class SenseView:
    """The senses of the first vector set that has any."""

    def __init__(self, sets: Iterable[Vectors]) -> None:
        self.vectors = next(filter(has_senses, sets), None)

    def pieces(self, text: str) -> list[dict[str, Any]]:
        """The text in pieces. One that is a listed word has its `position` and its `definition`."""
        text, pieces, done = normal_form(text), list[dict[str, Any]](), 0
        rows = tag_texts(self.vectors, [text], None, 1).to_dicts() if self.vectors else []
        spans = word_spans(text, [row["word"] for row in rows])
        for row, (start, end) in zip(rows, spans, strict=True):
            word = {name: row[name] for name in ("position", "definition")}
            pieces += [{"text": text[done:start]}, {"text": text[start:end], **word}]
            done = end
        return [piece for piece in [*pieces, {"text": text[done:]}] if piece["text"]]

    def listed(self, text: str, position: int | None) -> list[dict[str, Any]]:
        """The senses of a word; or with their confidences, of the word at that place in a text."""
        if (vectors := self.vectors) is None:
            return []
        if position is None:
            row = vectors.vocabulary.find(text, "lemma")
            found = senses_of(vectors, row) if row != UNKNOWN else {}
            senses = [{"sense": name, "definition": each} for name, each in found.items()]
        else:
            tagged = tag_texts(vectors, [text], None, _MOST_SENSES).to_dicts()
            senses = [each for each in tagged if each["position"] == position]
            row = vectors.vocabulary.find(senses[0]["word"], "lemma") if senses else UNKNOWN
        if not (senses := senses[:_MOST_SENSES]):
            return []
        targets = encoder_of(vectors).encode([each["sense"] for each in senses])
        near = readable_nearest(
            vectors, targets, np.full(len(senses), row), _NEIGHBORS, None, "cpu"
        )
        return [
            each | {"neighbors": [vectors.keys[at] for at in rows if at != NO_ROW]}
            for each, rows in zip(senses, near.rows.tolist(), strict=True)
        ]
