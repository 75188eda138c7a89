from collections.abc import Callable
from typing import Any

import click

from lexspace.cli.common import (
    device_option,
    save_and_report,
    threads_option,
    vectors_output_option,
)
from lexspace.cli.reading import lexicon_options, take_lexicon_options
from lexspace.cli.recipe import (
    Command,
    CountOr,
    SectionedCommand,
    graph_options,
    method_option,
    preset_option,
    seed_option,
)

_SECTIONS = {
    "relations": "The graph",
    "decay": "Katz",
    "walks": "Walks (also --decay)",
    "epochs": "Walks and SME",
    "form": "SME",
    "format": "Reading the lexicon",
    "threads": "Where it runs",
}


def _count(flag: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, type=int, metavar="N", help=text)


def _share(flag: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, type=float, metavar="X", help=text)


def _choice(flag: str, choices: list[str], text: str) -> Callable[[Command], Command]:
    return click.option(flag, type=click.Choice(choices), help=f"{text}  [default: {choices[0]}]")


@click.command("embed", cls=SectionedCommand, sections=_SECTIONS)
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@vectors_output_option
@method_option
@preset_option
@click.option(
    "--dim", type=CountOr("full"), default=300, help="full keeps Katz's exact, unreduced rows."
)
@click.option(
    "--nodes",
    type=click.Choice(["words", "concepts", "all"]),
    help="What gets a vector.  [default: words, or an ontology's terms]",
)
@seed_option
@click.option(
    "--join",
    type=click.Choice(["combine", "merge"]),
    help="Embed several lexicons apart and combine the vectors, or merge them into one graph.  "
    "[default: chosen by what they hold]",
)
@click.option("--align-to", metavar="OLD", help="Rotate onto the vectors of an earlier release.")
@graph_options
@_share("--decay", "What each further step of a path counts for.  [default: 0.85]")
@_choice("--pmi", ["smoothed", "plain"], "plain is the paper's formula.")
@click.option(
    "--anchors",
    type=CountOr("all"),
    help="The nodes that PCA is fitted on.  [default: grows with the graph]",
)
@click.option(
    "--exact/--approximate",
    default=None,
    help="Sum the series for every word, or use local push and anchors.  "
    "[default: exact on a GPU and for small graphs]",
)
@_share("--blend", "The share of a vector taken from its neighbours.  [default: 0.6]")
@_count("--walks", "How many walks.  [default: grows with the graph]")
@click.option(
    "--add-contexts/--no-add-contexts",
    default=None,
    help="Add each word's context vector to its word vector.  [default: add-contexts]",
)
@_count("--window", "Skip-gram's window.")
@_share("--subsample", "Skip-gram's threshold for thinning out common words.")
@click.option("--corpus", metavar="FILE", help="Also write the walks there, one a line.")
@_count("--epochs", "Passes over the walks or the triples.")
@_share("--rate", "The learning rate.")
@_count("--negatives", "False examples for each true one.")
@_choice("--optimizer", ["adagrad", "sgd"], "sgd is the paper's.")
@_choice("--form", ["linear", "bilinear"], "How a relation acts on a vector.")
@_choice("--loss", ["softmax", "margin"], "margin is the paper's.")
@_count("--batches", "Batches an epoch.")
@_share("--validation", "The share of triples held out to choose the best epoch.")
@_count("--check-every", "Epochs between validations.")
@_share("--two-hop", "The share of triples that join two edges.")
@click.option("--checkpoint", metavar="FILE", help="Save progress there, and resume from it.")
@lexicon_options
@threads_option
@device_option
@click.option("--scheduler", metavar="ADDRESS", help="Compute Katz's rows on a Dask cluster.")
def command(lexicons: tuple[str, ...], output: str, **options: Any) -> None:
    """Turn lexicons into word vectors.

    A LEXICON is a file, a WordNet folder, or a name that `lexspace datasets` lists.

    \b
    Examples:
      lexspace embed wordnet -o wordnet.safetensors
      lexspace embed wordnet usf eat -o human.bin
      lexspace embed my-links.csv --dim 100 -o mine.vec
    """
    from lexspace.io.lexicons import load_lexicons
    from lexspace.io.vectors import check_vectors_output
    from lexspace.methods.embed import embed

    check_vectors_output(output)
    loaded = load_lexicons(lexicons, **take_lexicon_options(options))
    save_and_report(embed(*loaded, **options), output)
