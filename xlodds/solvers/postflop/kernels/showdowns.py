"""The hero's values at sixteen folds or showdowns, in one sweep over hands in order of strength.

Lanes are terminal nodes. Running sums of the villain's reach, in all and for each card, give by
inclusion-exclusion the reach that shares no card with a hand. It is read three times:

    villain's combos, weakest first    | weaker | level | stronger |
    read at                                     W       L          A

The hand wins against W and loses to A - L. If a win gains k times what a loss costs, beside a tie,
the hand is up by kW + L - A losses. In chips k is 1.
"""

import numpy as np

from xlodds.arrays import Shorts, Singles
from xlodds.engine.kernels.compiling import inlined
from xlodds.engine.kernels.lanes import Lanes, store
from xlodds.solvers.postflop.kernels.sixteens import WIDTH, load16, prefetch, zeros
from xlodds.solvers.postflop.kernels.structs import LAST, Struct, Structs, Work


@inlined
def sweep(
    hands: Structs,
    count: int,
    combos: Structs,
    payoffs: Singles,
    showdown: bool,
    work: Work,
    needed_next: Shorts,
) -> None:
    """From the columns `work.reach` of the villain's `combos`, to `work.values` of hero's hands.

    The sweep itself waits for no memory, so it prefetches `needed_next`, a little for each hand.
    """
    reach, values, card_sums = work.reach, work.values, work.card_sums
    for card in range(52):
        store(card_sums, card * WIDTH, zeros())
    for_losing, for_meeting = load16(payoffs, 0), load16(payoffs, WIDTH)
    win_in_losses = load16(payoffs, 2 * WIDTH)
    total, added, start = zeros(), 0, 0
    stride = len(needed_next) // max(count, 1) + 1
    while showdown and start < count:
        strength, end = _item(hands, start).strength, start
        while _item(combos, added).strength < strength:
            total += _add(_item(combos, added), reach, card_sums)
            added += 1
        while _item(hands, end).strength == strength:
            prefetch(needed_next, end * stride)
            store(values, end * WIDTH, _unblocked(_item(hands, end), total, card_sums))
            end += 1
        while _item(combos, added).strength == strength:
            total += _add(_item(combos, added), reach, card_sums)
            added += 1
        while _item(hands, start).strength == strength:
            weaker = win_in_losses * load16(values, start * WIDTH)
            store(values, start * WIDTH, weaker + _unblocked(_item(hands, start), total, card_sums))
            start += 1
    while _item(combos, added).strength != LAST:
        total += _add(_item(combos, added), reach, card_sums)
        added += 1

    for place in range(count):
        met = _unblocked(hands[place], total, card_sums)
        # The combo with both cards was taken out twice. In L - A that cancels.
        value = for_meeting * (met + load16(reach, hands[place].twin))
        if showdown:
            value += for_losing * (load16(values, place * WIDTH) - met)
        else:
            prefetch(needed_next, place * stride)
        store(values, place * WIDTH, value)


@inlined
def _add(combo: Struct, reach: Singles, card_sums: Singles) -> Lanes:
    first, second, weight = combo.first, combo.second, load16(reach, combo.hand)
    store(card_sums, first, load16(card_sums, first) + weight)
    store(card_sums, second, load16(card_sums, second) + weight)
    return weight


@inlined
def _unblocked(hand: Struct, total: Lanes, card_sums: Singles) -> Lanes:
    return total - load16(card_sums, hand.first) - load16(card_sums, hand.second)


@inlined
def _item(records: Structs, place: int) -> Struct:
    """An unsigned index spares numba's test for a negative one."""
    return records[np.uintp(place)]
