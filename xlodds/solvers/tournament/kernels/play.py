"""Playing out deals of a push-or-fold table, with real cards for every seat and the board.

`sample_gains` tries every hand in hero's seat on each deal. One deal thus serves all 169 starting
hands, and since these are common random numbers, similar hands err alike.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Strengths
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.lanes import LANES, popcount
from xlodds.engine.kernels.randomness import random_fraction, start_stream
from xlodds.solvers.tournament.kernels.deals import (
    HANDS,
    Deal,
    all_in_at,
    deal_history,
    new_deal,
    new_history,
    read_history,
    seat_at,
    show_down,
    spot_number,
)
from xlodds.solvers.tournament.kernels.every_hand import (
    COLUMN_OF_HAND,
    COLUMNS,
    TIMES_COUNTED,
    add_every_hand,
)

MULTIWAY = 4  # players in a pot, from which it is sampled
BOARDS_PER_DEAL = 4  # they share no card, so one that misses a hand makes the next likelier to hit
TRIES_PER_DEAL = 10  # playing a deal out takes about as long as this many rejected ones


class Payoffs(NamedTuple):
    """What every seat gains in each way that a hand can end.

    Take the seats that are all in from the largest stake down. Each loses to, ties or beats the
    best hand before it. That decides every side pot, and as digits in base 3 it numbers an outcome.
    """

    by_stake: Integers  # for each set of seats, its members in that order
    first_outcome: Integers  # for each set of seats, the row at which its outcomes begin
    gains: Floats  # a row for each outcome, and a column for each seat


class Strata(NamedTuple):
    """For each stratum, the seat whose hands are tried, and the node from which play is dealt.

    At a node that is hero's turn, both actions are tried. At a later one, hero has taken one.
    """

    heroes: Integers
    nodes: Integers


@kernel
def sample_gains(
    payoffs: Payoffs, ranges: Floats, strata: Strata, efforts: Integers, seed: int, batch: int
) -> Floats:
    """Sample hero's payoff when all in less that when folded, for about `efforts` deals of each.

    For each stratum and starting hand, it gives the number of combos that the deals left free, and
    the sum of their gains.
    """
    seats = payoffs.gains.shape[1]
    by_hand = np.zeros((2, len(efforts), HANDS))
    strengths, steps = np.zeros(LANES, np.uint32), np.zeros((seats, 3))
    sums, deal, history = aligned_rows(2, COLUMNS, np.float32), new_deal(), new_history(seats)
    for row in range(len(efforts)):
        hero, node = strata.heroes[row], strata.nodes[row]
        turn, all_in = seat_at(node), all_in_at(node)
        start_stream(deal.stream, seed, (batch * seats + hero) << seats + 1 | node)
        read_history(history, ranges, node, hero)
        sums.fill(0)
        effort = TRIES_PER_DEAL * efforts[row]
        while effort > 0:
            effort -= 1
            if not deal_history(deal, history):
                continue
            effort -= TRIES_PER_DEAL
            if turn == hero:
                if_pushed, if_folded = _played(deal, ranges, hero + 1, all_in | 1 << hero, all_in)
            elif all_in >> hero & 1:
                if_pushed, if_folded = _played(deal, ranges, turn, all_in, all_in)[0], 0
            else:
                if_pushed, if_folded = 0, _played(deal, ranges, turn, all_in, all_in)[0]
            held = deal.used[0]
            for _ in range(BOARDS_PER_DEAL):
                earlier_boards = deal.used[0] ^ held
                show_down(deal, strengths)
                count = _gain_by_strength(steps, payoffs, hero, if_pushed, if_folded, strengths)
                add_every_hand(sums, deal.drawn, deal.used[0] ^ earlier_boards, steps[:count])
        for hand, column in enumerate(COLUMN_OF_HAND):
            by_hand[0, row, hand] = sums[0, column] / TIMES_COUNTED[hand]
            by_hand[1, row, hand] = sums[1, column] / TIMES_COUNTED[hand]
    return by_hand


@kernel
def count_outcomes(payoffs: Payoffs, ranges: Floats, deals: int, seed: int, batch: int) -> Integers:
    """How many of so many whole hands end in each outcome."""
    counts, strengths = np.zeros(len(payoffs.gains), np.int64), np.zeros(LANES, np.uint32)
    seats = payoffs.gains.shape[1]
    deal, history = new_deal(), new_history(seats)
    start_stream(deal.stream, seed, batch << seats + 1)
    read_history(history, ranges, spot_number(0, 0), -1)
    while deals:
        if deal_history(deal, history):
            all_in = _played(deal, ranges, 0, 0, 0)[0]
            if popcount(all_in) > 1:
                show_down(deal, strengths)
            counts[_outcome(payoffs, all_in, strengths)] += 1
            deals -= 1
    return counts


@inlined
def _played(deal: Deal, ranges: Floats, turn: int, one: int, other: int) -> tuple[int, int]:
    """Who is all in at the end, from each of two sets of seats that are all in at this turn."""
    seat = turn
    while 1 << seat < ranges.shape[1]:
        hand, luck = deal.hands[seat], random_fraction(deal.stream)
        one |= _goes_all_in(ranges, spot_number(seat, one), hand, luck) << seat
        other |= _goes_all_in(ranges, spot_number(seat, other), hand, luck) << seat
        seat += 1
    return one, other


@inlined
def _goes_all_in(ranges: Floats, spot: int, hand: int, luck: float) -> bool:
    return bool(luck * (ranges[0, spot, hand] + ranges[1, spot, hand]) < ranges[1, spot, hand])


@inlined
def _gain_by_strength(
    steps: Floats, payoffs: Payoffs, hero: int, if_pushed: int, if_folded: int, strengths: Strengths
) -> int:
    """Fill in `steps`, and say how many. An action that is not tried has nobody all in."""
    folding = payoffs.gains[_outcome(payoffs, if_folded, strengths), hero] if if_folded else 0.0
    if not if_pushed:
        steps[0, 2] = -folding
        return 1

    # Hero's payoff is a step function of strength, with a step at each hand that would win a pot.
    # From the largest stake down, those are the hands that beat all before them.
    steps[0, 2] = _payoff(payoffs, if_pushed, strengths, hero, 0) - folding
    count, best = 1, 0
    for place in range(popcount(if_pushed)):
        villain = payoffs.by_stake[if_pushed, place]
        if villain != hero and strengths[villain] > best:
            steps[count, 0] = best = strengths[villain]
            steps[count, 1] = _payoff(payoffs, if_pushed, strengths, hero, best) - folding
            steps[count, 2] = _payoff(payoffs, if_pushed, strengths, hero, best + 1) - folding
            count += 1
    return count


@inlined
def _payoff(payoffs: Payoffs, all_in: int, strengths: Strengths, hero: int, strength: int) -> float:
    strengths[hero] = strength
    return float(payoffs.gains[_outcome(payoffs, all_in, strengths), hero])


@inlined
def _outcome(payoffs: Payoffs, all_in: int, strengths: Strengths) -> int:
    number, best = 0, strengths[payoffs.by_stake[all_in, 0]]
    for place in range(1, popcount(all_in)):
        strength = strengths[payoffs.by_stake[all_in, place]]
        number = 3 * number + (strength >= best) + (strength > best)
        best = max(best, strength)
    return int(payoffs.first_outcome[all_in] + number)
