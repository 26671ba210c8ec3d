"""One round of colour refinement, which finds the hands and boards that must play alike.

A colour is a 64-bit hash. A sum of colours stands for the set of them, in any order.
"""

import numpy as np

from xlodds.arrays import Bits, Bytes, Integers
from xlodds.engine.kernels.compiling import allocation_free_kernel
from xlodds.engine.kernels.randomness import scrambled


@allocation_free_kernel
def refine(
    old: Bits,
    new: Bits,
    board_colours: Bits,
    parents: Integers,
    cards: Bytes,
    twins: Integers,
    first_of_ip: int,
    card_sums: Bits,
) -> None:
    """Give each combo on each board a new colour, from its own and from those that it depends on.

    They are the opponent's combos that it blocks, and itself on the boards before and after. A
    combo that the board blocks has the colour 0. Parents come before their children.
    """
    new.fill(0)
    for board in range(1, len(old)):
        for combo in range(len(cards)):
            new[parents[board], combo] += old[board, combo]
    for board in range(len(old)):
        card_sums.fill(0)
        for combo in range(len(cards)):
            card_sums[int(combo >= first_of_ip), cards[combo, 0]] += old[board, combo]
            card_sums[int(combo >= first_of_ip), cards[combo, 1]] += old[board, combo]
        total = np.uint64(0)
        for combo in range(len(cards)):
            if old[board, combo]:
                theirs = card_sums[int(combo < first_of_ip)]
                blocked = theirs[cards[combo, 0]] + theirs[cards[combo, 1]]
                if twins[combo] >= 0:
                    blocked -= old[board, twins[combo]]
                later = scrambled(scrambled(old[board, combo]) + new[board, combo])
                new[board, combo] = scrambled(
                    scrambled(later + blocked) + old[parents[board], combo]
                )
                total += new[board, combo]
        board_colours[board] = scrambled(scrambled(board_colours[parents[board]]) + total)
        for combo in range(len(cards)):
            if old[board, combo]:
                new[board, combo] = scrambled(new[board, combo] + board_colours[board])
