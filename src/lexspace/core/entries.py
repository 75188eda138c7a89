"""What travels with a lexicon's vectors: its names, definitions, hierarchy and concept vectors."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexspace.core.relations import Kind
from lexspace.core.usage import part_of_speech, sense_counts
from lexspace.runtime.arrays import Bools, Floats, Ints
from lexspace.runtime.errors import InputError
from lexspace.runtime.threads import blocks, run_threads
from lexspace.text.folding import SENSE_KEY, SENSE_NAME, fold
from lexspace.text.tokens import holding_any

if TYPE_CHECKING:
    from lexspace.core.lexicon import Lexicon

Arrays = Mapping[str, NDArray[Any]]
NO_ENTRY = -1
_ENTRY_TEXTS = ("ids", "labels", "definitions", "examples", "foreign_definitions")
ARRAY_TYPES = {
    **dict.fromkeys((*_ENTRY_TEXTS, "names", "sense_keys", "capitals"), np.uint8),
    "owners": np.int32,
    "counts": np.float32,
    "parents": np.int32,
    "vectors": np.int8,
}
OPTIONAL_ARRAYS = ("examples", "foreign_definitions", "capitals", "vectors")  # empty if absent
EXAMPLES_MARK = '; "'  # where a gloss goes on from its definition to its examples


class Entries:
    """An entry is a concept, or a word with a definition of its own.

    Each has an ID, and may have a label, a definition, examples and a vector. A definition in
    another language than the words' is kept apart, only to be shown. A sense is a name, the entry
    that owns it, a count, and whether it is written with a capital. `parents` has pairs of an
    entry and a broader one.
    Names and IDs refer to keys by their text, so entries stay valid when rows change.

    Columns are held as stored, and decoded on first use. With `among`, only the entries of those
    keys count.
    """

    def __init__(self, arrays: Arrays, among: Sequence[str] | None = None) -> None:
        self._stored, self._among = arrays, among

    @classmethod
    def of(cls, lexicon: "Lexicon", is_concept: Bools) -> "Entries":
        keys, wanted = lexicon.vocabulary.keys, {*lexicon.word_languages, ""}
        texts, foreign = dict[int, str](), dict[int, str]()
        for language, glosses in list(lexicon.glosses.items())[::-1]:
            is_own = language in wanted or not any(lexicon.word_languages)
            (texts if is_own else foreign).update(glosses)
        is_entry = is_concept.copy()
        is_entry[list(texts)] = True
        nodes, numbers = np.flatnonzero(is_entry).tolist(), np.cumsum(is_entry) - 1
        senses = lexicon.edges_of(Kind.SENSE)
        senses = senses[is_concept[senses.tails]]
        spelled = lexicon.spellings.items()
        capitals = [w << 32 | c for (w, c), each in spelled if all(t[:1].isupper() for t in each)]
        parts = [texts.get(node, "").partition(EXAMPLES_MARK) for node in nodes]
        upward = [lexicon.edges_of(Kind.BROADER, Kind.WHOLE)]
        upward.append(lexicon.edges_of(Kind.NARROWER, Kind.PART).reversed())
        pairs = np.concatenate([np.column_stack([each.heads, each.tails]) for each in upward])
        pairs = numbers[pairs[is_entry[pairs].all(axis=1)]]
        return cls._packed(
            ids=[keys[node] for node in nodes],
            labels=[lexicon.labels.get(node, "") for node in nodes],
            definitions=[each[0] for each in parts],
            examples=[each[2] for each in parts],
            foreign_definitions=[
                "" if node in texts else foreign.get(node, "").partition(EXAMPLES_MARK)[0]
                for node in nodes
            ],
            names=[keys[node] for node in senses.heads.tolist()],
            sense_keys=lexicon.sense_keys,
            owners=numbers[senses.tails],
            counts=sense_counts(lexicon, senses),
            capitals=np.isin(senses.pair_codes(), capitals),
            vectors=(),
            parents=np.column_stack(np.divmod(np.unique(pairs[:, 0] << 32 | pairs[:, 1]), 1 << 32)),
        )

    @classmethod
    def joined(cls, parts: Sequence["Entries"]) -> "Entries":
        """The entries of all parts, without vectors. Of those with one ID, the first counts."""
        new, seen = [], set[str]()
        for part in parts:
            if not seen.issuperset(part.ids):
                is_new = np.array([id not in seen for id in part.ids])
                new.append(part._where(is_new, np.ones(len(part.owners), bool)) if seen else part)
                seen.update(part.ids)
        if len(new) < 2:
            return [*new, *parts][0].with_vectors(None)
        starts = np.cumsum([0, *(len(part.ids) for part in new[:-1])])
        texts = (*_ENTRY_TEXTS, "names")
        return cls._packed(
            **{name: list(chain(*(getattr(part, name) for part in new))) for name in texts},
            sense_keys=b"".join(part.sense_keys for part in new),
            owners=np.concatenate([p.owners + at for p, at in zip(new, starts, strict=True)]),
            counts=np.concatenate([part.counts for part in new]),
            capitals=np.concatenate([part.capitals for part in new]),
            vectors=(),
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

    def with_vectors(self, matrix: Floats | None, where: Bools | None = None) -> "Entries":
        """With the directions of a row for each entry, or for some, in a byte a number."""
        if matrix is None:
            return Entries({**self.arrays, "vectors": np.empty(0, np.int8)})
        packed = np.zeros((len(self.ids), matrix.shape[1]), np.int8)
        places = np.arange(len(packed)) if where is None else np.flatnonzero(where)

        def pack(part: slice) -> None:
            peaks = np.abs(matrix[part]).max(axis=1, keepdims=True)
            packed[places[part]] = np.rint(matrix[part] * (127 / np.maximum(peaks, 1e-30)))

        run_threads(pack, blocks(len(matrix), 1024))
        return Entries({**self.arrays, "vectors": packed.ravel()})

    def without_words(self, words: Collection[str]) -> "Entries":
        """Without the names that are one of the words, or the other texts that hold one."""
        is_named = ~_are_in(list(map(fold, self.names)), set(map(fold, words)))
        kept = self._where(np.ones(len(self.ids), bool), is_named)

        def cleared(texts: list[str]) -> list[str]:
            return [
                "" if held else t for t, held in zip(texts, holding_any(texts, words), strict=True)
            ]

        keys = "\n".join(["", *filter(None, cleared(kept.sense_keys.decode().split("\n")))])
        texts = {name: cleared(getattr(kept, name)) for name in _ENTRY_TEXTS[1:]}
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
    def examples(self) -> list[str]:
        return self._texts("examples", len(self.ids))

    @cached_property
    def foreign_definitions(self) -> list[str]:
        return self._texts("foreign_definitions", len(self.ids))

    @cached_property
    def vectors(self) -> NDArray[np.int8]:
        """A row for each entry, of which only the direction counts. There may be no columns."""
        flat = self.arrays["vectors"]
        dim, rest = divmod(len(flat), max(len(self.ids), 1))
        _require(not rest, "vectors")
        return flat.reshape(len(self.ids), dim)

    @cached_property
    def capitals(self) -> Bools:
        _require(len(self.arrays["capitals"]) in (0, len(self.counts)), "capitals")
        return np.asarray(np.resize(self.arrays["capitals"], len(self.counts)) > 0)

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
        """The entry that `bank.n.02` or `bank%1:14:00::` names, or NO_ENTRY.

        An entry's own label comes first. `x` stands for the senses of no stated part of speech.
        """
        text = fold(text.strip())
        if SENSE_KEY.fullmatch(text):
            start = self.sense_keys.find(mark := f"\n{text}\t".encode(errors="surrogatepass"))
            id = self.sense_keys[start + len(mark) : start + len(mark) + 1000].partition(b"\n")[0]
            return NO_ENTRY if start < 0 else self.by_id.get(id.decode(), NO_ENTRY)
        if not (named := SENSE_NAME.fullmatch(text)):
            return NO_ENTRY
        if (entry := self._by_label.get(text.replace(" ", "_"))) is not None:
            return entry
        owners, part = self._by_name.get(named[1], ()), named[2].replace("s", "a")
        senses = [entry for entry in owners if part_of_speech(self.labels[entry]) == part]
        return senses[int(named[3]) - 1] if 0 < int(named[3]) <= len(senses) else NO_ENTRY

    def keys_by_sense(self) -> dict[tuple[str, str], str]:
        """WordNet's sense key for each folded name and ID; the first, for `Earth` and `earth`."""
        lines = (line.partition("\t") for line in self.sense_keys.decode().split("\n")[:0:-1])
        return {(key.partition("%")[0], id): key.replace(" ", "_") for key, _, id in lines}

    def name_shares(self, rows: Ints, size: int) -> Floats:
        """For each of `size` words, the share of its uses that are capitalised, as names are.

        `rows` has each sense's word, or -1.
        """
        named, total = (
            np.bincount(rows + 1, self.counts * w, size + 1) for w in (self.capitals, 1)
        )
        return np.asarray(named / np.maximum(total, 1e-9))[1:]

    def name_of(self, sense: int) -> str:
        """A name by which `find_sense` finds a sense's entry."""
        entry, name = int(self.owners[sense]), fold(self.names[sense])
        if self._by_label.get(label := self.labels[entry]) == entry and SENSE_NAME.fullmatch(label):
            return label
        part = part_of_speech(label)
        senses = [each for each in self._by_name[name] if part_of_speech(self.labels[each]) == part]
        return f"{name.replace(' ', '_')}.{part}.{senses.index(entry) + 1:02}"

    @cached_property
    def by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def _by_label(self) -> dict[str, int]:
        return dict(zip(self.labels[::-1], range(len(self.ids))[::-1], strict=True))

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
            **{name: list(compress(getattr(self, name), is_kept)) for name in _ENTRY_TEXTS},
            names=names,
            sense_keys="\n".join(["", *lines]).encode(),
            owners=numbers[self.owners[is_named]],
            counts=self.counts[is_named],
            capitals=self.capitals[is_named],
            vectors=self.vectors[is_kept],
            parents=numbers[self.parents[is_kept[self.parents].all(axis=1)]],
        )

    def _texts(self, name: str, count: int | None = None) -> list[str]:
        texts = str(self.arrays[name].data, "utf-8", "replace").split("\0")[:-1]
        texts = texts or [""] * (name in OPTIONAL_ARRAYS and len(self.ids))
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
