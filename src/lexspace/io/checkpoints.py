"""A run's state on disk, so that it can go on after an interruption."""

import time

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexspace.io.output import atomic_path
from lexspace.runtime.aliases import PathName
from lexspace.runtime.arrays import DeviceArray
from lexspace.runtime.device import to_host
from lexspace.runtime.errors import InputError, OutputError
from lexspace.runtime.messages import option
from lexspace.runtime.paths import expand_home

_KEY = "lexspace.sme"
_WORK_PER_SAVE = 20  # saving takes at most a twentieth of the time


class CheckpointFile:
    """A safetensors file of the arrays at the end of an epoch."""

    def __init__(self, path: PathName) -> None:
        self.path, self._due = expand_home(path), 0.0

    def load(self, fingerprint: str) -> dict[str, DeviceArray] | None:
        if not self.path.exists():
            return None
        remedy = f"delete it to start afresh, or give {option('checkpoint')} another path"
        try:
            with safe_open(self.path, "numpy") as stored:
                found = (stored.metadata() or {}).get(_KEY)
                if found == fingerprint:
                    return {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
        except (SafetensorError, OSError) as error:
            raise InputError(f"this is not a whole SME checkpoint: {remedy}", self.path) from error
        if found is None:
            raise InputError("this is not an SME checkpoint: give another path", self.path)
        raise InputError(f"this checkpoint is from other data or options: {remedy}", self.path)

    def save(self, fingerprint: str, state: dict[str, DeviceArray], *, always: bool) -> None:
        started = time.monotonic()
        if not always and started < self._due:
            return
        with atomic_path(self.path) as partial:
            arrays = {name: to_host(array) for name, array in state.items()}
            try:
                save_file(arrays, partial, {_KEY: fingerprint})
            except SafetensorError as error:
                raise OutputError(f"cannot write {self.path}: {error}") from error
        self._due = started + _WORK_PER_SAVE * (time.monotonic() - started)
