"""A matrix product that skips zeros and, unlike BLAS, has the same bits on every processor."""

import numpy as np

from xlodds.arrays import Floats, Singles
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import kernel
from xlodds.engine.kernels.lanes import WIDE_LANES, load_wide, store


class Table:
    """An array that is laid out for weighted sums over its first axis."""

    def __init__(self, values: Floats) -> None:
        self.shape, self.size = values.shape[1:], values[0].size
        blocks = -(-self.size // WIDE_LANES)
        flat = np.zeros((len(values), blocks * WIDE_LANES), np.float32)
        flat[:, : self.size] = values.reshape(len(values), -1)
        self.blocks = aligned_rows(blocks, len(values) * WIDE_LANES, np.float32)
        by_block = flat.reshape(len(values), blocks, -1).swapaxes(0, 1)
        self.blocks[:] = by_block.reshape(blocks, -1)

    def weighted(self, weights: Floats) -> Singles:
        """The sums for each row of weights, which lie along the last axis."""
        rows = np.ascontiguousarray(weights).reshape(-1, weights.shape[-1])
        sums = _product(rows, self.blocks)[:, : self.size]
        return sums.reshape(*weights.shape[:-1], *self.shape)


@kernel
def _product(weights: Floats, blocks: Singles) -> Singles:
    """Block by block, so that each stays in the processor's cache."""
    sums = np.empty((len(weights), len(blocks) * WIDE_LANES), np.float32)
    kept, counts = np.empty(weights.shape, np.int32), np.zeros(len(weights), np.int64)
    for row in range(len(weights)):
        for term in range(weights.shape[1]):
            kept[row, counts[row]] = term
            counts[row] += weights[row, term] != 0
    for block in range(len(blocks)):
        for row in range(len(weights)):
            total = load_wide(blocks[block], 0) * 0
            for term in kept[row, : counts[row]]:
                total += load_wide(blocks[block], term * WIDE_LANES) * weights[row, term]
            store(sums[row], block * WIDE_LANES, total)
    return sums
