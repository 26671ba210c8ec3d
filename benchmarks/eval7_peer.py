"""eval7's time for the rows that its calls can do, from a sample of the work."""

import random
from math import comb

import eval7

from benchmarks.rows import Row
from benchmarks.timing import best_time
from xlodds.poker.cards import cards_text
from xlodds.poker.hands import COMBOS
from xlodds.poker.ranges import read_range

TRIALS_PER_HAND, BOARDS, RUNOUTS = 2000, 5000, 2


def seconds(row: Row, trials: float) -> float | None:
    """None where it cannot: it has no call for three ranges, nor an exact one before the river."""
    ranges = [
        [(_cards(cards_text(COMBOS[combo])), 1.0) for combo in read_range(player).combos]
        for player in row.players
    ]
    board, known = _cards(row.board), all(len(held) == 1 for held in ranges)
    hands = [held[0][0] for held in ranges] if known else []
    out = [*board, *_cards(row.dead), *(card for hand in hands for card in hand)]
    deck = [card for card in eval7.Deck().cards if card not in out]
    shuffler, to_come = random.Random(0), 5 - len(board)
    boards = [[*board, *shuffler.sample(deck, to_come)] for _ in range(BOARDS)]

    if known:
        taken = best_time(lambda: [eval7.evaluate([*h, *five]) for five in boards for h in hands])
        return taken * comb(len(deck), to_come) / BOARDS
    if len(ranges) > 2:
        return None
    if row.simulated:
        taken = best_time(lambda: eval7.py_all_hands_vs_range(*ranges, [], TRIALS_PER_HAND))
        return taken * trials / (TRIALS_PER_HAND * len(ranges[0]))
    if not board:
        return None
    taken = best_time(
        lambda: [
            eval7.py_hand_vs_range_exact(hand, ranges[1], five)
            for five in boards[:RUNOUTS]
            for hand, _ in ranges[0]
            if not set(hand) & set(five)
        ]
    )
    return taken * comb(len(deck), to_come) / RUNOUTS


def _cards(text: str) -> tuple[object, ...]:
    return tuple(eval7.Card(text[at : at + 2]) for at in range(0, len(text), 2))
