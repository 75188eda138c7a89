"""What `embed` needs from a method, and what it hands to one."""

from dataclasses import dataclass
from typing import Any, Protocol

from lexspace.graph.build import Graph
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.device import Device


@dataclass(frozen=True)
class Run:
    """The settings that every method shares."""

    dim: int = 300
    seed: int = 0
    device: Device = "cpu"
    scheduler: str | None = None
    full: bool = False  # Katz only: leave the rows unreduced, so `dim` is the number of nodes


class Method(Protocol):
    """A module under `lexspace.methods`."""

    Options: type[Any]  # a frozen dataclass whose fields are keywords of `embed`
    DEVICES: tuple[Device, ...]

    def memory_needed(self, graph: Graph, nodes: Ints, options: Any, run: Run) -> int:
        """Bytes at the peak, beyond the graph itself."""

    def embed_nodes(self, graph: Graph, nodes: Ints, options: Any, run: Run) -> Floats:
        """One float32 row for each of `nodes`, which are connected and best-connected first."""
