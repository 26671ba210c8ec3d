"""A spot and its table in words, so that a chart can be read by someone who sees nothing else."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Floats
from xlodds.poker.amounts import amount_text
from xlodds.poker.hands import CLASS_SIZES, COMBOS
from xlodds.poker.prizes import prizes_text
from xlodds.solvers.tournament.game import PushGame, Spot
from xlodds.solvers.tournament.table import PushTable

THE_RAISES = "These are the raises."
_MOST_BANDS = 16  # that a chart has room for


class Caption(NamedTuple):
    """A line is empty where the table has no such thing."""

    spot: str  # what has happened, and what the seat does
    blinds: str
    stacks: str
    prizes: str
    bounties: str
    fixed: str  # the ranges that are given, and the play that is left out

    def __str__(self) -> str:
        return "\n".join(filter(None, self))


def caption(table: PushTable, spot: Spot, share: float) -> Caption:
    """`share` is that of all hands which the seat plays."""
    return Caption(
        f"{_history(table, spot)} {_verdict(table, spot, share)}".strip(),
        _blinds(table.game),
        _stacks(table),
        _prizes(table),
        _bounties(table),
        f"{_fixed(table)} {_left_out(table.game, spot)}".strip(),
    )


def action(table: PushTable, spot: Spot) -> str:
    """What a chart's hands do."""
    game = table.game
    if game.open_raise and game.is_unopposed(spot):
        return f"Raise to {amount_text(game.open_raise.amount)}"
    if not game.has_choice(spot):
        return "No choice"
    if _is_call(game, spot):
        return "Call"
    return f"Shove over {table.seating.positions[-1]}'s raise" if game.open_raise else "Shove"


def share_of_hands(weights: Floats | Sequence[float]) -> float:
    """The share of the 1,326 combos, from a weight for each starting hand. NaN counts as 0."""
    return float(np.nansum(np.ravel(weights) * CLASS_SIZES) / len(COMBOS))


def _is_call(game: PushGame, spot: Spot) -> bool:
    """Whether going all in puts nobody to a larger bet than one that is there already."""
    behind = game.stakes[spot.player + 1 :].max(initial=0)
    largest_bet = game.stakes[list(spot.against)].max(initial=0)
    return bool(min(game.stakes[spot.player], behind) <= largest_bet)


def _history(table: PushTable, spot: Spot) -> str:
    game, names = table.game, table.seating.positions
    events = []
    if game.open_raise:
        events.append(
            f"{_with_stack(table, -1)} raises to {_chips(game, game.open_raise.amount)} "
            f"with {share_of_hands(game.open_raise.hands):.1%} of hands."
        )
    if spot.against:
        verb = "is" if len(spot.against) == 1 else "are"
        events.append(f"{_and(_with_stack(table, other) for other in spot.against)} {verb} all in.")
    if game.is_unopposed(spot):
        return " ".join(events)
    first = game.open_raise.folded if game.open_raise else 0
    folded = [names[other] for other in range(first, spot.player) if other not in spot.against]
    if folded:
        events.append(f"{_and(folded)} {'has' if len(folded) == 1 else 'have'} folded.")
    return " ".join(events)


def _verdict(table: PushTable, spot: Spot, share: float) -> str:
    game, name = table.game, _with_stack(table, spot.player)
    if game.is_unopposed(spot):
        return THE_RAISES if game.open_raise else f"Everyone folds to {name}."
    if game.has_folded(spot.player):
        return f"{name} folded before that."
    if not game.has_choice(spot):
        return f"{name} stays in with every hand, having no more to pay."
    if game.open_raise and game.is_raiser(spot.player):
        of_raises = share / share_of_hands(game.open_raise.hands)
        return f"{table.seating.positions[-1]} calls with {of_raises:.1%} of the hands that raised."
    if _is_call(game, spot):
        return f"{name} calls with {share:.1%} of hands."
    how = " over the top" if spot.against else " over the raise" if game.open_raise else ""
    first_in = "" if how else ", first in,"
    return f"{name}{first_in} shoves{how} with {share:.1%} of hands."


def _blinds(game: PushGame) -> str:
    small, big, ante, big_blind_ante = map(amount_text, game.blinds)
    parts = {
        f"Blinds {small}/{big}": True,
        f"ante {ante}": game.blinds.ante,
        f"big-blind ante {big_blind_ante}": game.blinds.big_blind_ante,
    }
    return ", ".join(part for part, is_posted in parts.items() if is_posted) + "."


def _stacks(table: PushTable) -> str:
    game = table.game
    text = f"Stacks: {_by_seat(table, [_chips(game, stack) for stack in game.stacks])}"
    if game.others:
        average = _big_blinds(game, sum(game.others) / len(game.others))
        text += f", and {len(game.others):,} at other tables, with {average} on average"
    return f"{text}."


def _prizes(table: PushTable) -> str:
    left, paid, prizes = table.game.left, table.lobby.paid, table.game.prizes
    if not prizes:
        return "No prizes: chips count."
    bubble = ", on the bubble" * (left == paid + 1 and paid > 1)
    bands = prizes_text(prizes).split("; ")
    if len(bands) > _MOST_BANDS:
        bands[_MOST_BANDS - 2 : -1] = ["…"]
    return f"{left:,} left, {paid:,} paid{bubble}. Prizes: {'; '.join(bands)}."


def _bounties(table: PushTable) -> str:
    game, share = table.game, table.lobby.paid_at_once
    parts = []
    if any(game.bounties):
        heads = _by_seat(table, [amount_text(cash / share) for cash in game.bounties])
        terms = f"Progressive knockout, {100 * share:.3g}% paid at once. " * (share < 1)
        parts.append(f"{terms}Bounties: {heads}.")
    if game.bounty_pool:
        about = f"About {float(f'{game.bounty_pool:.3g}'):,.15g}"
        pool = about if table.lobby.pool_is_estimate else amount_text(game.bounty_pool)
        parts.append(f"{pool} of bounties is still to be won.")
    return " ".join(parts)


def _fixed(table: PushTable) -> str:
    names, spots = table.seating.positions, []
    for (player, against), hands in table.fixed:
        facing = f" against {_and(names[other] for other in against)}" if against else ""
        spots.append(f"{names[player]} plays {share_of_hands(hands):.1%}{facing}")
    return f"Held fixed: {'; '.join(spots)}." if spots else ""


def _left_out(game: PushGame, spot: Spot) -> str:
    if not game.open_raise or game.is_unopposed(spot) or not game.has_choice(spot):
        return ""
    if game.is_raiser(spot.player):
        return "A hand with no gain shown did not raise."
    if _is_call(game, spot):
        return ""
    return "A flat call is not valued, and may beat a shove or a fold."


def _with_stack(table: PushTable, player: int) -> str:
    game = table.game
    return f"{table.seating.positions[player]} ({_big_blinds(game, game.stacks[player])})"


def _chips(game: PushGame, amount: float) -> str:
    big_blinds = _big_blinds(game, amount)
    return big_blinds if game.blinds.big == 1 else f"{amount_text(amount)} ({big_blinds})"


def _big_blinds(game: PushGame, amount: float) -> str:
    """Halves are rounded up, as a spreadsheet rounds them."""
    tenths = math.floor(10 * amount / game.blinds.big + 0.5)
    return f"{tenths / 10:,.15g} bb"


def _by_seat(table: PushTable, figures: Sequence[str]) -> str:
    rows = sorted(zip(table.seating.seats, table.seating.positions, figures, strict=True))
    return ", ".join(f"{position} {figure}" for _, position, figure in rows)


def _and(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
