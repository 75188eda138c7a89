"""The lexicon formats. A new one is a module with a reader, and a line here."""

from typing import NamedTuple


class LexiconFormat(NamedTuple):
    """Functions are named `module:function`, in this package, and imported on use.

    `reader(path, options)` gives a Lexicon. `recognise(sample)` says whether a file is positively
    of the format; formats are tried in order. With `several`, files of the format are read
    together, and the reader takes a list of paths.
    """

    reader: str
    recognise: str = ""
    several: bool = False


LEXICON_FORMATS = {
    "wordnet": LexiconFormat("wordnet:read_wordnet"),
    "lmf": LexiconFormat("lmf:read_lmf", "lmf:is_lmf", several=True),
    "owl": LexiconFormat("owl:read_owl", "owl:is_owl"),
    "skos": LexiconFormat("skos:read_skos", "skos:is_skos"),
    "obo": LexiconFormat("obo:read_obo", "obo:is_obo"),
    "obographs": LexiconFormat("obographs:read_obographs", "obographs:is_obographs"),
    "pajek": LexiconFormat("pajek:read_pajek", "pajek:is_pajek"),
    "conceptnet": LexiconFormat("conceptnet:read_conceptnet", "conceptnet:is_conceptnet"),
    "omw": LexiconFormat("omw:read_omw", "omw:is_omw", several=True),
    "ppdb": LexiconFormat("synonyms:read_ppdb", "synonyms:is_ppdb"),
    "mythes": LexiconFormat("mythes:read_mythes", "mythes:is_mythes"),
    "usf": LexiconFormat("norms:read_usf", "norms:is_usf", several=True),
    "swow": LexiconFormat("norms:read_swow"),
    "annotations": LexiconFormat("annotations:read_annotations", "annotations:is_annotations"),
    "taxonomy": LexiconFormat("taxonomies:read_taxonomy", "taxonomies:is_taxonomy"),
    "glossary": LexiconFormat("glossaries:read_glossary", "glossaries:is_glossary"),
    "openthesaurus": LexiconFormat(
        "openthesaurus:read_openthesaurus", "openthesaurus:is_openthesaurus"
    ),
    "solr": LexiconFormat("synonyms:read_solr"),
    "neighbors": LexiconFormat("synonyms:read_neighbors"),
    "edges": LexiconFormat("edge_list:read_edge_list"),
}
