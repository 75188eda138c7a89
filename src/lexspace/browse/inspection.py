"""What a lexicon or a vector file holds, and where it came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import TextWrapper
from typing import Any

import numpy as np

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.provenance import ReadReport, Source
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.runtime.messages import printable

_EXAMPLES = 8
_WIDTH = 100
_NO_COSTS = Table([], [], notes=["No link attracts, so there is nothing to embed."])


def _as_list(title: str, table: Table) -> str:
    """Each row as its first cell with the others wrapped beneath, since they are too wide."""
    lines = [title] if len(table) else []
    for name, *cells in table:
        lines.append(printable(f"  {name}"))
        for column, cell in zip(table.columns[1:], cells, strict=True):
            text = (
                ", ".join(f"{k}={v}" for k, v in cell.items()) if isinstance(cell, dict) else cell
            )
            lines += TextWrapper(_WIDTH, f"    {column}: ", " " * 6).wrap(printable(text or ""))
    return "\n".join(lines)


_TEXT_FORMS: Mapping[str, Callable[[Table], str]] = {
    "steps": partial(_as_list, "How they were made"),
    "sources": partial(_as_list, "Sources"),
}


@dataclass(frozen=True, repr=False)
class Inspection:
    """Facts by name, and tables by title. It prints as a report, and shows in a notebook."""

    name: str
    facts: Mapping[str, Any]
    tables: Mapping[str, Table]

    def to_dict(self) -> dict[str, Any]:
        tables = {title: table.to_dicts() for title, table in self.tables.items()}
        return {"name": self.name, **self.facts, **tables}

    def __repr__(self) -> str:
        lines = self._lines()
        width = max(len(name) for name, _ in lines)
        facts = "\n".join(printable(f"{name:{width}}  {text}") for name, text in lines)
        tables = (_TEXT_FORMS.get(name, str)(table) for name, table in self.tables.items())
        return "\n\n".join(filter(None, [f"{printable(self.name)}\n{facts}", *tables]))

    def _repr_html_(self) -> str:
        facts = Table(["", self.name], self._lines())
        return "".join(table._repr_html_() for table in (facts, *self.tables.values()) if table)

    def _lines(self) -> list[tuple[str, str]]:
        lines = []
        for name, value in self.facts.items():
            if name == "skipped":
                texts = [f"{count:,} ({reason})" for reason, count in value.items()] or ["0"]
            elif isinstance(value, list):
                texts = value if name == "notes" else [", ".join(value)]
            else:
                texts = [f"{value:,}" if isinstance(value, int) else value]
            shown = [text for text in texts if text and (value or name in ("kept", "skipped"))]
            lines += [("" if at else name.replace("_", " "), text) for at, text in enumerate(shown)]
        return lines


def describe_vectors(vectors: Vectors, name: str) -> Inspection:
    facts = {
        **_read_facts("vectors", vectors.report),
        "vectors": len(vectors),
        "dimensions": vectors.dim,
        "zero_vectors": int(np.sum(vectors.lengths == 0)),
        "labels": len(vectors.vocabulary.labels),
        "aliases": len(vectors.vocabulary.aliases),
        "first_keys": [vectors.vocabulary.display(row) for row in range(len(vectors))[:_EXAMPLES]],
    }
    steps = [
        (s.operation, s.version, dict(s.options), dict(s.findings))
        for s in vectors.provenance.steps
    ]
    made = Table(["operation", "version", "options", "findings"], steps, title="How they were made")
    return Inspection(name, facts, {"steps": made, "sources": _sources(vectors.provenance.sources)})


def describe_lexicon(lexicon: Lexicon, estimate_costs: Callable[[], Table]) -> Inspection:
    from lexspace.graph.weights import treatment

    words, concepts, bridges = np.bincount(lexicon.node_types, minlength=len(Node)).tolist()
    first_words = lexicon.nodes_of(Node.WORD)[:_EXAMPLES].tolist()
    facts = {
        **_read_facts("lexicon", lexicon.report),
        "languages": [code for code in lexicon.word_languages if code],
        "words": words,
        "first_words": [lexicon.names[node] for node in first_words],
        "concepts": concepts,
        "borrowed_words": bridges,
        "glosses": sum(map(len, lexicon.glosses.values())),
        "edges": len(lexicon.edges),
        "loops": _count_loops(lexicon.edges),
        **_component_facts(lexicon),
    }
    counts = np.bincount(lexicon.edges.relations, minlength=len(lexicon.relations)).tolist()
    rows = [
        (relation.name, relation.kind.value, count, treatment(relation))
        for relation, count in zip(lexicon.relations, counts, strict=True)
    ]
    rows.sort(key=lambda row: -row[2])
    tables = {
        "relations": Table(["relation", "kind", "edges", "treatment"], rows),
        "costs": estimate_costs() if facts["components"] else _NO_COSTS,
        "sources": _sources(lexicon.sources),
    }
    return Inspection(lexicon.name, facts, tables)


def _read_facts(kind: str, report: ReadReport) -> dict[str, Any]:
    return {
        "holds": kind,
        "format": report.format,
        "kept": report.kept,
        "skipped": dict(report.skipped),
        "notes": list(report.notes),
    }


def _count_loops(edges: Edges) -> int:
    """A link between two senses of one word is no loop."""
    same = edges.heads == edges.tails
    return int(np.sum(same if edges.via is None else same & (edges.via[:, 0] == edges.via[:, 1])))


def _component_facts(lexicon: Lexicon) -> dict[str, int]:
    """Components under the relations that attract, whatever their direction, without glosses."""
    components = lexicon.attracting_edges.components(len(lexicon.names))
    sizes = np.bincount(components)
    alone = sizes[components] == 1
    return {
        "components": int(np.sum(sizes > 1)),
        "largest_component": int(sizes[sizes > 1].max(initial=0)),
        "unconnected_words": int(np.sum(alone & (lexicon.node_types == Node.WORD))),
    }


def _sources(sources: Sequence[Source]) -> Table:
    rows = [(source.name, source.credit or None, source.terms or None) for source in sources]
    return Table(["source", "credit", "terms"], rows)
