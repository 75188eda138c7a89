import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexspace import UnknownWordError
from lexspace.core.vocabulary import UNKNOWN, Alias, Rank, Vocabulary
from lexspace.text.folding import fold


@pytest.mark.parametrize(
    ("keys", "word", "expected"),
    [
        (["Apple", "apple"], "Apple", "Apple"),
        (["Apple", "apple"], "APPLE", "apple"),
        (["APPLE", "Apple"], "apple", "APPLE"),
        (["ice_cream", "Ice cream"], "ice cream", "ice_cream"),
        (["Cão", "cão"], unicodedata.normalize("NFD", "cão"), "cão"),
        (["two\nlines", "Next"], "next", "Next"),
    ],
)
def test_the_closest_spelling_wins(keys, word, expected):
    assert keys[Vocabulary(keys).find(word)] == expected


def test_exact_stops_at_the_first_step_and_sharp_s_is_not_ss():
    vocabulary = Vocabulary(["Sweden", "Masse"])
    assert vocabulary.find("sweden", "exact") == vocabulary.find("Maße") == UNKNOWN


def test_aliases_go_by_rank_and_a_tie_is_listed():
    aliases = [Alias("gene", 1, Rank.EXACT_SYNONYM), Alias("ARE", 0), Alias("ARE", 1)]
    vocabulary = Vocabulary(["T:1", "T:2"], {0: "gene"}, aliases, {"T:3": "is obsolete"})
    assert vocabulary.rows(["Gene", "ARE", "t:2"]).tolist() == [0, UNKNOWN, 1]
    with pytest.raises(UnknownWordError, match=r"T:1 \(gene\), T:2"):
        vocabulary.require("ARE")
    with pytest.raises(UnknownWordError, match="is obsolete"):
        vocabulary.require("T:3")


def test_an_unknown_word_gets_suggestions():
    with pytest.raises(UnknownWordError, match="did you mean 'sweden'"):
        Vocabulary(["norway", "sweden"]).require("Swedne")


texts = st.text("aAéΣe\u0301 _\n", max_size=3)


@given(st.lists(texts, unique=True), texts)
def test_a_word_is_found_exactly_when_some_key_folds_like_it(keys, word):
    vocabulary = Vocabulary(keys)
    assert vocabulary.rows(keys).tolist() == list(range(len(keys)))
    row = vocabulary.find(word)
    assert fold(word) not in map(fold, keys) if row == UNKNOWN else fold(keys[row]) == fold(word)
