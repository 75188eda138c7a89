"""Random walks as sentences, and skip-gram vectors from them (Goikoetxea et al. 2015)."""

from lexspace.methods.walk.options import Options
from lexspace.methods.walk.train import embed_nodes, memory_needed

DEVICES = ("cpu",)

__all__ = ["DEVICES", "Options", "embed_nodes", "memory_needed"]
