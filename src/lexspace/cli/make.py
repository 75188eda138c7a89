"""The commands that make vectors."""

from typing import Any

import click

import lexspace
from lexspace.cli.command import Command
from lexspace.cli.printing import make_and_save, output_flag, show

_lexicons = click.argument("lexicons", metavar="LEXICON...", nargs=-1, required=True)
_output = output_flag(
    "The ending picks the format: .safetensors, .parquet, .bin, .vec, .txt, .csv or .tsv; "
    "all but the first two may add .gz or .zst."
)


@click.command(cls=Command, groups=["api.options:EmbedOptions"])
@_lexicons
@_output
@click.option("--json", "as_json", is_flag=True, help="Print the size and what is left out.")
def embed(lexicons: tuple[str, ...], output: str, as_json: bool, **options: Any) -> None:
    """Turn lexicons into word vectors.

    A LEXICON is a file, a WordNet folder, or a name that `lexspace datasets` lists.

    \b
    Examples:
      lexspace embed wordnet -o wordnet.safetensors
      lexspace embed wordnet usf eat -o human.bin
      lexspace embed my-links.csv --dim 100 -o mine.vec
    """
    others = options.get("corpus"), options.get("checkpoint")
    vectors = make_and_save(lambda: lexspace.embed(*lexicons, **options), output, *others)
    if as_json:
        show(
            "",
            True,
            lambda: {"keys": len(vectors), "dim": vectors.dim, "left_out": vectors.left_out},
        )


@click.command(cls=Command, groups=["api.options:RetrofitOptions"])
@click.argument("vectors")
@_lexicons
@_output
def retrofit(vectors: str, lexicons: tuple[str, ...], output: str, **options: Any) -> None:
    """Improve text vectors with what lexicons know.

    Every word comes out, in order. One that is in no lexicon keeps its exact vector, unless
    --scale unit or --preset paper scales it to length 1.

    \b
    Examples:
      lexspace retrofit glove.txt wordnet -o better.vec
      lexspace retrofit glove.txt wordnet ppdb-antonyms --repel -o similar.vec
    """
    make_and_save(lambda: lexspace.retrofit(vectors, *lexicons, **options), output)


class _Combine(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let `--weights 2 1` mean `--weights 2,1`."""
        if "--weights" in args:
            first = last = args.index("--weights") + 1
            while last < len(args) and args[last].strip(",").replace(".", "", 1).isdecimal():
                last += 1
            if last > first:
                args = [*args[:first], ",".join(args[first:last]), *args[last:]]
        return super().parse_args(ctx, args)


@click.command(cls=_Combine, groups=["api.options:CombineOptions"])
@click.argument("vectors", nargs=-1, required=True)
@_output
def combine(vectors: tuple[str, ...], output: str, **options: Any) -> None:
    """Merge vector sets into one space over all their words.

    \b
    Example:
      lexspace combine graph.safetensors glove.txt -o both.safetensors
    """
    make_and_save(lambda: lexspace.combine(vectors, **options), output)
