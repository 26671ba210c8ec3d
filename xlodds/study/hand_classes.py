"""What each combo holds in hold'em or short deck: one made hand, any draws, and finer classes.

A class counts only what the hole cards add to the board, so AQ on KK9 is ace high.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from xlodds.arrays import Booleans, Bytes, Integers
from xlodds.engine.questions.hand_values import strengths
from xlodds.errors import UnreadableError
from xlodds.poker import strength
from xlodds.poker.cards import ACE, Cards, rank_of
from xlodds.poker.flops import flop_shapes
from xlodds.poker.games import HOLDEM, Game
from xlodds.poker.hands import COMBO_CARDS, COMBOS

MADE_HANDS = (
    "Straight flush",
    "Four of a kind",
    "Full house",
    "Flush",
    "Straight",
    "Set",
    "Trips",
    "Two pair",
    "Overpair",
    "Top pair",
    "Middle pair",
    "Weak pair",
    "Ace high",
    "No made hand",
)
DRAWS = ("Flush draw", "Open-ended", "Gutshot", "Combo draw", "Backdoor flush", "Overcards")
LIVE = "Live"
"""The class of every combo that holds no board card."""

FLOPS_AT_ONCE = 64

RankSets = NDArray[np.int16]
"""A bit for each rank."""

_RANKS, _SUITS = np.divmod(COMBO_CARDS.astype(np.int16), 4)
_HIGH, _LOW = (np.int16(1) << _RANKS).T
_HELD: RankSets = _HIGH | _LOW
_RANK_PAIRS, _RANK_PAIR_OF_COMBO = np.unique(_HELD, return_inverse=True)
_EACH_RANK: RankSets = np.int16(1) << np.arange(13, dtype=np.int16)


def made_hands_in_order(game: Game) -> tuple[str, ...]:
    """`MADE_HANDS`, best first by the game's ranking."""
    ranked = strength.categories_in_order(game.ranking)
    place = ranked.index("Three of a kind")
    ranked[place : place + 1] = "Set", "Trips"
    return (*ranked[1 : ranked.index("Two pair")], *MADE_HANDS[MADE_HANDS.index("Two pair") :])


def classify(board: Cards, game: Game = HOLDEM) -> dict[str, Booleans]:
    """The combos in each class. One that holds a board card, or is not in the deck, is in none."""
    check_board(board)
    game.check_in_deck(board)
    return {name: combos[0] for name, combos in _classify(np.array([board]), game).items()}


def check_board(board: Cards) -> None:
    if len(board) < 3:
        raise UnreadableError(f"Hand classes need a board of 3 to 5 cards, not {len(board)}.")


class EveryFlop(Mapping[str, Booleans]):
    """Like `classify`, with a row for each shape of flop, even those that a short deck lacks."""

    def __init__(self, game: Game = HOLDEM) -> None:
        self._packed = _packed_flops(game)

    def __getitem__(self, name: str) -> Booleans:
        return np.unpackbits(self._packed[name], axis=1, count=len(COMBOS)).view(np.bool_)

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


@cache
def _packed_flops(game: Game) -> dict[str, Bytes]:
    flops = flop_shapes().cards
    parts = [
        {name: np.packbits(combos, axis=1) for name, combos in _classify(some, game).items()}
        for some in np.array_split(flops, len(flops) // FLOPS_AT_ONCE)
    ]
    return {name: np.vstack([part[name] for part in parts]) for name in parts[0]}


def _classify(boards: Integers, game: Game) -> dict[str, Booleans]:
    holdings = _Holdings(boards, game)
    classes = holdings.made_hands()
    classes |= holdings.draws(classes)
    classes |= holdings.finer_classes(classes)
    turn = _classify(boards[:, :4], game) if boards.shape[1] == 5 else {}
    ranked = made_hands_in_order(game)
    missed = ~np.any([classes[name] for name in ranked[: ranked.index("Straight") + 1]], axis=0)
    classes["Missed flush draw"] = missed & turn.get("Flush draw", False)
    classes["Missed straight draw"] = missed & (
        turn.get("Open-ended", False) | turn.get("Gutshot", False)
    )
    live = ~(1 << boards).sum(axis=1, keepdims=True) >> COMBO_CARDS.T[:, None] & 1
    classes[LIVE] = live.all(axis=0) & (COMBO_CARDS.min(axis=1) >= game.deck.start)
    return {name: combos & classes[LIVE] for name, combos in classes.items()}


class _Holdings:
    """Every combo (a column) on each of several boards (a row)."""

    def __init__(self, boards: Integers, game: Game) -> None:
        self.to_come = 5 - boards.shape[1]
        lowest = rank_of(game.deck.start)
        self.each_rank, self.best_straight = _EACH_RANK[lowest:], _best_straights(lowest)
        bits, suits = (1 << (boards >> 2)).astype(np.int16), boards & 3
        self.shown = np.bitwise_or.reduce(bits, axis=1, keepdims=True)
        self.top = _highest(self.shown)
        # For each hole card, the board's ranks in its suit.
        by_suit = np.column_stack([(bits * (suits == suit)).sum(axis=1) for suit in range(4)])
        self.suited = by_suit.astype(np.int16)[:, _SUITS.T].swapaxes(0, 1)
        self.suit_lengths = np.bitwise_count(self.suited) + np.uint8(1)
        self.suit_lengths += _SUITS[:, 0] == _SUITS[:, 1]

        hands, rows = np.tile(COMBO_CARDS, (len(boards), 1)), boards.astype(np.uint8)
        values = strengths(hands, rows.repeat(len(COMBOS), axis=0), game.ranking)
        values = values.reshape(len(boards), -1)
        on_board = (
            np.zeros(1) if self.to_come else strengths(rows[:, :2], rows[:, 2:], game.ranking)
        )
        self.beats_board = values > on_board[:, None]
        self.major = (values >> 16 & strength.ALL_RANKS).astype(np.int16)
        # Short deck swaps some tiers. `tier` has hold'em's numbers, which name the categories.
        tiers = [strength.in_standard_ranking(n << 29, game.ranking) >> 16 for n in range(8)]
        self.tier = np.array(tiers, np.int32)[values >> 29]
        self.below_flush, self.below_straight = (
            values >> 29 < tiers.index(tier) for tier in (strength.FLUSH, strength.STRAIGHT)
        )
        # With no more than two pair, the major ranks are the pairs that play.
        self.own_pairs = np.where(self.tier <= strength.TWO_PAIR, self.major & _HELD, 0)

    def made_hands(self) -> dict[str, Booleans]:
        tier, own_pairs, second = self.tier, self.own_pairs, _highest(self.shown ^ self.top)
        in_hand = self.major & _HELD != 0
        trips = (tier == strength.TRIPS) & in_hand
        kickers_play = (tier <= strength.TRIPS) | (tier == strength.QUADS)
        tests = [
            (tier == strength.STRAIGHT_FLUSH) & self.beats_board,
            (tier == strength.QUADS) & in_hand,
            (tier == strength.FULL_HOUSE) & self.beats_board,
            (tier == strength.FLUSH) & self.beats_board,
            (tier == strength.STRAIGHT) & self.beats_board,
            trips & (_HIGH == _LOW),
            trips,
            np.bitwise_count(own_pairs) == 2,
            own_pairs > self.top,
            own_pairs == self.top,
            own_pairs >= np.where(second, second, self.top),
            own_pairs > 0,
            kickers_play & (_HELD & ~self.shown >= 1 << ACE),
            np.True_,
        ]
        # A hand belongs to the first class whose test it passes.
        classes, unplaced = {}, np.ones(tier.shape, np.bool_)
        for name, passes in zip(MADE_HANDS, tests, strict=True):
            classes[name], unplaced = unplaced & passes, unplaced & ~passes
        return classes

    def draws(self, made: dict[str, Booleans]) -> dict[str, Booleans]:
        short_of_flush = self.below_flush & (self.to_come > 0)
        short_of_straight = self.below_straight & (self.to_come > 0)
        flush_draw = short_of_flush & (self.suit_lengths == 4).any(axis=0)
        straight_ranks = short_of_straight * self._straights_with(self.each_rank)
        unmade = made["Ace high"] | made["No made hand"]
        two_ranks = np.array([a | b for a, b in combinations(self.each_rank, 2)], np.int16)
        runner_runner = self.to_come == 2 and self._straights_with(two_ranks) > 0
        return {
            "Flush draw": flush_draw,
            "Open-ended": straight_ranks >= 2,
            "Gutshot": straight_ranks == 1,
            "Combo draw": flush_draw & (straight_ranks > 0),
            "Backdoor flush": short_of_flush
            & (self.suit_lengths == 3).any(axis=0)
            & (self.to_come == 2),
            "Overcards": unmade & (self.top < _LOW) & (self.to_come > 0),
            "Backdoor straight": short_of_straight & (straight_ranks == 0) & runner_runner,
            "Air": unmade & ~flush_draw & (straight_ranks == 0),
        }

    def finer_classes(self, classes: dict[str, Booleans]) -> dict[str, Booleans]:
        # A kicker is a rank that neither pairs the board nor makes a straight with it.
        ranks = self.each_rank
        possible = (self.shown & ranks == 0) & (self.best_straight[self.shown | ranks] == 0)
        kickers = (possible * ranks).sum(axis=1, keepdims=True, dtype=np.int16)
        kicker = _HELD & kickers
        better_kickers = np.where(kicker, np.bitwise_count(kickers & -2 * kicker), 13)
        bottom = self.shown & -self.shown
        underpair = classes["Weak pair"] & (self.own_pairs < bottom)
        is_nut_card = np.array([_HIGH, _LOW])[:, None] == _highest(self.suited ^ strength.ALL_RANKS)
        return {
            "TPTK": classes["Top pair"] & (better_kickers == 0),
            "Good kicker": classes["Top pair"] & (better_kickers < 3),
            "Weak kicker": classes["Top pair"] & (better_kickers >= 3),
            "Bottom pair": (classes["Middle pair"] | classes["Weak pair"])
            & (self.own_pairs == bottom),
            "Underpair": underpair,
            "Weak pair above an underpair": classes["Weak pair"] & ~underpair,
            "Nut flush": classes["Flush"] & (is_nut_card & (self.suit_lengths >= 5)).any(axis=0),
            "Nut flush draw": classes["Flush draw"]
            & (is_nut_card & (self.suit_lengths == 4)).any(axis=0),
        }

    def _straights_with(self, coming: RankSets) -> Bytes:
        """How many of these would give each hand a better straight than the board's own."""
        boards = (self.shown | coming)[:, None]
        better = self.best_straight[_RANK_PAIRS[:, None] | boards] > self.best_straight[boards]
        return np.asarray(better.sum(axis=2, dtype=np.uint8)[:, _RANK_PAIR_OF_COMBO])


def _highest(ranks: RankSets) -> RankSets:
    return np.asarray(_HIGHEST[ranks])


@cache
def _best_straights(lowest: int) -> Bytes:
    """A number that grows with the best straight in each set of ranks, and is 0 with none."""
    ranks = _EVERY_SET << 1 | _EVERY_SET >> ACE << lowest  # the ace also plays below the lowest
    starts = ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4
    return np.asarray(np.frexp(starts)[1], np.uint8)


_EVERY_SET = np.arange(strength.ALL_RANKS + 1)
_HIGHEST = (1 << np.frexp(_EVERY_SET)[1] >> 1).astype(np.int16)
