"""The options of each public function: shared groups, and those that name further files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Optional

from lexspace.core.options import Dim, Hardware, Lookups, Option, Presets, Seed, Threads
from lexspace.core.relations import Nodes
from lexspace.evaluation.options import Scoring, Splitting, Strictness
from lexspace.graph.options import GraphOptions
from lexspace.io.lexicons.formats import LEXICON_FORMATS
from lexspace.io.options import (
    ENCODING,
    LexiconLayout,
    LexiconReading,
    PairReading,
    TableReading,
    VectorReading,
    VectorRows,
    VectorsAndLexicon,
    VectorsAndText,
)
from lexspace.io.vectors.formats import VECTOR_FORMATS
from lexspace.methods.katz.options import KatzOptions
from lexspace.methods.registry import METHODS
from lexspace.methods.sme.options import SmeOptions
from lexspace.methods.walk.options import WalkOptions
from lexspace.queries.options import Aligning, Guessing, InContext, Searching, WordList
from lexspace.refine.options import Combining, Retrofitting
from lexspace.runtime.aliases import PathName

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from lexspace.api.sources import FormSource, LexiconSources, VectorSource

_METHOD_HELP = "; ".join(f"{name} {entry.summary}" for name, entry in METHODS.items()) + "."
Among = Annotated[
    WordList | None,
    Option(None, "Search only these keys; in a file, one a line.", metavar="FILE"),
]


class EdgesOptions(Presets, GraphOptions, LexiconReading, total=False):
    method: Annotated[str, Option("katz", _METHOD_HELP, choices=METHODS)]
    exclude: Annotated[
        WordList | None, Option(None, "Words to drop first; in a file, one a line.", metavar="FILE")
    ]


class EmbedOptions(EdgesOptions, KatzOptions, WalkOptions, SmeOptions, Hardware, total=False):
    dim: Annotated[
        int | Literal["full"],
        Option(300, "Dimensions; full keeps Katz's exact, unreduced rows.", at_least=1),
    ]
    nodes: Annotated[
        Nodes | None,
        Option(None, "What gets a vector.", default_text="words, or an ontology's terms"),
    ]
    seed: Seed
    join: Annotated[
        Literal["combine", "merge"] | None,
        Option(
            None,
            "Embed several lexicons apart and combine the vectors, or merge them into one graph.",
            default_text="chosen by what they hold",
        ),
    ]
    text_model: Annotated[
        PathName | None,
        Option(
            None,
            "A sentence-transformers model, to read the names and definitions once. "
            "It needs the 'text-model' extra.",
            metavar="NAME_OR_FOLDER",
        ),
    ]
    text_vectors: Annotated[
        Optional["VectorSource"],
        Option(None, "Text-trained vectors to combine with the lexicons'.", metavar="FILE"),
    ]
    aim: Annotated[
        Literal["relatedness", "both", "similarity"],
        Option(
            "relatedness",
            "What a high cosine stands for. similarity sets hot apart from cold, by the lexicons' "
            "antonyms; both goes part of the way.",
        ),
    ]
    align_to: Annotated[
        Optional["VectorSource"],
        Option(None, "Rotate onto the vectors of an earlier release.", metavar="OLD"),
    ]
    corpus: Annotated[
        PathName | None, Option(None, "Also write the walks there, one a line.", metavar="FILE")
    ]
    checkpoint: Annotated[
        PathName | None,
        Option(None, "Save SME's progress there, and resume from it.", metavar="FILE"),
    ]
    scheduler: Annotated[
        str | None, Option(None, "Compute Katz's rows on this Dask cluster.", metavar="ADDRESS")
    ]


class RetrofitOptions(Retrofitting, VectorsAndLexicon, Threads, total=False):
    forms: Annotated[
        Optional["FormSource"],
        Option(None, "A table of form, lemma: forms follow their lemma.", metavar="FILE"),
    ]


class LoadOptions(VectorReading, total=False):
    mmap: Annotated[
        bool,
        Option(False, "Map a safetensors file, which then must not change while it is in use."),
    ]


class CombineOptions(Combining, VectorReading, Threads, total=False): ...


class EvaluateOptions(Scoring, PairReading, VectorsAndText, Threads, total=False):
    task: Annotated[
        Literal["pairs", "analogies", "sentences", "labels", "search", "senses"] | None,
        Option(None, "What your own files hold.", default_text="recognised"),
    ]
    among: Among
    plot: Annotated[
        PathName | None,
        Option(None, "Also draw the scores, as .png, .svg or .pdf.", metavar="FILE"),
    ]


class HoldOutOptions(Splitting, LexiconReading, Threads, total=False):
    methods: Annotated[
        Sequence[str], Option(tuple(METHODS), "The methods to compare.", choices=METHODS)
    ]
    glosses: Annotated[
        bool | None, Option(None, "Run only with, or only without.", default_text="both")
    ]
    dim: Dim


class NeighborOptions(Searching, VectorsAndText, total=False):
    positive: Annotated[
        Iterable["str | ArrayLike"],
        Option((), "A term to add to the query.", metavar="WORD", repeatable=True),
    ]
    negative: Annotated[
        Iterable["str | ArrayLike"],
        Option((), "A term to subtract from it.", metavar="WORD", repeatable=True),
    ]
    among: Among
    solr: Annotated[
        PathName | None, Option(None, "Write their synonyms there, for Solr.", metavar="OUT")
    ]
    lexicon: Annotated[
        Optional["LexiconSources"],
        Option(
            None, "Take the synonyms from it.", metavar="LEXICON", default_text="the vectors' own"
        ),
    ]
    widen: Annotated[bool, Option(False, "Add the nearest words to the synonyms.")]


class EncodeOptions(TableReading, VectorsAndText, Threads, total=False):
    column: Annotated[
        str | int | None,
        Option(None, "The texts' column in a sheet, by heading or by number.", metavar="NAME"),
    ]


class SearchOptions(EncodeOptions, total=False):
    among: Among


class SenseOptions(EncodeOptions, total=False):
    word: Annotated[
        str | None,
        Option(None, "The word to ask about.", metavar="WORD", default_text="every content word"),
    ]
    k: Annotated[
        int | None,
        Option(
            None, "Senses to list for a word.", at_least=1, default_text="all of one word; else 1"
        ),
    ]


class MappingOptions(Aligning, LexiconReading, Threads, total=False): ...


class AnalogyOptions(Lookups, VectorReading, total=False): ...


class RelationsOptions(Lookups, LexiconReading, total=False):
    only: Annotated[
        Sequence[str],
        Option((), "Just these relations, by name or kind, as in hypernym,sister or part."),
    ]
    sense: Annotated[int | None, Option(None, "Just this sense, counted from 1.", at_least=1)]
    full: Annotated[
        bool, Option(False, "Follow hierarchies to the end: inherited hypernyms, all hyponyms.")
    ]
    limit: Annotated[
        int | None,
        Option(
            None,
            "The most entries a relation, or paths.",
            at_least=1,
            default_text="12, or all of a full hierarchy; 3 paths",
        ),
    ]
    glosses: Annotated[
        bool, Option(True, "Whether paths may pass through the words of definitions.")
    ]


class _WordLookup(Guessing, VectorsAndText, Threads, total=False):
    phrases: Annotated[
        Literal["encode", "mean", "whole"],
        Option(
            "encode",
            "An unlisted phrase or sentence is encoded, gets the plain mean of its known words, "
            "or is unknown.",
        ),
    ]


class ScoreOptions(_WordLookup, PairReading, total=False):
    measures: Annotated[
        Sequence[Literal["cosine", "forward", "backward", "rank", "density", "path"]],
        Option(
            ("cosine",),
            "The columns to add: forward and backward association strength, the second word's "
            "rank among the first's neighbours, each word's neighbourhood density, path length.",
        ),
    ]
    norms: Annotated[
        Optional["LexiconSources"], Option(None, "The norms for the strengths.", metavar="LEXICON")
    ]
    lexicon: Annotated[
        Optional["LexiconSources"],
        Option(
            None, "The graph for paths.", metavar="LEXICON", default_text="the vectors' wordnet"
        ),
    ]
    by: Annotated[
        Sequence[str | int] | None,
        Option(
            None,
            "Score lists of responses, and write a row for each value of these columns.",
            metavar="COLUMN[,COLUMN]",
        ),
    ]
    note: Annotated[
        PathName | None, Option(None, "Also write the methods note there.", metavar="FILE")
    ]
    name: Annotated[str, Option("similarity", "The heading of the cosines.", metavar="TEXT")]
    within: Annotated[
        str | None,
        Option(
            None,
            "Take the sense that a word has in this sentence, or in its row's sentence: "
            "name that column, or one for each word as A,B.",
            metavar="TEXT_OR_COLUMN",
        ),
    ]
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Option(None, "The decimal mark in a text file.", default_text="as the sheet has it"),
    ]


class MatrixOptions(_WordLookup, InContext, TableReading, total=False):
    sets: Annotated[
        PathName | Mapping[str, Iterable[str]] | None,
        Option(None, "The rows as sets: a table of a name and its terms.", metavar="FILE"),
    ]
    against: Annotated[
        WordList | None, Option(None, "The columns.", metavar="FILE", default_text="the same")
    ]
    top: Annotated[
        int | None, Option(None, "List only the best columns of each row.", at_least=1, metavar="K")
    ]


class ConvertOptions(Lookups, VectorReading, Threads, total=False):
    words: Annotated[
        WordList | None,
        Option(
            None, "Write just these words, in this order; in a file, one a line.", metavar="FILE"
        ),
    ]
    keys: Annotated[
        PathName | None,
        Option(
            None,
            "The keys, one a line, of an .npy or a TensorBoard .tsv that is read or written.",
            metavar="FILE",
        ),
    ]
    words_encoding: Annotated[str, Option(ENCODING, "The encoding of those two files.")]


class InspectOptions(LexiconLayout, VectorRows, total=False):
    format: Annotated[
        str | None,
        Option(
            None,
            "The file's format.",
            choices=[*LEXICON_FORMATS, *VECTOR_FORMATS],
            default_text="recognised",
        ),
    ]
    dim: Annotated[int, Option(300, "The dimensions to estimate the cost for.", at_least=1)]


class ArrowOptions(Lookups, PairReading, VectorsAndText, total=False): ...


class AgreementOptions(Strictness, PairReading, VectorsAndText, total=False):
    worst: Annotated[int, Option(10, "How many pairs to name.", at_least=0, at_most=100)]


class MapOptions(Lookups, VectorsAndText, total=False):
    neighbors: Annotated[int, Option(0, "Add this many nearest words for each.", at_least=0)]
    title: Annotated[str, Option("", "A heading above the map.", metavar="TEXT")]
