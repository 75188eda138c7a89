"""Nothing in a table attracts by accident, and what `edges` writes reads back."""

import openpyxl
import pytest

import lexspace
from lexspace import InputError, load_lexicon

PAIRS = "wet,dry\nhot,cold\nup,down\n"
NUMBERS = "oak,elm,1\noak,ash,2\noak,tax,30\n"


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("word,antonyms", "antonym"),
        ("Term,Opposite", "antonym"),
        ("antonym,word", "antonym"),
        ("antonym1,antonym2", "antonym"),
        ("Wort,Gegenteil", "antonym"),
        ("words,synonyms", "synonym"),
        ("hypernym,word", "broader"),
        ("Begriff 1,Begriff 2", "related"),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_heading_names_the_relation_and_is_no_edge(read, header, kind, name):
    lexicon = read(f"{header}\n{PAIRS}", name)
    assert set(lexicon.words) == {"wet", "dry", "hot", "cold", "up", "down"}
    assert [relation.kind for relation in lexicon.relations] == [kind]


@pytest.mark.parametrize(
    "first", ["Links,Rechts", "left,right", "thing_a,thing_b", "word,foil", "x,y", "my term,other"]
)
def test_likely_headings_above_a_short_list_are_asked_about(read, first):
    with pytest.raises(InputError, match=r"line 1: .*header=True"):
        read(f"{first}\n{PAIRS}", "a.csv")


@pytest.mark.parametrize(
    "text", [PAIRS, "v1,v2\nv2,v3\nv3,v4\n", "Oslo,Norway\nRome,Italy\nLima,Peru\n"]
)
def test_a_first_row_like_the_others_is_an_edge(read, text):
    assert read(text, "a.csv").report.kept == 3


def test_other_columns_do_not_hide_a_heading_that_names_the_relation(read, triples):
    text = "pos,word,antonym,type\nadj,wet,dry,gradable\nadj,hot,cold,gradable\n"
    assert list(triples(read(text))) == [("wet", "antonym", "dry"), ("hot", "antonym", "cold")]
    with pytest.raises(InputError, match="unclear which columns"):
        read("word,synonym,antonym\nwet,damp,dry\nmoist,humid,dry\n")


def test_a_repeated_header_is_no_edge(read):
    lexicon = read("from,to\noak,elm\nfrom,to\nash,yew\n", "a.csv")
    assert lexicon.words == ["oak", "elm", "ash", "yew"]
    assert lexicon.report.skipped == {"repeated header": 1}


@pytest.mark.parametrize(
    "text",
    ["word antonyms\nwet dry arid\nup down\n", 'word,antonyms\nwet,"dry, arid"\nup,down\n'],
)
def test_a_heading_above_lists(read, triples, text):
    ends = [("wet", "dry"), ("wet", "arid"), ("up", "down")]
    assert list(triples(read(text))) == [(head, "antonyms", tail) for head, tail in ends]


@pytest.mark.parametrize("ends", ["source,target", "word,neighbor"])
@pytest.mark.parametrize(
    "heading", ["distance", "Rank", "cosineDist", "freq_rank", "p value", "km"]
)
def test_a_distance_or_rank_is_asked_about(read, triples, ends, heading):
    text = f"{ends},{heading}\n{NUMBERS}"
    with pytest.raises(InputError, match=f"{heading}.*columns='1,2' .*columns='1,2,3'"):
        read(text, "a.csv")
    assert list(triples(read(text, columns="1,2")).values()) == [1, 1, 1]
    assert list(triples(read(text, columns="1,2,3")).values()) == [1, 2, 30]


@pytest.mark.parametrize(
    "text",
    [
        *(f"source,target,{name}\n{NUMBERS}" for name in ("edge_id", "Timestamp", "year")),
        f"word,neighbor,created_at\n{NUMBERS}",
        "1 2 1082040961\n3 4 1082155839\n1 4 1082414391\n",
        "oak,elm,1999\noak,ash,2004\noak,tax,2020\n",
    ],
)
def test_an_id_or_time_is_not_read(read, triples, text):
    lexicon = read(text)
    assert list(triples(lexicon).values()) == [1, 1, 1]
    assert "not read" in lexicon.report.notes[0]


def test_a_weight_is_found_beside_a_rank(read, triples):
    text = "source,target,rank,cosine\noak,elm,1,0.5\noak,ash,2,0.25\n"
    assert list(triples(read(text, "a.csv")).values()) == [0.5, 0.25]


@pytest.mark.parametrize("mark", ";\t")
def test_a_point_that_may_mark_thousands_is_refused(read, triples, mark):
    text = "source;target;count\nelm;ash;950\noak;elm;1.250\n".replace(";", mark)
    with pytest.raises(InputError, match=r"line 3: .*'1\.250'.*thousands"):
        read(text)
    assert triples(read(text.replace("950", "0.5")))["oak", "link", "elm"] == 1.25


@pytest.mark.parametrize("mark", " \t,")
@pytest.mark.parametrize("word", ['5" disk', '5"', '"a" b', 'a "b"'])
def test_r_escapes_a_quote_with_a_backslash(read, mark, word):
    rows = [["from", "to"], ["1", "disk", word], ["3", word, "tape"], ["4", "tape", "reel"]]
    escaped = ([cell.replace('"', '\\"') for cell in row] for row in rows)
    lexicon = read("".join('"' + f'"{mark}"'.join(row) + '"\n' for row in escaped))
    assert (lexicon.words, lexicon.report.kept) == (["disk", word, "tape", "reel"], 3)


def test_a_backslash_may_end_a_quoted_cell(read):
    assert read('"from","to"\n"C:\\","drive"\n', "a.csv").words == ["C:\\", "drive"]


def test_a_first_row_with_a_phrase_among_spaces_is_no_header(read):
    with pytest.raises(InputError, match=r"line 1: .*more than the 3 cells"):
        read("ice cream wet 3.0\nwet damp 9.0\nwet dry 2.0\ndamp dry 2.5\n", format="edges")


@pytest.mark.parametrize("error", ["#SPILL!", "#N/A", "#NAME?", "#WERT!", "Err:502"])
def test_an_error_value_is_missing(read, tmp_path, error):
    rows = [["from", "to"], ["oak", error], [error, "ash"], ["oak", "#1"]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["B2"].data_type = "e" if error in ("#SPILL!", "#N/A") else "s"
    book.save(tmp_path / "a.xlsx")
    for lexicon in (read("\n".join(map(",".join, rows))), load_lexicon(tmp_path / "a.xlsx")):
        assert (lexicon.words, lexicon.report.skipped) == (["oak", "#1"], {"a word is missing": 2})
    assert read(f"oak {error} elm\nelm oak\n", format="neighbors").words == ["oak", "elm"]


def test_exported_words_stay_text_and_read_back(tmp_path):
    words = ["=2+3", "@sum", "+1", "-ing", "'=2+3", "'tis", "#N/A", "oak"]
    lexspace.edges(
        [(word, "elm", "=rel") for word in words], columns=[1, 2, 3], output=tmp_path / "a.tsv"
    )
    cells = (tmp_path / "a.tsv").read_text("utf-8").split()
    assert not [cell for cell in cells if cell[0] in "=@+-#"]
    back = load_lexicon(tmp_path / "a.tsv")
    assert (set(back.words), back.relations[0].name) == ({*words, "elm"}, "=rel")


@pytest.mark.parametrize("relation", ["link", "is_a"])
def test_a_directed_export_reads_back_directed(tmp_path, relation):
    rows = [("oak", "elm", relation, 2), ("elm", "ash", relation, 1)]
    written = lexspace.edges(rows, directed=True, output=tmp_path / "a.tsv")
    assert lexspace.edges(tmp_path / "a.tsv").equals(written)
    assert len(lexspace.edges(tmp_path / "a.tsv", directed=False)) == 4


def test_four_columns_with_no_way_back_hold_both_ways(write):
    assert len(lexspace.edges(write("head\trelation\ttail\tweight\noak\tlink\telm\t2.0\n"))) == 2
