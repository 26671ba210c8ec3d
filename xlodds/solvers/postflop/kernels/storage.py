"""Regrets and average strategies in memory: as 32-bit floats, or compact in 16 bits.

A compact number is the middle of a float from 2^-31 up to 2. A regret keeps its sign in the last
bit.

    float     s 011 eeeee mmmmmmmmmmm mmmmmmmmmmmm
    compact         eeeee mmmmmmmmmmm

`rounding` is added to the bits that are dropped. It differs in each iteration, which is dithering:
changes too small for one step to record still add up.
"""

import numpy as np

from xlodds.arrays import Shorts
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import Lanes, as_lanes, load, select, store
from xlodds.solvers.postflop.kernels.sixteens import load16, reinterpret
from xlodds.solvers.postflop.kernels.structs import Memory

DROPPED_BITS = 12
SMALLEST = 0x3000_0000  # 2^-31
LARGEST = 0x3FFF_0000  # just under 2, with room for rounding
MAGNITUDE = 0x7FFF_FFFF


@inlined
def load_regret(memory: Memory, at: int) -> Lanes:
    if not memory.compact:
        return _load_float(memory.regrets, at)
    bits = as_lanes(load16(memory.regrets, at), np.uint32)
    return reinterpret(bits << DROPPED_BITS | SMALLEST | bits << 31, np.float32)


@inlined
def store_regret(memory: Memory, at: int, regret: Lanes, rounding: int) -> None:
    if not memory.compact:
        _store_float(memory.regrets, at, regret)
        return
    bits = reinterpret(regret, np.uint32)
    magnitude = select(bits & MAGNITUDE > LARGEST, LARGEST, bits & MAGNITUDE)
    store(memory.regrets, at, _narrowed(magnitude, 2 * rounding) & 0xFFFE | bits >> 31)


@inlined
def load_average(memory: Memory, at: int) -> Lanes:
    if not memory.compact:
        return _load_float(memory.averages, at)
    bits = as_lanes(load16(memory.averages, at), np.uint32)
    return reinterpret(bits << DROPPED_BITS | SMALLEST, np.float32)


@inlined
def store_average(memory: Memory, at: int, average: Lanes, rounding: int) -> None:
    """An average is of reach, so it is from 0 to 1."""
    if memory.compact:
        store(memory.averages, at, _narrowed(reinterpret(average, np.uint32), rounding))
    else:
        _store_float(memory.averages, at, average)


@inlined
def _narrowed(magnitude: Lanes, rounding: int) -> Lanes:
    return select(magnitude > SMALLEST, magnitude, SMALLEST) + rounding >> DROPPED_BITS & 0xFFFF


@inlined
def _load_float(shorts: Shorts, at: int) -> Lanes:
    return reinterpret(load(shorts, 2 * at), np.float32)


@inlined
def _store_float(shorts: Shorts, at: int, value: Lanes) -> None:
    store(shorts, 2 * at, reinterpret(value, np.uint16))
