import logging

import numpy as np
import openpyxl
import pytest

from lexspace import InputError, OptionError
from lexspace.api.evaluation import development_sets, load_pairs
from lexspace.evaluation.development import TEST_SETS
from lexspace.io.catalog import catalog, names_of

CLEAN = [("nan", "null", 1.5), ("C#", "o'clock", 7.25), ("007", "NA", 3.0), ("true", '5"', 0.5)]


def triples(pairs):
    return list(zip(pairs.first, pairs.second, pairs.ratings.tolist(), strict=True))


def lines(template, end="\n"):
    return "".join(template.format(*row, n=n) + end for n, row in enumerate(CLEAN))


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, **options):
        (tmp_path / "mine.txt").write_text(content, "utf-8", newline="")
        return load_pairs(tmp_path / "mine.txt", **options)

    return write_and_load


@pytest.mark.parametrize(
    "content",
    [
        lines("{}\t{}\t{}"),
        lines("{} {}  {}", "\r"),
        "\ufeffword1,word2,score\r\n" + lines("{},{},{}", "\r\n"),
        "Wort A;Wort B;Mittel\n" + lines("{};{};{}").replace(".", ","),
        "My ratings\n\n# collected in May\nleft,right,value\n" + lines("{},{},{}", "\n\n"),
        ",a,b,c\n" + lines("{n},{},{},{}"),
        "item,word1,word2,mean,sd\n" + lines("1{n},{},{},{},0.3"),
        lines("N\t{}\t{}\t{}"),
        lines("{2}\t{0}\t{1}"),
        lines("{}-n {}-j {}"),
        "word1,word2,score\n" + lines("{},{},{}") + "cat,dog,NA\ncat,,3\ncat,emu,\n",
    ],
)
def test_every_form_gives_the_clean_pairs(load, content):
    assert triples(load(content)) == CLEAN


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Word 1", "Word 2", "Rating"), *CLEAN]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    assert triples(load_pairs(tmp_path / "mine.xlsx")) == CLEAN


def test_the_columns_and_skipped_rows_are_shown(load, caplog):
    with caplog.at_level(logging.INFO, "lexspace"):
        load("pos,word1,word2,sd,score\nN,a,b,1,2\nN,c,d,1,\n")
    assert "of word1 and word2, rated in score; skipped 1 without a rating (first at line 3)" in (
        caplog.text
    )


def test_a_first_pair_that_looks_like_headings_is_kept(load):
    assert load("parent,child,8.1\ncat,dog,7\n").first == ["parent", "cat"]


def test_an_ending_is_a_tag_only_if_every_word_has_one(load):
    assert load("vitamin-a carrot 5\nsun moon 3\n").first == ["vitamin-a", "sun"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word1,word2,similarity,relatedness\na,b,1,2\n", "ratings.*columns='WORD1,WORD2,RATING'"),
        ("cat dog 1 2\nsun moon 3 4\n", "ratings.*columns="),
        ("id,word1,word2\n5,cat,dog\n9,sun,moon\n", "ratings.*columns="),
        ("cat dog pet 1\nsun moon sky 3\n", "words.*columns="),
        ("a b 1\nc d 2\ne f high\ng h 3\n", "line 3: the rating 'high' is not a number"),
        ("a b 1\nc d nan\ne f 2\n", "line 2: the rating 'nan' is not a finite number"),
        ("", "empty"),
    ],
)
def test_what_is_unclear_is_refused(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_columns_by_heading_or_number(load):
    content = "word1,word2,similarity,relatedness\na,b,1,2\n"
    assert triples(load(content, columns=["word2", 1, "relatedness"])) == [("b", "a", 2)]
    with pytest.raises(OptionError, match="WORD1,WORD2,RATING"):
        load(content, columns=[1, 2])


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean simlex999"):
        load_pairs("SimLex-999")


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("LX-SimLex-999.txt", 999, ("velho", "novo", 0)),
        ("LX-WordSim-353.txt", 352, ("amor", "sexo", 6.77)),
        ("MEN_dataset_natural_form_full", 3000, ("sun", "sunlight", 50)),
        ("SimLex-999.txt", 999, ("old", "new", 1.58)),
        ("combined.csv", 353, ("love", "sex", 6.77)),
        ("it-ws353.dataset", 353, ("ammissione", "biglietto", 7.69)),
        ("pt-ws353.dataset", 353, ("ingresso", "bilhete", 7.69)),
        ("set2.tab", 200, ("energy", "secretary", 1.81)),
        ("simlex-german.txt", 999, ("alt", "neu", 0.076923077)),
        ("simlex-italian.txt", 999, ("vecchio", "nuovo", 0)),
        ("wordsim353-rel.csv", 252, ("computer", "keyboard", 7.62)),
    ],
)
def test_other_peoples_files(samples, name, count, first):
    pairs = load_pairs(samples / "pairs" / name)
    assert (len(pairs), triples(pairs)[0]) == (count, first)


@pytest.mark.parametrize("name", names_of("pairs"))
def test_a_catalog_set_is_what_the_table_reader_finds_in_its_file(catalog_folder, name):
    assert triples(load_pairs(name)) == triples(load_pairs(catalog()[name].fetch()[0]))


def test_development_sets_lose_exactly_the_test_pairs(catalog_folder):
    tested = [row for name in TEST_SETS if name != "men" for row in triples(load_pairs(name))]
    held = {(a.lower(), b.lower()) for x, y, _ in tested for a, b in ((x, y), (y, x))}
    sets = development_sets()
    assert list(map(len, sets)) == [3326, 2033, 284, 1956]
    for pairs in sets:
        whole = triples(load_pairs(pairs.name.removeprefix("dev:")))
        assert triples(pairs) == [r for r in whole if (r[0].lower(), r[1].lower()) not in held]
    assert sets[3].first[0] == "berry"
    assert np.isfinite(sets[3].ratings).all()
