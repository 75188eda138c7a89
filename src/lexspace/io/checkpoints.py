"""A run's state on disk, so that it can go on after an interruption."""

import hashlib
import time
from dataclasses import replace
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexspace.io.output import PathName, atomic_path
from lexspace.methods.sme.forms import Arrays
from lexspace.methods.sme.options import Options, Schedule
from lexspace.methods.sme.triples import Triples
from lexspace.runtime.device import to_host
from lexspace.runtime.errors import InputError, OutputError

_KEY = "lexspace.sme"
_WORK_PER_SAVE = 20  # saving takes at most a twentieth of the time


def fingerprint(triples: Triples, options: Options, schedule: Schedule, dim: int, seed: int) -> str:
    """Equal for runs that would give the same vectors."""
    digest = hashlib.sha256(repr((replace(options, checkpoint=None), schedule, dim, seed)).encode())
    for arcs in (triples.training, triples.validation):
        for column in (arcs.heads, arcs.tails, arcs.relations, arcs.weights):
            digest.update(column.data)
    return digest.hexdigest()


class Checkpoint:
    """A safetensors file of the arrays at the end of an epoch."""

    def __init__(self, path: PathName, fingerprint: str) -> None:
        self.path, self._fingerprint, self._due = Path(path).expanduser(), fingerprint, 0.0

    def load(self) -> Arrays | None:
        if not self.path.exists():
            return None
        remedy = "delete it to start afresh, or give --checkpoint another path"
        try:
            with safe_open(self.path, "numpy") as stored:
                found = (stored.metadata() or {}).get(_KEY)
                if found == self._fingerprint:
                    return {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
        except (SafetensorError, OSError) as error:
            raise InputError(f"this is not a whole SME checkpoint: {remedy}", self.path) from error
        if found is None:
            raise InputError("this is not an SME checkpoint: give another path", self.path)
        raise InputError(f"this checkpoint is from other data or options: {remedy}", self.path)

    def save(self, state: Arrays, *, always: bool) -> None:
        started = time.monotonic()
        if not always and started < self._due:
            return
        with atomic_path(self.path) as partial:
            arrays = {name: to_host(array) for name, array in state.items()}
            try:
                save_file(arrays, partial, {_KEY: self._fingerprint})
            except SafetensorError as error:
                raise OutputError(f"cannot write {self.path}: {error}") from error
        self._due = started + _WORK_PER_SAVE * (time.monotonic() - started)
