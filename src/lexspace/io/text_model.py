"""A sentence-transformers model, and the cache of the vectors that it has given."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from platformdirs import user_cache_path
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from lexspace.core.provenance import Source
from lexspace.io.output import atomic_path
from lexspace.linalg.rows import unit_rows
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError, LexspaceError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import counted
from lexspace.runtime.paths import expand_home
from lexspace.runtime.progress import note, track
from lexspace.runtime.threads import blocks, thread_count

_TEXTS_PER_FILE = 2048  # an interrupted run loses at most so many
_CHARACTERS_PER_BATCH = 8000
_COST_OF_A_TEXT = 12  # in characters, beside its own
_SECONDS_BETWEEN_NOTES = 60
_HASH_BYTES = 16
_PROBE = "A probe: 1 ÄÖ 漢字, Bush. " * 300  # shows the tokeniser, the pooling and the length limit


class CachedModel:
    """A model from a folder or from the Hugging Face hub. Code that comes with it is never run."""

    def __init__(self, name: PathName) -> None:
        self._model = _load(name)
        name = expand_home(name).resolve().name if expand_home(name).is_dir() else str(name)
        self.source = Source(name, "A text model, used as a teacher", "see the model's own licence")
        self._folder = user_cache_path("lexspace") / "text-models" / _fingerprint(self._model)

    def read(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text. They are rounded to float16, as the cache holds them."""
        hashes = {text: _hash(text) for text in texts}
        wanted = set(hashes.values())
        found = {code: row for code, row in self._cached() if code in wanted}
        new = sorted((text for text, code in hashes.items() if code not in found), key=len)
        note(
            f"{self.source.name} reads {counted(len(new), 'texts')} on {self._model.device}; "
            f"{len(found):,} more are in its cache, {self._folder}."
        )
        # Neighbours in length need no padding. The order is then mixed, to estimate the time left.
        parts = [new[part] for part in blocks(len(new), _TEXTS_PER_FILE)]
        parts.sort(key=lambda part: hashes[part[0]])
        for part in _with_time_left(parts):
            codes, rows = [hashes[text] for text in part], self._encode(part)
            found |= zip(codes, rows, strict=True)
            self._store(b"".join(codes), rows)
        return np.asarray(unit_rows(np.array([found[hashes[text]] for text in texts], np.float32)))

    def _encode(self, texts: list[str]) -> Any:
        import torch

        device, before = self._model.device.type, torch.get_num_threads()
        # Where the CPU has bfloat16 it is twice as fast, and cosines to float32 exceed 0.9999.
        is_short = device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        size = 1 + _CHARACTERS_PER_BATCH // (len(texts[-1]) + _COST_OF_A_TEXT)
        texts = [text.encode(errors="replace").decode() for text in texts]
        torch.set_num_threads(thread_count())
        try:
            with torch.autocast("cpu", torch.bfloat16, enabled=is_short):
                rows = self._model.encode(
                    texts, batch_size=size, normalize_embeddings=True, show_progress_bar=False
                )
        finally:
            torch.set_num_threads(before)
        if not np.isfinite(rows).all():
            raise InputError(f"the text model {self.source.name} gives nan or inf: choose another")
        return rows.astype(np.float16)

    def _cached(self) -> Iterator[tuple[bytes, Any]]:
        """A file that is cut or unreadable only costs time."""
        for path in sorted(self._folder.glob("*.safetensors")):
            with suppress(OSError, SafetensorError, KeyError, ValueError):
                stored = load_file(path)
                yield from list(zip(map(bytes, stored["hashes"]), stored["vectors"], strict=True))

    def _store(self, codes: bytes, rows: Any) -> None:
        arrays = {"hashes": np.frombuffer(codes, np.uint8).reshape(len(rows), -1), "vectors": rows}
        with suppress(OSError, SafetensorError, LexspaceError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)  # a lexicon may be private
            name = f"{hashlib.sha256(codes).hexdigest()[:32]}.safetensors"
            with atomic_path(self._folder / name) as partial:
                save_file(arrays, partial)


def _load(name: PathName) -> Any:
    library = import_extra("sentence_transformers", "text-model")
    from transformers.utils import logging

    folder = expand_home(name)
    if not folder.is_dir() and (not isinstance(name, str) or name.startswith((".", "/", "~"))):
        raise InputError("there is no such folder: give a model's folder, or its name", name)
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        place = str(folder) if folder.is_dir() else name
        return library.SentenceTransformer(place, trust_remote_code=False)
    except Exception as error:  # the libraries raise many kinds, for a bad name as for a bad file
        reason = str(error).strip().partition("\n")[0]
        if "trust_remote_code" in str(error):
            reason = "it needs code of its own, which lexspace never runs"
        raise InputError(
            f"cannot load the text model {name} ({reason}): give the name or the folder of a "
            "sentence-transformers model, such as all-MiniLM-L6-v2"
        ) from error
    finally:
        if had_bars:
            logging.enable_progress_bar()


def _fingerprint(model: Any) -> str:
    """Of the weights and settings, so that a changed model never gets another's vectors."""
    tokens = model.preprocess([_PROBE])["input_ids"].tolist()
    digest = hashlib.sha256(
        repr([model, tokens, model.prompts.get(model.default_prompt_name)]).encode()
    )
    for weights in model.state_dict().values():
        digest.update(weights.float().cpu().numpy().tobytes())
    return digest.hexdigest()[:32]


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=_HASH_BYTES).digest()


def _with_time_left(parts: list[list[str]]) -> Iterator[list[str]]:
    """The parts, under a progress bar, and with a note of the time left once a minute."""
    costs = [sum(len(text) + _COST_OF_A_TEXT for text in part) for part in parts]
    total, done, start = sum(costs), 0, time.monotonic()
    due = start + _SECONDS_BETWEEN_NOTES / 6
    with track("Reading", total) as advance:
        for part, cost in zip(parts, costs, strict=True):
            yield part
            advance(cost)
            done, now = done + cost, time.monotonic()
            if now > due and done < total:
                minutes = (now - start) * (total - done) / done / 60
                note(f"Read {done / total:.0%}; about {counted(1 + int(minutes), 'minutes')} left.")
                due = now + _SECONDS_BETWEEN_NOTES
