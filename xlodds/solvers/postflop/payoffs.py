"""What each way that a hand can end pays."""

import math
from dataclasses import dataclass
from typing import NamedTuple


class Payoff(NamedTuple):
    """What a player ends with, less what he had behind at the start of the spot."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class ChipPayoffs:
    rake: float = 0
    rake_cap: float = math.inf

    def of_ending(self, starting_pot: float, matched: float) -> Payoff:
        """`matched` is what each player has put in, without any bet that was not called."""
        pot = starting_pot + 2 * matched
        pot -= min(self.rake * pot, self.rake_cap)
        return Payoff(pot - matched, pot / 2 - matched, -matched)

    def constant_sum(self, starting_pot: float) -> float | None:
        """What the two players' payoffs always add up to, if they do."""
        return None if self.rake else starting_pot
