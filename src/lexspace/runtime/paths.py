"""File names as users type them."""

import os
from pathlib import Path

from lexspace.runtime.aliases import PathName


def expand_home(path: PathName) -> Path:
    """Expand `~` and `~user`. Unlike `Path.expanduser`, leave a name such as `~draft.csv` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
