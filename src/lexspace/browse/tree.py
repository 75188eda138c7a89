"""A tree of results that prints in a terminal, shows in a notebook and converts to data."""

import html
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from lexspace.runtime.messages import printable

Role = Literal["word", "sense", "relation", "entry", "path"]
_LEAST_GLOSS = 24  # columns; with less room a gloss is left out


@dataclass(repr=False)
class Tree:
    """A word, one of its senses, a relation, an entry under a relation, or a path.

    `text` is what to call it. A sense or entry has the `key` of its node, and the `words` that
    express it. `weight` is a link's own weight or a path's strength; `relation` is the link by
    which a path reaches an entry. `more` counts children that were left out, and `repeated`
    marks an entry whose children are shown earlier.
    """

    role: Role
    text: str
    key: str = ""
    label: str = ""
    words: list[str] = field(default_factory=list)
    gloss: str = ""
    relation: str = ""
    weight: float | None = None
    more: int = 0
    repeated: bool = False
    children: list["Tree"] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The first word, or else the text."""
        return self.words[0] if self.words else self.text

    def __getitem__(self, child: int | str) -> "Tree":
        """A child by position or by text, as in `tree[0]["hypernym"]`."""
        if isinstance(child, int):
            return self.children[child]
        return {each.text: each for each in reversed(self.children)}[child]

    def to_dict(self) -> dict[str, Any]:
        """Nested JSON values, without the fields that are empty."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values["children"] = [child.to_dict() for child in self.children]
        return {name: value for name, value in values.items() if value}

    def render(self, width: int | None = None) -> str:
        """The tree as text. With a `width`, glosses are wrapped or cut to fit it."""
        return "\n".join(self._lines("", "", width))

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.render(140))}</pre>"

    def _lines(self, lead: str, indent: str, width: int | None) -> Iterator[str]:
        if self.role == "entry" or not self.gloss:
            yield self._with_gloss(lead + self._heading(), width)
        else:
            yield lead + self._heading()
            margin, gloss = indent + ("│ " if self.children else "  "), printable(self.gloss)
            room = max(width - len(margin), _LEAST_GLOSS) if width else len(gloss)
            yield from (margin + line for line in textwrap.wrap(gloss, room))
        for position, child in enumerate(self.children, 1):
            last = position == len(self.children) and not self.more
            branch, stem = ("└─ ", "   ") if last else ("├─ ", "│  ")
            yield from child._lines(indent + branch, indent + stem, width)
        if self.more:
            yield f"{indent}└─ … {self.more:,} more"

    def _heading(self) -> str:
        line = printable(f"{self.relation} → {self.text}" if self.relation else self.text)
        if self.label and self.label != self.text:
            line += f" [{printable(self.label)}]"
        if self.weight is not None:
            line += f" ({'strength ' * (self.role == 'path')}{self.weight:.3g})"
        return line

    def _with_gloss(self, line: str, width: int | None) -> str:
        if self.repeated:
            return f"{line} (see above)"
        gloss = printable(self.gloss)
        if width and len(gloss) > (room := width - len(line) - 2):
            gloss = f"{gloss[: room - 1].rstrip()}…" if room >= _LEAST_GLOSS else ""
        return f"{line}: {gloss}" if gloss else line
