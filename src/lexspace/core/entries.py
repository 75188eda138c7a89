"""The text of a lexicon that travels with its vectors: names, definitions and the hierarchy."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexspace.core.relations import Kind
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.text.folding import SENSE_KEY, SENSE_NAME, fold
from lexspace.text.tokens import holding_any

if TYPE_CHECKING:
    from lexspace.core.lexicon import Lexicon

Arrays = Mapping[str, NDArray[Any]]
NO_ENTRY = -1
ARRAY_TYPES = {
    **dict.fromkeys(("ids", "labels", "definitions", "names", "sense_keys"), np.uint8),
    "owners": np.int32,
    "counts": np.float32,
    "parents": np.int32,
}


class Entries:
    """An entry is a concept, or a word with a definition of its own.

    Each has an ID, a label and a definition, of which the last two may be empty. A sense is a
    name, the entry that owns it, and a count. `parents` has pairs of an entry and a broader one.
    Names and IDs refer to keys by their text, so entries stay valid when rows change.

    Columns are held as stored, and decoded on first use. With `among`, only the entries of those
    keys count.
    """

    def __init__(self, arrays: Arrays, among: Sequence[str] | None = None) -> None:
        self._stored, self._among = arrays, among

    @classmethod
    def of(cls, lexicon: "Lexicon", is_concept: Bools) -> "Entries":
        """Definitions are without their examples, and only in the languages of the words."""
        keys, wanted = lexicon.vocabulary.keys, {*lexicon.word_languages, ""}
        texts: dict[int, str] = {}
        for language, glosses in list(lexicon.glosses.items())[::-1]:
            texts |= glosses if language in wanted or not any(lexicon.word_languages) else {}
        is_entry = is_concept.copy()
        is_entry[list(texts)] = True
        nodes, numbers = np.flatnonzero(is_entry).tolist(), np.cumsum(is_entry) - 1
        senses = lexicon.edges_of(Kind.SENSE)
        senses = senses[is_concept[senses.tails]]
        upward = [lexicon.edges_of(Kind.BROADER, Kind.WHOLE)]
        upward.append(lexicon.edges_of(Kind.NARROWER, Kind.PART).reversed())
        pairs = np.concatenate([np.column_stack([each.heads, each.tails]) for each in upward])
        pairs = numbers[pairs[is_entry[pairs].all(axis=1)]]
        return cls._packed(
            ids=[keys[node] for node in nodes],
            labels=[lexicon.labels.get(node, "") for node in nodes],
            definitions=[texts.get(node, "").partition('; "')[0] for node in nodes],
            names=[keys[node] for node in senses.heads.tolist()],
            sense_keys=lexicon.sense_keys,
            owners=numbers[senses.tails],
            counts=senses.weights,
            parents=np.column_stack(np.divmod(np.unique(pairs[:, 0] << 32 | pairs[:, 1]), 1 << 32)),
        )

    @classmethod
    def joined(cls, parts: Sequence["Entries"]) -> "Entries":
        """The entries of all parts. Of those with one ID, the first counts."""
        new, seen = [], set[str]()
        for part in parts:
            if not seen.issuperset(part.ids):
                is_new = np.array([id not in seen for id in part.ids])
                new.append(part._where(is_new, np.ones(len(part.owners), bool)) if seen else part)
                seen.update(part.ids)
        if len(new) < 2:
            return [*new, *parts][0]
        starts = np.cumsum([0, *(len(part.ids) for part in new[:-1])])
        texts = ("ids", "labels", "definitions", "names")
        return cls._packed(
            **{name: list(chain(*(getattr(part, name) for part in new))) for name in texts},
            sense_keys=b"".join(part.sense_keys for part in new),
            owners=np.concatenate([p.owners + at for p, at in zip(new, starts, strict=True)]),
            counts=np.concatenate([part.counts for part in new]),
            parents=np.concatenate([p.parents + at for p, at in zip(new, starts, strict=True)]),
        )

    @classmethod
    def _packed(cls, **columns: Any) -> "Entries":
        def packed(name: str, column: Any) -> NDArray[Any]:
            if isinstance(column, list):
                joined = "\0".join([*column, ""])
                if joined.count("\0") > len(column):
                    joined = "".join(text.replace("\0", " ") + "\0" for text in column)
                column = joined.encode(errors="surrogatepass")
            if isinstance(column, bytes):
                return np.frombuffer(column, np.uint8)
            return np.ascontiguousarray(column, ARRAY_TYPES[name]).ravel()

        return cls({name: packed(name, column) for name, column in columns.items()})

    @cached_property
    def arrays(self) -> Arrays:
        """The columns as they are saved: text is UTF-8, with a zero byte after each item."""
        if self._among is None:
            return self._stored
        whole, keys = Entries(self._stored), set(self._among)
        is_kept = _are_in(whole.ids, keys)
        is_named = _are_in(whole.names, keys) | is_kept[whole.owners]
        is_kept[whole.owners[is_named]] = True
        return whole._where(is_kept, is_named).arrays

    def among(self, keys: Sequence[str]) -> "Entries":
        """The entries whose ID is one of the keys, and the senses whose name is."""
        return Entries(self._stored if self._among is None else self.arrays, keys)

    def without_words(self, words: Collection[str]) -> "Entries":
        """Without the names that are one of the words, or the other texts that hold one."""
        is_named = ~_are_in(list(map(fold, self.names)), set(map(fold, words)))
        kept = self._where(np.ones(len(self.ids), bool), is_named)

        def cleared(texts: list[str]) -> list[str]:
            return [
                "" if held else t for t, held in zip(texts, holding_any(texts, words), strict=True)
            ]

        keys = "\n".join(["", *filter(None, cleared(kept.sense_keys.decode().split("\n")))])
        texts = {"labels": cleared(kept.labels), "definitions": cleared(kept.definitions)}
        return Entries({**kept.arrays, **self._packed(**texts, sense_keys=keys.encode()).arrays})

    @cached_property
    def ids(self) -> list[str]:
        return self._texts("ids")

    @cached_property
    def labels(self) -> list[str]:
        return self._texts("labels", len(self.ids))

    @cached_property
    def definitions(self) -> list[str]:
        return self._texts("definitions", len(self.ids))

    @cached_property
    def names(self) -> list[str]:
        return self._texts("names", len(self.counts))

    @cached_property
    def owners(self) -> Ints:
        return self._numbers("owners", len(self.arrays["owners"]) == len(self.counts))

    @property
    def counts(self) -> Floats:
        return self.arrays["counts"]

    @cached_property
    def parents(self) -> Ints:
        return self._numbers("parents", len(self.arrays["parents"]) % 2 == 0).reshape(-1, 2)

    @cached_property
    def sense_keys(self) -> bytes:
        """For each of WordNet's sense keys: a line break, the folded key, a tab and an ID."""
        return self.arrays["sense_keys"].tobytes()

    def find_sense(self, text: str) -> int:
        """The entry that `bank.n.02` or `bank%1:14:00::` names, or NO_ENTRY."""
        text = fold(text.strip())
        if SENSE_KEY.fullmatch(text):
            start = self.sense_keys.find(mark := f"\n{text}\t".encode(errors="surrogatepass"))
            id = self.sense_keys[start + len(mark) : start + len(mark) + 1000].partition(b"\n")[0]
            return NO_ENTRY if start < 0 else self._by_id.get(id.decode(), NO_ENTRY)
        if not (named := SENSE_NAME.fullmatch(text)):
            return NO_ENTRY
        marks = (".a.", ".s.") if named[2] in "as" else (f".{named[2]}.",)
        senses = [e for e in self._by_name.get(named[1], ()) if self.labels[e][-5:-2] in marks]
        if 0 < int(named[3]) <= len(senses):
            return senses[int(named[3]) - 1]
        label = text.replace(" ", "_")  # where the names are in another language than the labels
        return self.labels.index(label) if label in self.labels else NO_ENTRY

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        folded = fold("\0".join(self.names)).split("\0")
        for name, owner in zip(folded, self.owners.tolist(), strict=False):
            index.setdefault(name, []).append(owner)
        return index

    def _where(self, is_kept: Bools, is_named: Bools) -> "Entries":
        """Those entries, with those senses."""
        is_named = is_named & is_kept[self.owners]
        if is_kept.all() and is_named.all():
            return self
        numbers, names = np.cumsum(is_kept) - 1, list(compress(self.names, is_named))
        ids, lemmas = list(compress(self.ids, is_kept)), set(fold("\0".join(names)).split("\0"))
        lines, held = self.sense_keys.decode().split("\n")[1:], set(ids)
        lines = [k for k in lines if k.partition("%")[0] in lemmas and k.partition("\t")[2] in held]
        return self._packed(
            ids=ids,
            labels=list(compress(self.labels, is_kept)),
            definitions=list(compress(self.definitions, is_kept)),
            names=names,
            sense_keys="\n".join(["", *lines]).encode(),
            owners=numbers[self.owners[is_named]],
            counts=self.counts[is_named],
            parents=numbers[self.parents[is_kept[self.parents].all(axis=1)]],
        )

    def _texts(self, name: str, count: int | None = None) -> list[str]:
        texts = str(self.arrays[name].data, "utf-8", "replace").split("\0")[:-1]
        _require(count in (None, len(texts)), name)
        return texts

    def _numbers(self, name: str, has_shape: bool) -> Ints:
        numbers = self.arrays[name]
        _require(has_shape and bool(((numbers >= 0) & (numbers < len(self.ids))).all()), name)
        return np.asarray(numbers)


def _are_in(texts: Sequence[str], keys: Iterable[str]) -> Bools:
    return np.fromiter(map(set(keys).__contains__, texts), bool, len(texts))


def _require(is_sound: bool, name: str) -> None:
    if not is_sound:
        raise InputError(f"the vector file's entries.{name} is damaged: copy or make it again")
