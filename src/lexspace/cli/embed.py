from collections.abc import Callable
from typing import Any

import click

from lexspace.cli.common import (
    Command,
    device_option,
    save_and_report,
    threads_option,
    vectors_output_option,
)
from lexspace.cli.reading import lexicon_options, read_lexicons
from lexspace.cli.recipe import (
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
@_share(
    "--decay", "What each further step of a path counts for.  [default: 0.85; Katz on norms 0.7]"
)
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
    "[default: exact only on a GPU]",
)
@_share("--blend", "The share of a vector taken from its neighbours.  [default: 0.6]")
@_count("--walks", "How many walks.  [default: grows with the graph]")
@click.option(
    "--add-contexts/--no-add-contexts",
    default=None,
    help="Add each word's context vector to its word vector.  [default: add-contexts]",
)
@_count("--window", "Skip-gram's window.  [default: 10; 2 for norms]")
@_share("--subsample", "Skip-gram's threshold for thinning out common words.  [default: 0.001]")
@click.option("--corpus", metavar="FILE", help="Also write the walks there, one a line.")
@_count("--epochs", "Passes over the walks or the triples.  [default: walk 1; sme by size]")
@_share(
    "--rate",
    "The learning rate.  [default: walk 0.8, sme 1.5; for norms 1.2 and 1; "
    "with sgd 0.025 and 0.01]",
)
@_count(
    "--negatives",
    "False examples for each true one.  "
    "[default: walk 3, or 5 for norms; sme 127, or 1 with margin]",
)
@_choice("--optimizer", ["adagrad", "sgd"], "sgd is the paper's.")
@_choice("--form", ["linear", "bilinear"], "How a relation acts on a vector.")
@_choice("--loss", ["softmax", "margin"], "margin is the paper's.")
@_count("--batches", "Batches an epoch.  [default: about 4,096 triples each]")
@_share("--validation", "The share of triples held out to choose the best epoch.  [default: 0]")
@_count("--check-every", "Epochs between validations.  [default: 1]")
@_share("--two-hop", "The share of triples that join two edges.  [default: 0.8; 0.3 for norms]")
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
    from lexspace.api.embedding import embed
    from lexspace.io.output import check_outputs
    from lexspace.io.vectors import check_vectors_output

    check_vectors_output(output)
    check_outputs(output, options["corpus"], options["checkpoint"])
    loaded = read_lexicons(lexicons, options)
    save_and_report(embed(*loaded, **options), output)
