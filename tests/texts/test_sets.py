"""What an ontology's engineer asks: sets of terms, synonyms, hidden terms, and what moved."""

from pathlib import Path

import numpy as np
import pytest
from graphs import cosines, tiny_wordnet, unit
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace.evaluation.links import rank_by_adamic_adar, rank_by_name
from lexspace.evaluation.split import split_links
from lexspace.queries.sets import PARENT_SIMILARITY
from lexspace.queries.texts import parent_rows

sets = st.lists(st.lists(st.integers(1, 11), max_size=5), min_size=1, max_size=5)


@given(sets, sets)
def test_the_score_is_the_best_match_average(terms, ours, theirs):
    """T:11 is unknown."""
    ours, theirs = [[1], *ours], [[2], *theirs]
    alike = 1 - np.arccos(cosines(terms.matrix).clip(-1, 1)) * 2 / np.pi
    for a, b in parent_rows(terms.vocabulary):
        alike[a, b] = alike[b, a] = max(alike[a, b], PARENT_SIMILARITY)

    def average(*pair):
        block = alike[np.ix_(*(terms.vocabulary.rows(f"T:{n}" for n in {*s} - {11}) for s in pair))]
        return (block.max(axis=0).mean() + block.max(axis=1).mean()) / 2 if block.size else np.nan

    a, b = (
        {f"s{at}": [f"T:{n}" for n in s] for at, s in enumerate(side)} for side in (ours, theirs)
    )
    expected = np.array([[average(x, y) for y in theirs] for x in ours])
    np.testing.assert_allclose(
        lexspace.matrix(terms, sets=a, against=b).values, expected, atol=1e-3
    )
    best = lexspace.matrix(terms, sets=a, against=b, top=2)
    highest = [value for row in expected for value in sorted(row[~np.isnan(row)])[::-1][:2]]
    np.testing.assert_allclose(best.column("score"), highest, atol=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "patient,term\np1,T:3\np1,T:9\np2,T:6\n",
        "age,patient,term\n7,p1,T:3\n7,p1,T:9\n7,p2,T:6\n",
        "p1\tT:3\np1\tT:9\np2\tT:6\n",
        "Patient;Phenotypes\np1;kidney cyst|Cataract\n\np2;t_6\n",
        'id,terms\np1,"T:3, T:9"\np2,T:6\n',
        "id,terms\np1,T:3 T:9\np2,T:6\n",
        "id,hpo1,hpo2\np1,T:3,T:9\np2,T:6,\n",
        "patient_id,hpo_id,qualifier\np1,T:3,\np1,T:9,\np2,T:6,\np2,T:9,NOT\n",
    ],
)
def test_sets_as_users_save_them(terms, text):
    Path("sets.csv").write_text(text)
    clean = {"p1": ["T:3", "T:9"], "p2": ["T:6"]}
    found = lexspace.matrix(terms, sets="sets.csv", against=clean)
    assert found.rows == ["p1", "p2"] and not found.unknown
    np.testing.assert_array_equal(found.values, lexspace.matrix(terms, sets=clean).values)


def test_the_command_lists_the_best_matches_and_never_the_set_itself(terms, cli):
    terms.save("t.safetensors")
    Path("s.csv").write_text("disease,term\ncysts,T:3\ncysts,T:6\nkidney,T:3\neye,T:9\n")
    lines = cli("matrix", "t.safetensors", "--sets", "s.csv", "--top", 1).stdout.splitlines()
    assert [line.split()[:3] for line in lines[1:3]] == [
        ["cysts", "1", "kidney"],
        ["kidney", "1", "cysts"],
    ]
    Path("s.csv").write_text("disease,term\ncysts,T:3\nCysts.,T:6\n")
    assert "one name" in cli("matrix", "t.safetensors", "--sets", "s.csv", "--top", 1).stderr
    Path("s.csv").write_text("name,age,city\nAnn,3,Rome\n")
    assert "cannot tell" in cli("matrix", "t.safetensors", "--sets", "s.csv", "--top", 1).stderr


def rules():
    return [line for line in Path("solr.txt").read_text().splitlines() if "=>" in line]


def test_solr_gets_true_synonyms(terms):
    lexspace.neighbors(lexspace.embed(tiny_wordnet()), ["cars", "hot", "cold"], solr="solr.txt")
    assert Path("solr.txt").read_text() == "cars => cars, car, auto\ncold => cold, chilly\n"
    lexspace.neighbors(terms, "renal cyst", solr="solr.txt")
    assert rules() == ["renal cyst => renal cyst, Kidney cyst"]


def test_solr_without_a_lexicon_asks_for_one_or_for_cosines(plain):
    with pytest.raises(lexspace.OptionError, match=r"lexicon.*widen"):
        lexspace.neighbors(plain, "car", solr="solr.txt")
    lexspace.neighbors(plain, "car", solr="solr.txt", lexicon=tiny_wordnet())
    assert rules() == ["car => car, auto"]
    near = lexspace.neighbors(plain, "car", 1, solr="solr.txt", lexicon=tiny_wordnet(), widen=True)
    assert rules() == [f"car => car, auto, {near[0][0].replace('_', ' ')}"]


@pytest.mark.parametrize("heading", ["id,name,parent_id", "child,relation,parent"])
def test_hold_out_places_the_leaves_of_a_tree(heading):
    kinds, colours = (
        ["wine", "shoes", "paint", "chair", "lamp", "bread"],
        ["red", "tall", "old", "new"],
    )
    links = [(kind, "goods") for kind in kinds] + [(f"{c} {k}", k) for k in kinds for c in colours]
    rows = [f"{child},is_a,{parent}" for child, parent in links]
    if heading.startswith("id"):
        ids = {name: f"X:{n}" for n, name in enumerate(["goods", *dict(links)])}
        rows = ["X:0,goods,", *(f"{ids[child]},{child},{ids[parent]}" for child, parent in links)]
    Path("tree.csv").write_text("\n".join([heading, *rows]))
    table = lexspace.hold_out("tree.csv", methods=["katz"], share=0.25, glosses=True)
    mrr = dict(zip(table.column("method"), table.column("mrr"), strict=True))
    assert "6 hidden terms" in table.title
    assert min(mrr["katz"], mrr["name TF-IDF baseline"]) > 0.3 > mrr["Adamic-Adar baseline"]


def test_the_baselines_agree_with_their_peers():
    import networkx
    from sklearn.feature_extraction.text import TfidfVectorizer

    rng = np.random.default_rng(0)
    names = list({"".join(rng.choice(list("abc"), 7)): 0 for _ in range(30)})
    split = split_links(
        lexspace.load_lexicon([rng.choice(names, 2, replace=False).tolist() for _ in range(120)]),
        0.1,
        (),
        0,
    )
    graph = networkx.Graph(
        zip(split.rest.edges.heads.tolist(), split.rest.edges.tails.tolist(), strict=True)
    )
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit_transform(split.rest.names)
    peers = {
        rank_by_name: lambda a, b: (grams[a] @ grams[b].T)[0, 0],
        rank_by_adamic_adar: lambda a, b: next(networkx.adamic_adar_index(graph, [(a, b)]))[2],
    }
    whole = networkx.Graph(
        [*graph.edges, *zip(split.heads.tolist(), split.tails.tolist(), strict=True)]
    )
    for rank, peer in peers.items():
        for head, tail, ours in zip(split.heads, split.tails, rank(split), strict=True):
            rivals = np.array([peer(head, n) for n in networkx.non_neighbors(whole, head)]) - peer(
                head, tail
            )
            assert 1 + (rivals > 1e-6).sum() <= ours <= 1 + (rivals > -1e-6).sum()


def test_only_what_a_new_seed_would_not_do_is_reported_as_moved():
    rng, keys = np.random.default_rng(0), [f"k{n}" for n in range(600)]
    truth = unit(rng.normal(size=(600, 100)))
    old, new = (truth + rng.normal(0, 0.03, truth.shape) for _ in range(2))

    def moved():
        turned = lexspace.Vectors(keys, new @ np.linalg.qr(rng.normal(size=(100, 100)))[0])
        return set(
            lexspace.align(turned, lexspace.Vectors(keys, old))
            .provenance.steps[-1]
            .findings["most_moved"]
        )

    assert len(moved()) < 6
    new[:3] += truth[3:6]
    assert {"k0", "k1", "k2"} <= moved() and len(moved()) < 12
