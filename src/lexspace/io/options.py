"""The options for reading files."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from lexspace.core.options import Option
from lexspace.io.lexicons.formats import LEXICON_FORMATS
from lexspace.io.vectors.formats import VECTOR_FORMATS

ENCODING = "utf-8"
UnicodeErrors = Literal["strict", "replace", "ignore"]


class TextReading(TypedDict, total=False):
    encoding: Annotated[str, Option(ENCODING, "The encoding of a text file, such as cp1252.")]


class TableReading(TextReading, total=False):
    header: Annotated[
        bool | None,
        Option(None, "Whether a table's first row names its columns.", default_text="recognised"),
    ]
    sheet: Annotated[
        str | None, Option(None, "The sheet of a workbook.", default_text="the first table")
    ]


class PairReading(TableReading, total=False):
    columns: Annotated[
        Sequence[str | int] | None,
        Option(
            None,
            "Your table's columns, by heading or by number from 1: the two words, and the rating "
            "where one is needed. Or a text and its label or key.",
            metavar="WORD1,WORD2[,RATING]",
            default_text="recognised",
        ),
    ]


class LexiconLayout(TableReading, total=False):
    """`LexiconReading` without `format`."""

    lang: Annotated[
        Sequence[str] | None,
        Option(
            None,
            "The languages to read from a file that has several, as in en or en,pt; or that of a "
            "file that names none.",
            metavar="CODES",
        ),
    ]
    columns: Annotated[
        Sequence[str | int] | None,
        Option(
            None,
            "An edge list's columns, by heading or by number from 1.",
            metavar="HEAD,TAIL[,RELATION][,WEIGHT]",
        ),
    ]
    directed: Annotated[
        bool | None,
        Option(
            None,
            "Whether an edge list's rows hold one way only.",
            opposite="undirected",
            default_text="as the file says, or else undirected",
        ),
    ]
    relation: Annotated[
        Sequence[str] | None,
        Option(
            None,
            "What the pairs are in a file that does not say, such as synonym; or one name for "
            "each lexicon, as in synonym,antonym.",
        ),
    ]


class LexiconReading(LexiconLayout, total=False):
    format: Annotated[
        str | None,
        Option(None, "The lexicon's format.", choices=LEXICON_FORMATS, default_text="recognised"),
    ]


VectorFormat = Annotated[
    str | None,
    Option(None, "The vector file's format.", choices=VECTOR_FORMATS, default_text="recognised"),
]
KeyLanguage = Annotated[
    str | None, Option(None, "Keep one language of Numberbatch's /c/en/word keys.", metavar="CODE")
]
KeyEncoding = Annotated[str, Option(ENCODING, "The encoding of the vector file's keys.")]


class VectorRows(TypedDict, total=False):
    """The options of vector files whose names no other input uses."""

    limit: Annotated[int | None, Option(None, "Read only the first so many vectors.", at_least=1)]
    unicode_errors: Annotated[
        UnicodeErrors,
        Option("strict", "What to do with bytes in a key that are not in its encoding."),
    ]


class VectorReading(VectorRows, total=False):
    format: VectorFormat
    lang: KeyLanguage
    encoding: KeyEncoding


# Beside another input, an option of the vector file whose name is taken starts with `vectors_`.


class VectorsAndText(VectorRows, TextReading, total=False):
    format: VectorFormat
    lang: KeyLanguage
    vectors_encoding: KeyEncoding


class VectorsAndLexicon(LexiconReading, VectorRows, total=False):
    vectors_format: VectorFormat
    vectors_lang: KeyLanguage
    vectors_encoding: KeyEncoding
