"""A command whose flags come from a group of options."""

import os
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import click

from lexspace.runtime.imports import resolve
from lexspace.runtime.messages import spelling_options

if TYPE_CHECKING:
    from lexspace.core.options import Declaration

_THREAD_VARIABLES = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "POLARS_MAX", "RAYON_NUM")


class Command(click.Command):
    """`groups` are named `module:Group`, so that listing the commands imports none of them."""

    def __init__(self, *arguments: Any, groups: Sequence[str] = (), **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._groups = groups

    @cached_property
    def declared(self) -> dict[str, "Declaration"]:
        from lexspace.core.options import declarations

        groups = map(declarations, map(resolve, self._groups))
        return {name: each for group in groups for name, each in group.items()}

    @cached_property
    def _flags(self) -> list[click.Parameter]:
        from lexspace.cli.flags import as_flag

        return list(map(as_flag, self.declared.values()))

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_option = super().get_params(ctx)
        return [*own, *self._flags, help_option]

    def invoke(self, ctx: click.Context) -> Any:
        """Pass on only the flags that were given: the Python function has the defaults."""
        from lexspace.cli.flags import spell
        from lexspace.io.guard import one_run

        absent = [name for name in self.declared if ctx.params[name] in (None, ())]
        ctx.params = {name: value for name, value in ctx.params.items() if name not in absent}
        if (threads := ctx.params.get("threads", 0)) > 0:
            # Polars sizes its pool once, on import, which has not happened yet.
            os.environ.update({f"{name}_THREADS": str(threads) for name in _THREAD_VARIABLES})
        with spelling_options(partial(spell, self.declared)), one_run():
            return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from lexspace.cli.flags import write_sections

        write_sections(self.get_params(ctx), self.declared, ctx, formatter)
