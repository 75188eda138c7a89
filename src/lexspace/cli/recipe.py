"""The options that choose a method and shape its graph. They are those of `embed`."""

from typing import Any

import click

from lexspace.cli.common import comma_separated, together


class SectionedCommand(click.Command):
    """Lists its options under the titles in `sections`, each named by its first option."""

    def __init__(self, *arguments: Any, sections: dict[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.sections = sections

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        listed: dict[str, list[tuple[str, str]]] = {}
        title = "Options"
        for parameter in self.get_params(ctx):
            title = self.sections.get(parameter.name or "", title)
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                listed.setdefault("Options" if parameter.is_eager else title, []).append(row)
        for title, rows in listed.items():
            with formatter.section(title):
                formatter.write_dl(rows, col_max=24)


class CountOr(click.ParamType):  # type: ignore[type-arg]
    """A whole number, or one particular word."""

    def __init__(self, word: str) -> None:
        self.word, self.name = word, f"N|{word}"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: Any, ctx: Any) -> int | str:
        if value != self.word and not str(value).isdecimal():
            self.fail(f"{value!r} is neither a whole number nor {self.word!r}", param, ctx)
        return self.word if value == self.word else int(value)


method_option = click.option(
    "--method",
    type=click.Choice(["katz", "walk", "sme"]),
    default="katz",
    help="katz factorises path counts, and is the fastest and best; walk trains skip-gram on "
    "random walks; sme learns to score edges.",
)
preset_option = click.option(
    "--preset",
    type=click.Choice(["default", "paper"]),
    default="default",
    help="paper is the published recipe. Options that you give override it.",
)
seed_option = click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N")
relations_option = click.option(
    "--relations",
    metavar="NAMES",
    callback=comma_separated,
    help="Names or kinds, as `inspect` lists them: synonym,broader, or all, or -topic to leave "
    "one out.  [default: all but antonyms and the like]",
)
glosses_option = click.option(
    "--glosses/--no-glosses",
    default=None,
    help="Link each concept to the words of its definition.  [default: glosses]",
)
graph_options = together(
    relations_option,
    glosses_option,
    click.option("--max-words", type=int, metavar="N", help="Keep the N best-connected words."),
    click.option(
        "--words-only/--with-concepts",
        default=None,
        help="Join words directly, with no concepts in between.  [default: with-concepts]",
    ),
    click.option(
        "--weighting",
        type=click.Choice(["tuned", "plain", "pmi"]),
        help="By kind of relation, as read, or by PMI+.  [default: tuned]",
    ),
    click.option(
        "--responses",
        type=click.Choice(["R1", "R2", "R3", "all"], case_sensitive=False),
        metavar="[R1|R2|R3|all]",
        help="Which responses of association norms to use.  [default: all]",
    ),
    click.option(
        "--cues-only/--all-words",
        default=None,
        help="Keep the largest set of cues that all reach each other.  [default: all-words]",
    ),
    click.option("--exclude", metavar="FILE", help="Words to drop first, one a line."),
)
