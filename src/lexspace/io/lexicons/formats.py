"""The lexicon formats. A new one is a module with a reader, and a line here."""

from typing import NamedTuple


class LexiconFormat(NamedTuple):
    """`reader` is `module:function` in this package: (Path, ReadOptions) -> Lexicon.

    `sign` is a pattern that tells the format from the file's first lines; signs are tried in
    order. With `several`, files of the format are read together, and the reader takes a list.
    """

    reader: str
    sign: str = ""
    several: bool = False


_RDF = (
    r"<(?:\w+:)?RDF[\s>]|\A(?:#.*|\s)*+(?:@prefix|@base|(?i:prefix)\s+\S*:|(?i:base)\s+<)"
    r"|^(?:<[^>\s]+>|_:\w+) +<\w+:[^>\s]+> .*\.\s*$"
)
LEXICON_FORMATS = {
    "wordnet": LexiconFormat("wordnet:read_wordnet"),
    "lmf": LexiconFormat("lmf:read_lmf", r"<LexicalResource[\s>]", several=True),
    "skos": LexiconFormat("skos:read_skos", _RDF),
    "obo": LexiconFormat("obo:read_obo", r"^format-version:|^\[Term\]"),
    "pajek": LexiconFormat("pajek:read_pajek", r"^[ \t]*\*(?i:vertices)[ \t]+\d"),
    "conceptnet": LexiconFormat("conceptnet:read_conceptnet", r"^/a/\[/r/"),
    "omw": LexiconFormat(
        "omw:read_omw", r"^\d{8}-[nvasr]\t(?:[\w-]+:)?(?:lemma|def)\t", several=True
    ),
    "ppdb": LexiconFormat("synonyms:read_ppdb", r"^\[\S+\] \|\|\| "),
    "usf": LexiconFormat("norms:read_usf", r"^CUE, ?TARGET, ?NORMED", several=True),
    "swow": LexiconFormat("norms:read_swow"),
    "solr": LexiconFormat("synonyms:read_solr"),
    "neighbors": LexiconFormat("synonyms:read_neighbors"),
    "edges": LexiconFormat("edge_list:read_edge_list"),
}
