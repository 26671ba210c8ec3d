"""The kinds of argument that worksheet functions take: a type, its reader and its help.

A declaration gives an argument other help by wrapping its kind: `Annotated[Number, "The pot"]`.
"""

from typing import Annotated, Literal, NamedTuple

from xlodds import limits
from xlodds.poker.cards import Cards, Hand, read_board, read_cards, read_hand
from xlodds.poker.ranges import Range
from xlodds.sheet import readers
from xlodds.sheet.cells import Block
from xlodds.sheet.registry import Reader


class Effort(NamedTuple):
    """How to get an answer that may be simulated."""

    method: Literal["auto", "exact", "simulate"] = "auto"
    trials: int | None = None


AUTO = Effort()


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
    "Up to five board cards, such as Ks9h4h, in one cell or several. Blank is before the flop.",
]
OneHand = Annotated[
    Hand,
    Reader(lambda block: read_hand(readers.card_texts(block))),
    "Two cards, such as AhKh.",
]
Hands = Annotated[
    list[Hand | None],
    Reader(readers.hands),
    "Known hands such as AhKh, a player to a row. A blank is an empty seat.",
]
OneRange = Annotated[
    Range,
    Reader(readers.one_range),
    "A hand or range, such as AhKh, QQ+,AKs or 15%, or a 13 by 13 grid of weights.",
]
Seats = Annotated[
    list[Range | None],
    Reader(readers.seats),
    "Hands or ranges such as AhKh, QQ+,AKs or random, a player to a row. A blank is an empty seat.",
]
Trials = Annotated[
    Effort,
    Reader(_effort),
    'Blank is exact where that is quick. A number simulates that many deals; "exact" insists.',
]
TrialCount = Annotated[int | None, Reader(readers.trial_count), "How many deals to simulate."]
Seed = Annotated[
    int,
    Reader(lambda block: limits.checked_seed(readers.number(block))),
    "A whole number that picks the random deals. The default is 0.",
]
Show = Annotated[
    str,
    Reader(readers.text),
    'The columns to show, by name: "equity", "win,tie" or "all". The word header adds titles.',
]

# These say nothing of their meaning, so a declaration must add help.
Text = Annotated[str, Reader(readers.text)]
Number = Annotated[float, Reader(readers.number)]
Count = Annotated[int, Reader(readers.count)]
OneSeat = Annotated[Range | None, Reader(readers.one_seat)]
Flag = Annotated[bool, Reader(readers.flag)]
RawCells = Annotated[Block, Reader(lambda block: block, sees_errors=True)]
