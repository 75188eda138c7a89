"""`senses`."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from lexspace.api.calls import public
from lexspace.api.options import SenseOptions
from lexspace.api.sources import VectorSource, open_vectors
from lexspace.api.texts import Texts, open_texts
from lexspace.io.corpora import is_corpus, read_corpus, write_answers
from lexspace.io.output import check_output
from lexspace.io.results import check_table_output, write_table
from lexspace.queries.disambiguation import tagger_of
from lexspace.queries.senses import COLUMNS, Senses, answer_keys, tabulate, tag_instances, tag_texts
from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError, OptionError, OutputError
from lexspace.runtime.messages import counted, option
from lexspace.runtime.progress import note


@public
def senses(
    vectors: VectorSource,
    texts: Texts,
    output: PathName | None = None,
    **options: Unpack[SenseOptions],
) -> Senses:
    """Which sense `word`, or every content word, has in each text: the likeliest first.

    The table has text, position, word, rank, sense, id, confidence and definition. `texts` is as
    for `encode`, or the `Path` of a corpus in the XML of Raganato et al. 2017, where `text` is an
    instance's ID. `output` is a `.csv`, `.tsv` or `.xlsx` file; or for a corpus, the `.key` file
    that its scorer reads.
    """
    corpus = texts if isinstance(texts, PathLike) and is_corpus(texts) else None
    is_key = output is not None and Path(output).name.lower().endswith((".key", ".key.txt"))
    if output is not None:
        if is_key and corpus is None:
            raise OutputError(f"{output} is for an XML corpus: for texts use .csv, .tsv or .xlsx")
        check_output(output) if is_key else check_table_output(output)
    if corpus is not None:
        found = _of_corpus(vectors, corpus, output if is_key else None, options)
    elif listed := open_texts(texts, options):
        loaded = open_vectors(vectors, options, mmap=True)
        found = tag_texts(loaded, listed, options["word"], options["k"])
    else:
        raise InputError("there is nothing to read: give at least one text")
    if output is not None and not is_key:
        write_table(found, output)
        note(f"Wrote {counted(len(found), 'rows')} to {output}.")
    return found


def _of_corpus(
    vectors: VectorSource, path: PathName, keys: PathName | None, options: SenseOptions
) -> Senses:
    for name in ("word", "column"):
        if options.get(name) is not None:
            raise OptionError(f"a corpus marks its own words: leave out {option(name)}")
    documents, loaded = read_corpus(path), open_vectors(vectors, options, mmap=True)
    tagged = tag_instances(loaded, documents)
    answered = [each.word.id for each in tagged]
    ids = (token.id for document in documents for sentence in document for token in sentence)
    unanswered = sorted(set(filter(None, ids)).difference(answered))
    if keys is not None:
        best = answer_keys(tagger_of(loaded).entries, [each.senses[0] for each in tagged])
        write_answers(dict(zip(answered, best, strict=True)), keys)
        note(f"Wrote {counted(len(best), 'answers')} to {keys}.")
    rows = tabulate(loaded, zip(answered, tagged, strict=True), options["k"] or 1)
    notes = [f"No answer for {counted(len(unanswered), 'instances')}: the lemma is not listed."]
    return Senses(COLUMNS, rows, notes=notes * bool(unanswered), unanswered=unanswered)
