"""What every public function does with its options."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from lexspace.core.options import Declaration, PresetOption, declarations
from lexspace.io.guard import one_run
from lexspace.runtime.fork import fork_safe
from lexspace.runtime.threads import limit_threads


def public[**Parameters, Result](
    function: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Check the function's declared options, and run it under `threads` as one run of `io.guard`.

    The function gets every option of its group, with defaults filled in. The exception is a
    `PresetOption`, which it gets only if the caller gave a value other than None. `help` and
    `inspect.signature` show each option as a keyword.
    """
    signature, declared = inspect.signature(function), declarations(function)
    own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    keywords = [
        _as_keyword(each) for name, each in declared.items() if name not in signature.parameters
    ]
    plain = [p.replace(annotation=declared[p.name].hint) if p.name in declared else p for p in own]
    signature = signature.replace(parameters=[*plain, *keywords])

    @wraps(function)
    def call(*arguments: Any, **given: Any) -> Result:
        for name in given.keys() - signature.parameters.keys():
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {name!r}")
        bound = signature.bind(*arguments, **given)
        bound.apply_defaults()
        for name, each in declared.items():
            if bound.arguments[name] is None and isinstance(each.details, PresetOption):
                del bound.arguments[name]
            else:
                bound.arguments[name] = each.checked(bound.arguments[name])
        with one_run(), limit_threads(bound.arguments.get("threads")):
            return function(*bound.args, **bound.kwargs)

    lines = "".join(f"\n    {name}: {each.details.help}" for name, each in declared.items())
    call.__doc__ = inspect.cleandoc(function.__doc__ or "") + (lines and f"\n\nOptions:{lines}")
    call.__signature__ = signature  # type: ignore[attr-defined]
    return fork_safe(call)


def _as_keyword(declared: Declaration) -> inspect.Parameter:
    default = None if isinstance(declared.details, PresetOption) else declared.details.default
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(declared.name, kind, default=default, annotation=declared.hint)
