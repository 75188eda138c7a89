import json
from pathlib import Path

import numpy as np
import pytest
from graphs import unit
from hypothesis import given
from hypothesis import strategies as st

import lexspace
from lexspace.core.usage import relative_frequencies
from lexspace.queries import disambiguation as model
from lexspace.queries.tokens import SMOOTHING

RIVER, MONEY = "bank.n.01", "depository_financial_institution.n.01"
SHORE, LOAN = "We fished from the bank of the river", "The bank lends money and pays interest"
CORPUS = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s0.t0" lemma="bank" pos="NOUN">banks</instance>
<wf lemma="lend" pos="VERB">lend</wf><wf lemma="money" pos="NOUN">money</wf>
<instance id="d0.s0.t1" lemma="ice_cream" pos="NOUN">ice cream</instance>
<instance id="d0.s0.t2" lemma="zzyzx" pos="NOUN">zzyzx</instance>
</sentence></text></corpus>"""
ANSWERS = "d0.s0.t0 bank%1:14:00::\nd0.s0.t1 ice_cream%1:13:00::\n"


@pytest.fixture(scope="module")
def file(english, tmp_path_factory):
    path = tmp_path_factory.mktemp("senses") / "english.safetensors"
    english.save(path)
    return path


def best(vectors, text, word):
    return lexspace.senses(vectors, text, word=word).column("sense")[0]


def test_the_context_chooses_the_sense(english):
    assert (best(english, SHORE, "bank"), best(english, LOAN, "bank")) == (RIVER, MONEY)
    found = lexspace.senses(english, SHORE, word="Banks")
    assert found.column("rank") == list(range(1, 19)) and set(found.column("position")) == {5}
    assert sum(found.column("confidence")) == pytest.approx(1)
    assert found.column("definition")[0].startswith("sloping land")
    assert len(lexspace.senses(english, SHORE, word="bank", k=2)) == 2


def test_probabilities_follow_the_stated_model(english):
    found = lexspace.senses(english, "trout salmon pike. medieval cavalry", word="pike")
    entries, vocabulary = english.vocabulary.entries, english.vocabulary
    weights = SMOOTHING / (SMOOTHING + relative_frequencies(vocabulary.usage, len(english)))

    def total(**words):
        rows = vocabulary.rows(words)
        return unit((weights[rows] * list(words.values()) @ unit(english.matrix[rows]))[None])[0]

    near, text = total(trout=1 / 3, salmon=1 / 2), total(trout=1, salmon=1, medieval=1, cavalry=1)
    context = (
        model.OWN_WORD * english.encode("pike") + model.SENTENCE * near + model.TEXT["n"] * text
    )
    senses = [at for at, name in enumerate(entries.names) if name == "pike"]
    names = [entries.name_of(sense) for sense in senses]
    odds = np.exp(english.encode(names) @ context) * entries.counts[senses] ** model.COUNT
    odds /= np.arange(1, len(senses) + 1) ** model.ORDER
    ours = dict(zip(found.column("sense"), found.column("confidence"), strict=True))
    np.testing.assert_allclose([ours[name] for name in names], odds / odds.sum(), rtol=1e-3)


@pytest.mark.parametrize(
    ("form", "parts"),
    [("flew", "v"), ("went", "v"), ("geese", "n"), ("leaves", "nv"), ("hotter", "a")],
)
def test_an_irregular_form_has_only_its_own_parts_of_speech(english, form, parts):
    senses = lexspace.senses(english, f"bat {form} pitch", word=form).column("sense")
    assert {sense.split(".")[-2].replace("s", "a") for sense in senses} == set(parts)


def test_every_content_word_phrase_and_acronym_is_tagged(english):
    found = lexspace.senses(english, "Who won't say that the WHO gave up ice creams? Mice ate.")
    assert found.column("word") == ["say", "WHO", "gave up", "ice creams", "Mice", "ate"]
    assert found.column("sense")[1] == "world_health_organization.n.01"
    assert ".v." in found.column("sense")[-1]
    assert lexspace.senses(english, "ice creams", word="cream", k=1).column("word") == ["creams"]


def test_the_words_beside_it_choose_the_part_of_speech(english):
    assert ".n." in best(english, "the drink", "drink")
    assert ".v." in best(english, "to drink", "drink")


words = st.sampled_from(["bank", "river", "the", "ran", "money.", "up", "gave", "?", "é", "\n"])


@given(st.lists(st.lists(words, max_size=8).map(" ".join), min_size=1, max_size=4))
def test_a_text_gets_the_same_senses_alone_as_among_others(english, texts):
    together = lexspace.senses(english, texts, k=2).rows
    alone = [row for text in texts for row in lexspace.senses(english, text, k=2)]
    assert [row[:6] for row in together] == [row[:6] for row in alone]
    np.testing.assert_allclose([row[6] for row in together], [row[6] for row in alone], rtol=1e-4)


def test_what_cannot_be_answered_is_said(english, terms, plain):
    assert lexspace.senses(english, [SHORE, "no"], word="bank").unanswered == ["no"]
    with pytest.raises(lexspace.InputError, match="no form of 'dog'"):
        lexspace.senses(english, SHORE, word="dog")
    with pytest.raises(lexspace.UnknownWordError, match="did you mean"):
        lexspace.senses(english, SHORE, word="bankk")
    for vectors in (terms, plain):
        with pytest.raises(lexspace.InputError, match="hold no senses"):
            lexspace.senses(vectors, SHORE)


def test_a_thesaurus_in_a_script_without_spaces_has_senses():
    sets = ["花,桜,薔薇", "花,名誉,栄光", "桜,春,薔薇", "名誉,勝利,栄光"]
    Path("sets.txt").write_text("\n".join(sets).replace(",", ";"), "utf-8")
    vectors = lexspace.embed("sets.txt", format="openthesaurus")
    for text, other in ("春の桜の花", "薔薇"), ("勝利と名誉の花", "栄光"):
        found = lexspace.senses(vectors, text, word="花")
        assert other in found.column("definition")[0]
        assert vectors.similarity(found.column("sense")[0], other) > 0.5


def test_a_corpus_gives_the_scorer_its_key_file(file, cli):
    Path("mine.data.xml").write_text(CORPUS)
    result = cli("senses", file, "mine.data.xml", "-o", "out.key")
    assert Path("out.key").read_text() == ANSWERS and "1 instance" in result.stderr
    assert "mine.gold.key.txt" in cli("evaluate", file, "--on", "mine.data.xml").stderr
    Path("mine.gold.key.txt").write_text(ANSWERS + "d0.s0.t2 zzyzx%1:00:00::\n")
    score = lexspace.evaluate(file, "mine.data.xml").get("mine")
    assert (score.score, score.baseline, score.covered) == (pytest.approx(80), pytest.approx(40), 2)
    assert "XML corpus" in cli("senses", file, "a bank", "-o", "other.key").stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("t1", "t0", "repeated"), ('"bank" pos="NOUN"', '"bank" pos="X"', "must be NOUN"),
     ("instance", "wf", "no <instance>"), ("</corpus>", "", "is it cut")],
)  # fmt: skip
def test_a_faulty_corpus_is_refused(english, old, new, cause):
    Path("bad.xml").write_text(CORPUS.replace(old, new))
    with pytest.raises(lexspace.InputError, match=cause):
        lexspace.senses(english, Path("bad.xml"))


def test_the_first_sense_has_its_published_score(english, catalog_folder):
    assert lexspace.evaluate(english, "wsd").get("wsd").baseline == pytest.approx(65.2, abs=0.05)


def test_a_column_of_a_sheet_is_tagged(file, cli):
    Path("in.csv").write_text(f"n,sentence\n1,{SHORE}\n2,{LOAN}\n")
    cli("senses", file, "--texts", "in.csv", "--word", "bank", "-k", 1, "-o", "out.csv")
    rows = Path("out.csv").read_text().splitlines()
    assert len(rows) == 3 and RIVER in rows[1] and MONEY in rows[2]


def test_queries_take_a_word_within_a_sentence(english, file, cli):
    expected = english.similarity(MONEY, "coin")
    assert english.similarity("bank", "coin", within=LOAN) == expected
    assert english.similarity("bank", "bank", within=(SHORE, LOAN)) == english.similarity(
        RIVER, MONEY
    )
    found = lexspace.matrix(english, ["bank", "coin"], within=LOAN)
    assert found.values[0, 1] == pytest.approx(expected) and found.matched == {"bank": MONEY}
    assert english.neighbors("bank", within=SHORE).rows == english.neighbors(RIVER).rows
    with pytest.raises(lexspace.InputError, match="no listed form"):
        english.neighbors("dog", within=SHORE)
    Path("in.csv").write_text(f"a,b,context\nbank,coin,{SHORE}\nbank,coin,{LOAN}\n")
    for within, first in ("context", RIVER), (LOAN, MONEY):
        cli("score", file, "in.csv", "--columns", "a,b", "--within", within, "-o", "out.csv")
        rows = [line.split(",") for line in Path("out.csv").read_text().splitlines()[1:]]
        assert [row[4] for row in rows] == [first, MONEY]
        assert float(rows[1][3]) == pytest.approx(expected, abs=1e-5)


def test_neighbours_by_sense(english, file, cli):
    rows = json.loads(cli("neighbors", file, "bank", "--by-sense", "-k", 3, "--json").stdout)
    assert len(rows) == 18 * 3 and rows[0]["definition"].startswith("sloping land")
    listed = [row["neighbor"] for row in rows if row["sense"] == RIVER]
    assert listed == english.neighbors(RIVER, 3).column("neighbor")
    assert cli("neighbors", file, "bank", "--by-sense").stdout.startswith("bank.n.01: sloping")


def test_senses_stay_with_their_words_when_the_space_changes(english):
    small = english.take(np.arange(6000))
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(64, 64)))[0]
    other = lexspace.Vectors(small.keys, small.matrix @ rotation)
    before = small.similarity(MONEY, "money")
    assert lexspace.align(small, other).similarity(MONEY, "money") == pytest.approx(
        before, abs=0.01
    )
    both = lexspace.combine(other, small, dim=64)
    assert both.similarity(MONEY, "money") == pytest.approx(before, abs=0.1)
    assert best(both, SHORE, "bank") == RIVER
