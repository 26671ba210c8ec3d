"""The Independent Chip Model for the tens of thousands of ways that one table's hand can end.

This is the integral that `study/icm_integral.py` explains, with a lane for each node. The players
at other tables are the same in every outcome, so the caller has folded them into the prizes.
"""

import numpy as np

from xlodds.arrays import Floats
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import EVERY_LANE, LANES, Lanes, as_lanes, load, store, total

_HALVINGS = 8
_TAYLOR_TERMS = 1 / np.cumprod(np.arange(1.0, 10))[::-1]


@kernel
def table_equities(rates: Floats, times: Floats, prizes: Floats) -> Floats:
    """The equities for each row of `rates`, which are shares of all the chips. No chips get 0.

    `prizes[k, node]` is the mean prize for arriving at that node behind k others of the table,
    times the node's weight. Its last row is 0, and the nodes fill whole lanes.
    """
    seats, paid = rates.shape[1], len(prizes) - 1
    equities = np.zeros(rates.shape)
    running = aligned_rows(seats, LANES, np.float64)
    worth = aligned_rows(paid + 1, LANES, np.float64)
    ahead = aligned_rows(seats, seats * LANES, np.float64)
    survivors = np.empty(seats, np.int64)
    for row in range(len(rates)):
        count = 0
        for seat in range(seats):
            survivors[count] = seat
            count += rates[row, seat] > 0
        for start in range(0, len(times), LANES):
            for player in range(count):
                store(
                    running[player], 0, _decay(load(times, start) * rates[row, survivors[player]])
                )
            _count_arrivals(ahead, running, count, paid)
            for place in range(min(count, paid) + 1):
                store(worth[place], 0, load(prizes[place], start))
            for player in range(count - 1, -1, -1):
                seat, places = survivors[player], min(player + 1, paid)
                prize = _prize_on_arrival(ahead[player], worth, running[player], places)
                arriving = load(times, start) * rates[row, seat] * load(running[player], 0)
                equities[row, seat] += total(arriving * prize, EVERY_LANE)
    return equities


@inlined
def _decay(hazard: Lanes) -> Lanes:
    """exp(−hazard), by scaling and squaring."""
    small, series = hazard * 0.5**_HALVINGS, as_lanes(0, np.float64)
    for term in _TAYLOR_TERMS:
        series = (series + term) * small
    decay = 1.0 / (series + 1.0)
    for _ in range(_HALVINGS):
        decay *= decay
    return decay


@inlined
def _count_arrivals(ahead: Floats, running: Floats, count: int, paid: int) -> None:
    """For each seat, the chance that 0, 1, 2... of those listed before it have arrived."""
    store(ahead[0], 0, 1.0)
    for seat in range(count - 1):
        stays, moved_up = load(running[seat], 0), as_lanes(0, np.float64)
        places = min(seat + 1, paid)
        for place in range(places):
            chance = load(ahead[seat], place * LANES)
            store(ahead[seat + 1], place * LANES, chance * stays + moved_up)
            moved_up = chance * (1.0 - stays)
        store(ahead[seat + 1], places * LANES, moved_up)


@inlined
def _prize_on_arrival(ahead: Floats, worth: Floats, running: Floats, places: int) -> Lanes:
    """A seat's mean prize. The seat is then folded into `worth`, for those listed before it."""
    prize, stays = as_lanes(0, np.float64), load(running, 0)
    for place in range(places):
        here = load(worth[place], 0)
        prize += load(ahead, place * LANES) * here
        store(worth[place], 0, here * stays + load(worth[place + 1], 0) * (1.0 - stays))
    return prize
