"""Finding the Omaha hands that a term names, and adding up first how much work that will be."""

from itertools import chain

import numpy as np

from xlodds.errors import LimitError
from xlodds.poker.cards import Card
from xlodds.poker.games import Game
from xlodds.poker.omaha import hand_sets, patterns, percentiles
from xlodds.poker.omaha.hand_sets import HandSet

# Work is counted in bytes of hand sets combined.
MAX_WORK = 2 * 10**10  # a few seconds
OVERHEAD = 30_000  # of any one step, however small its sets
SETS_PER_TERM, SETS_PER_PERCENTAGE = 3, 64


class Matcher:
    def __init__(self, game: Game) -> None:
        self.game, self.size = game, game.hole_cards

    def every_hand(self) -> HandSet:
        return hand_sets.every_hand(self.size)

    def best(self, least: float, most: float) -> HandSet:
        return percentiles.best_hands(self.game, least, most)

    def matching(self, choices: list[patterns.Pattern]) -> HandSet:
        """The hands that contain any of the patterns."""
        found = np.zeros_like(self.every_hand())
        for masks in set(chain(*map(patterns.alternatives, choices))):
            if hand := self._only_hand(masks):
                byte, bit = divmod(hand_sets.hand_index(hand), 8)
                found[byte] |= 1 << bit
                continue
            hands = self.every_hand().copy()
            for cards, at_least in patterns.needs(masks):
                hands &= hand_sets.holding(self.size, cards, at_least)
            found |= hands
        return found

    def _only_hand(self, masks: patterns.Masks) -> list[Card]:
        """The cards, if there is no choice about any of them."""
        cards = {mask.bit_length() - 1 for mask in masks if mask.bit_count() == 1}
        return list(cards) if len(cards) == self.size else []


class DryRun(Matcher):
    """Gives empty stand-ins for the sets, and refuses a range whose real sets would take long."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.work = 0
        self._costs: dict[patterns.Pattern, tuple[int, int]] = {}

    def every_hand(self) -> HandSet:
        return self._spend(SETS_PER_TERM)

    def best(self, least: float, most: float) -> HandSet:
        if (least, most) != (0, 100):
            percentiles.check_ranked(self.game)
        return self._spend(SETS_PER_PERCENTAGE)

    def matching(self, choices: list[patterns.Pattern]) -> HandSet:
        for pattern in choices:
            if pattern not in self._costs:
                self._costs[pattern] = self._cost(pattern)
            self._spend(*self._costs[pattern])
        return self._spend(SETS_PER_TERM)

    def _cost(self, pattern: patterns.Pattern) -> tuple[int, int]:
        """Sets and steps. A pattern's alternatives all cost about the same."""
        tried = list(patterns.alternatives(pattern))
        if not tried or self._only_hand(tried[0]):
            return 0, len(tried)
        return len(set(tried)) * (len(patterns.needs(tried[0])) + 1), len(tried)

    def _spend(self, sets: int, steps: int = 1) -> HandSet:
        self.work += steps * OVERHEAD + sets * hand_sets.hand_count(self.size) // 8
        if self.work > MAX_WORK:
            raise LimitError("This range has too many patterns to work out: use fewer.")
        return np.empty(0, np.uint8)
