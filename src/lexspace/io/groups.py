"""The names that group a table's rows, such as participants or patients."""

import unicodedata
from collections.abc import Iterable

from lexspace.runtime.aliases import PathName
from lexspace.runtime.errors import InputError


def check_group_names(names: Iterable[str], path: PathName) -> None:
    """Refuse two names that may be one, since a slip would split its group without a sign."""
    first: dict[str, str] = {}
    for name in names:
        plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
        if first.setdefault(plain, name) != name:
            raise InputError(
                f"{first[plain]!r} and {name!r} may be one name: spell them alike if they are, "
                "and otherwise rename one",
                path,
            )
