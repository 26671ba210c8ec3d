"""What a strategy does in one spot that is described rather than played."""

from random import Random
from typing import NamedTuple

from xlodds import limits
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.play.actions import Kind, legal_kinds
from xlodds.play.entrants import entered
from xlodds.play.view import Strategy, View
from xlodds.poker.amounts import checked_amount
from xlodds.poker.cards import CardsLike, cards_text, check_no_shared_cards, read_board, read_hand
from xlodds.poker.raises import min_raise_to
from xlodds.poker.streets import STREETS
from xlodds.poker.typed_text import read_flag

MAX_AMOUNT = 10**9
PARTS = 10**6  # of a chip, where an amount has a fraction: a table knows only whole numbers


class Decision(NamedTuple):
    action: Kind
    chips: float
    """What the action puts in."""


def bot_action(
    strategy: str | Strategy,
    hand: CardsLike,
    board: CardsLike,
    pot: float,
    to_call: float,
    stack: float,
    big_blind: float,
    players: int = 2,
    behind: int = 1,
    raised: bool = False,
    seed: int = 0,
) -> Decision:
    """The decision of a player who has `stack` left, and opponents who all have as much or more.

    `pot` includes the bet faced. `behind` players are still to act, and `raised` says whether
    anyone has raised before the flop. The player has put in nothing that counts, so the least
    raise is a call and then as much again, or a big blind if that is more.

    >>> bot_action("tight", "AhKh", "", pot=30, to_call=20, stack=1000, big_blind=20)
    Decision(action='raise', chips=40.0)
    """
    player = entered(strategy)
    cards, shown = read_hand(hand), read_board(board)
    if len(shown) not in STREETS:
        raise UnreadableError(
            f"Nobody acts on {quoted(cards_text(shown))}: give a board of 0, 3, 4 or 5 cards."
        )
    check_no_shared_cards(("the hand", cards), ("the board", shown))
    players = limits.whole_number("players", players, 2, limits.MAX_PLAYERS)
    behind = limits.whole_number("behind", behind, 0, players - 1)
    given = {"pot": pot, "to_call": to_call, "stack": stack, "big_blind": big_blind}
    amounts = {name: checked_amount(name, amount, MAX_AMOUNT) for name, amount in given.items()}
    parts = PARTS if any(amount % 1 for amount in amounts.values()) else 1
    middle, faced, left, blind = (round(amount * parts) for amount in amounts.values())
    if not left or not blind:
        raise LimitError(f"{'big_blind' if left else 'stack'} must be more than 0.")
    if faced > middle:
        raise LimitError(
            f"pot includes the bet faced, so it cannot be {pot:g} with {to_call:g} to call."
        )

    nothing = (0,) * players
    most = left if left > faced else 0
    view = View(
        hand=cards,
        board=shown,
        pot=middle,
        to_call=min(faced, left),
        legal=legal_kinds(faced > 0, most > 0),
        min_raise=min(min_raise_to(faced, faced, blind), most),
        max_raise=most,
        stacks=(left,) * players,
        bets=(*[nothing] * STREETS.index(len(shown)), (*nothing[1:], faced)),
        folded=(False,) * players,
        seat=0,
        button=behind,
        big_blind=blind,
        behind=behind,
        raised=read_flag(raised),
        tables_left=1,
        random=Random(f"{limits.checked_seed(seed)} spot"),
    )
    action = player.decide(view)
    for fault in player.faults():
        if fault.kind != "slow decision":
            raise UnreadableError(f"{player.name} failed {fault.first}.")
    chips = {"call": view.to_call, "raise": action.to}.get(action.kind, 0)
    return Decision(action.kind, chips / parts)
