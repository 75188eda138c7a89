"""Katz affinities, PMI+ and PCA, without ever holding an n x n matrix."""

from lexspace.methods.katz.method import embed_nodes, memory_needed
from lexspace.methods.katz.options import Options
from lexspace.runtime.device import Device

DEVICES: tuple[Device, ...] = ("cpu", "cuda")

__all__ = ["DEVICES", "Options", "embed_nodes", "memory_needed"]
