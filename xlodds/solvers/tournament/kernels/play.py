"""Playing out deals of a push-or-fold table, with real cards for every seat and the board.

`sample_gains` tries every hand in hero's seat on each deal. One deal thus serves all 169 starting
hands, and since these are common random numbers, similar hands err alike.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Strengths
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.evaluator import hand_strength
from xlodds.engine.kernels.lanes import LANES, load, popcount, store
from xlodds.engine.kernels.randomness import random_fraction, start_stream
from xlodds.solvers.tournament.kernels.deals import (
    HANDS,
    Deal,
    History,
    deal_history,
    draw_cards,
    gather_cards,
    give_hand,
    new_deal,
    read_history,
    spot_number,
)
from xlodds.solvers.tournament.kernels.every_hand import (
    COLUMN_OF_HAND,
    COLUMNS,
    TIMES_COUNTED,
    Sums,
    add_every_hand,
    board_in,
)

TRIES_PER_DEAL = 4  # playing a deal out takes about as long as this many rejected ones
BOARD_CARDS = 5


class Payoffs(NamedTuple):
    """What every seat gains in each way that a hand can end.

    Take the seats that are all in from the largest stake down. Each loses to, ties or beats the
    best hand before it. That decides every side pot, and as digits in base 3 it numbers an outcome.
    """

    by_stake: Integers  # for each set of seats, its members in that order
    first_outcome: Integers  # for each set of seats, the row at which its outcomes begin
    gains: Floats  # a row for each outcome, and a column for each seat


@kernel
def sample_gains(
    payoffs: Payoffs, ranges: Floats, spots: Integers, efforts: Integers, seed: int, batch: int
) -> tuple[Floats, Floats]:
    """Sample what going all in gains over folding, for about `efforts` deals of each of `spots`.

    The results are the chance of each spot, and for each of its starting hands the number of combos
    that the deals left free, and the sum of their gains.
    """
    seats = payoffs.gains.shape[1]
    chances, by_hand = np.zeros(len(spots)), np.zeros((2, len(spots), HANDS))
    history = History(np.zeros((seats, HANDS)), np.zeros((seats, HANDS)), np.zeros(seats, np.int64))
    strengths, steps = np.zeros(LANES, np.uint32), np.zeros((seats, 3))
    sums, strategy, deal = aligned_rows(2, COLUMNS, np.float32), ranges[1], new_deal()
    for row, spot in enumerate(spots):
        hero = 0
        while spot >> hero > 1:
            hero += 1
        all_in = spot ^ 1 << hero
        start_stream(deal.stream, seed, batch << seats | spot)
        chance = read_history(history, ranges, hero, all_in)
        sums.fill(0)
        tries = deals = 0
        while tries + TRIES_PER_DEAL * deals < TRIES_PER_DEAL * efforts[row]:
            tries += 1
            if deal_history(deal, history, hero):
                deals += 1
                _play_both_ways(deal, strategy, payoffs, hero, all_in, strengths, steps, sums)
        chances[row] = chance * deals / tries
        for hand, column in enumerate(COLUMN_OF_HAND):
            by_hand[0, row, hand] = sums[0, column] / TIMES_COUNTED[hand]
            by_hand[1, row, hand] = sums[1, column] / TIMES_COUNTED[hand]
    return chances, by_hand


@kernel
def count_outcomes(
    payoffs: Payoffs, strategy: Floats, deals: int, seed: int, batch: int
) -> Integers:
    """How many of so many whole hands end in each outcome."""
    counts, strengths = np.zeros(len(payoffs.gains), np.int64), np.zeros(LANES, np.uint32)
    seats, deal = payoffs.gains.shape[1], new_deal()
    start_stream(deal.stream, seed, batch << seats)
    for _ in range(deals):
        counts[_play(deal, strategy, payoffs, strengths)] += 1
    return counts


@inlined
def _play_both_ways(
    deal: Deal,
    strategy: Floats,
    payoffs: Payoffs,
    hero: int,
    all_in: int,
    strengths: Strengths,
    steps: Floats,
    sums: Sums,
) -> None:
    """Finish a deal once with hero all in and once with hero folded, on the same cards."""
    if_pushed, if_folded = all_in | 1 << hero, all_in
    behind = range(hero + 1, payoffs.gains.shape[1])
    draw_cards(deal, BOARD_CARDS + 2 * len(behind))
    for place, seat in enumerate(behind):
        hand, luck = give_hand(deal, seat, BOARD_CARDS + 2 * place), random_fraction(deal.stream)
        if_pushed |= (luck < strategy[spot_number(seat, if_pushed), hand]) << seat
        if_folded |= (luck < strategy[spot_number(seat, if_folded), hand]) << seat
    if popcount(if_pushed) > 1 or popcount(if_folded) > 1:
        _show_down(deal, strengths)
    folding = payoffs.gains[_outcome(payoffs, if_folded, strengths), hero]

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
    add_every_hand(sums, deal.drawn, deal.used[0], steps[:count])


@inlined
def _play(deal: Deal, strategy: Floats, payoffs: Payoffs, strengths: Strengths) -> int:
    """Deal and play one whole hand, and give its outcome."""
    seats, all_in = payoffs.gains.shape[1], 0
    gather_cards(deal)
    draw_cards(deal, BOARD_CARDS + 2 * seats)
    for seat in range(seats):
        hand, luck = give_hand(deal, seat, BOARD_CARDS + 2 * seat), random_fraction(deal.stream)
        all_in |= (luck < strategy[spot_number(seat, all_in), hand]) << seat
    if popcount(all_in) > 1:
        _show_down(deal, strengths)
    return _outcome(payoffs, all_in, strengths)


@inlined
def _show_down(deal: Deal, strengths: Strengths) -> None:
    first, second = load(deal.first, 0), load(deal.second, 0)
    store(strengths, 0, hand_strength(board_in(deal.drawn), first, second))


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
