"""Arrays laid out for loading into lanes, and finding the lanes that a mask picks."""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from xlodds.arrays import Shorts
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import LANES, popcount

CACHE_LINE = 64  # bytes

SET_BITS = np.array(
    [np.argsort(~byte >> np.arange(8) & 1, kind="stable") for byte in range(256)], np.uint16
)
"""For each byte, a row that begins with the positions of its set bits: 0b101 gives 0, 2, ..."""


@inlined
def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return int(popcount(~bits & bits - 1))


@register_jitable  # type: ignore[untyped-decorator]
def aligned_rows(rows: int, columns: int, element: Any) -> NDArray[Any]:
    """An empty array that starts on a cache line: lanes that straddle two load at half speed."""
    room = np.empty(rows * columns + CACHE_LINE, element)
    start = (CACHE_LINE - np.int64(room.ctypes.data) % CACHE_LINE) // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


def in_whole_lanes(rows: NDArray[Any]) -> Shorts:
    """Rows padded with zeros, so that a full set of lanes can be loaded from any column."""
    padded = np.zeros((len(rows), rows.shape[1] + LANES), np.uint16)
    padded[:, : rows.shape[1]] = rows
    return padded
