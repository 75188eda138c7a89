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
    "antônimo antonyme antoniem contrario gegenteil gegensatz contraire",
    Kind.BROADER: "hypernym hyperonym hypernymy instancehypernym isa instanceof kindof typeof "
    "mannerof parent superclass supertype superordinate moregeneral broaderterm broadertransitive "
    "broadergeneric broaderinstantial broadmatch bt forwardentailment intersectionof subsumedby",
    Kind.NARROWER: "hyponym hyponymy instancehyponym troponym child subclass subtype subcategory "
    "subordinate morespecific narrowerterm narrowertransitive narrowergeneric narrowerinstantial "
    "narrowmatch nt reverseentailment unionof subsumes",
    Kind.PART: "meronym meronymy partmeronym membermeronym substancemeronym meropart meromember "
    "merosubstance merolocation meroportion hasmember hasa madeof contains narrowerpartitive",
    Kind.WHOLE: "holonym holonymy partholonym memberholonym substanceholonym holopart holomember "
    "holosubstance hololocation holoportion memberof broaderpartitive",
    Kind.DERIVATION: "pertainym participle derivedfrom formof derivationallyrelatedform "
    "etymologicallyderivedfrom",
    Kind.TOPIC: "domaintopic hasdomaintopic hascontext synsetdomaintopicof memberofdomaintopic",
    Kind.USAGE: "domainregion hasdomainregion domainusage hasdomainusage exemplifies "
    "isexemplifiedby memberofdomainusage memberofdomainregion",
    Kind.RELATED: "relatedto relatedmatch rt attribute entails causes link senseof otherrelated",
    Kind.GLOSS: "phrase example nameword",
    Kind.ASSOCIATION: "r1 r2 r3 r123 associate",
    Kind.DISTINCT: "distinctfrom differentfrom unrelated unrelatedto independent complementof",
    Kind.INEXACT: "relatedsynonym broadsynonym narrowsynonym",
}
# The other relations of WN-LMF, ConceptNet and the catalog, exactly as those spell them. Many are
# ordinary words, so `known_kind` leaves them out: it also judges headings and cells.
_STANDARD_NAMES = {
    Kind.DERIVATION: "simple_aspect_ip simple_aspect_pi secondary_aspect_ip secondary_aspect_pi "
    "diminutive has_diminutive augmentative has_augmentative",
    Kind.RELATED: "agent patient instrument result location direction source_direction "
    "target_direction role co_role involved involved_agent involved_patient involved_instrument "
    "involved_result involved_location involved_direction involved_source_direction "
    "involved_target_direction co_agent_instrument co_agent_patient co_agent_result "
    "co_instrument_agent co_instrument_patient co_instrument_result co_patient_agent "
    "co_patient_instrument co_result_agent co_result_instrument be_in_state state_of classifies "
    "classified_by restricts restricted_by manner_of in_manner subevent is_subevent_of "
    "is_caused_by is_entailed_by feminine has_feminine masculine has_masculine young has_young "
    "metaphor has_metaphor metonym has_metonym body_part by_means_of destination event material "
    "property state undergoer uses vehicle other "
    "AtLocation CapableOf CausesDesire CreatedBy DefinedAs Desires EtymologicallyRelatedTo "
    "HasFirstSubevent HasLastSubevent HasSubevent HasPrerequisite HasProperty LocatedNear "
    "MotivatedByGoal ObstructedBy ReceivesAction SymbolOf UsedFor dbpedia/capital dbpedia/field "
    "dbpedia/genre dbpedia/genus dbpedia/influencedBy dbpedia/knownFor dbpedia/language "
    "dbpedia/leader dbpedia/occupation dbpedia/product same_frame",
}
# These match a name's words, in lower case and split by spaces.
_NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|(?:is|does|can)n ?t|lack(?:s|ing)?|without|absent|disjoint"
    r"|disconnected)\b(?=.)|.\b(?:not|disjoint)$|^(?:lacks|disjoint)$"
)
_GUESSES = {
    Kind.DISTINCT: r"\b(?:contra(?:st|di|r)|oppos|differs|different\b|dissimilar|unlike|versus|vs$"
    r"|incompatib|conflicts|exclu[ds]|negat(?:es|ion|ed)|converse|anti\b|non (?:syn|sim|rel))",
    Kind.METADATA: r"^(?:dc|dce|dct|dcterms|terms|foaf|pav|obo in owl) (?!subject|relation)"
    r"|purl org dc .*(?:creator|date|source)|\b(?:contributor|xref|comment|creation date"
    r"|term editor|term tracker item|curation status)$|^created by$|^rdfs label$",
}


def _plain(name: str) -> str:
    last = re.split(r"[/#:]", name.rstrip("/"))[-1]  # of an address or a prefixed name
    return re.sub(r"[\W_]+", "", last.lower()).removesuffix("s")


_KINDS = {_plain(name): kind for kind in Kind for name in [kind, *_NAMES.get(kind, "").split()]}
_STANDARD = {name: kind for kind, names in _STANDARD_NAMES.items() for name in names.split()}


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def known_kind(name: str) -> Kind | None:
    """The kind that a relation's name stands for, if it is one that we know.

    >>> [str(known_kind(name)) for name in ("Antonyms", "broader than", "/r/NotDesires", "likes")]
    ['antonym', 'narrower', 'distinct', 'None']
    """
    if name.startswith(INVERSE) and (kind := _kind(name.removeprefix(INVERSE))):
        return Kind.RELATED if kind is Kind.SENSE else kind.inverse
    return _kind(name)


def _kind(name: str) -> Kind | None:
    if _NEGATION.search(_words(re.split("[/#]", name)[-1])):
        return Kind.DISTINCT
    if name == "manner_of":  # WN-LMF's links an adverb to a verb; ConceptNet's MannerOf two verbs
        return Kind.RELATED
    plain = _plain(name)
    if "antonym" in plain:
        return Kind.ANTONYM
    if kind := _KINDS.get(plain, _KINDS.get(plain.removeprefix("is"))):
        return kind
    # In a hierarchy, `has_parent` is `parent`, and `parent_of` its inverse.
    noun = re.sub("^(?:is|has)|(?:of|than)$", "", plain)
    kind = _KINDS.get(noun.removesuffix("s"))
    if kind is None or kind.inverse is kind:
        return None
    return kind.inverse if plain.endswith(("of", "than")) else kind


def named_relation(name: str, one_way: bool = False, as_given: bool = False) -> Relation:
    """The relation of this name. One that we do not know is `guessed`, and by default RELATED."""
    forward = name.removeprefix(INVERSE)
    if kind := known_kind(name) or _STANDARD.get(forward):
        return Relation(name, kind, one_way, as_given)
    guesses = (kind for kind, sign in _GUESSES.items() if re.search(sign, _words(forward)))
    return Relation(name, next(guesses, Kind.RELATED), one_way, as_given, guessed=True)
