"""What `embed` needs from a method, and what it hands to one."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from lexspace.graph.build import Graph
from lexspace.methods.options import PresetTable
from lexspace.runtime.aliases import Device
from lexspace.runtime.arrays import DeviceArray, Floats, Ints


class Checkpoints(Protocol):
    """Keeps a run's arrays between epochs. `fingerprint` identifies the data and options."""

    def load(self, fingerprint: str) -> dict[str, DeviceArray] | None: ...

    def save(self, fingerprint: str, state: dict[str, DeviceArray], *, always: bool) -> None: ...


@dataclass(frozen=True)
class Run:
    """The settings that are not a method's own. `device` to `checkpoint` are its FEATURES."""

    dim: int = 300
    seed: int = 0
    device: Device = "cpu"
    full: bool = False  # leave the rows unreduced, so that `dim` is the number of nodes
    scheduler: str | None = None
    corpus: Callable[[Iterable[bytes]], None] | None = None  # takes the walks, as text
    checkpoint: Checkpoints | None = None
    spare: Ints | None = None  # further nodes, whose rows may follow if that changes no other row


class Embedding(NamedTuple):
    matrix: Floats  # one float32 row a node
    used: Mapping[str, Any]  # the values that the method chose for options that were left open


class Method(Protocol):
    """A module that `registry.METHODS` names."""

    FEATURES: Collection[str]  # of cuda, full, scheduler, corpus and checkpoint
    PRESETS: PresetTable
    # Rough seconds of one core for a million nodes and for a million arcs, at 300 dimensions.
    CORE_SECONDS: tuple[float, float]

    def memory_needed(self, graph: Graph, nodes: Ints, options: Any, run: Run) -> int:
        """Bytes at the peak, beyond the graph itself."""

    def embed_nodes(self, graph: Graph, nodes: Ints, options: Any, run: Run) -> Embedding:
        """A vector for each of `nodes`, which are connected and best-connected first."""
