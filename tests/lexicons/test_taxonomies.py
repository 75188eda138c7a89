import pytest

import lexspace
from lexspace import InputError
from lexspace.core.merge import merge_lexicons
from lexspace.core.relations import Kind
from lexspace.io.lexicons import annotations, glossaries, obo, obographs, owl, skos, taxonomies
from lexspace.io.lexicons.sample import Sample

TREE = {("Tools", "Garden"), ("Rakes, Hoes", "Tools"), ("Food", "Pets")}
LAYOUTS = {
    "paths": "# Shop\nGarden\nGarden > Tools\nGarden > Tools > Rakes, Hoes\nPets\nPets > Food\n",
    "leaves": 'Category\r\n"Garden>Tools>Rakes, Hoes"\r\nGarden>Tools\r\nPets>Food\r\n',
    "google": "# Version\n1 - Garden\n2 - Garden > Tools\n3 - Garden > Tools > Rakes, Hoes\n"
    "5 - Pets > Food\n",
    "column": 'id,path\n2,Garden > Tools\n3,"Garden > Tools > Rakes, Hoes"\n5,Pets > Food\n',
    "levels": 'Level 1,Level 2,Level 3\nGarden,Tools,"Rakes, Hoes"\nPets,Food,\n',
    "untidy": "L2;L1;L3\nTools;Garden;\nTools;GARDEN;Rakes,\u00a0Hoes\nFood;Pets;\n",
    "merged": "Category;Subcategory;Sub-subcategory\nGarden;Tools;\n;;Rakes, Hoes\nPets;Food;\n",
    "numbered": '1,Garden,,\n2,Garden,Tools,\n3,Garden,Tools,"Rakes, Hoes"\n7,Pets,Food,\n',
    "parents": 'id,name,parent_id\n1,Garden,\n2,Tools,1.0\n3,"Rakes, Hoes",2\n4,Pets,0\n5,Food,4\n',
    "by name": "Name\tParent\nGarden\t\nTools\tGarden\nRakes, Hoes\tTools\nFood\tPets\nPets\t\n",
    "no header": "1;Garden;\n2;Tools;1\n3;Rakes, Hoes;2\n4;Pets;NULL\n5;Food;4\n",
}
ENTRIES = [
    ("keel", "The long beam along the bottom of a hull."),
    ("hull", "The body of a boat that rests on the keel."),
    ("mast", "A pole that carries a sail."),
    ("sail", "Cloth on a mast that catches the wind."),
    ("sail", "A trip in a boat."),
]
ONTOLOGY = """[Term]\nid: HP:1\nname: sign
[Term]\nid: HP:2\nname: fever\nalt_id: HP:20\nis_a: HP:1
[Term]\nid: HP:3\nname: rash\nis_a: HP:1
[Term]\nid: HP:4\nis_obsolete: true
"""
HPOA = """#description: "annotations"
database_id\tdisease_name\tqualifier\thpo_id\tfrequency
D:1\tFlu\t\tHP:20\t10/12
D:1\tFlu\tNOT\tHP:3\t
D:1\tFlu\t\tHP:4\t
D:2\tPox\t\tHP:3\t0.5%
D:2\tPox\t\tHP:2\t0/4
D:2\tPox\t\tHP:1\tHP:0040285
"""
GAF = "!gaf-version: 2.2\n" + "".join(
    f"D\t{item}\t{name}\t{qualifier}\t{term}\tREF:1\t{evidence}\t\tP\t\t\tprotein\ttaxon:1\t1\tme\n"
    for item, name, qualifier, term, evidence in [
        (1, "Flu", "enables", "HP:2", "IDA"),
        (1, "Flu", "NOT|enables", "HP:3", "IDA"),
        (2, "Pox", "", "HP:3", "IEA"),
        (2, "Pox", "", "HP:1", "ND"),
    ]
)


def ends(edges, names):
    return {(names[h], names[t]) for h, t in zip(edges.heads, edges.tails, strict=True)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_tree(read, layout):
    lexicon = read(LAYOUTS[layout], "shop.csv")
    assert ends(lexicon.edges_of(Kind.BROADER), lexicon.labels) == TREE
    assert (len(lexicon.concepts), lexicon.default_nodes) == (5, "concepts")


def test_keys_are_ids_or_paths(read):
    assert read(LAYOUTS["google"]).concepts == ["1", "2", "3", "Pets", "5"]
    assert read(LAYOUTS["google"]).vocabulary.find("Garden > Tools") == 1
    assert read("A > Parts\nA > B\nC > Parts\n").concepts[1::3] == ["A > Parts", "C > Parts"]


def test_other_headings_are_chosen(read):
    text = 'a,b,note,c\nGarden,Tools,x,"Rakes, Hoes"\nPets,Food,y,\n'
    lexicon = read(text, format="taxonomy", columns="a,b,c")
    assert ends(lexicon.edges_of(Kind.BROADER), lexicon.labels) == TREE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LAYOUTS["parents"] + "5,Toys,4\n", "line 7: the ID '5' is also that of 'Food'"),
        (LAYOUTS["parents"] + "6,Food,1\n7,Seeds,Food\n", "line 8: 2 terms are called 'Food'"),
        (LAYOUTS["google"] + "5 - Pets > Toys\n", "line 6: the ID '5'"),
        (LAYOUTS["paths"] + " > ".join("a" * 101) + "\n", "line 7: .*100 levels"),
    ],
)
def test_an_unclear_taxonomy_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("top", "between", "options"),
    [
        ("Term,Definition\n", ",", {}),
        ("", "\t", {}),
        ("Hugtak\tSkýring\n", "\t", {}),
        ("", ": ", {"format": "glossary"}),
    ],
)
def test_a_glossary_is_linked_through_its_definitions(read, top, between, options):
    lexicon = read(top + "".join(f"{a}{between}{b}\n" for a, b in ENTRIES), **options)
    assert lexicon.concepts == ["keel.1", "hull.1", "mast.1", "sail.1", "sail.2"]
    vectors = lexspace.embed(lexicon, dim=3)
    assert set(vectors.keys) == {"keel", "hull", "mast", "sail"}
    assert vectors.similarity("keel", "hull") > vectors.similarity("keel", "mast")


@pytest.mark.parametrize(
    "text",
    [HPOA, GAF, "D:1\tHP_20\nD:2\tHP:3\n", "gene,term\nD:1,HP:2\nD:2,HP:3\nD:2,HP:4\n"],
    ids=["hpoa", "gaf", "pairs", "headed"],
)
def test_annotations_join_their_ontology(read, text):
    merged = merge_lexicons([read(ONTOLOGY), read(text)])
    assert ends(merged.edges_of(Kind.RELATED), merged.names) == {("D:1", "HP:2"), ("D:2", "HP:3")}
    parts = read(text), read(ONTOLOGY)
    vectors = lexspace.embed(*parts, dim=4)
    assert set(vectors.keys) == {"HP:1", "HP:2", "HP:3", "D:1", "D:2"}
    flu = "Flu" if "Flu" in text else "D:1"
    assert vectors.similarity(flu, "fever") > vectors.similarity(flu, "rash")


def test_numbered_items_are_not_taken_for_numbered_terms(read):
    with pytest.raises(InputError, match="both numbers"):
        merge_lexicons([read(LAYOUTS["parents"]), read("1\t3\n2\t3\n3\t5\n")])


@pytest.mark.parametrize(
    "text",
    [
        "if a > b:\n    pass\nif a > c:\n    x = 1\n",
        "numpy>=1.2\nnumpy>1\nscipy>=1\n",
        "> quoted text\n> more of it\n>>> 1\n",
        "<book><dc:title>Boats</dc:title></book>\n",
        "a -> b\na -> c\n",
        "Dear Sir, I write to you about the boat.\nAs you know, it has a hole in the hull.\n",
        'TEXT = """\nformat-version: 1.2\n[Term]\n<rdf:RDF >\n"""\n',
        "child,parent\noak,tree\nelm,tree\n",
        "L1,L2\ndog,Hund\ncat,Katze\n",
        "source,target,description\na,b,It is one of two.\n",
        "HP:1\tHP:2\nHP:1\tHP:3\n",
    ],
)
def test_other_text_is_not_recognised(write, text):
    options = {"encoding": "utf-8", "columns": None, "format": None, "header": None}
    sample = Sample(write(text), options)
    tests = [annotations.is_annotations, glossaries.is_glossary, taxonomies.is_taxonomy]
    tests += [obo.is_obo, obographs.is_obographs, owl.is_owl, skos.is_skos]
    assert [test.__name__ for test in tests if test(sample)] == []
