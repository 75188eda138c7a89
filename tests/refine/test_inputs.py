"""What `retrofit` and `combine` make of the lexicons, forms and vectors given to them."""

import logging
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import lexspace
from lexspace.io.forms import read_forms
from lexspace.runtime.errors import InputError, OptionError

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
TEXT = lexspace.Vectors(["good", "fine", "bad", "ice_cream"], np.eye(4) + 0.2)
ALIKE, OPPOSED = [("good", "fine")], [("good", "bad")]


def test_each_lexicon_takes_its_own_relation():
    fitted = lexspace.retrofit(TEXT, ALIKE, OPPOSED, relation="synonym,antonym", repel=True)
    before = TEXT.similarity("good", "bad")
    assert fitted.similarity("good", "fine") > before > fitted.similarity("good", "bad")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relation": "antonym", "repel": True}, "would apply to"),
        ({"relation": "antonim"}, "is not known"),
        ({"relation": ["synonym"] * 3}, "one for each lexicon"),
        ({"relation": "synonym", "repel_weight": 2}, "without repel=True"),
        ({"relation": "synonym", "alpha": np.inf}, "alpha must be finite"),
    ],
)
def test_unclear_options_are_refused(options, message):
    with pytest.raises(OptionError, match=message):
        lexspace.retrofit(TEXT, ALIKE, lexspace.load_lexicon(OPPOSED), **options)


def test_forms_from_python_values():
    frame = pl.DataFrame({"lemma": ["car", "go"], "form": ["cars", "went"]})
    expected = ["cars", "went"], ["car", "go"]
    assert read_forms(frame) == read_forms({"cars": "car", "went": "go"}) == expected


def test_forms_with_only_a_header(tmp_path):
    (tmp_path / "forms.csv").write_text("form,lemma\n")
    with pytest.raises(InputError, match="no row"):
        read_forms(tmp_path / "forms.csv")


def test_missing_terms_are_added_with_their_labels():
    old = lexspace.embed(EXAMPLES / "instruments-1.obo", dim=8)
    new = lexspace.load_lexicon(EXAMPLES / "instruments-2.obo")
    fitted = lexspace.retrofit(old, new, add_missing=True)
    assert len(fitted) > len(old)
    for row in range(len(old), len(fitted)):
        node = new.vocabulary.find(fitted.keys[row])
        assert fitted.keys[row] in new.concepts
        assert fitted.vocabulary.labels[row] == new.labels[node]


def test_a_word_that_does_not_match_exactly_is_added():
    pairs = [*ALIKE, ("good", "ice cream")]
    fitted = lexspace.retrofit(TEXT, pairs, relation="related", add_missing=True, match="exact")
    assert list(fitted.keys[4:]) == ["ice cream"]


def test_combine_notes_too_few_shared_words(caplog):
    caplog.set_level(logging.INFO, "lexspace")
    lexspace.combine(TEXT, lexspace.Vectors(["good", "x", "y"], np.eye(3)))
    assert "shares only 1 word with the rest, fewer than its 3 dimensions" in caplog.text
