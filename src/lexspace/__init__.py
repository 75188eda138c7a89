"""Word vectors from lexical graphs. The public names, in __init__.pyi, load on first use."""

import lazy_loader

from lexspace.runtime import fork as _fork  # noqa: F401  (it must see a fork that comes before our first call)

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
