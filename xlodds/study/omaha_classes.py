"""What an Omaha hand holds on a board: one made hand, any draws, and in hi-lo its low.

A hand plays two of its cards, so each of the 1,326 combos is classed once. A hand then has the made
hand of its best combo, and the draws of all its combos together.
"""

from enum import IntFlag, auto
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Bits, Booleans, Floats, Integers
from xlodds.engine.questions.hand_values import strengths
from xlodds.poker import strength
from xlodds.poker.cards import ACE, DECK, Cards, rank_of, suit_of
from xlodds.poker.hands import COMBO_CARDS
from xlodds.poker.omaha.hand_sets import cards_of
from xlodds.poker.omaha.ranges import OmahaRange
from xlodds.study.hand_classes import LIVE, check_board

MADE_HANDS = (
    "Straight flush",
    "Four of a kind",
    "Full house",
    "Nut flush",
    "Lower flush",
    "Nut straight",
    "Lower straight",
    "Top set",
    "Middle set",
    "Bottom set",
    "Trips",
    "Top two pair",
    "Other two pair",
    "Overpair",
    "Top pair",
    "Middle pair",
    "Weak pair",
    "No made hand",
)
FLUSH_DRAWS = ("Nut flush draw", "Lower flush draw")
STRAIGHT_DRAWS = ("Wrap", "Open-ended", "Gutshot")
LOWS = ("Nut low", "Other low")
LOW_DRAWS = ("Nut low draw", "Other low draw")
FINER = ("Combo draw", "Backdoor flush", "Air")

WRAP_OUTS, OPEN_ENDED_OUTS = 9, 5  # the fewest
HANDS_AT_ONCE = 1 << 14

# Sets of ranks have a bit for each, from the deuce up. In a low the ace comes first.
_STRAIGHTS = [1 << ACE | 0b1111, *(0b11111 << lowest for lowest in range(9))]
_LOW_RANKS = (ACE, *range(7))
_RANKS, _SUITS = np.divmod(COMBO_CARDS.astype(np.int64), 4)
_HELD = 1 << _RANKS[:, 0] | 1 << _RANKS[:, 1]


class _Has(IntFlag):
    """What a hand has if any of its combos has it."""

    FLUSH_DRAW = auto()
    NUT_FLUSH_DRAW = auto()
    BACKDOOR_FLUSH = auto()
    LOW = auto()
    NUT_LOW = auto()
    LOW_DRAW = auto()
    NUT_LOW_DRAW = auto()


# A holding is all that the classes depend on: the made hand, the `_Has` and the straight outs.
_HOLDINGS = (len(MADE_HANDS), 1 << len(_Has), WRAP_OUTS + 1)


def classify_range(hands: OmahaRange, board: Cards) -> tuple[Floats, dict[str, Booleans]]:
    """The range's weight in each kind of holding, and which of those are in each class.

    No hand of the range may hold a board card.
    """
    masks, weights = hands.listed()
    combos, totals = _Combos(board), np.zeros(np.prod(_HOLDINGS))
    for start in range(0, len(masks), HANDS_AT_ONCE):
        some = slice(start, start + HANDS_AT_ONCE)
        totals += np.bincount(combos.holdings(masks[some], hands.size), weights[some], len(totals))
    met = np.flatnonzero(totals)
    return totals[met], _classes(met)


def _classes(holdings: Integers) -> dict[str, Booleans]:
    made, flags, outs = np.unravel_index(holdings, _HOLDINGS)
    has = {flag: flags & flag != 0 for flag in _Has}
    below_flush = made > MADE_HANDS.index("Lower flush")
    outs = outs * (made > MADE_HANDS.index("Lower straight"))
    flush_draw = below_flush & has[_Has.FLUSH_DRAW]
    low_draw = has[_Has.LOW_DRAW] & ~has[_Has.LOW]
    classes = {name: made == place for place, name in enumerate(MADE_HANDS)}
    return classes | {
        "Nut flush draw": flush_draw & has[_Has.NUT_FLUSH_DRAW],
        "Lower flush draw": flush_draw & ~has[_Has.NUT_FLUSH_DRAW],
        "Wrap": outs >= WRAP_OUTS,
        "Open-ended": (outs >= OPEN_ENDED_OUTS) & (outs < WRAP_OUTS),
        "Gutshot": (outs > 0) & (outs < OPEN_ENDED_OUTS),
        "Nut low": has[_Has.NUT_LOW],
        "Other low": has[_Has.LOW] & ~has[_Has.NUT_LOW],
        "Nut low draw": low_draw & has[_Has.NUT_LOW_DRAW],
        "Other low draw": low_draw & ~has[_Has.NUT_LOW_DRAW],
        "Combo draw": flush_draw & (outs > 0),
        "Backdoor flush": below_flush & has[_Has.BACKDOOR_FLUSH],
        "Air": classes["No made hand"] & ~flush_draw & (outs == 0),
        LIVE: np.ones(len(holdings), np.bool_),
    }


class _Combos:
    """Every combo on one board, as if it were the two cards that a hand plays."""

    def __init__(self, board: Cards) -> None:
        check_board(board)
        self.board, self.to_come = board, 5 - len(board)
        self.ranks = sorted(set(map(rank_of, board)), reverse=True)
        self.shown = sum(1 << rank for rank in self.ranks)

        suited = _SUITS[:, 0] == _SUITS[:, 1]
        on_board = np.bincount(list(map(suit_of, board)), minlength=4)
        self.board_cards_in_suit = suited * on_board[_SUITS[:, 0]]
        nut_cards = [max(set(DECK[suit::4]) - set(board)) for suit in range(4)]
        self.has_nut_card = np.isin(COMBO_CARDS, nut_cards).any(axis=1)

        values = np.max([strengths(COMBO_CARDS, three) for three in combinations(board, 3)], axis=0)
        # With the class in the low bits, the largest number among a hand's combos names its class.
        self.made = _by_two_cards(values.astype(np.int64) << 8 | self._made_hands(values))
        self.flags = _by_two_cards(self._flush_draws() | self._lows()).astype(np.uint8)
        self.outs = _by_two_cards(self._straight_outs())

    def holdings(self, masks: Bits, size: int) -> Integers:
        cards = np.ascontiguousarray(cards_of(masks, size).T)
        pairs = [first * len(DECK) + second for first, second in combinations(cards, 2)]
        made = np.maximum.reduce([self.made[pair] for pair in pairs]) & 0xFF
        flags = np.bitwise_or.reduce([self.flags[pair] for pair in pairs])
        outs = np.bitwise_or.reduce([self.outs[pair] for pair in pairs])
        unseen = np.minimum(np.bitwise_count(outs & ~masks), WRAP_OUTS)
        return np.asarray(np.ravel_multi_index((made, flags, unseen), _HOLDINGS))

    def _made_hands(self, values: Integers) -> Integers:
        """The place of each combo's class in `MADE_HANDS`."""
        major = (values >> 16 & strength.ALL_RANKS).astype(np.int64)
        tier = (values >> 16) - major
        top, second, bottom = (1 << self.ranks[place % len(self.ranks)] for place in (0, 1, -1))
        straight, flush = tier == strength.STRAIGHT, tier == strength.FLUSH
        possible = [run for run in _STRAIGHTS if (run & self.shown).bit_count() >= 3]
        nut_top = 1 << strength.FIVE + _STRAIGHTS.index(possible[-1]) if possible else 0
        trips = (tier == strength.TRIPS) & (major & _HELD != 0)
        is_set = trips & (_RANKS[:, 0] == _RANKS[:, 1])
        # With no more than two pair, the major ranks are the pairs that play.
        own_pairs = np.where(tier <= strength.TWO_PAIR, major & _HELD, 0)
        two_pair = np.bitwise_count(own_pairs) == 2
        tests = [
            tier == strength.STRAIGHT_FLUSH,
            tier == strength.QUADS,
            tier == strength.FULL_HOUSE,
            flush & self.has_nut_card,
            flush,
            straight & (major == nut_top),
            straight,
            is_set & (major == top),
            is_set & (major > bottom),
            is_set,
            trips,
            two_pair & (own_pairs == top | second),
            two_pair,
            own_pairs > top,
            own_pairs == top,
            own_pairs >= second,
            own_pairs > 0,
        ]
        return np.select(tests, range(len(tests)), MADE_HANDS.index("No made hand"))

    def _flush_draws(self) -> Integers:
        draw = (self.board_cards_in_suit == 2) & (self.to_come > 0)
        backdoor = (self.board_cards_in_suit == 1) & (self.to_come == 2)
        return np.asarray(
            draw * _Has.FLUSH_DRAW
            | (draw & self.has_nut_card) * _Has.NUT_FLUSH_DRAW
            | backdoor * _Has.BACKDOOR_FLUSH
        )

    def _straight_outs(self) -> Bits:
        """A bit for each card that would give the combo a straight."""
        outs = np.zeros(len(_HELD), np.uint64)
        for run in _STRAIGHTS if self.to_come else ():
            missing = run & ~_HELD & ~self.shown
            both_play = np.bitwise_count(_HELD & run) == 2
            for rank in range(ACE + 1):
                outs[both_play & (missing == 1 << rank)] |= np.uint64(0b1111 << 4 * rank)
        return outs

    def _lows(self) -> Integers:
        shown = {place for place, rank in enumerate(_LOW_RANKS) if rank in self.ranks}
        pairs = list(combinations(range(len(_LOW_RANKS)), 2))
        # Each pair of low ranks with the board's lowest three others, highest card first.
        cards = {
            pair: sorted([*pair, *sorted(shown - {*pair})[:3]], reverse=True) for pair in pairs
        }
        nut_low = min((low for low in cards.values() if len(low) == 5), default=None)
        nut_draw = next(pair for pair in pairs if shown.isdisjoint(pair))
        flags = np.zeros(len(_HELD), np.int64)
        for pair, low in cards.items():
            combos = sum(1 << _LOW_RANKS[place] for place in pair) == _HELD
            if len(low) == 5:
                flags[combos] = _Has.LOW | _Has.NUT_LOW * (low == nut_low)
            elif len(low) == 4 and self.to_come:
                flags[combos] = _Has.LOW_DRAW | _Has.NUT_LOW_DRAW * (pair == nut_draw)
        return flags


def _by_two_cards(by_combo: NDArray[Any]) -> NDArray[Any]:
    """The same values at 52 × one card + the other, in either order."""
    table = np.zeros((len(DECK), len(DECK)), by_combo.dtype)
    first, second = COMBO_CARDS.T
    table[first, second] = table[second, first] = by_combo
    return table.ravel()
