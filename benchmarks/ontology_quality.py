"""The Human Phenotype Ontology: patients to diseases, hidden links, and what moved."""

import json
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, eye_array

import lexspace
from benchmarks.pages import markdown
from benchmarks.senses import prepare_patients
from lexspace.core.lexicon import Edges
from lexspace.core.relations import Kind
from lexspace.queries.texts import parent_rows


def rival_ranks(vectors, patients, diseases):
    """For Resnik's and Lin's best-match average, the rank of each patient's disease, from 0.

    Information content comes from the diseases. Ties count in the rivals' favour.
    """
    size, pairs = len(vectors), parent_rows(vectors.vocabulary)
    parents = csr_array((np.ones(len(pairs), bool), pairs.T), (size, size))
    ancestors = eye_array(size, dtype=bool, format="csr")
    while (wider := ancestors + ancestors @ parents).nnz > ancestors.nnz:
        ancestors = wider
    below, members = ancestors.T.tocsr(), vectors.vocabulary.rows(chain(*diseases.values()))
    starts = np.cumsum([0, *map(len, diseases.values())])
    has = csr_array((np.ones(len(members), bool), members, starts), (len(diseases), size))
    content = np.log(len(diseases) / np.maximum((has @ ancestors).sum(axis=0), 1))
    ranks, places = {"Resnik": [], "Lin": []}, {name: at for at, name in enumerate(diseases)}
    for name, terms in patients.items():
        rows = vectors.vocabulary.rows(terms)
        resnik = np.zeros((len(rows), size))
        for line, row in zip(resnik, rows, strict=True):
            for term in sorted(ancestors[[row]].indices, key=content.__getitem__):
                line[below.indices[below.indptr[term] : below.indptr[term + 1]]] = content[term]
        lin = 2 * resnik / (content[rows, None] + content + 1e-12)
        for found, alike in zip(ranks.values(), (resnik, lin), strict=True):
            scores = np.maximum.reduceat(alike[:, members], starts[:-1], axis=1).mean(axis=0)
            scores += np.add.reduceat(alike.max(axis=0)[members], starts[:-1]) / np.diff(starts)
            found.append(np.sum(scores > scores[places[name.partition(" ")[2]]] + 1e-9))
    return ranks


def patient_rows(vectors):
    diseases, patients = json.loads(Path("sets.json").read_text()).values()
    best = lexspace.matrix(vectors, sets=patients, against=diseases, top=10)
    found = {name: rank - 1 for name, rank, match, _ in best if name.endswith(f" {match}")}
    ours, rivals = (
        [found.get(name, 10) for name in patients],
        rival_ranks(vectors, patients, diseases),
    )
    for title, depth in ("first", 1), ("in the top ten", 10):
        mine, *theirs = (100 * np.mean(np.array(r) < depth) for r in (ours, *rivals.values()))
        others = ", ".join(
            f"{name} {share:.1f}" for name, share in zip(rivals, theirs, strict=True)
        )
        yield [f"1,000 simulated patients: the right disease {title}, %", f"{mine:.1f}", others]


def hold_out_row(lexicon):
    options = {"relations": ["is_a"], "methods": ["katz"], "glosses": True}
    tables = [lexspace.hold_out(lexicon, seed=seed, **options) for seed in range(3)]
    splits = [" / ".join(f"{table[at][2]:.3f}" for table in tables) for at in range(4)]
    others = f"name TF-IDF {splits[1]}; Adamic-Adar {splits[2]}"
    return ["`hold-out --relations is_a`, three splits, mean reciprocal rank", splits[0], others]


def moved_rows(lexicon, old):
    links, rng = lexicon.edges_of(Kind.BROADER), np.random.default_rng(1)
    terms, parents = rng.choice(np.unique(links.heads), (2, 50), replace=False)
    edges = Edges.joined([lexicon.edges, Edges.of(terms, parents, links.relations[0])])
    new = lexspace.embed(replace(lexicon, edges=edges), seed=2, align_to=old)
    moved = set(lexicon.vocabulary.rows(new.provenance.steps[-1].findings["most_moved"]).tolist())
    others = len(moved - {*terms, *parents}) / (len(new) - 100)
    title = "Of 50 terms with a new, random parent and another seed: reported as moved"
    yield [title, str(len(moved & {*terms})), ""]
    yield ["Of the other terms, %", f"{100 * others:.2f}", ""]


def phenotype_table() -> str:
    prepare_patients()
    lexicon, vectors = lexspace.load_lexicon("hp.obo"), lexspace.load_vectors("hp.safetensors")
    rows = [*patient_rows(vectors), hold_out_row(lexicon), *moved_rows(lexicon, vectors)]
    return markdown(["Task", "lexspace", "Baselines"], rows, text_columns=3)
