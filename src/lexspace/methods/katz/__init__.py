"""Katz affinities, PMI+ and PCA, without ever holding an n x n matrix."""

from lexspace.linalg.device import Device
from lexspace.methods.katz.method import embed_nodes, memory_needed
from lexspace.methods.katz.options import Options

DEVICES: tuple[Device, ...] = ("cpu", "cuda")

__all__ = ["DEVICES", "Options", "embed_nodes", "memory_needed"]
