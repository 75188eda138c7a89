"""Importing on use: optional dependencies, and our own modules that registries name."""

import importlib
from types import ModuleType
from typing import Any

from lexspace.runtime.errors import ResourceError


def resolve(reference: str, package: str = "lexspace") -> Any:
    """The object that `module:name` stands for, where the module is in `package`."""
    module, _, name = reference.partition(":")
    return getattr(importlib.import_module(f"{package}.{module}"), name)


def import_extra(module: str, extra: str | None = None) -> ModuleType:
    """Import an optional dependency, or say how to install it: by our `extra`, if it has one."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        source = f", from the '{extra}' extra" if extra else ""
        target = f"'.[{extra}]' in the lexspace checkout" if extra else package
        raise ResourceError(f"this needs {package}{source}: run pip install {target}") from error
