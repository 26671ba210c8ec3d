"""Worksheet functions that show how a range was read."""

from typing import Annotated

from xlodds.poker.games import HOLDEM
from xlodds.sheet.arguments import AnyRange, Board, Dead, OneRange, PlayedGame, Text
from xlodds.sheet.registry import worksheet_function
from xlodds.study import range_algebra


@worksheet_function('=COMBOS("QQ+,AK", "As")')
def combos(range_: AnyRange, dead: Dead = (), game: PlayedGame = HOLDEM) -> float:
    """The number of combos in a range. A combo at half weight counts as a half."""
    return range_algebra.combos(range_, dead, game)


@worksheet_function('=RANGETEXT("5%")')
def rangetext(
    range_: OneRange,
    style: Annotated[
        Text, 'The notation: "standard" (default), "wizard", "flopzilla", "oracle" or "equilab".'
    ] = "standard",
    board: Annotated[
        Board, "With a board, a starting hand is written whole if all its live combos are in."
    ] = (),
) -> str:
    """Writes a range as short text, so you can check how it was read or paste it into another
    tool. Weights are written to six decimal places.
    """
    return range_algebra.range_text(range_, style, board)
