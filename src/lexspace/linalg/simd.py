# mypy: allow-untyped-decorators, allow-subclassing-any
"""SIMD operations for kernels: several floats as one value.

Numba vectorises simple loops by itself, but cannot keep a tile of several rows in registers.
A value holds a cache line, which LLVM splits into whatever registers the processor has. A kernel
with a dozen values at once would run out of those, so it takes the `_register` variants.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

from lexspace.linalg.kernel import kernel
from lexspace.runtime.arrays import Floats

LANES = 16  # one cache line
REGISTER = 16 if binding.get_host_cpu_features().get("avx512f") else 8  # floats

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes{count}")
        self.count = count


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.VectorType(_FLOAT, numba_type.count))


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A float32 matrix whose rows start on cache lines, widened to a multiple of LANES."""
    width = -(-columns // LANES) * LANES
    spare = np.zeros(rows * width + LANES, np.float32)
    start = -spare.ctypes.data % (4 * LANES) // 4
    return spare[start : start + rows * width].reshape(rows, width)


def _if_contiguous(signature: Any) -> Any:
    """None, which numba reports as a type error, unless the array's raw addresses are safe."""
    array = signature.args[0]
    return signature if array.dtype == types.float32 and array.layout == "C" else None


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), kind.as_pointer())


def _call(builder: Any, name: str, result: Any, arguments: Any, **flags: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(get_or_insert_function(builder.module, kind, name), arguments, **flags)


def _loader(lanes: _Lanes) -> Any:
    @intrinsic
    def load(typing: Any, array: Any, offset: Any) -> Any:
        """The floats at `offset` of a contiguous array, counted as if it were flat."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            kind = context.get_value_type(lanes)
            return builder.load(_address(context, builder, signature, arguments, kind), align=4)

        return _if_contiguous(lanes(array, types.intp)), generate

    return load


def _repeater(lanes: _Lanes) -> Any:
    @intrinsic
    def repeat(typing: Any, number: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            zeros = context.get_value_type(lanes)(None)
            first = builder.insert_element(zeros, arguments[0], _INT(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INT, lanes.count)(None))

        return lanes(types.float32), generate

    return repeat


load, load_register = _loader(_Lanes(LANES)), _loader(_Lanes(REGISTER))
repeat, repeat_register = _repeater(_Lanes(LANES)), _repeater(_Lanes(REGISTER))


@intrinsic
def store(typing: Any, array: Any, offset: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, arguments[2].type)
        builder.store(arguments[2], address, align=4)

    return _if_contiguous(types.void(array, types.intp, value)), generate


@intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Start bringing the cache line of that float into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte = _address(context, builder, signature, arguments, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [byte, _INT(0), _INT(2), _INT(1)])

    return types.void(array, types.intp), generate


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c in each lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{a.count}f32", arguments[0].type, arguments)

    return a(a, a, a), generate


@intrinsic
def total(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{value.count}f32"
        return _call(builder, name, _FLOAT, [_FLOAT(0), *arguments], fastmath=("fast",))

    return types.float32(value), generate


@kernel
def fast_exp(x: float | np.float32) -> np.float32:
    """exp(x) by squaring, within 1% for x from -6 to 6. The C library's is not vectorised."""
    y = np.float32(x) * np.float32(1 / 64)
    power = np.float32(1) + y + y * y * np.float32(0.5)
    for _ in range(6):
        power *= power
    return power
