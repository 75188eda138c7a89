"""Semantic Matching Energy (Bordes et al. 2014): vectors that reconstruct the graph's triples."""

from lexspace.methods.sme.options import Options
from lexspace.methods.sme.train import embed_nodes, memory_needed

DEVICES = ("cpu", "cuda")

__all__ = ["DEVICES", "Options", "embed_nodes", "memory_needed"]
