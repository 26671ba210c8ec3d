"""The four rounds of betting."""

from enum import IntEnum


class Street(IntEnum):
    """A street's value is the number of cards on the board, so `board[:street]` is its board.

    >>> Street(len(["Ks", "9h", "4h"])).word, PREFLOP.next is FLOP
    ('flop', True)
    """

    PREFLOP = 0
    FLOP = 3
    TURN = 4
    RIVER = 5

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def next(self) -> "Street":
        return STREETS[STREETS.index(self) + 1]


STREETS = PREFLOP, FLOP, TURN, RIVER = tuple(Street)
POSTFLOP_STREETS = {street.word: street for street in (FLOP, TURN, RIVER)}
