"""The kinds of array that kernels take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.engine.kernels.lanes import LANES

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Shorts = NDArray[np.uint16]
Strengths = NDArray[np.uint32]
Bits = NDArray[np.uint64]


def in_whole_lanes(rows: NDArray[Any]) -> Shorts:
    """Rows padded with zeros, so that lanes can be loaded from any place in them."""
    padded = np.zeros((len(rows), rows.shape[1] + LANES), np.uint16)
    padded[:, : rows.shape[1]] = rows
    return padded
