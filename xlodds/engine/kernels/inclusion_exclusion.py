"""Two or three ranges on each runout, in time that grows with their sum and not their product.

Score each combo once and sweep them from weakest to strongest, keeping running totals of the weight
passed in each range: one overall, and one for each card. What a hand beats is then the overall
total less what its own two cards block. This inclusion–exclusion handles card removal without
visiting each opposing hand.

That subtraction leaves rounding where the truth is zero, so a weight under `floor` counts as none.
Results are outcomes: the weight of all deals, then of those won alone, two ways and three ways.
The sweep for three ranges is here, and that for two is in `two_ranges`.
"""

from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.buffers import aligned_rows
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.evaluator import board_of, hand_strength, narrowed
from xlodds.engine.kernels.lanes import EVERY_LANE, LANES, as_lanes, load, select, store, total

PLACE_BITS = 11  # for 1,326 combos. With a narrowed strength, a sort key fits 32 bits
ALL = 52  # among per-card totals, the place of the total for all cards
ROW = 2 * LANES


class Holdings(NamedTuple):
    """Every combo that any seat may hold."""

    cards: Shorts  # two rows, in whole lanes
    weights: Floats  # seats × combos
    floor: float


@kernel
def score_runouts(cards: Shorts, boards: Integers) -> Strengths:
    """For each board, a sort key for each combo: its strength, then its place.

    A combo that holds a card of the board has strength 0.
    """
    count = cards.shape[1] - LANES
    keys = np.empty(len(boards) * count + LANES, np.uint32)
    places = np.arange(count + LANES).astype(np.uint32)
    for row in range(len(boards)):
        a, b, c, d, e = boards[row]
        board = board_of(a, b, c, d, e)
        for start in range(0, count, LANES):
            first, second = load(cards[0], start), load(cards[1], start)
            strength = narrowed(hand_strength(board, first, second))
            for card in (a, b, c, d, e):
                strength = select((first == card) | (second == card), 0, strength)
            store(keys, row * count + start, strength << PLACE_BITS | load(places, start))
    return keys[: len(boards) * count].reshape(len(boards), count)


@kernel
def sweep_three(
    holdings: Holdings, keys: Strengths, repeats: Floats, by_combo: Floats, by_board: Floats
) -> None:
    """Add every seat's outcomes, given each board's sorted keys and how often it counts."""
    cards, weights, floor = holdings.cards, holdings.weights, holdings.floor
    # Weight passed: [0] below the current strength, [1] up to it. Rows 0 to 2 are the seats;
    # row 3 + n is the product of the weights of seat n's two opponents.
    passed = aligned_rows(2 * 6 * (ALL + 1), ROW, np.float64).reshape(2, 6, ALL + 1, ROW)
    passed[:] = 0
    others = np.ones((ALL, ROW))  # row n is 0 at card n, and wherever no card is
    others[:, ALL:] = 0
    for card in range(ALL):
        others[card, card] = 0
    for board in range(len(keys)):
        row = keys[board]
        start = live = _first_live(row)
        while start < len(row):
            level = row[start : _level_end(row, start)]
            _pass(level, cards, weights, passed[1])
            for key in level:
                combo = _combo(key)
                for seat in range(3):
                    weight = weights[seat, combo] * repeats[board]
                    if weight > 0:
                        outcomes = _showdowns(
                            passed, others, seat, cards[0, combo], cards[1, combo]
                        )
                        _credit(
                            outcomes, weight, floor, by_combo[seat, combo], by_board[seat, board]
                        )
            _pass(level, cards, weights, passed[0])
            start += len(level)
        for key in row[live:]:
            combo = _combo(key)
            for seat in range(3):
                weight = weights[seat, combo] * repeats[board]
                if weight > 0:
                    deals = _pairs(passed, others, seat, cards[0, combo], cards[1, combo], 1, 1)
                    _credit((deals,), weight, floor, by_combo[seat, combo], by_board[seat, board])
        _clear(row[live:], cards, passed)


@inlined
def _showdowns(
    passed: Floats, others: Floats, seat: int, first: int, second: int
) -> tuple[float, float, float, float]:
    both_beaten = _pairs(passed, others, seat, first, second, 0, 0)
    left_may_tie = _pairs(passed, others, seat, first, second, 1, 0)
    right_may_tie = _pairs(passed, others, seat, first, second, 0, 1)
    both_may_tie = _pairs(passed, others, seat, first, second, 1, 1)
    one_ties = left_may_tie + right_may_tie - 2 * both_beaten
    return 0.0, both_beaten, one_ties, both_may_tie - one_ties - both_beaten


@inlined
def _pairs(
    passed: Floats, others: Floats, seat: int, first: int, second: int, left: int, right: int
) -> float:
    """The weight of the pairs of passed hands that the seat's two opponents can hold beside it.

    That is all pairs, less those that share each card, plus those that share both cards.
    """
    ones, twos = passed[left, (seat + 1) % 3], passed[right, (seat + 2) % 3]
    sharing = as_lanes(0, np.float64)
    for start in range(0, ROW, LANES):
        free = load(others[first], start) * load(others[second], start)
        one = load(ones[ALL], start) - load(ones[first], start) - load(ones[second], start)
        two = load(twos[ALL], start) - load(twos[first], start) - load(twos[second], start)
        sharing += one * two * free
    identical = _unblocked(passed[left & right, 3 + seat], first, second)
    every = _unblocked(ones, first, second) * _unblocked(twos, first, second)
    return float(every - total(sharing, EVERY_LANE) + identical)


@inlined
def _unblocked(passed: Floats, first: int, second: int) -> float:
    return float(
        passed[ALL, ALL] - passed[ALL, first] - passed[ALL, second] + passed[first, second]
    )


@inlined
def _pass(level: Strengths, cards: Shorts, weights: Floats, passed: Floats) -> None:
    for key in level:
        combo = _combo(key)
        first, second = cards[0, combo], cards[1, combo]
        a, b, c = weights[0, combo], weights[1, combo], weights[2, combo]
        for row, weight in enumerate((a, b, c, b * c, c * a, a * b)):
            passed[row, first, second] = passed[row, second, first] = weight
            passed[row, ALL, first] += weight
            passed[row, ALL, second] += weight
            passed[row, ALL, ALL] += weight


@inlined
def _clear(keys: Strengths, cards: Shorts, passed: Floats) -> None:
    for level in range(2):
        for row in range(6):
            for key in keys:
                first, second = cards[0, _combo(key)], cards[1, _combo(key)]
                passed[level, row, first, second] = passed[level, row, second, first] = 0
            for card in range(ROW):
                passed[level, row, ALL, card] = 0


@inlined
def _credit(
    outcomes: tuple[float, ...], weight: float, floor: float, combo: Floats, board: Floats
) -> None:
    for winners, deals in enumerate(outcomes):
        amount = weight * deals * (deals > floor)
        combo[winners] += amount
        board[winners] += amount


@inlined
def _combo(key: int) -> np.uint16:
    """Unsigned, so that numba does not test it for being a negative index."""
    return np.uint16(key & (1 << PLACE_BITS) - 1)


@inlined
def _first_live(row: Strengths) -> int:
    return _level_end(row, 0) if row[0] >> PLACE_BITS == 0 else 0


@inlined
def _level_end(row: Strengths, start: int) -> int:
    """Where the combos as strong as the one at `start` end."""
    end = start + 1
    while end < len(row) and row[end] >> PLACE_BITS == row[start] >> PLACE_BITS:
        end += 1
    return end
