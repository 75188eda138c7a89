import numpy as np

import lexspace
from lexspace import Vectors
from lexspace.core.usage import total_counts


def test_variants_are_left_out_unless_all_is_given():
    keys = ["dog", "Dog", "DOG", "dogs", "CAT", "cat", "Cat", "dogma", "hot-dog", "hot dog"]
    angles = np.array([0, 0, 0.1, 0.2, 0.3, 0.35, 0.35, 0.4, 0.5, 0.6])
    vectors = Vectors(keys, np.column_stack([np.cos(angles), np.sin(angles)]))
    assert vectors.neighbors("dog").column("neighbor") == ["cat", "dogma", "hot-dog"]
    assert vectors.neighbors("dog", all=True).column("neighbor") == keys[1:]
    assert vectors.neighbors("dog", among=["dogs", "cat"]).column("neighbor") == ["dogs", "cat"]


def test_the_list_is_full_however_many_variants_are_nearer():
    keys = [
        "abcdef",
        *(f"{'abcdef'[:n]}{mark}{'abcdef'[n:]}" for n in range(1, 6) for mark in " -_"),
    ]
    matrix = np.vstack([np.tile([1, 0], (len(keys), 1)), [[1, 1], [0, 1]]])
    assert Vectors([*keys, "x", "y"], matrix).neighbors("abcdef", 2).column("neighbor") == [
        "x",
        "y",
    ]


def test_ids_that_differ_by_a_hyphen_are_different():
    vectors = Vectors(["1-23", "12-3", "123"], [[1, 0], [1, 0.1], [1, 0.2]])
    assert vectors.neighbors("1-23").column("neighbor") == ["12-3", "123"]


def test_common_words_get_common_neighbours_and_rare_ones_their_synonyms(english):
    counts = dict(zip(english.keys, total_counts(english.vocabulary.usage), strict=True))
    asked = ["dog", "car", "happy", "coffee"]
    listed, exact = (
        english.neighbors(asked, all=each).column("neighbor") for each in (False, True)
    )
    assert len(listed) == 40 and min(map(counts.get, listed)) >= 5 > min(map(counts.get, exact))
    assert english.neighbors("kiwi fruit").rows == english.neighbors("kiwi fruit", all=True).rows


def test_rows_are_in_order_of_commonness(english):
    assert (np.diff(total_counts(english.vocabulary.usage)) <= 0).all()
    assert english.keys.index("water") < 200 < english.keys.index("ate")


def test_a_guess_is_asked_for_and_marked(plain):
    found = lexspace.neighbors(plain, ["unfriendly", "dog"], 1)
    assert found.unknown == ["unfriendly"]
    found = lexspace.neighbors(plain, ["unfriendly", "dog"], 1, unknown="guess")
    guessed, listed = found.to_dicts()
    assert guessed["neighbor"] == "friendly" and guessed["guessed"] and "guessed" not in listed
    assert "Guessed" in found.notes[0]
