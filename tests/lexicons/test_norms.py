import csv
import zipfile
from collections import Counter

import numpy as np
import pytest

from lexspace import InputError, load_lexicon
from lexspace.core.relations import Kind

TRIALS = [
    ("sun", "moon", "hot", "null"),
    ("sun", "moon", "{0}", "{0}"),
    ("moon", "{1}", "{0}", "{0}"),
]
EXPECTED = {("sun", "R1", "moon"): 2, ("sun", "R2", "hot"): 1, ("sun", "R3", "null"): 1}
EDITIONS = {
    "en": ("cue,R1,R2,R3", ",", "No more responses", "Unknown word"),
    "es": ("Cue,r1,r2,r3", ",", "No más respuestas", "No conozco la palabra"),
    "zh": ("cue,R1,R2,R3", ",", "#Missing", "#Unknown"),
    "nl": ("cue;asso1;asso2;asso3", ";", "x", "x"),
    "de": ("cue,response_corrected_1,response_corrected_2,response_corrected_3", ",", "NA", "NA"),
    "sl": ("cue\tresponse1\tresponse2\tresponse3", "\t", "<noMoreReplies>", "<unknownWord>"),
}
EAT = """*Network EATnew
% a comment
*Vertices 4
1 ""
2 "O&#39;CLOCK"
3 "TIME"
4 "ICE CREAM"
*Arcs
2 3 40
3 2 2
3 1 1
4 4 1
"""


@pytest.mark.parametrize("language", EDITIONS)
def test_each_edition_of_trials(read, triples, language):
    header, delimiter, *missing = EDITIONS[language]
    rows = [delimiter.join(trial).format(*missing) for trial in TRIALS]
    lines = [f"id{delimiter}{header}", *(f"{n}{delimiter}{row}" for n, row in enumerate(rows))]
    lexicon = read("\n".join(lines), "trials.csv")
    assert triples(lexicon) == EXPECTED
    assert (lexicon.report.format, lexicon.word_languages) == ("swow", (language,))
    assert (lexicon.report.kept, lexicon.report.skipped) == (4, {"no response": 5})
    assert all(r.kind is Kind.ASSOCIATION and r.one_way for r in lexicon.relations)


def test_only_a_bare_na_is_missing(read, triples):
    lexicon = read(
        '"","id","city","cue","R1Raw","R1","R2","R3"\n'
        '"1",7,"Perth, WA","sodium","na","NA","NA",NA\n'
        '"2",8,NA,"NA","x","none","5""",NA\n'
        '"3",9,NA,NA,"x","lost",NA,NA\n',
        "SWOW-EN.R100.csv",
    )
    assert set(triples(lexicon)) == {
        ("sodium", "R1", "NA"),
        ("sodium", "R2", "NA"),
        ("NA", "R1", "none"),
        ("NA", "R2", '5"'),
    }
    assert lexicon.report.skipped == {"no response": 2, "no cue": 3}
    assert lexicon.word_languages == ("en",)


def test_na_is_missing_where_everything_is_quoted(read, triples):
    lexicon = read('"age","cue","R1","R2"\n"33","sun","moon","NA"\n', "a.csv")
    assert list(triples(lexicon)) == [("sun", "R1", "moon")]


@pytest.mark.parametrize("counts", ["R1", "R123"])
def test_strength_files_have_no_quoting(read, triples, counts):
    lexicon = read(
        f"cue\tresponse\t{counts}\tN\t{counts}.Strength\n"
        'quote\t"\t5\t10\t0.5\nquote\t"hi"\t3\t10\t0.3\nquote\tNA\t2\t10\t0.2\n',
        f"strength.SWOW-EN.{counts}.csv",
    )
    assert triples(lexicon) == {
        ("quote", counts, w): n for w, n in [('"', 5), ('"hi"', 3), ("NA", 2)]
    }


def test_one_response_a_row_is_counted(read, triples):
    text = "participant,cue,response\n1,sun,moon\n2,sun,moon\n3,sun,hot\n"
    assert triples(read(text, "a.csv")) == {("sun", "R1", "moon"): 2, ("sun", "R1", "hot"): 1}


def test_usf_pages_are_read_together(write, triples):
    page = "<HTML>\n<BODY>\n<PRE>\nCUE, TARGET, NORMED?, #G, #P, FSG, BSG\n{}\n</pre>\n</HTML>\n"
    rows = ["A, B, NO, 152, 69, .454, ¥", "NULL, ICE CREAM, YES, 150, 2, .013, ¥"]
    paths = [write(page.format(row), f"{n}.html", "latin-1") for n, row in enumerate(rows)]
    lexicon = load_lexicon(paths)
    assert triples(lexicon) == {("a", "R1", "b"): 69, ("null", "R1", "ice cream"): 2}
    assert lexicon.report.skipped == {}


def test_eat_is_found_in_its_zip(tmp_path, triples):
    with zipfile.ZipFile(tmp_path / "EATnew.zip", "w") as archive:
        archive.writestr("multipleSort.net", "*Vertices 0")
        archive.writestr("EATnew.net", EAT)
    lexicon = load_lexicon(tmp_path / "EATnew.zip")
    assert triples(lexicon) == {
        ("o'clock", "R1", "time"): 40,
        ("time", "R1", "o'clock"): 2,
        ("ice cream", "R1", "ice cream"): 1,
    }
    assert lexicon.report.skipped == {"empty label": 1}


def test_other_pajek_networks_keep_case_and_direction(read, triples):
    lexicon = read(
        '*vertices 2\n1 "Ann" 0.1 0.2\n2 bo\n*Edges\n1 2\n*Arcs :2 "likes"\n2 1 0.5 c Red\n'
    )
    assert triples(lexicon) == {("Ann", "link", "bo"): 1, ("bo", "likes", "Ann"): 0.5}
    assert [relation.one_way for relation in lexicon.relations] == [False, True]


@pytest.mark.parametrize(
    ("ending", "message"),
    [("2", "line 13: .*cut"), ("2 9 1", "line 13: vertex '9'"), ("2 3 -1", "line 13: the weight")],
)
def test_bad_arcs_are_refused(read, ending, message):
    with pytest.raises(InputError, match=message):
        read(EAT + ending)


def test_the_published_counts(catalog_folder):
    usf, eat = load_lexicon("usf"), load_lexicon("eat")
    assert (len(usf.edges), len(np.unique(usf.edges.heads))) == (72_176, 5_018)
    assert len(eat.words) == 23_219 - 1
    assert eat.report.kept + eat.report.skipped["empty label"] == 325_593
    assert usf.sources[0].credit.startswith("Nelson")


def test_lwow_is_the_mean_of_its_graphs(catalog_folder, triples):
    expected = Counter()
    for path in catalog_folder.glob("FA_*"):
        for first, second, weight in list(csv.reader(path.read_text("utf-8").splitlines()))[1:]:
            expected[min(first, second), "R123", max(first, second)] += float(weight) / 2
    lexicon = load_lexicon("lwow")
    assert triples(lexicon) == expected
    assert not lexicon.relations[0].one_way
