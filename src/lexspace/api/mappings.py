"""`mappings`: the terms of one ontology to another's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np

from lexspace.api.calls import public
from lexspace.api.embedding import embed
from lexspace.api.options import MappingOptions
from lexspace.api.sources import LexiconSources, open_lexicons, open_vectors
from lexspace.core.merge import merge_lexicons
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.io.sssom import Prefixes, check_sssom_output, write_sssom
from lexspace.io.vectors.load import holds_vectors, is_path
from lexspace.queries.mappings import map_terms
from lexspace.queries.texts import term_names
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import counted
from lexspace.runtime.progress import without_notes

_COLUMNS = [
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
]
_LEXICAL = "skos:exactMatch", "semapv:LexicalMatching"
_COMPOSITE = "skos:closeMatch", "semapv:CompositeMatching"


@dataclass(frozen=True, repr=False)
class Mappings(Table):
    """A table with SSSOM's columns. `curie_map` expands the prefixes of its IDs."""

    curie_map: Mapping[str, str] = field(default_factory=dict)


@public
def mappings(
    source: LexiconSources | Vectors,
    target: LexiconSources | Vectors,
    output: PathName | None = None,
    **options: Unpack[MappingOptions],
) -> Mappings:
    """The best terms of `target` for each term of `source`, with a confidence from 0 to 1.

    Each is an ontology, or the vectors that `embed` made of one. A term's best match is a
    `skos:exactMatch` if they share a name or an exact synonym; every other is a `skos:closeMatch`.
    With `output` the table is also written there, as SSSOM.
    """
    if output is not None:
        check_sssom_output(output)
    # Only the source's texts count, so its vectors may be the cheapest there are.
    ours, theirs = _terms(source, options, dim=1, anchors=2, polish=0), _terms(target, options)
    found = map_terms(ours.vocabulary, theirs, options["k"])
    is_exact = found.share_a_name & (np.diff(found.sources, prepend=-1) > 0)
    prefixes, rows = Prefixes(), []

    def named(vectors: Vectors, row: int, side: str) -> tuple[str, str]:
        key = vectors.keys[row]
        return prefixes.compact(key, side), vectors.vocabulary.labels.get(row, key)

    kept = np.flatnonzero(found.confidences >= options["threshold"])
    for at in kept.tolist():
        predicate, reason = _LEXICAL if is_exact[at] else _COMPOSITE
        subject = named(ours, int(found.sources[at]), "source")
        other = named(theirs, int(found.targets[at]), "target")
        rows.append((*subject, predicate, *other, reason, round(float(found.confidences[at]), 3)))
    summary = (
        f"Mapped {len(set(found.sources[kept].tolist())):,} of {counted(len(ours), 'terms')}, "
        f"{int(is_exact[kept].sum()):,} of them by a shared name. The rest need review."
    )
    notes = [summary, *[f"Wrote {output}."] * (output is not None)]
    table = Mappings(_COLUMNS, rows, notes=notes, curie_map=prefixes.expansions)
    if output is not None:
        write_sssom(table, table.curie_map, f"{_name(ours)} to {_name(theirs)}", output)
    return table


def _terms(source: LexiconSources | Vectors, options: MappingOptions, **recipe: Any) -> Vectors:
    if isinstance(source, Vectors) or (is_path(source) and holds_vectors(source)):
        vectors = open_vectors(source, {}, mmap=True)
    else:
        lexicon = merge_lexicons(open_lexicons([source], options))
        with without_notes():
            vectors = embed(lexicon, nodes="concepts" if lexicon.concepts else None, **recipe)
    if not term_names(vectors.vocabulary).texts:
        raise InputError(
            f"{_name(vectors)} has no terms with names: give an ontology, a taxonomy or a SKOS "
            "thesaurus, or the .safetensors file that `embed` made of one"
        )
    return vectors


def _name(vectors: Vectors) -> str:
    return " + ".join(each.name for each in vectors.provenance.sources) or "this set of vectors"
