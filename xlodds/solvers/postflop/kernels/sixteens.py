"""Lanes of sixteen floats, which fill one cache line, and turning rows into columns with them."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from xlodds.arrays import Singles
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import (
    LanesType,
    address,
    intrinsic,
    loading,
    shuffle,
    store,
)

WIDTH = 16

_FLOATS = LanesType(types.float32, WIDTH)
_FOUR_FLOATS = LanesType(types.float32, 4)

load16 = loading(WIDTH)


@intrinsic
def zeros(_: Any) -> Any:
    return _FLOATS(), lambda context, *_: context.get_value_type(_FLOATS)(None)


@intrinsic
def in_registers(_: Any) -> Any:
    """Room for four sixteens on the stack. Where every index is a constant, LLVM uses registers."""
    kind = types.Array(types.float32, 1, "C")

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        room = context.make_array(kind)(context, builder)
        data = cgutils.alloca_once(builder, ir.ArrayType(context.get_value_type(_FLOATS), 4))
        room.data = builder.bitcast(data, room.data.type)
        return room._getvalue()

    return kind(), emit


@intrinsic
def reinterpret(_: Any, lanes: Any, element: Any) -> Any:
    """The same bits as lanes of another type, like numpy's `view`."""
    count = lanes.count * lanes.element.bitwidth // element.dtype.bitwidth
    wanted = LanesType(element.dtype, count)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(wanted))

    return wanted(lanes, element), emit


@intrinsic
def prefetch(_: Any, row: Any, start: Any) -> Any:
    """Start fetching a cache line into the second-level cache. It may lie past the row's end."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        line = address(context, builder, row, values, _FLOATS)
        hints = [ir.IntType(32)(hint) for hint in (0, 2, 1)]  # to read, level two, data
        kind = ir.FunctionType(ir.VoidType(), [line.type, *(hint.type for hint in hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [line, *hints])

    return types.none(row, types.intp), emit


@intrinsic
def transposed(_: Any, source: Any, starts: Any, offset: Any) -> Any:
    """Four lanes, where lane n of the k-th is `source[starts[n] + offset + k]`.

    Loads put four floats into each quarter of a register, so only 4 × 4 blocks need shuffling.
    """

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        def four_floats(lane: int) -> Any:
            listed = context.make_array(starts)(context, builder, values[1]).data
            start = builder.load(cgutils.gep(builder, listed, lane))
            at = builder.add(builder.zext(start, values[2].type), values[2])
            return builder.load(
                address(context, builder, source, [values[0], at], _FOUR_FLOATS), align=4
            )

        def joined(first: Any, second: Any) -> Any:
            return shuffle(builder, first, second, list(range(2 * first.type.count)))

        def in_each_quarter(first: Any, second: Any, picks: list[int]) -> Any:
            return shuffle(builder, first, second, [at + n for at in (0, 4, 8, 12) for n in picks])

        a, b, c, d = (
            joined(*(joined(four_floats(at), four_floats(at + 4)) for at in (lane, lane + 8)))
            for lane in range(4)
        )
        columns = []
        for interleave in [0, 16, 1, 17], [2, 18, 3, 19]:
            pairs = in_each_quarter(a, b, interleave), in_each_quarter(c, d, interleave)
            columns += [in_each_quarter(*pairs, half) for half in ([0, 1, 16, 17], [2, 3, 18, 19])]
        return context.make_tuple(builder, types.UniTuple(_FLOATS, 4), columns)

    return types.UniTuple(_FLOATS, 4)(source, starts, types.intp), emit


@inlined
def padded(count: int) -> int:
    return (count + WIDTH - 1) & -WIDTH


IN_ORDER = np.arange(0, WIDTH * WIDTH, WIDTH, dtype=np.uint32)


@inlined
def rows_to_columns(rows: Singles, starts: Any, count: int, columns: Singles) -> None:
    """From sixteen rows with a number for each hand, to sixteen lanes for each hand."""
    for hand in range(0, count, 4):
        first, second, third, fourth = transposed(rows, starts, hand)
        store(columns, hand * WIDTH, first)
        store(columns, (hand + 1) * WIDTH, second)
        store(columns, (hand + 2) * WIDTH, third)
        store(columns, (hand + 3) * WIDTH, fourth)


@inlined
def columns_to_rows(columns: Singles, count: int, rows: Singles, starts: Any) -> None:
    for hand in range(0, count, WIDTH):
        for lane in range(0, WIDTH, 4):
            first, second, third, fourth = transposed(columns, IN_ORDER, hand * WIDTH + lane)
            store(rows, starts[lane] + hand, first)
            store(rows, starts[lane + 1] + hand, second)
            store(rows, starts[lane + 2] + hand, third)
            store(rows, starts[lane + 3] + hand, fourth)
