"""Where a result came from: its sources with their credit and terms, and how it was made."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Source:
    """A data set or file that went into a result."""

    name: str
    credit: str = ""
    terms: str = ""


@dataclass(frozen=True)
class Step:
    """One operation, such as `katz` or `retrofit`. Options and findings are JSON values."""

    operation: str
    options: Mapping[str, Any] = field(default_factory=dict)
    findings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Provenance:
    """The sources of a set of vectors, and the steps that made it, oldest first."""

    sources: tuple[Source, ...] = ()
    steps: tuple[Step, ...] = ()

    def then(self, step: Step, sources: Iterable[Source] = ()) -> "Provenance":
        """This history, followed by a step that drew on further sources."""
        return Provenance(tuple(dict.fromkeys([*self.sources, *sources])), (*self.steps, step))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Provenance":
        return cls(
            tuple(Source(**source) for source in stored["sources"]),
            tuple(Step(**step) for step in stored["steps"]),
        )


@dataclass(frozen=True)
class ReadReport:
    """What a reader recognised, and how many rows it kept and skipped, by reason."""

    format: str = ""
    kept: int = 0
    skipped: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    partial: bool = False  # an option left out rows or changed keys
