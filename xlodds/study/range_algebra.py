"""Counting a range, writing it out, and combining it with another."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from xlodds.errors import UnreadableError, choose
from xlodds.poker.cards import CardsLike, read_board, read_cards
from xlodds.poker.games import GameLike
from xlodds.poker.hands import COMBOS, COMBOS_OF_CLASS
from xlodds.poker.omaha.ranges import OmahaRange
from xlodds.poker.players import one_or_more_players
from xlodds.poker.range_writer import write_weights
from xlodds.poker.ranges import RANDOM, Range, RangeLike, read_range
from xlodds.poker.seats import SeatLike, game_for, read_range_in, read_seat


def combos(hands: SeatLike, dead: CardsLike = (), game: GameLike = None) -> float:
    """The weighted number of combos that hold no dead card.

    >>> combos("99:0.75,AK", dead="As")
    16.5
    """
    game, dead = game_for([hands], game), read_cards(dead)
    game.check_in_deck(dead)
    live = read_range_in(hands, game).without(dead + game.missing_cards)
    return math.fsum(live.weights) if isinstance(live, Range) else live.weighted_count()


def range_text(hands: RangeLike, style: str = "standard", board: CardsLike = ()) -> str:
    """Short text for a range: `standard`, `wizard`, `flopzilla`, `oracle` or `equilab`.

    Given a board, a starting hand is written whole if all its live combos have the same weight.

    >>> range_text("AA,KK,QQ:0.5", "flopzilla")
    'AA-KK,[50]QQ[/50]'
    """
    weights = read_range(hands).weights
    if cards := read_board(board):
        live = RANDOM.without(cards).weights > 0
        weights = weights * live
        for combos in COMBOS_OF_CLASS:
            if len(shared := set(weights[combos[live[combos]]].tolist())) == 1:
                weights[combos] = shared.pop()
    return write_weights(weights, style)


def in_range(hand: SeatLike, hands: SeatLike, game: GameLike = None) -> float:
    """The weight of `hand` in a range. For several combinations, such as AK, it is their mean.

    >>> in_range("AhKh", "QQ+,AKs:0.25"), in_range("AK", "AKs")
    (0.25, 0.25)
    """
    game = game_for([hand, hands], game)
    asked, among = read_seat(hand, game), read_range_in(hands, game)
    if not (total := combos(asked, game=game)):
        raise UnreadableError("There is no hand to look for: give one, such as AhKh or AKs.")
    if isinstance(asked, OmahaRange) and isinstance(among, OmahaRange):
        return asked.weighted_count(among) / total
    return combos(Range(np.multiply(asked.weights, among.weights)), game=game) / total


def range_grid(hands: RangeLike) -> NDArray[np.float64]:
    """The mean weight of each starting hand: 13 × 13, aces first, suited above the diagonal."""
    return read_range(hands).grid()


def range_diff(hands: RangeLike, minus: RangeLike, how: str = "multiply") -> Range:
    """Multiply each combo's weight by 1 − its weight in `minus`, or "subtract" that weight.

    >>> print(range_diff("TT+", "KK+,QQ:0.25"))
    JJ-TT,QQ:0.75
    """
    if choose(how, ["multiply", "subtract"], "way to take hands out") == "subtract":
        return read_range(hands) - minus
    return Range(read_range(hands).weights * (1 - read_range(minus).weights))


def range_both(first: RangeLike, second: RangeLike, how: str = "multiply") -> Range:
    """Multiply each combo's weights in the two ranges, or take their "min".

    >>> print(range_both("TT+", "JJ-22:0.5"))
    JJ-TT:0.5
    """
    if choose(how, ["multiply", "min"], "way to combine weights") == "min":
        return read_range(first) & second
    return Range(read_range(first).weights * read_range(second).weights)


def range_join(ranges: Iterable[RangeLike]) -> Range:
    """Add each combo's weights in all the ranges, up to 1.

    >>> print(range_join(["AA,KK:0.5", "AA,KK:0.25"]))
    AA,KK:0.75
    """
    parts = (read_range(part).weights for part in one_or_more_players(ranges, "ranges"))
    return Range(np.minimum(sum(parts, np.zeros(len(COMBOS))), 1))
