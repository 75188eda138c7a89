"""What a relation is, going by its name."""

import re

from lexspace.core.relations import Kind, Relation

# How `edges` writes the way back: from a concept to its word, and along other relations.
SENSE_OF, INVERSE = "sense_of", "inverse_"

# Names are compared in lower case, without punctuation or a plural `s`, then without `is`.
_NAMES = {
    Kind.SYNONYM: "syn synonymy synonymof hassynonym exactsynonym equivalence equivalent "
    "equivalentto eqsynonym same sameas exactmatch paraphrase translation alias",
    Kind.SIMILAR: "similarto alsosee also seealso verbgroup nearsynonym closematch irsynonym "
    "neighbor neighbour",
    Kind.ANTONYM: "ant antonymy antonymof hasantonym antonymous nearantonym opposite oppositeof "
    "opposition contrary exclusion antogradable antosimple antoconverse antonimo antónimo "
    "antônimo antonyme antoniem contrario gegenteil",
    Kind.BROADER: "hypernym hyperonym hypernymy instancehypernym hashypernym hyponymof isa "
    "instanceof subclassof kindof typeof mannerof parent broaderthan broadertransitive "
    "broadmatch bt forwardentailment",
    Kind.NARROWER: "hyponym hyponymy instancehyponym hashyponym hypernymof troponym child "
    "narrowertransitive narrowmatch nt reverseentailment unionof",
    Kind.PART: "meronym meronymy partmeronym membermeronym substancemeronym meropart meromember "
    "merosubstance merolocation meroportion haspart hasmember hasa madeof contains",
    Kind.WHOLE: "holonym holonymy partholonym memberholonym substanceholonym holopart holomember "
    "holosubstance hololocation holoportion partof memberof",
    Kind.DERIVATION: "pertainym participle derivedfrom formof derivationallyrelatedform "
    "etymologicallyderivedfrom",
    Kind.TOPIC: "domaintopic hasdomaintopic hascontext synsetdomaintopicof memberofdomaintopic",
    Kind.USAGE: "domainregion hasdomainregion domainusage hasdomainusage exemplifies "
    "isexemplifiedby memberofdomainusage memberofdomainregion",
    Kind.RELATED: "relatedto relatedmatch rt attribute entails causes link senseof",
    Kind.GLOSS: "phrase example",
    Kind.ASSOCIATION: "r1 r2 r3 r123 associate",
    Kind.DISTINCT: "distinctfrom disjoint disjointfrom disjointwith differentfrom unrelated",
    Kind.INEXACT: "relatedsynonym broadsynonym narrowsynonym",
}


def _plain(name: str) -> str:
    last = re.split(r"[/#:]", name.rstrip("/"))[-1]  # of an address or a prefixed name
    return re.sub(r"[\W_]+", "", last.lower()).removesuffix("s")


_KINDS = {_plain(name): kind for kind in Kind for name in [kind, *_NAMES.get(kind, "").split()]}
_INVERSES = {
    Kind.BROADER: Kind.NARROWER,
    Kind.NARROWER: Kind.BROADER,
    Kind.PART: Kind.WHOLE,
    Kind.WHOLE: Kind.PART,
    Kind.SENSE: Kind.RELATED,
}


def known_kind(name: str) -> Kind | None:
    """The kind that a relation's name stands for, if it is one that we know.

    >>> [str(known_kind(name)) for name in ("Antonyms", "is-a", "/r/NotDesires", "likes")]
    ['antonym', 'broader', 'distinct', 'None']
    """
    if re.search(r"(?:^|/)(?:[Nn]ot[_ -]|[Nn]ot[A-Z]|NOT_)", name):
        return Kind.DISTINCT
    plain = _plain(name.removeprefix(INVERSE))
    kind = (
        Kind.ANTONYM
        if "antonym" in plain
        else _KINDS.get(plain, _KINDS.get(plain.removeprefix("is")))
    )
    return _INVERSES.get(kind, kind) if kind and name.startswith(INVERSE) else kind


def named_relation(name: str, one_way: bool = False, as_given: bool = False) -> Relation:
    """The relation of this name. One that we do not know is RELATED."""
    return Relation(name, known_kind(name) or Kind.RELATED, one_way, as_given)
