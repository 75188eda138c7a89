from typing import Any

import click

from lexspace.cli.common import match_option, save_and_report, threads_option, vectors_output_option
from lexspace.cli.loading import Loader, vector_options_beside
from lexspace.cli.reading import LEXICON_OPTIONS, lexicon_options, read_lexicons
from lexspace.cli.recipe import SectionedCommand, preset_option, relations_option

_SECTIONS = {
    "relations": "The objective",
    "format": "Reading the lexicons",
    "vectors_format": "Reading the vectors",
}


@click.command("retrofit", cls=SectionedCommand, sections=_SECTIONS)
@click.argument("path", metavar="VECTORS")
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@vectors_output_option
@preset_option
@click.option("--repel", is_flag=True, help="Push antonyms apart.")
@click.option("--add-missing", is_flag=True, help="Give vectors to lexicon words that had none.")
@click.option("--forms", metavar="FILE", help="A table of form, lemma: forms follow their lemma.")
@match_option
@threads_option
@relations_option
@click.option(
    "--alpha",
    type=float,
    metavar="X",
    help="How hard a word holds to its original, beside all its links.  [default: 0.35]",
)
@click.option(
    "--repel-weight",
    type=float,
    metavar="X",
    help="An antonym's weight beside a synonym's.  [default: 10]",
)
@click.option(
    "--weighting",
    type=click.Choice(["tuned", "plain"]),
    help="Weigh links by kind, or all alike.  [default: tuned]",
)
@click.option(
    "--words-only/--with-concepts",
    default=None,
    help="Link words directly, not through concepts and unknown words.  [default: with-concepts]",
)
@click.option("--tolerance", type=float, metavar="X", help="When to stop.  [default: 0.001]")
@click.option("--sweeps", type=int, metavar="N", help="Stop after N sweeps instead.")
@click.option(
    "--scale",
    type=click.Choice(["keep", "unit"]),
    help="Keep each vector's length, or scale the input to 1.  [default: keep]",
)
@lexicon_options
@vector_options_beside(*LEXICON_OPTIONS)
def command(
    path: str, lexicons: tuple[str, ...], output: str, load: Loader, **options: Any
) -> None:
    """Improve text vectors with what lexicons know.

    Every word comes out, in order. One that is in no lexicon keeps its exact vector, unless
    --scale unit or --preset paper scales it to length 1.

    \b
    Examples:
      lexspace retrofit glove.txt wordnet -o better.vec
      lexspace retrofit glove.txt wordnet ppdb-antonyms --repel -o similar.vec
    """
    from lexspace.io.vectors import check_vectors_output
    from lexspace.refine.retrofit import retrofit

    check_vectors_output(output)
    loaded = read_lexicons(lexicons, options)
    save_and_report(retrofit(load(path), *loaded, **options), output)
