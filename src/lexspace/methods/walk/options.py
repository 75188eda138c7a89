"""The options of `--method walk`."""

from dataclasses import dataclass

from lexspace.errors import OptionError, check_at_least
from lexspace.io.output import PathName, check_output

_MOST = {"decay": 0.99, "window": 100, "negatives": 100, "rate": 1, "subsample": 1}


@dataclass(frozen=True)
class Options:
    """See docs/walks.md. `walks=None` scales with the graph."""

    decay: float = 0.85
    walks: int | None = None
    through_senses: bool = True
    window: int = 5
    negatives: int = 5
    epochs: int = 1
    rate: float = 0.05
    subsample: float = 0.001
    corpus: PathName | None = None

    def __post_init__(self) -> None:
        for name in ("walks", "window", "negatives", "epochs"):
            check_at_least(name, getattr(self, name), 1)
        for name in ("decay", "subsample"):
            check_at_least(name, getattr(self, name), 0)
        check_at_least("rate", self.rate, 1e-9)
        for name, most in _MOST.items():
            if getattr(self, name) > most:
                raise OptionError(f"{name} must be at most {most}, not {getattr(self, name)}")
        if self.corpus is not None:
            check_output(self.corpus)
