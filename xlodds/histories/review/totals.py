"""The big blinds that mistakes lost. Decisions that rest on thin ground are left out."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from xlodds.histories.review.decisions import Decision

SUPPOSED = "The grades suppose the book's ranges, and an opponent who plays well."
NO_POTS = "You acted in no no-limit hold'em pot that was heads-up on the flop."


class Losses(NamedTuple):
    decisions: int
    mistakes: int
    lost: float


def losses_of(decisions: Iterable[Decision]) -> Losses:
    firm = [decision for decision in decisions if not decision.doubts]
    losses = [decision.loss for decision in firm if decision.is_mistake]
    return Losses(len(firm), len(losses), math.fsum(losses))
