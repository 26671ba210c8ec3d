"""The big blinds that mistakes lost. Decisions that rest on thin ground are left out."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from xlodds.histories.review.decisions import Decision

SUPPOSED = "The grades suppose the book's ranges, and an opponent who plays well."


class Losses(NamedTuple):
    decisions: int
    mistakes: int
    lost: float


def losses_of(decisions: Iterable[Decision]) -> Losses:
    firm = [decision for decision in decisions if not decision.doubts]
    losses = [decision.loss for decision in firm if decision.is_mistake]
    return Losses(len(firm), len(losses), math.fsum(losses))
