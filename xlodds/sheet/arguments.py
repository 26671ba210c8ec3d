"""The kinds of argument that worksheet functions take: a type, its reader, traits and help.

A declaration gives an argument other help by wrapping its kind: `Annotated[Number, "The pot"]`.
"""

from typing import Annotated, Literal, NamedTuple

from xlodds import limits
from xlodds.poker.amounts import Amount
from xlodds.poker.cards import Cards, read_board, read_cards
from xlodds.poker.games import Game
from xlodds.poker.ranges import Range
from xlodds.poker.seats import Seat
from xlodds.sheet import range_cells, readers
from xlodds.sheet.cells import Block, cells_of
from xlodds.sheet.parameters import GameReader, Reader, Trait


class Effort(NamedTuple):
    """How to get an answer that may be simulated."""

    method: Literal["auto", "exact", "simulate"] = "auto"
    trials: int | None = None


AUTO = Effort()
NO_AMOUNTS: list[Amount] = []
NO_PRIZES: list[list[Amount]] = []


def _effort(block: Block) -> Effort:
    word = readers.text(block).lower()
    if word in ("auto", "exact"):
        return Effort("exact") if word == "exact" else AUTO
    trials = readers.trial_count(block)
    return Effort("simulate", trials) if trials else AUTO


Dead = Annotated[
    Cards,
    Reader(lambda block: read_cards(readers.card_texts(block))),
    "Cards that are out of the deck: folded, burnt or shown.",
]
Board = Annotated[
    Cards,
    Reader(lambda block: read_board(readers.card_texts(block))),
    Trait.MAY_BE_LEFT_OUT,
    "Up to five board cards, such as Ks9h4h, in one cell or several. Blank means preflop.",
]
OneHand = Annotated[
    Cards,
    GameReader(range_cells.one_hand, range_cells.player_text),
    "Two cards, such as AhKh.",
]
Hands = Annotated[
    list[Cards | None],
    GameReader(range_cells.hands, range_cells.player_texts),
    "Known hands such as AhKh, one player per row. A blank cell is an empty seat.",
]
OneRange = Annotated[
    Range,
    Reader(range_cells.one_range),
    Trait.HOLDS_HANDS,
    Trait.ZERO_IS_BLANK,
    "A hand or range, such as AhKh, QQ+,AKs or 15%, or a 13 by 13 grid of weights.",
]
AnyRange = Annotated[
    Seat,
    GameReader(range_cells.range_in, range_cells.player_text, at_table=False),
    "A hand or range, such as AhKh, QQ+,AKs or 15%, or a 13 by 13 grid of weights.",
]
Hero = Annotated[
    Seat,
    GameReader(range_cells.seat_in, range_cells.player_text),
    "Your hand or range, such as AhKh or QQ+,AKs.",
]
Seats = Annotated[
    list[Seat | None],
    GameReader(range_cells.seats, range_cells.player_texts),
    "Hands or ranges such as AhKh, QQ+,AKs or random, one player per row. Blank seats are empty.",
]
Opponents = Annotated[Seats, GameReader(range_cells.opponents, range_cells.player_texts)]
"""Faced one at a time, so there may be more than a table holds."""
Villains = Annotated[Seats, "The opponents' hands or ranges, one per row."]
Trials = Annotated[
    Effort,
    Reader(_effort),
    "Leave it blank for an exact answer when that is quick, and a simulation otherwise. "
    'Give a number to simulate that many deals, or "exact" to insist on an exact answer.',
]
TrialCount = Annotated[int | None, Reader(readers.trial_count), "How many deals to simulate."]
Seed = Annotated[
    int,
    Reader(lambda block: limits.checked_seed(readers.number(block))),
    "Any whole number. The same seed always gives the same random deals. The default is 0.",
]
PRIZES_HELP = (
    'The prizes from first place down, or two columns: places such as "10-12", and amounts.'
)
Prizes = Annotated[
    list[list[Amount]],
    Reader(lambda block: [list(map(readers.amount_in, row)) for row in block]),
    PRIZES_HELP,
]
Others = Annotated[
    list[Amount],
    Reader(lambda block: list(map(readers.amount_in, cells_of(block)))),
    'The stacks at other tables, in cells or as text such as "18x25" for 18 stacks of 25.',
]
_GAME_HELP = (
    'The game: "holdem" (default), "omaha", "plo5", "plo6", any Omaha with "-hilo", "short-deck" '
    'or "short-deck-trips".'
)
GameName = Annotated[str, Reader(readers.text), Trait.NAMES_THE_GAME, _GAME_HELP]
PlayedGame = Annotated[Game, Reader(readers.text), Trait.NAMES_THE_GAME, _GAME_HELP]
"""For a function that also takes hands or ranges. The registry settles it before reading them."""

# These have no help of their own, so a declaration must add it.
Text = Annotated[str, Reader(readers.text), Trait.ZERO_IS_BLANK]
Number = Annotated[float, Reader(readers.number)]
Amounts = Annotated[list[Amount], Reader(readers.amounts)]
Stacks = Annotated[list[Amount], Reader(readers.line)]
Count = Annotated[int, Reader(readers.count)]
CountFromOne = Annotated[Count, Trait.ZERO_IS_BLANK]
OneSeat = Annotated[Seat | None, GameReader(range_cells.seat_or_empty, range_cells.player_text)]
Flag = Annotated[bool, Reader(readers.flag)]
RawCells = Annotated[Block, Reader(lambda block: block), Trait.SEES_ERRORS]
