"""The kinds of array that kernels take."""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from xlodds.engine.kernels.lanes import LANES

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Strengths = NDArray[np.uint32]
Bits = NDArray[np.uint64]

CACHE_LINE = 64  # bytes

SET_BITS = np.array(
    [np.argsort(~byte >> np.arange(LANES) & 1, kind="stable") for byte in range(256)], np.uint16
)
"""For each byte, lanes that begin with the places of its set bits."""


@register_jitable  # type: ignore[untyped-decorator]
def aligned_rows(rows: int, columns: int, element: Any) -> NDArray[Any]:
    """An empty array that starts on a cache line: lanes that straddle two load at half speed."""
    room = np.empty(rows * columns + CACHE_LINE, element)
    start = -np.int64(room.ctypes.data) % CACHE_LINE // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


def in_whole_lanes(rows: NDArray[Any]) -> Shorts:
    """Rows padded with zeros, so that lanes can be loaded from any place in them."""
    padded = np.zeros((len(rows), rows.shape[1] + LANES), np.uint16)
    padded[:, : rows.shape[1]] = rows
    return padded
