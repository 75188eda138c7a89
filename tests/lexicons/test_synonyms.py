import json
import re

import pytest

from lexspace import InputError, load_lexicon
from lexspace.core.relations import is_unstated

PPDB = """[NN] ||| car ||| motor car ||| p(e|f)=1.5 ||| 0-0 ||| Equivalence
[JJ] ||| hot ||| cold ||| p(e|f)=2 ||| 0-0 ||| Exclusion
[NP] ||| the [NP,1] ||| a [NP,1] ||| p(e|f)=2 ||| 0-0 ||| Equivalence
[NN] ||| sofa ||| couch ||| p(e|f)=2 ||| 0-0
"""


def assertion(relation, head, tail, weight=1.0):
    details = json.dumps({"surfaceText": 'a "weight": 9', "weight": weight})
    return f"/a/[/r/{relation}/,{head}/,{tail}/]\t/r/{relation}\t{head}\t{tail}\t{details}\n"


CONCEPTNET = (
    assertion("IsA", "/c/en/test/n/wikt/en_1", "/c/en/hard_task", 2.5)
    + assertion("Antonym", "/c/en/test", "/c/en/breeze")
    + assertion("DistinctFrom", "/c/en/test", "/c/en/quiz")
    + assertion("Synonym", "/c/fr/test", "/c/en/test/v")
    + assertion("ExternalURL", "/c/en/test", "http://example.org/test")
)


def pairs(found):
    return {(head, tail) for head, _, tail in found}


def test_neighbour_lines_merge_and_keep_digits(read, triples):
    lexicon = read("# my lexicon\ncar auto  motor_car\nalone\ncar van auto\nb52 b12 b6\n")
    expected = {
        ("car", "auto"),
        ("car", "motor car"),
        ("car", "van"),
        ("b52", "b12"),
        ("b52", "b6"),
    }
    assert pairs(triples(lexicon)) == expected
    assert "alone" in lexicon.words
    assert lexicon.report.skipped == {"comment": 1, "no neighbour": 1}
    assert not is_unstated(lexicon.relations[0])


def test_a_hash_is_a_word_where_it_has_neighbours(read, triples):
    assert ("#", "no.") in pairs(triples(read("# no. number\nnumber # no.\nno. number\n")))


def test_neighbours_split_by_tabs_may_be_phrases(read, triples):
    lexicon = read("ice cream\tgelato\tsorbet\ncar\tmotor car\n")
    expected = {("ice cream", "gelato"), ("ice cream", "sorbet"), ("car", "motor car")}
    assert pairs(triples(lexicon)) == expected


def test_raw_ppdb(read, triples, kinds):
    lexicon = read(PPDB)
    assert pairs(triples(lexicon)) == {("car", "motor car"), ("hot", "cold"), ("sofa", "couch")}
    assert list(kinds(lexicon).values()) == ["synonym", "antonym", "synonym"]
    assert lexicon.report.skipped == {"rule with a slot": 1}
    with pytest.raises(InputError, match=r"line 5: .*cut"):
        read(PPDB + "[NN] ||| so")


def test_solr_keeps_phrases_and_escaped_commas(read, triples):
    lexicon = read("# comment\ncouch, sofa,day bed\ni-pod, i pod => ipod\n1\\,000, thousand\nx\n")
    assert pairs(triples(lexicon)) == {
        ("couch", "sofa"),
        ("couch", "day bed"),
        ("sofa", "day bed"),
        ("i-pod", "ipod"),
        ("i pod", "ipod"),
        ("1,000", "thousand"),
    }
    assert (lexicon.report.format, lexicon.report.kept) == ("solr", 3)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a, b, c\nd, e\n", "a.txt"),
        ("tv,television\nsofa,couch,divan\n", "a.txt"),
        ("a, b\nc, d\n", "synonyms.txt"),
        ("a, b, c\nd, e, f\n", "a.txt"),
        ("a=>b\nc=>d\n", "a.txt"),
    ],
)
def test_solr_is_recognised(read, text, name):
    assert read(text, name).report.format == "solr"


@pytest.mark.parametrize("rule", ["a => b => c", "a =>", ",".join(map(str, range(1001)))])
def test_bad_solr_rules_are_refused(read, rule):
    with pytest.raises(InputError, match="line 2"):
        read(f"a, b\n{rule}\n", format="solr")


def test_conceptnet_by_language(read, triples, kinds):
    lexicon = read(CONCEPTNET, "assertions.csv", lang="en")
    assert triples(lexicon) == {
        ("test", "IsA", "hard task"): 2.5,
        ("test", "Antonym", "breeze"): 1,
        ("test", "DistinctFrom", "quiz"): 1,
    }
    assert kinds(lexicon) == {"IsA": "broader", "Antonym": "antonym", "DistinctFrom": "distinct"}
    assert lexicon.report.skipped == {"link to an address": 1, "another language": 1}
    assert ("fr:test", "Synonym", "en:test") in triples(read(CONCEPTNET))
    with pytest.raises(InputError, match="choose from en, fr"):
        read(CONCEPTNET, lang="de")
    with pytest.raises(InputError, match=r"line 5: .*cut"):
        read(CONCEPTNET[:-9])


def test_the_conceptnet_sample_agrees_with_plain_lines(samples, triples):
    path, expected = samples / "conceptnet" / "assertions.csv", {}
    for line in path.read_text("utf-8").splitlines():
        _, relation, *ends, details = line.split("\t")
        if all(end.startswith("/c/en/") for end in ends):
            head, tail = (end.split("/")[3].replace("_", " ") for end in ends)
            key = head, relation[3:], tail
            expected[key] = max(expected.get(key, 0), json.loads(details)["weight"])
    assert triples(load_lexicon(path, lang="en")) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "file", "kind"),
    [
        ("ppdb", "ppdb-xl.txt", "synonym"),
        ("framenet", "framenet.txt", "related"),
        ("ppdb-synonyms", "ppdb_synonyms.txt", "synonym"),
        ("ppdb-antonyms", "ppdb_antonyms.txt", "antonym"),
    ],
)
def test_catalog_lexicons_agree_with_plain_lines(catalog_folder, name, file, kind):
    rows = [
        re.findall("[^ ]+", line) for line in (catalog_folder / file).read_text("utf-8").split("\n")
    ]
    lexicon = load_lexicon(name)
    assert len(lexicon.words) == len({word for row in rows for word in row})
    assert len(lexicon.edges) == len({(row[0], word) for row in rows for word in row[1:]})
    assert [relation.kind for relation in lexicon.relations] == [kind]
