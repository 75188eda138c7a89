import gzip
from xml.etree import ElementTree

import pytest

from lexspace import InputError, load_lexicon
from lexspace.core.lexicon import Node
from lexspace.core.relations import Kind
from lexspace.io.lexicons import borrow
from lexspace.io.lexicons.load import load_lexicons

TAB = """# Example\tpor\thttp://example.org\tCC BY 4.0
02084071-n\tpor:lemma\tcão
02084071-n\tlemma\tcão_doméstico
02084071-n\tpor:def\t0\tanimal que ladra
02084071-n\tpor:exe\t0\to cão ladra
00003553-s\tpor:lemma\temergente
00001740-n\tpor:lemma\tGAP!
00001930-n\tpor:lemma\tPSEUDOGAP!
99999999-n\tpor:lemma\tnada
"""
DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "beside.dtd">
<LexicalResource>{}</LexicalResource>"""
ENGLISH = """<Lexicon id="en" label="Tiny" language="en-GB" version="1" license="CC0">
<LexicalEntry id="e1"><Lemma writtenForm="dog" partOfSpeech="n"/><Form writtenForm="dogs"/>
  <Sense id="dog2" synset="s2" n="2"/>
  <Sense id="dog1" synset="s1" n="1"><Count>4</Count><Example>not a gloss</Example>
    <SenseRelation relType="antonym" target="beast1"/>
    <SenseRelation relType="domain_topic" target="s2"/>
    <SenseRelation relType="also" target="absent"/></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Beast" partOfSpeech="n"/>
  <Sense id="beast1" synset="s2"/></LexicalEntry>
<Synset id="s1" ili="i46360" partOfSpeech="n"><Definition>a pet
  that barks</Definition><Example>"good dog"</Example>
  <SynsetRelation relType="hypernym" target="s2"/>
  <SynsetRelation relType="hypernym" target="absent"/></Synset>
<Synset id="s2" ili="in" partOfSpeech="n"/></Lexicon>"""
PORTUGUESE = """<Lexicon id="pt" label="Pequena" language="por" version="1">
<LexicalEntry id="p1"><Lemma writtenForm="cão" partOfSpeech="n"/>
  <Sense id="cao1" synset="{0}"/></LexicalEntry>
<Synset id="{0}" ili="{1}" partOfSpeech="n"/></Lexicon>"""
BY_ILI = PORTUGUESE.format("pt-1", "i46360")
EXTENSION = """<LexiconExtension id="more" label="More" language="en" version="1">
<Extends ref="en" version="1"/>
<ExternalLexicalEntry id="e2"><Sense id="beast2" synset="s1"/></ExternalLexicalEntry>
<ExternalSynset id="s2"><SynsetRelation relType="hyponym" target="s1"/></ExternalSynset>
</LexiconExtension>"""

pytestmark = pytest.mark.usefixtures("shared_wordnet")


def senses_of(lexicon, word):
    senses = lexicon.edges_of(Kind.SENSE)
    return [
        lexicon.names[n] for n in senses.tails[senses.heads == lexicon.vocabulary.require(word)]
    ]


def test_a_tab_file_borrows_english_relations(read, wordnet):
    lexicon = read(TAB, "wn-data-por.tab")
    assert lexicon.words == ["cão", "cão doméstico", "emergente"]
    assert (senses_of(lexicon, "cão"), senses_of(lexicon, "emergente")) == (
        ["02084071-n"],
        ["00003553-a"],
    )
    assert len(lexicon.edges) == len(wordnet.edges) + 3
    assert len(lexicon.nodes_of(Node.BRIDGE)) == 147_306
    assert list(lexicon.glosses["pt"].values()) == ['animal que ladra; "o cão ladra"']
    assert lexicon.report.skipped == {"lexical gap": 2, "synset not in WordNet 3.0": 1}
    assert {source.terms for source in lexicon.sources} == {"CC BY 4.0", wordnet.sources[0].terms}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("".join(f"0000000{n}-n\tpor:lemma\tx\n" for n in range(9)), "9 of its 9 synsets"),
        ("02084071-n\tlemma\tcão\n", "lang="),
        (TAB + "0208", "line 10: .*cut"),
    ],
    ids=["another release", "no language", "cut"],
)
def test_bad_tab_files_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, "a.tab")


@pytest.mark.slow
def test_languages_share_one_graph_with_their_keys_apart(write):
    portuguese = write(TAB, "por.tab")
    lmf = write(DOCUMENT.format(ENGLISH.replace("en-GB", "cy")), "cy.xml")
    lexicon = load_lexicon(["wordnet", portuguese, lmf])
    for key in ("en:dog", "pt:cão", "cy:dog"):
        assert senses_of(lexicon, key)[0] == "02084071-n"
    assert not len(lexicon.nodes_of(Node.BRIDGE))


def test_lmf_senses_links_and_glosses(write, triples):
    write('<!ATTLIST Lexicon language CDATA "xx"> broken, so reading it would fail <', "beside.dtd")
    lexicon = load_lexicon(write(gzip.compress(DOCUMENT.format(ENGLISH).encode()), "a.xml.gz"))
    assert triples(lexicon) == {
        ("dog", "sense", "s1"): 5,
        ("dog", "sense", "s2"): 1,
        ("Beast", "sense", "s2"): 1,
        ("s1", "hypernym", "s2"): 1,
        ("dog", "antonym", "Beast"): 1,
        ("s1", "domain_topic", "s2"): 1,
    }
    assert senses_of(lexicon, "dogs") == ["s1", "s2"]
    assert (lexicon.gloss(0), lexicon.labels[0]) == ('a pet that barks; "good dog"', "dog.n.01")
    assert lexicon.report.skipped == {"link to a missing target": 2}
    assert (lexicon.sources[0].credit, lexicon.sources[0].terms) == ("Tiny 1", "CC0")


@pytest.mark.parametrize("part", [BY_ILI, PORTUGUESE.format("omw-pt-02084071-n", "")], ids=len)
def test_lmf_without_relations_borrows_them(read, part):
    lexicon = read(DOCUMENT.format(part))
    assert (lexicon.words, senses_of(lexicon, "cão")) == (["cão"], ["02084071-n"])
    assert len(lexicon.concepts) == 117_659


def test_lmf_files_are_resolved_together(write, triples):
    parts = {"ext.xml": EXTENSION, "pt.xml": BY_ILI, "en.xml": ENGLISH}
    paths = [write(DOCUMENT.format(part), name) for name, part in parts.items()]
    [lexicon] = load_lexicons(paths)
    assert senses_of(lexicon, "pt:cão")[0] in senses_of(lexicon, "en:Beast")
    assert len(lexicon.concepts) == 2
    assert "hyponym" in {name for _, name, _ in triples(lexicon)}
    assert load_lexicon(paths, lang="pt").words == ["cão"]
    with pytest.raises(InputError, match="choose from en, pt"):
        load_lexicon(paths, lang="fr")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DOCUMENT.format(ENGLISH)[:-40], "cut"),
        (DOCUMENT.format(ENGLISH.replace(' synset="s2"/>', "/>")), "line 11: .*'synset'"),
        (DOCUMENT.format(ENGLISH.replace("a pet", "&pet;")), "not defined"),
        (DOCUMENT.replace('SYSTEM "beside.dtd"', '[<!ENTITY e SYSTEM "a.txt">]'), "never fetched"),
        (DOCUMENT.format("<a>" * 300), "nest deeper"),
        (DOCUMENT.format(""), "no <Lexicon>"),
    ],
    ids=["cut", "attribute", "undefined", "external", "depth", "empty"],
)
def test_bad_lmf_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_ili_numbers_lead_to_the_same_definitions(samples, wordnet):
    by_ili, agreed = borrow.interlingual_index(wordnet), []
    for path in (samples / "wn-lmf").glob("wn-*.xml"):
        for synset in ElementTree.parse(path).iter("Synset"):
            if name := by_ili.get(synset.get("ili")):
                gloss = wordnet.gloss(wordnet.vocabulary.find(name))
                agreed.append(gloss.startswith(synset.findtext("Definition")[:20]))
    assert sum(agreed) > 0.97 * len(agreed) > 850


def test_lmf_samples_agree_with_a_plain_reading(samples):
    paths = sorted((samples / "wn-lmf").glob("*.xml"))
    assert paths
    for path in paths:
        root, lexicon = ElementTree.parse(path).getroot(), load_lexicon(path)
        lemmas = {
            (part.get("language"), lemma.get("writtenForm"))
            for part in root
            for lemma in part.iter("Lemma")
        }
        assert len(lexicon.words) == len(lemmas), path
        assert all(lexicon.vocabulary.find(s.get("id"), "exact") >= 0 for s in root.iter("Synset"))
        listed = sum(
            len(list(root.iter(tag))) for tag in ("Sense", "SenseRelation", "SynsetRelation")
        )
        assert lexicon.report.kept + sum(lexicon.report.skipped.values()) == listed, path


def test_an_lmf_sample_agrees_with_wn(samples):
    path = samples / "wn-lmf" / "mini-lmf-1.0.xml"
    lexicon = load_lexicon(path)
    for part in pytest.importorskip("wn.lmf").load(path, progress_handler=None)["lexicons"]:
        for entry in part["entries"]:
            ours = senses_of(lexicon, f"{part['language']}:{entry['lemma']['writtenForm']}")
            theirs = lexicon.vocabulary.rows(sense["synset"] for sense in entry["senses"])
            assert {lexicon.names[node] for node in theirs} <= set(ours)


def test_the_italian_wordnet_agrees_with_plain_lines(catalog_folder):
    lines = (catalog_folder / "wn-data-ita.tab").read_text("utf-8").splitlines()
    lemmas = {line.split("\t")[2].strip() for line in lines if "\tita:lemma\t" in line}
    assert set(load_lexicon("omw-ita").words) == lemmas - {"GAP!", "PSEUDOGAP!"}


def own_senses(lexicon):
    senses = lexicon.edges_of(Kind.SENSE)
    own = senses[lexicon.node_types[senses.heads] == Node.WORD]
    rows = zip(own.heads.tolist(), own.tails.tolist(), own.weights.tolist(), strict=True)
    return [(lexicon.names[word], lexicon.names[concept], w) for word, concept, w in rows]


@pytest.mark.parametrize("mark", [",", ";", '","'])
def test_a_resaved_tab_file_reads_the_same(read, mark):
    quote = '"' * (len(mark) > 1)
    text = TAB.replace("animal que", "animal, que")
    lines = (quote + line.replace("\t", mark) + quote for line in text.splitlines())
    lexicon = read("\r\n".join(lines), "resaved.csv")
    assert lexicon.words == ["cão", "cão doméstico", "emergente"]
    assert list(lexicon.glosses["pt"].values()) == ['animal, que ladra; "o cão ladra"']


def test_a_tab_file_saved_as_a_workbook_reads_the_same(tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for line in TAB.splitlines():
        book.active.append(line.split("\t"))
    book.save(tmp_path / "por.xlsx")
    assert load_lexicon(tmp_path / "por.xlsx").words == ["cão", "cão doméstico", "emergente"]


def test_count_rows_weigh_senses_and_put_the_commonest_first(read):
    rows = "02121620-n\tpor:count\tcão\t4\n02121620-n\tlemma\tcão\n02121620-n\tcount\tgato\t1\n"
    lexicon = read(TAB + rows)
    assert own_senses(lexicon)[:2] == [("cão", "02121620-n", 5), ("cão", "02084071-n", 1)]
    assert lexicon.report.skipped["count of a missing lemma"] == 1
    with pytest.raises(InputError, match="line 10: a count row"):
        read(TAB + rows.replace("\t4", "\tmany"))


@pytest.mark.parametrize(
    ("language", "lemma", "words"),
    [
        ("cmn", "好+的", ["好的", "好"]),
        ("cmn", "C++", ["C++"]),
        ("heb", "!כֶּלֶב", ["כֶּלֶב"]),
        ("ktz", "!Kung", ["!Kung"]),
    ],
)
def test_marks_in_lemmas_are_not_letters(read, language, lemma, words):
    tab = read(f"02084071-n\t{language}:lemma\t{lemma}\n")
    lmf = read(DOCUMENT.format(BY_ILI.replace("cão", lemma)))
    assert own_senses(tab) == own_senses(lmf) == [(word, "02084071-n", 1) for word in words]


@pytest.mark.slow
def test_a_broken_plural_finds_its_lemma_and_a_root_does_not(read):
    rows = {"lemma": "كِتَاب", "lemma:brokenplural": "أَكْتِبَة", "lemma:root": "كتب"}
    tab = read("".join(f"02084071-n\tarb:{kind}\t{form}\n" for kind, form in rows.items()))
    lemma, plural, root = rows.values()
    forms = f'<Form writtenForm="{plural}"/><Form writtenForm="{root}"><Tag>root</Tag></Form>'
    lmf = read(DOCUMENT.format(BY_ILI.replace("cão", lemma).replace("<Sense ", forms + "<Sense ")))
    for lexicon in (tab, lmf):
        assert lexicon.words == [lemma]
        node = lexicon.vocabulary.require(lemma)
        assert lexicon.vocabulary.rows(["كتاب", "أكتبة", root]).tolist() == [node, node, -1]


def scored(text, **scores):
    """`text` with a confidenceScore after each attribute of these values."""
    for value, score in scores.items():
        text = text.replace(f'"{value}"', f'"{value}" confidenceScore="{score}"', 1)
    return DOCUMENT.format(text)


def test_confidence_scales_weights_and_defaults_to_the_lexicons(read, triples):
    lexicon = read(scored(ENGLISH, Tiny=0.5, dog2=0, antonym=1, domain_topic=0, hypernym=0.25))
    assert triples(lexicon) == {
        ("dog", "sense", "s1"): 2.5,
        ("Beast", "sense", "s2"): 0.5,
        ("s1", "hypernym", "s2"): 0.25,
        ("dog", "antonym", "Beast"): 1,
    }
    assert lexicon.report.skipped["confidence 0"] == 2
    for bad in ("1.5", "nan", "high"):
        with pytest.raises(InputError, match="line 5: confidenceScore"):
            read(scored(ENGLISH, dog2=bad))


def test_an_extension_adds_definitions_and_counts(read, triples):
    added = """<ExternalLexicalEntry id="e1"><ExternalSense id="dog1"><Count>3</Count>
    </ExternalSense></ExternalLexicalEntry>
    <ExternalSynset id="s1"><Definition>a hound</Definition><Example>bad dog</Example>
    <Definition confidenceScore="0">a fish</Definition></ExternalSynset>
    <ExternalSynset id="s2"><Definition>an animal</Definition>"""
    lexicon = read(DOCUMENT.format(EXTENSION.replace('<ExternalSynset id="s2">', added) + ENGLISH))
    assert triples(lexicon)["dog", "sense", "s1"] == 8
    assert list(lexicon.glosses["en"].values()) == [
        'a pet that barks; a hound; "good dog"; "bad dog"',
        "an animal",
    ]
