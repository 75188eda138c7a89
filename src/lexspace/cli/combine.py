from typing import Any

import click

from lexspace.cli.common import match_option, save_and_report, threads_option, vectors_output_option
from lexspace.cli.loading import Loader, vector_options


class _Combine(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let `--weights 2 1` mean `--weights 2,1`."""
        if "--weights" in args:
            first = last = args.index("--weights") + 1
            while last < len(args) and args[last].strip(",").replace(".", "", 1).isdecimal():
                last += 1
            if last > first:
                args = [*args[:first], ",".join(args[first:last]), *args[last:]]
        return super().parse_args(ctx, args)


def _numbers(ctx: click.Context, param: click.Parameter, text: str | None) -> list[float] | None:
    if text is None:
        return None
    try:
        return [float(part) for part in text.split(",") if part]
    except ValueError as error:
        raise click.BadParameter(f"{text!r} is not a list of numbers, such as 2,1") from error


@click.command("combine", cls=_Combine)
@click.argument("paths", metavar="VECTORS...", nargs=-1, required=True)
@vectors_output_option
@click.option("--dim", type=int, default=300, metavar="N")
@click.option(
    "--weights",
    metavar="W,W,...",
    callback=_numbers,
    help="How much each file counts.  [default: equally; a combined file as its parts]",
)
@match_option
@threads_option
@vector_options
def command(paths: tuple[str, ...], output: str, load: Loader, **options: Any) -> None:
    """Merge vector sets into one space over all their words.

    \b
    Example:
      lexspace combine graph.safetensors glove.txt -o both.safetensors
    """
    from lexspace.io.vectors import check_vectors_output
    from lexspace.refine.combine import combine

    check_vectors_output(output)
    save_and_report(combine(*map(load, paths), **options), output)
