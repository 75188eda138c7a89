"""Names for types that options use. Unlike `arrays`, importing this loads no NumPy."""

from os import PathLike
from typing import Literal

PathName = str | PathLike[str]
Device = Literal["cpu", "cuda"]
