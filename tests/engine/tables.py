"""Small random tables, in the oracle's terms."""

import random
from itertools import combinations

from tests import oracle


def random_table(seed, seats, board_size, hands_each=4):
    """Ranges, board and dead cards. Ranges draw on few cards, so that they collide and tie."""
    shuffler = random.Random(seed)
    deck = shuffler.sample(oracle.DECK, 52)
    if seed % 2:  # two suits first, for flushes
        deck.sort(key=lambda card: card[1] in "cd")
    board = deck[:board_size]
    dead = deck[52 - (36 - board_size - 2 * seats + 4 if board_size < 3 else 3 * (seed % 3)) :]
    pool = list(combinations(deck[max(0, board_size - 1) : board_size + 2 * seats + 3], 2))
    weights = [1, 1, 0.5, 0.3, 0.001]
    ranges = [
        {hand: shuffler.choice(weights) for hand in shuffler.sample(pool, hands_each)}
        for _ in range(seats)
    ]
    return ranges, board, dead
