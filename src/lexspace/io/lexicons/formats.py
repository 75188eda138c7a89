"""The lexicon formats. A new one is a module with a reader, and a line here."""

from typing import NamedTuple


class LexiconFormat(NamedTuple):
    """Functions are named `module:function`, in this package, and imported on use.

    `reader(path, options)` gives a Lexicon. `recognise(sample)` says whether a file is positively
    of the format; formats are tried in order. With `several`, files of the format are read
    together, and the reader takes a list of paths. With `by_row`, each row of the file stands
    alone, so that a message can quote one.
    """

    reader: str
    recognise: str = ""
    several: bool = False
    by_row: bool = False


LEXICON_FORMATS = {
    "wordnet": LexiconFormat("wordnet:read_wordnet"),
    "lmf": LexiconFormat("lmf:read_lmf", "lmf:is_lmf", several=True),
    "owl": LexiconFormat("owl:read_owl", "owl:is_owl"),
    "skos": LexiconFormat("skos:read_skos", "skos:is_skos"),
    "obo": LexiconFormat("obo:read_obo", "obo:is_obo"),
    "obographs": LexiconFormat("obographs:read_obographs", "obographs:is_obographs"),
    "graphml": LexiconFormat("graphml:read_graphml", "graphml:is_graphml"),
    "gml": LexiconFormat("gml:read_gml", "gml:is_gml"),
    "mtx": LexiconFormat("numbered:read_matrix_market", "numbered:is_matrix_market"),
    "konect": LexiconFormat("numbered:read_konect", "numbered:is_konect"),
    "openke": LexiconFormat("numbered:read_openke", "numbered:is_openke"),
    "networkx": LexiconFormat("networkx_text:read_networkx", "networkx_text:is_networkx"),
    "pajek": LexiconFormat("pajek:read_pajek", "pajek:is_pajek"),
    "conceptnet": LexiconFormat(
        "conceptnet:read_conceptnet", "conceptnet:is_conceptnet", by_row=True
    ),
    "omw": LexiconFormat("omw:read_omw", "omw:is_omw", several=True, by_row=True),
    "ppdb": LexiconFormat("synonyms:read_ppdb", "synonyms:is_ppdb", by_row=True),
    "mythes": LexiconFormat("mythes:read_mythes", "mythes:is_mythes"),
    "usf": LexiconFormat("norms:read_usf", "norms:is_usf", several=True, by_row=True),
    "swow": LexiconFormat("norms:read_swow", "norms:is_swow", by_row=True),
    "annotations": LexiconFormat("annotations:read_annotations", "annotations:is_annotations"),
    "taxonomy": LexiconFormat("taxonomies:read_taxonomy", "taxonomies:is_taxonomy"),
    "glossary": LexiconFormat("glossaries:read_glossary", "glossaries:is_glossary"),
    "openthesaurus": LexiconFormat(
        "openthesaurus:read_openthesaurus", "openthesaurus:is_openthesaurus"
    ),
    "edges": LexiconFormat("edge_list:read_edge_list", "plain:is_edge_list", by_row=True),
    "solr": LexiconFormat("synonyms:read_solr", "plain:is_solr", by_row=True),
    "neighbors": LexiconFormat("neighbors:read_neighbors", "plain:is_neighbors", by_row=True),
}
