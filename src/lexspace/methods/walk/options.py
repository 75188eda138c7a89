"""The options of `--method walk`."""

from dataclasses import dataclass
from typing import Literal

from lexspace.io.output import PathName, check_output
from lexspace.methods.checks import check_between, check_count
from lexspace.runtime.errors import check_choice

_RATES = {"adagrad": 0.8, "sgd": 0.025}


@dataclass(frozen=True)
class Options:
    """See docs/walks.md. None picks a value to suit the graph or the optimizer."""

    decay: float = 0.85
    walks: int | None = None
    window: int = 10
    negatives: int = 3
    epochs: int = 1
    optimizer: Literal["adagrad", "sgd"] = "adagrad"
    rate: float | None = None
    subsample: float = 0.001
    add_contexts: bool = True
    corpus: PathName | None = None

    def __post_init__(self) -> None:
        check_between("decay", self.decay, 0, 0.99)
        check_count("walks", self.walks, 10**10)
        check_count("window", self.window, 100)
        check_count("negatives", self.negatives, 100)
        check_count("epochs", self.epochs, 10**6)
        check_choice("optimizer", self.optimizer, tuple(_RATES))
        check_between("rate", self.rate, 1e-9, 100)
        check_between("subsample", self.subsample, 0, 1)
        if self.corpus is not None:
            check_output(self.corpus)

    @property
    def first_rate(self) -> float:
        return self.rate or _RATES[self.optimizer]
