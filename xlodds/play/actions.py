"""What a player can do."""

from typing import Literal, NamedTuple

Kind = Literal["fold", "check", "call", "raise"]


class Action(NamedTuple):
    """A bet is a raise from nothing."""

    kind: Kind
    to: int = 0
    """For a raise, the player's whole bet on this street once it is made."""


FOLD = Action("fold")
CHECK = Action("check")
CALL = Action("call")


def legal_kinds(facing_a_bet: bool, may_raise: bool) -> tuple[Kind, ...]:
    if facing_a_bet:
        return ("fold", "call", "raise") if may_raise else ("fold", "call")
    return ("check", "raise") if may_raise else ("check",)
