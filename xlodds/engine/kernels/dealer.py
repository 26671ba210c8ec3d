"""Finishing deals in lanes: the random seats and the board come from the cards that are left.

The deck is never laid out. Taking the card at some place moves the deck's last card into the gap,
so the places taken so far say where every card is. Following those moves, forward for a card that
is given and backward for a place that is drawn, deals without a collision or a branch.
"""

from typing import NamedTuple

import numpy as np

from xlodds.engine.kernels.arrays import Bits, Floats, Integers, Shorts, Strengths
from xlodds.engine.kernels.compiling import inlined, kernel
from xlodds.engine.kernels.evaluator import board_of, hand_strength
from xlodds.engine.kernels.lanes import LANES, as_bits, as_lanes, load, popcount, select, store
from xlodds.engine.kernels.ledger import Log, first_lanes, record
from xlodds.engine.kernels.randomness import fill_with_random_bits

STOCK = 1024
"""About how many deals of hands are finished at a time."""

UNFAIR = np.array([(1 << 16) % max(cards, 1) for cards in range(53)], np.uint16)
"""How many 16-bit numbers must be turned down for the rest to pick evenly among so many cards."""


class Layout(NamedTuple):
    """The order in which cards leave the deck: known, from ranges, then at random."""

    known: Integers  # the dead cards and the board so far
    hole_turns: Integers  # for each seat, when the first of its two cards leaves
    board_turns: Integers
    cards_dealt: int


@kernel
def play_out(
    layout: Layout,
    hands: Shorts,
    weights: Floats,
    count: int,
    wanted: int,
    stream: Bits,
    tally: Floats,
    log: Log,
) -> int:
    """Finish up to `wanted` of the first `count` columns of `hands`, and say how many.

    `hands` has a row for each seat with a range, and a card in each byte. `weights` may be empty.
    """
    cards, places = np.empty((52, LANES), np.uint16), np.empty((52, LANES), np.uint16)
    strengths = np.empty((len(layout.hole_turns), LANES), np.uint32)
    known, given = len(layout.known), len(layout.known) + 2 * len(hands)
    noise = np.empty((layout.cards_dealt - given) * LANES // 4 * -(-count // LANES), np.uint64)
    fill_with_random_bits(stream, noise)
    for turn in range(known):
        _give(as_lanes(layout.known[turn], np.uint16), turn, cards, places)
    scratch = (cards, places, strengths)
    return _finish(
        layout, hands, weights, count, wanted, noise.view(np.uint16), scratch, tally, log
    )


@inlined
def _finish(
    layout: Layout,
    hands: Shorts,
    weights: Floats,
    count: int,
    wanted: int,
    noise: Shorts,
    scratch: tuple[Shorts, Shorts, Strengths],
    tally: Floats,
    log: Log,
) -> int:
    cards, places, strengths = scratch
    known, done, used = len(layout.known), 0, 0
    for start in range(0, count, LANES):
        for seat in range(len(hands)):
            hand = load(hands[seat], start)
            _give(hand & 255, known + 2 * seat, cards, places)
            _give(hand >> 8, known + 2 * seat + 1, cards, places)
        dealt = first_lanes(count - start)
        for turn in range(known + 2 * len(hands), layout.cards_dealt):
            dealt &= _draw(load(noise, used), turn, cards, places)
            used += LANES
        while done + popcount(dealt) > wanted:
            dealt &= dealt - 1
        done += popcount(dealt)

        _score(layout, cards, strengths)
        if len(log.weights):
            _log_cards(layout, cards, log)
        if len(weights):
            record(strengths, dealt, load(weights, start), tally, log)
        else:
            record(strengths, dealt, 1.0, tally, log)
        if done == wanted:
            break
    return done


@inlined
def _give(card: Shorts, turn: int, cards: Shorts, places: Shorts) -> None:
    store(cards[turn], 0, card)
    place = card
    for earlier in range(turn):
        place = select(place == 51 - earlier, load(places[earlier], 0), place)
    store(places[turn], 0, place)


@inlined
def _draw(noise: Shorts, turn: int, cards: Shorts, places: Shorts) -> int:
    """Take a random card in each lane, and give the bits of the lanes where the draw was fair."""
    left = 52 - turn
    card = as_lanes(as_lanes(noise, np.uint32) * np.uint16(left) >> 16, np.uint16)
    store(places[turn], 0, card)
    for earlier in range(turn - 1, -1, -1):
        card = select(card == load(places[earlier], 0), 51 - earlier, card)
    store(cards[turn], 0, card)
    return int(as_bits(noise * left >= UNFAIR[left]))


@inlined
def _score(layout: Layout, cards: Shorts, strengths: Strengths) -> None:
    turns = layout.board_turns
    board = board_of(
        load(cards[turns[0]], 0),
        load(cards[turns[1]], 0),
        load(cards[turns[2]], 0),
        load(cards[turns[3]], 0),
        load(cards[turns[4]], 0),
    )
    for seat, turn in enumerate(layout.hole_turns):
        first, second = load(cards[turn], 0), load(cards[turn + 1], 0)
        store(strengths[seat], 0, hand_strength(board, first, second))


@inlined
def _log_cards(layout: Layout, cards: Shorts, log: Log) -> None:
    for row in range(7):
        turn = layout.hole_turns[0] + row if row < 2 else layout.board_turns[row - 2]
        store(log.cards[row], log.length[0], load(cards[turn], 0))
