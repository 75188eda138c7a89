from typing import Any

import click

from lexspace.cli.common import device_option, json_option, match_option, print_json, threads_option
from lexspace.cli.loading import Loader, vector_options_beside
from lexspace.cli.reading import encoding_option


@click.command("neighbors")
@click.argument("vectors")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--words", "words_file", metavar="FILE", help="More words, one on each line.")
@click.option("-k", type=click.IntRange(min=1), default=10, metavar="N", help="Neighbours a word.")
@click.option("--among", metavar="FILE", help="Search only these words, one on each line.")
@click.option("--threshold", type=float, metavar="COSINE", help="Leave out lower cosines.")
@click.option("--to-lang", metavar="CODE", help="Search one language of a multilingual space.")
@click.option("--solr", metavar="OUT", help="Write a Solr synonym file instead of printing.")
@json_option
@match_option
@device_option
@threads_option
@encoding_option
@vector_options_beside("encoding")
def command(
    vectors: str,
    words: tuple[str, ...],
    words_file: str | None,
    among: str | None,
    encoding: str,
    solr: str | None,
    as_json: bool,
    load: Loader,
    **options: Any,
) -> None:
    """List the nearest words to one word or to many.

    \b
    lexspace neighbors wordnet.safetensors sweden "ice cream"
    lexspace neighbors vectors.bin --words terms.txt --among terms.txt --solr synonyms.txt
    """
    from lexspace.core.table import Table
    from lexspace.io.input import read_words
    from lexspace.io.output import check_output
    from lexspace.runtime.messages import printable
    from lexspace.search.neighbors import neighbors

    if not words and words_file is None:
        raise click.UsageError("give a WORD, or --words FILE")
    if solr is not None:
        check_output(solr)
    asked = [*words, *([] if words_file is None else read_words(words_file, encoding))]
    options["among"] = None if among is None else read_words(among, encoding)
    # JSON keeps the `word` column for one word too, so that scripts see one shape.
    single = len(words) == 1 and words_file is None and not as_json
    found = neighbors(load(vectors), words[0] if single else asked, **options)
    for note in found.notes:
        click.echo(printable(note), err=True)
    if solr is not None:
        found.save_solr(solr)
        click.echo(f"Wrote synonyms for review to {solr}.", err=True)
    elif as_json:
        print_json(found.to_dicts())
    else:
        click.echo(str(Table(found.columns, found.rows)))
