"""The two heads-up games that are solved exactly."""

from typing import Annotated

from xlodds.errors import choose
from xlodds.sheet.arguments import Number, Text
from xlodds.sheet.columns import CellOrRows
from xlodds.sheet.registry import worksheet_function
from xlodds.solvers.heads_up.games import blind_game, push_fold


@worksheet_function('=PUSHFOLD(10, "call")')
def pushfold(
    stack: Annotated[Number, "The smaller stack before posting, in big blinds."],
    part: Annotated[Text, '"push" (default) or "call" for a chart, or "value".'] = "push",
    ante: Annotated[Number, "Each player's ante, in big blinds. The default is 0."] = 0,
) -> CellOrRows:
    """The heads-up Nash push/fold chart: how often each hand pushes, or calls, as a 13 by 13 grid.

    The blinds are 0.5 and 1. `"value"` is the pusher's gain per hand, in big blinds.
    """
    part = choose(part, ["push", "call", "value"], "part")
    game = push_fold(stack, ante)
    parts: dict[str, CellOrRows] = {
        "push": game.push.tolist(),
        "call": game.call.tolist(),
        "value": game.value,
    }
    return parts[part]


@worksheet_function('=BLINDGAME(2, "fraction")')
def blindgame(
    bet: Annotated[Number, "What Alice raises by, in blinds."],
    part: Annotated[
        Text, '"value" (default), "fraction", or "bet" or "call" for a chart.'
    ] = "value",
) -> CellOrRows:
    """Solves a textbook heads-up game. Bob posts 1. Alice folds for nothing or raises to 1 + bet,
    and Bob folds or calls. The result is Alice's gain per hand at equilibrium.

    `"fraction"` gives that gain as an exact fraction. `"bet"` and `"call"` give the two players'
    strategies as 13 by 13 grids.
    """
    part = choose(part, ["value", "fraction", "bet", "call"], "part")
    game = blind_game(bet)
    fraction = f"{game.fraction.numerator}/{game.fraction.denominator}"
    parts: dict[str, CellOrRows] = {
        "value": game.value,
        "fraction": fraction,
        "bet": game.bet.tolist(),
        "call": game.call.tolist(),
    }
    return parts[part]
