"""One parameter of a worksheet function, as its `Annotated` type describes it.

The type holds a reader, which turns cells into that type, any traits, and the parameter's help.
For `show`, the `Columns` on offer supply the help.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import get_args

from xlodds import limits
from xlodds.errors import OddsError
from xlodds.poker.games import HOLDEM, Game
from xlodds.sheet.cells import BLANK, Block, ErrorValue, filled_cells, pass_on_errors
from xlodds.sheet.columns import Columns


@dataclass(frozen=True)
class Reader:
    read: Callable[[Block], object]


@dataclass(frozen=True)
class GameReader:
    """For hands and ranges, whose meaning depends on the game that the function is asked about."""

    read: Callable[[Block, Game], object]
    players: Callable[[Block], Iterable[str]]  # each player's text, which may show the game
    at_table: bool = True  # if so, Omaha hands need no `game`


class Trait(Enum):
    SEES_ERRORS = auto()
    """Without this, an error cell becomes the whole result."""
    ZERO_IS_BLANK = auto()
    """LibreOffice passes a single blank cell as 0, and so does a formula that refers to one."""
    MAY_BE_LEFT_OUT = auto()
    """Even before a required argument, as the board is in `HANDEQUITY(,A1:A2)`."""
    HOLDS_HANDS = auto()
    """Hands or ranges, which someone may write in Omaha's notation. A `GameReader` implies it."""
    NAMES_THE_GAME = auto()
    """Beside hands or ranges it is settled first, and the function gets a `Game`."""


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    optional: bool
    default: object
    reader: Reader | GameReader
    traits: frozenset[Trait]
    columns: Columns | None  # those that it picks among

    @classmethod
    def declared_as(cls, declared: inspect.Parameter) -> "Parameter":
        """Where a type wraps another, the outer one's help and reader count."""
        notes = get_args(declared.annotation)[1:]
        helps = [
            n if isinstance(n, str) else n.help() for n in notes if isinstance(n, str | Columns)
        ]
        return cls(
            name=declared.name.rstrip("_"),
            help=helps[-1],
            optional=declared.default is not inspect.Parameter.empty,
            default=declared.default,
            reader=[note for note in notes if isinstance(note, Reader | GameReader)][-1],
            traits=frozenset(note for note in notes if isinstance(note, Trait)),
            columns=next((note for note in notes if isinstance(note, Columns)), None),
        )

    @property
    def may_be_left_out(self) -> bool:
        return self.optional or Trait.MAY_BE_LEFT_OUT in self.traits

    @property
    def holds_hands(self) -> bool:
        return Trait.HOLDS_HANDS in self.traits or isinstance(self.reader, GameReader)

    def read(self, block: Block, game: Game = HOLDEM) -> object:
        if self.optional and block is BLANK:
            return self.default
        limits.at_most(limits.MAX_ROWS, len(block), f"rows in {self.name}")
        filled = filled_cells(block)
        if filled == [0] and Trait.ZERO_IS_BLANK in self.traits:
            block, filled = BLANK, []
        if self.optional and not filled:
            return self.default
        if ErrorValue in map(type, filled) and Trait.SEES_ERRORS not in self.traits:
            pass_on_errors(block)
        try:
            if isinstance(self.reader, GameReader):
                return self.reader.read(block, game)
            return self.reader.read(block)
        except OddsError as error:
            if not str(error).startswith(f"{self.name} "):
                error.args = (f"{self.name}: {error.args[0]}",)
            raise
