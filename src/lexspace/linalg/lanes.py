"""The two inner loops of a sparse product, on panels of LANES columns.

Left to itself, numba keeps a row's running sum in memory and re-checks for aliasing at every
entry. Spelling the row as one LLVM vector keeps it in registers, on any processor.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lexspace.runtime.arrays import Floats

LANES = 32
_ROW = ir.VectorType(ir.FloatType(), LANES)
_CACHE_LINE = 64
_LOOK_AHEAD = 32  # entries; rows are short, so the processor cannot see past their ends by itself


def new_panel(rows: int, width: int = LANES) -> Floats:
    """Zeros of shape (rows, width), aligned so that a row spans the fewest cache lines."""
    spare = np.zeros(rows * width + _CACHE_LINE // 4, np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // 4
    return spare[start : start + rows * width].reshape(rows, width)


class _Entries:
    """Emits code for the arguments (indices, weights, start, stop, panel, single, row)."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def data(position: int) -> Any:
            array = context.make_array(signature.args[position])
            return array(context, builder, arguments[position]).data

        def number(position: int) -> Any:
            return context.cast(builder, arguments[position], signature.args[position], types.intp)

        self.builder, self.size_type = builder, context.get_value_type(types.intp)
        self.indices, self.weights, self.panel = data(0), data(1), data(4)
        self.entries = context.make_array(signature.args[0])(context, builder, arguments[0]).nitems
        self.single = self._row(data(5), number(6))
        self.loop = cgutils.for_range_slice(builder, number(2), number(3), self.size_type(1))

    def entry(self, position: Any) -> tuple[Any, Any]:
        """The address of the entry's panel row, and its weight in every lane."""
        builder, lane = self.builder, ir.IntType(32)
        index = builder.load(builder.gep(self.indices, [position]))
        weight = builder.load(builder.gep(self.weights, [position]))
        first = builder.insert_element(_ROW(ir.Undefined), weight, lane(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(lane, LANES)(None))
        return self._row(self.panel, builder.zext(index, self.size_type)), spread

    def prefetch(self, position: Any) -> None:
        """Ask for the panel row of a later entry."""
        builder, flag = self.builder, ir.IntType(32)
        ahead = builder.add(position, self.size_type(_LOOK_AHEAD))
        ahead = builder.select(builder.icmp_signed("<", ahead, self.entries), ahead, position)
        row = builder.bitcast(self.entry(ahead)[0], cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        request = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        for offset in range(0, 4 * LANES, _CACHE_LINE):
            builder.call(request, [builder.gep(row, [flag(offset)]), flag(0), flag(3), flag(1)])

    def add_product(self, total: Any, weight: Any, row: Any) -> None:
        builder, flags = self.builder, ("contract",)
        product = builder.fmul(weight, row, flags=flags)
        builder.store(builder.fadd(builder.load(total, align=4), product, flags=flags), total, 4)

    def _row(self, data: Any, row: Any) -> Any:
        return self.builder.gep(self.builder.bitcast(data, _ROW.as_pointer()), [row])


def _signature(indices: Any, weights: Any, start: Any, stop: Any, panel: Any, *rest: Any) -> Any:
    """None, which numba reports as a type error, unless raw addresses are safe to use."""
    floats = weights, panel, rest[0]
    if all(array.dtype == types.float32 and array.layout == "C" for array in floats):
        return types.void(indices, weights, start, stop, panel, *rest)
    return None


def _gather(
    typing: Any, indices: Any, weights: Any, start: Any, stop: Any, panel: Any, out: Any, row: Any
) -> Any:
    """out[row] = sum of weights[e] * panel[indices[e]] for e in range(start, stop)."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        entries = _Entries(context, builder, signature, arguments)
        total = cgutils.alloca_once_value(builder, _ROW(None))
        with entries.loop as (position, _):
            entries.prefetch(position)
            source, weight = entries.entry(position)
            entries.add_product(total, weight, builder.load(source, align=4))
        builder.store(builder.load(total), entries.single, align=4)

    return _signature(indices, weights, start, stop, panel, out, row), emit


def _scatter(
    typing: Any, indices: Any, weights: Any, start: Any, stop: Any, panel: Any, rows: Any, row: Any
) -> Any:
    """panel[indices[e]] += weights[e] * rows[row] for e in range(start, stop)."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        entries = _Entries(context, builder, signature, arguments)
        source = builder.load(entries.single, align=4)
        with entries.loop as (position, _):
            entries.add_product(*entries.entry(position), source)

    return _signature(indices, weights, start, stop, panel, rows, row), emit


gather, scatter = intrinsic(_gather), intrinsic(_scatter)
