"""The bundled WordNet as arrays in the user's cache, which open far faster than its text."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexspace.core.lexicon import Edges, Lexicon
from lexspace.core.provenance import ReadReport
from lexspace.core.relations import Kind, Relation
from lexspace.io.output import atomic_path
from lexspace.runtime.arrays import Ints
from lexspace.runtime.errors import LexspaceError
from lexspace.runtime.version import __version__

_PACKAGE = Path(__file__).parents[2]
_MAKERS = ("data/*.zip", "core/*.py", "io/lexicons/*.py")


def cached_wordnet(read: Callable[[], Lexicon]) -> Lexicon:
    """`read()`, or its stored result. A cache that is stale, cut or read-only only costs time."""
    path = user_cache_path("lexspace") / f"wordnet-{__version__}.safetensors"
    stamp = str(max(file.stat().st_mtime_ns for each in _MAKERS for file in _PACKAGE.glob(each)))
    with suppress(OSError, SafetensorError), safe_open(path, "numpy") as stored:
        if stored.metadata() == {"stamp": stamp}:
            return _lexicon({name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
    lexicon = read()
    with suppress(OSError, SafetensorError, LexspaceError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(path) as partial:
            save_file(_arrays(lexicon), partial, {"stamp": stamp})
    return lexicon


def _arrays(lexicon: Lexicon) -> dict[str, Ints]:
    """WordNet's concepts come first, and each has a gloss and a label."""
    rest = json.dumps([lexicon.relations, lexicon.inflections, vars(lexicon.report)])
    arrays = vars(lexicon.edges) | {
        "types": lexicon.node_types,
        "languages": lexicon.node_languages,
        "senses": np.fromiter(chain.from_iterable(lexicon.spellings), np.int32),
        "spellings": _joined(map("\t".join, lexicon.spellings.values())),
        "names": _joined(lexicon.names),
        "glosses": _joined(lexicon.glosses["en"].values()),
        "labels": _joined(lexicon.labels.values()),
        "sense_keys": np.frombuffer(lexicon.sense_keys, np.uint8),
        "rest": _joined([rest]),
    }
    return {name: np.ascontiguousarray(array) for name, array in arrays.items()}


def _lexicon(arrays: dict[str, Ints]) -> Lexicon:
    def texts(name: str) -> list[str]:
        return str(arrays[name].data, "utf-8").split("\n")

    relations, inflections, report = json.loads(texts("rest")[0])
    senses = zip(*arrays["senses"].reshape(-1, 2).T.tolist(), strict=True)
    spellings = (tuple(text.split("\t")) for text in texts("spellings"))
    return Lexicon(
        texts("names"),
        arrays["types"],
        arrays["languages"],
        ("en",),
        Edges(*(arrays[name] for name in Edges.__dataclass_fields__)),  # type: ignore[arg-type]
        tuple(Relation(name, Kind(kind), *flags) for name, kind, *flags in relations),
        glosses={"en": dict(enumerate(texts("glosses")))},
        labels=dict(enumerate(texts("labels"))),
        aliases=[],
        spellings=dict(zip(senses, spellings, strict=True)),
        sense_keys=arrays["sense_keys"].tobytes(),
        inflections={form: tuple(lemmas) for form, lemmas in inflections.items()},
        report=ReadReport(**report | {"notes": tuple(report["notes"])}),
    )


def _joined(texts: Iterable[str]) -> Ints:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)
