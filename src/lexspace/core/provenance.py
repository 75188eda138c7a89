"""Where a result came from: its sources with their credit and terms, and how it was made."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from lexspace.runtime.version import __version__

_FIRST_RELEASE = "0.1.0"  # it recorded no version


@dataclass(frozen=True)
class Source:
    """A data set or file that went into a result."""

    name: str
    credit: str = ""
    terms: str = ""


@dataclass(frozen=True)
class Step:
    """One operation, such as `katz` or `retrofit`. Options and findings are JSON values.

    `options` are the values that were used, and `version` is the release of lexspace that ran.
    """

    operation: str
    options: Mapping[str, Any] = field(default_factory=dict)
    findings: Mapping[str, Any] = field(default_factory=dict)
    version: str = field(default=__version__, compare=False)


@dataclass(frozen=True)
class Provenance:
    """The sources of a set of vectors, and the steps that made it, oldest first."""

    sources: tuple[Source, ...] = ()
    steps: tuple[Step, ...] = ()

    @property
    def has_graph(self) -> bool:
        """Whether a lexicon's graph was embedded on the way, as it is not for text vectors."""
        return any("arcs" in step.findings for step in self.steps)

    def then(self, step: Step, sources: Iterable[Source] = ()) -> "Provenance":
        """This history, followed by a step that drew on further sources."""
        options = {n: list(v) if isinstance(v, tuple) else v for n, v in step.options.items()}
        step = replace(step, options=options)
        return Provenance(tuple(dict.fromkeys([*self.sources, *sources])), (*self.steps, step))

    def to_dict(self) -> dict[str, Any]:
        """Versions stand beside the steps, since the first release refuses any further field."""
        stored = asdict(self)
        versions = [step.pop("version") for step in stored["steps"]]
        return stored if set(versions) <= {_FIRST_RELEASE} else stored | {"versions": versions}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Provenance":
        versions = stored.get("versions") or [_FIRST_RELEASE] * len(stored["steps"])
        steps = zip(stored["steps"], versions, strict=True)
        return cls(
            tuple(Source(**source) for source in stored["sources"]),
            tuple(Step(**step, version=version) for step, version in steps),
        )


@dataclass(frozen=True)
class ReadReport:
    """What a reader recognised, and how many rows it kept and skipped, by reason."""

    format: str = ""
    kept: int = 0
    skipped: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    partial: bool = False  # an option left out rows or changed keys
