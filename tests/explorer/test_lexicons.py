"""The explorer on lexicons other than the English WordNet."""

import pytest

import lexspace
from lexspace.api.sources import own_lexicon
from lexspace.core.provenance import Provenance, Source
from lexspace.core.vocabulary import Vocabulary
from lexspace.explorer.answers import Explorer

# `hot`, `heat` and `hotness`, which WordNet links through their English words.
ROWS = "# x\tpor\n01247240-a\tpor:lemma\tquente\n05016171-n\tpor:lemma\tcalor\n"


@pytest.mark.slow
def test_paths_through_borrowed_words_and_links_to_them(tmp_path):
    (tmp_path / "wn-data-por.tab").write_text(ROWS)
    lexicon = lexspace.load_lexicon(tmp_path / "wn-data-por.tab")
    vectors = lexspace.Vectors(["house", "calor"], [[1, 0], [1, 1]])
    explorer = Explorer({"en": vectors}, lexicon)
    assert explorer.paths("quente", "calor", False)["tree"]["children"]
    assert explorer.senses("en:house")["tree"]["children"]
    assert explorer.neighbors("en:house", 1)["sets"][0]["key"] == "house"


def test_an_inexact_synonym_opens_its_term(tmp_path):
    terms = "[Term]\nid: T:1\nname: sign\n\n"
    terms += '[Term]\nid: T:2\nname: seizure\nis_a: T:1\nsynonym: "fit" RELATED []\n'
    (tmp_path / "t.obo").write_text(f"format-version: 1.2\n\n{terms}")
    lexicon = lexspace.load_lexicon(tmp_path / "t.obo")
    explorer = Explorer({"terms": lexspace.embed(lexicon)}, lexicon)
    assert explorer.senses("fit")["tree"] == explorer.senses("T:2")["tree"]
    assert explorer.paths("fit", "sign", True)["tree"]["children"]


@pytest.mark.parametrize(
    ("sources", "languages", "expected"),
    [
        (["wordnet", "usf"], ("en",), ["wordnet"]),
        (["omw-por", "wordnet"], ("pt",), ["omw-por"]),
        (["omw-por", "wordnet"], (), ["omw-por"]),
        (["mine.tab", "wordnet"], ("eu",), []),
    ],
)
def test_the_default_lexicon_is_the_vectors_own(sources, languages, expected):
    history = Provenance(tuple(map(Source, sources)))
    assert (
        own_lexicon(lexspace.Vectors(Vocabulary(["a"], languages=languages), [[1]], history))
        == expected
    )
