"""The methods. A new one is a module that follows `contract.Method`, and a line here."""

from typing import Any, NamedTuple

from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.sme.options import SmeOptions
from lexspace.methods.walk.options import WalkOptions


class Entry(NamedTuple):
    module: str  # under lexspace.methods; imported on use
    options: Any  # the TypedDict that declares them
    summary: str


METHODS = {
    "katz": Entry(
        "katz.method", KatzOptions, "factorises path counts, and is the fastest and best"
    ),
    "walk": Entry("walk.train", WalkOptions, "trains skip-gram on random walks"),
    "sme": Entry("sme.train", SmeOptions, "learns to score edges"),
}
