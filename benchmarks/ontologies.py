"""Reading OWL, OBO Graphs, taxonomies, glossaries and annotation tables."""

import json
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import Call, Job
from benchmarks.norms_file import made_up_words

_PURL = "http://purl.obolibrary.org/obo/"


def _terms(count: int) -> list[tuple[int, str, str]]:
    """Each term's number, name and definition. Its parent's number is a quarter of its own."""
    words = made_up_words(count).to_list()
    return [(n, words[n], f"A {words[n // 4]} with a {words[n // 7]}.") for n in range(count)]


def owl(count: int) -> str:
    classes = (
        f'<owl:Class rdf:about="{_PURL}X_{n}"><rdfs:label>{name}</rdfs:label>\n'
        f"<obo:IAO_0000115>{text}</obo:IAO_0000115>\n"
        f'<rdfs:subClassOf rdf:resource="{_PURL}X_{n // 4}"/>\n<rdfs:subClassOf><owl:Restriction>'
        f'<owl:onProperty rdf:resource="{_PURL}BFO_0000050"/>\n<owl:someValuesFrom '
        f'rdf:resource="{_PURL}X_{n // 7}"/></owl:Restriction></rdfs:subClassOf></owl:Class>\n'
        for n, name, text in _terms(count)
    )
    return (
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:obo="{_PURL}" '
        'xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" '
        f'xmlns:owl="http://www.w3.org/2002/07/owl#">\n{"".join(classes)}</rdf:RDF>\n'
    )


def obographs(count: int) -> str:
    nodes = [
        {"id": f"{_PURL}X_{n}", "lbl": name, "type": "CLASS", "meta": {"definition": {"val": text}}}
        for n, name, text in _terms(count)
    ]
    edges = [
        {"sub": f"{_PURL}X_{n}", "pred": "is_a", "obj": f"{_PURL}X_{n // 4}"} for n in range(count)
    ]
    return json.dumps({"graphs": [{"id": _PURL + "x.owl", "nodes": nodes, "edges": edges}]})


def taxonomy(count: int) -> str:
    rows = (f"{n},{name},{n // 4 if n else ''}\n" for n, name, _ in _terms(count))
    return "id,name,parent_id\n" + "".join(rows)


def glossary(count: int) -> str:
    return "term,definition\n" + "".join(f"{name},{text}\n" for _, name, text in _terms(count))


def annotations(count: int) -> str:
    rows = (f"D:{n // 20}\tdisease {n // 20}\t\tHP:{n * 7 % 9973:07}\n" for n in range(count))
    return "database_id\tdisease_name\tqualifier\thpo_id\n" + "".join(rows)


def _job(text: Callable[[int], str], count: int, ending: str, rival: str, code: str) -> Job:
    """`rival` is the module that `code` uses to read the file `path`."""
    path = f"{text.__name__}-{count}.{ending}"
    return Job(
        f"read {text.__name__}",
        f"{count:,} entries",
        rival,
        Call(code, f"import {rival}, networkx; path = {path!r}"),
        Call(
            f"load_lexicon({path!r})",
            "from lexspace import load_lexicon\nimport lexspace.io.lexicons.detect",
        ),
        prepare=lambda: Path(path).exists() or Path(path).write_text(text(count), "utf-8"),
    )


_AS_GRAPH = "networkx.from_pandas_edgelist(pandas.read_csv(path, sep={!r}), {!r}, {!r}, True)"
JOBS = [
    _job(owl, 20_000, "owl", "rdflib", "rdflib.Graph().parse(path, format='xml')"),
    _job(obographs, 20_000, "json", "pronto", "pronto.Ontology(path)"),
    _job(taxonomy, 50_000, "csv", "pandas", _AS_GRAPH.format(",", "id", "parent_id")),
    _job(glossary, 50_000, "csv", "pandas", "pandas.read_csv(path).to_dict('records')"),
    _job(annotations, 270_000, "tsv", "pandas", _AS_GRAPH.format("\t", "database_id", "hpo_id")),
]
