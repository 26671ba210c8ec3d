"""Everything that numba compiles: small functions over plain arrays.

None uses `fastmath` or `prange`, so a result has the same bits on every processor.
"""
