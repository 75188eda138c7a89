"""Each measure of `score`, against an example that is worked by hand."""

import csv
from itertools import combinations
from pathlib import Path

import networkx
import numpy as np
import pytest
from graphs import cosines, lexicon_of, tiny_wordnet
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace.browse.measures import path_lengths
from lexspace.queries.measures import densities, neighbor_ranks

DEGREES = {"dog": 0, "cat": 10, "wolf": 25, "shark": 90, "whale": 95, "car": 170, "bus": 180}
ANGLES = np.radians(list(DEGREES.values()))
VECTORS = lexspace.Vectors(list(DEGREES), np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scored(text, vectors=VECTORS, **options):
    Path("in.csv").write_text(text)
    lexspace.score(vectors, "in.csv", "out.csv", **options)
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    return {name: [row[name] for row in rows] for name in rows[0]}


def cos(*degrees):
    return np.cos(np.radians(degrees))


def test_strengths_are_shares_of_a_cues_responses():
    Path("norms.csv").write_text(
        "cue,response,count\ndog,cat,6\ndog,bone,2\ncat,dog,1\ncat,milk,3\n"
    )
    pairs = "prime,target\nDog,cat\ndog,milk\nbone,dog\ndog,zzz\n"
    found = scored(pairs, measures="forward,backward", norms="norms.csv")
    assert found["forward_strength"] == ["0.75", "0.0", "", "0.0"]
    assert found["backward_strength"] == ["0.25", "", "0.25", ""]


def test_usf_strengths_are_the_published_ones(catalog_folder):
    found = scored("prime,target\ndoctor,nurse\n", measures=["forward"], norms="usf")
    assert round(float(found["forward_strength"][0]), 3) == 0.379


def test_rank_and_density():
    found = scored(
        "prime,target\ndog,wolf\nwolf,dog\nbus,dog\ndogs,dog\ndog,zzz\n", measures="rank,density"
    )
    assert found["neighbor_rank"] == ["2", "2", "6", "0", ""]
    assert float(found["prime_density"][0]) == pytest.approx(
        cos(10, 25, 90, 95, 170, 180).mean(), abs=1e-5
    )
    assert found["target_density"][4] == ""


@given(st.integers(2, 40), st.integers(0, 99))
def test_ranks_and_densities_follow_from_the_sorted_cosines(size, seed):
    rng, rows = np.random.default_rng(seed), np.arange(size)
    vectors = lexspace.Vectors(list(map(str, rows)), rng.normal(size=(size, 6)))
    every, (first, second) = (
        cosines(vectors.matrix) - 3 * np.eye(size),
        rng.integers(size, size=(2, 30)),
    )
    expected = (1 + (every[first] > every[first, second, None] + 1e-6).sum(axis=1)) * (
        first != second
    )
    np.testing.assert_array_equal(
        neighbor_ranks(vectors, vectors.matrix, rows, first, second), expected
    )
    nearest = np.sort(every)[:, 1:][:, -10:].mean(axis=1)
    np.testing.assert_allclose(densities(vectors, vectors.matrix, rows), nearest, atol=1e-5)


def test_path_length_counts_links_between_senses():
    pairs = "prime,target\ncars,auto\ncar,lorry\ncar,vehicle\ncar,hot\nhot,cold\n"
    assert scored(pairs, measures="path", lexicon=tiny_wordnet())["path_length"] == [
        "0",
        "2",
        "2",
        "",
        "",
    ]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=1, max_size=30))
def test_path_lengths_agree_with_networkx(links):
    lexicon = lexicon_of([(f"w{a}", f"w{b}") for a, b in links])
    graph = networkx.Graph(
        zip(lexicon.edges.heads.tolist(), lexicon.edges.tails.tolist(), strict=True)
    )
    lengths, (first, second) = (
        dict(networkx.shortest_path_length(graph)),
        np.indices([len(graph)] * 2).reshape(2, -1),
    )
    expected = [lengths[a].get(b, np.nan) for a, b in zip(first, second, strict=True)]
    np.testing.assert_array_equal(path_lengths(lexicon, first, second), expected)


WORDS = ["dog", "cats", "zzz", "shark", "whale", "Dog", "wolf", "car", "bus"]
LAYOUTS = {
    "long": "participant,response\n" + "".join(f"p1,{word}\n" for word in WORDS) + "p2,dog\n",
    "shuffled": "Participant;Order;RT;Word\np1;9;0,5;bus\np2;1;0,5;dog\n"
    + "".join(f"p1;{n};0,5;{word}\n" for n, word in enumerate(WORDS[:-1], 1)),
    "wide": f"participant,sex,{','.join(f'word.{n}' for n in range(9))}\n"
    f"p1,f,{','.join(WORDS)}\np2,m,dog{',NA' * 8}\n",
    "one cell": f'participant,responses\np1,"{", ".join(WORDS)}"\np2,dog\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_lists_of_responses(layout):
    found = scored(LAYOUTS[layout], by="participant")
    distance = np.mean([1 - cos(a - b) for a, b in combinations(DEGREES.values(), 2)])
    assert (found["responses"], found["known"]) == (["9", "1"], ["8", "1"])
    first = {
        name: float(found[name][0]) for name in ("mean_distance", "dat", "consecutive_similarity")
    }
    steps = cos(10, 80, 5, 95, 25, 145, 10)  # three drops, each between two higher cosines
    assert list(first.values()) == pytest.approx([distance, 100 * distance, steps.mean()], abs=1e-3)
    assert found["switches"] == ["3", ""] and found["mean_distance"][1] == ""


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("participant,response\np1,dog\n,cat\n", {"by": "participant"}, "no participant"),
        ("participant,response\np1,dog\nP1,cat\n", {"by": "participant"}, "may be one name"),
        ("participant,colour,animal\np1,red,dog\n", {"by": "participant"}, "cannot tell"),
        ("participant,response\np1,dog\n", {"by": "participant", "measures": "rank"}, "for pairs"),
        ("prime,target\ndog,cat\n", {"measures": "forward"}, "need norms"),
        ("prime,target\ndog,cat\n", {"norms": "usf"}, "no measure uses"),
        ("prime,target\ndog,cat\n", {"measures": "forward", "norms": tiny_wordnet()}, "no cues"),
    ],
)
def test_what_is_unclear_is_refused(text, options, cause):
    with pytest.raises(lexspace.LexspaceError, match=cause):
        scored(text, **options)


def test_the_note_has_sources_version_options_and_coverage(cli):
    lexspace.embed(tiny_wordnet()).save("v.safetensors")
    Path("in.csv").write_text("prime,target\ncar,truck\ncar,zzz\n")
    result = cli(
        "score",
        "v.safetensors",
        "in.csv",
        "--measures",
        "cosine,rank",
        "-o",
        "out.csv",
        "--note",
        "n.txt",
    )
    note = Path("n.txt").read_text()
    assert note.strip() in result.stderr
    for part in (
        lexspace.__version__,
        "14 vectors",
        "by lemma",
        "Neighbour rank",
        "Of 2 pairs",
        "similarity for 1",
    ):
        assert part in note
