"""Links from each concept to the words of its definition."""

import re
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from lexspace.english import possible_lemmas
from lexspace.lexicon import Edges, Lexicon, Node
from lexspace.lexicon.relations import GLOSS

_TOKEN = re.compile(r"\w[\w-]*|\n")


def with_gloss_links(lexicon: Lexicon) -> Lexicon:
    relations = (*lexicon.relations, GLOSS)
    parts = [lexicon.edges]
    words = {
        lexicon.names[n]: n for n in np.flatnonzero(lexicon.node_types != Node.CONCEPT).tolist()
    }
    size = len(lexicon.names)
    for texts in lexicon.glosses.values():
        tokens = _TOKEN.findall("\n".join(t.replace("\n", " ") for t in texts.values()).lower())
        target = {
            token: next(
                (
                    words[w]
                    for w in [token, *possible_lemmas(token, lexicon.inflections)]
                    if w in words
                ),
                -1,
            )
            for token in set(tokens)
        } | {"\n": -2}
        found = np.fromiter(map(target.__getitem__, tokens), np.int32)
        owners = np.array(list(texts))[np.cumsum(found == -2)]
        links = csr_array(
            (np.ones((found >= 0).sum()), (owners[found >= 0], found[found >= 0])),
            shape=(size, size),
        ).tocoo()
        idf = np.log((len(texts) + 1) / np.bincount(links.col)[links.col]) / np.log(len(texts) + 1)
        edges = Edges.of(links.row, links.col, len(relations) - 1, idf)
        parts.append(edges[idf > 0.3])
    return replace(lexicon, edges=Edges.joined(parts), relations=relations)
