"""The word graph: concepts replaced by direct links between their words."""

from dataclasses import replace

import numpy as np
from scipy.sparse import eye_array

from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.relations import SYNONYM, Kind
from lexspace.runtime.memory import require_memory
from lexspace.runtime.messages import option

_BYTES_PER_PAIR = 60


def project_to_words(lexicon: Lexicon) -> Lexicon:
    """Join words that share a concept, as synonyms, or whose concepts are related.

    Links that already join two words stay as they are. Bridges and concepts lose their edges.
    """
    senses, size = lexicon.edges_of(Kind.SENSE), len(lexicon.names)
    if not len(senses):
        return lexicon
    is_word = lexicon.node_types == Node.WORD
    senses = senses[is_word[senses.heads]]
    membership = replace(senses, weights=np.ones(len(senses), np.float32)).to_matrix(size)
    words_of = membership.T.tocsr() + eye_array(size, dtype=np.float32).multiply(is_word).tocsr()
    members = np.diff(words_of.indptr).astype(np.float64)
    pairs = members @ members + members[lexicon.edges.heads] @ members[lexicon.edges.tails]
    require_memory(
        pairs * _BYTES_PER_PAIR,
        f"Linking the words of {lexicon.name} directly",
        f"choose fewer with {option('relations')}",
    )

    relations = tuple(dict.fromkeys([*lexicon.relations, SYNONYM]))
    parts = []
    for number, relation in enumerate(relations):
        if relation.kind is Kind.SENSE:
            continue
        links = lexicon.edges[lexicon.edges.relations == number].to_matrix(size)
        strongest = links.max()
        joined = words_of.T @ links @ words_of
        if relation == SYNONYM:
            joined, strongest = joined + membership @ membership.T, max(strongest, 1)
        joined = joined.tocoo()
        edges = Edges.of(joined.row, joined.col, number, np.minimum(joined.data, strongest))
        parts.append(edges[edges.heads != edges.tails])
    return replace(lexicon, edges=Edges.joined(parts), relations=relations)
