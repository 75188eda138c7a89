"""The commands that measure vectors."""

from typing import Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import json_flag, output_flag, show, show_table


@click.command(cls=Command, groups=["api.options:EvaluateOptions"])
@click.argument("vectors", nargs=-1, required=True)
@click.option(
    "--on",
    multiple=True,
    metavar="SET",
    help="A name from `lexspace datasets`, such as stsb, sst2, trec or gsc; your own file; or dev "
    "for the development sets. Repeat it for more.  [default: test, the six usual sets]",
)
@json_flag
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Score vectors on ratings, analogies or tasks, side by side.

    With several VECTORS, each is also compared with the first on the pairs that all cover.

    \b
    Examples:
      lexspace evaluate wordnet.safetensors glove.txt --plot scores.png
      lexspace evaluate wordnet.safetensors --on my-ratings.csv --on google-analogies
      lexspace evaluate wordnet.safetensors --on stsb --on trec
    """
    evaluation = lexspace.evaluate(**arguments)
    show(evaluation, as_json, evaluation.to_json)


@click.command("hold-out", cls=Command, groups=["api.options:HoldOutOptions"])
@click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
@json_flag
def hold_out(lexicons: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Compare methods by how well they recover hidden links.

    For a lexicon that has no human ratings to evaluate on.
    """
    show_table(lexspace.hold_out(*lexicons, **options), as_json)


@click.command(cls=Command, groups=["paper.options:ReproduceOptions"])
@output_flag("For the tables, the figure and the finished cells.", "FOLDER")
@json_flag
def reproduce(as_json: bool, **arguments: Any) -> None:
    """Rerun the paper's experiment, and write its tables beside ours.

    The paper is Salawa et al. 2019, "Whom to Learn From? Graph- vs. Text-based Word Embeddings".
    Run the same command again to go on after an interruption. --device is for SME, and the
    options for reading vectors are for --text.

    \b
    Examples:
      lexspace reproduce -o paper
      lexspace reproduce --swow SWOW-EN.R100.csv --text glove.txt --full --device cuda -o paper
    """
    reproduction = lexspace.reproduce(**arguments)
    show(reproduction, as_json, reproduction.to_dicts)
