"""Streaming XML within limits. Nothing outside the file is ever opened."""

import io
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from xml.parsers import expat

from lexspace.io.input import open_input
from lexspace.runtime.errors import InputError

Attributes = dict[str, str]

MAX_DEPTH = 200
MAX_ENTITY_CHARACTERS = 1_000
MAX_TOKEN_BYTES = 16_000_000
_FEED_BYTES = 1_000_000


def parse_xml(
    path: Path,
    on_start: Mapping[str, Callable[[Attributes], object]],
    on_text: Mapping[str, Callable[[Attributes, str], object]],
) -> int:
    """Call the handlers, by element name: as it starts, or with its text as it ends.

    A handler's KeyError stands for a missing attribute. Returns the number of entities declared.
    """
    depth, text_depth, text = 0, 0, io.StringIO()
    text_attributes: Attributes = {}

    def start(name: str, attributes: Attributes) -> None:
        nonlocal depth, text_depth, text, text_attributes
        depth += 1
        if depth > MAX_DEPTH:
            raise InputError(f"elements nest deeper than the limit of {MAX_DEPTH}")
        if name in on_start:
            on_start[name](attributes)
        elif name in on_text:
            text_depth, text, text_attributes = depth, io.StringIO(), attributes
            parser.CharacterDataHandler = text.write

    def end(name: str) -> None:
        nonlocal depth, text_depth
        if depth == text_depth:
            parser.CharacterDataHandler, text_depth = None, 0
            on_text[name](text_attributes, text.getvalue())
        depth -= 1

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = entities = _EntityCheck()
    parser.SkippedEntityHandler = _refuse_undefined
    fed = 0
    with open_input(path) as stream:
        try:
            while block := stream.read(_FEED_BYTES):
                parser.Parse(block)
                fed += len(block)
                if max(fed - parser.CurrentByteIndex, text.tell()) > MAX_TOKEN_BYTES:
                    raise InputError(
                        f"a tag or text is over the limit of {MAX_TOKEN_BYTES:,} bytes"
                    )
            parser.Parse(b"", True)
        except InputError as error:
            raise InputError(error.problem, path, parser.CurrentLineNumber) from error
        except KeyError as error:
            problem = f"an element lacks its attribute {error}"
            raise InputError(problem, path, parser.CurrentLineNumber) from error
        except (expat.ExpatError, LookupError, ValueError) as error:
            problem = f"the XML cannot be read ({error}): is it cut, or in another encoding?"
            raise InputError(problem, path, parser.CurrentLineNumber) from error
    return entities.count


class _EntityCheck:
    """Allows the short entities that abbreviate namespaces, and no others."""

    def __init__(self) -> None:
        self._sizes = dict.fromkeys(["amp", "lt", "gt", "quot", "apos"], 1)
        self.count = 0

    def __call__(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise InputError(f"the entity {name} is external, and is never fetched: remove it")
        inner = re.findall(r"&([^#;]+);", value)
        size = len(value) + sum(self._sizes.get(each, MAX_ENTITY_CHARACTERS) for each in inner)
        if size > MAX_ENTITY_CHARACTERS:
            raise InputError(
                f"the entity {name} expands past the limit of {MAX_ENTITY_CHARACTERS:,} characters"
            )
        self._sizes.setdefault(name, size)
        self.count += 1


def _refuse_undefined(name: str, is_parameter: bool) -> None:
    raise InputError(f"the entity &{name}; is not defined in this file: write its text instead")
