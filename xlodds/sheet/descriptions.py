"""What a function's description adds to its summary: its games, and how to enter a table."""

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum

from xlodds.errors import OddsError, quoted
from xlodds.poker.cards import NAME_THE_GAME
from xlodds.poker.games import GAMES
from xlodds.poker.omaha.reader import read_omaha_range
from xlodds.poker.ranges import read_range
from xlodds.sheet.columns import Rows

WIZARD_LIMIT = 255  # characters, in Excel's Function Wizard
# How far to look for Omaha's notation once a cell has been refused, so that the error stays quick.
CELLS_CHECKED, CHARACTERS_CHECKED = 25, 200


class Games(Enum):
    ANY = "any game"
    HOLDEM = "hold'em"
    HOLDEM_AND_SHORT_DECK = "hold'em and short deck"

    @property
    def note(self) -> str:
        return "" if self is Games.ANY else f"{self.value.capitalize()} only."


def table_note(result_type: object) -> str:
    """Where nothing spills, a plain Enter shows a table's first cell, which may look right."""
    if result_type in (float, int, str, bool):
        return ""
    gives = "Gives" if result_type == Rows else "Can give"
    return f"{gives} a table: if one cell shows, use Ctrl+Shift+Enter."


def for_wizard(summary: str, *notes: str) -> str:
    """The notes, after as many of the summary's sentences as leave room for them."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", summary)
    while (
        len(text := " ".join(filter(None, [*sentences, *notes]))) > WIZARD_LIMIT and sentences[1:]
    ):
        sentences.pop()
    return text


def advise_on_omaha(error: OddsError, function: str, games: Games, hands: Iterable[object]) -> None:
    """Give an error what to know, if its input or the cells of `hands` were meant for Omaha."""
    advice = NAME_THE_GAME if games is Games.ANY else f"{function} is for {games.value} only."
    if error.game_advice == NAME_THE_GAME:
        error.game_advice = advice
    elif not error.game_advice:
        texts = [text for text in dict.fromkeys(hands) if isinstance(text, str)][:CELLS_CHECKED]
        if omaha := next(filter(_is_only_omaha, texts), None):
            error.game_advice = f"{quoted(omaha)} reads as Omaha's notation. {advice}"


def _is_only_omaha(text: str) -> bool:
    if len(text.strip()) < 3:  # a card in a cell of its own, or a chart's label
        return False
    if len(text) > CHARACTERS_CHECKED:
        text = text[:CHARACTERS_CHECKED].rpartition(",")[0]
    with suppress(OddsError):
        read_range(text)
        return False
    for game in "plo4", "plo5":
        with suppress(OddsError):
            return bool(read_omaha_range(text, GAMES[game]))
    return False
