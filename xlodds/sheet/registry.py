"""The one declaration of each worksheet function, and what happens when a host calls it.

A declaration is a typed function. Its docstring is the help text, and the `Annotated` type of each
parameter says how to read its cells.
"""

import hashlib
import inspect
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache

from xlodds.errors import LimitError, OddsError, UnreadableError
from xlodds.patience import NotYetError
from xlodds.poker.games import HOLDEM, Game
from xlodds.poker.seats import game_at, game_for
from xlodds.sheet import background, error_log
from xlodds.sheet.cells import BLANK, Block, Cell, cells_of, error_value
from xlodds.sheet.columns import titles_text
from xlodds.sheet.descriptions import Games, advise_on_omaha, for_wizard, table_note
from xlodds.sheet.parameters import GameReader, Parameter, Trait

Declaration = TypeVar("Declaration", bound=Callable[..., object])

REMEMBERED_CELLS = 500_000


class Answer(NamedTuple):
    """A result of at least one cell, and the cause of each error in it. Numbers are floats."""

    cells: Block
    causes: tuple[str, ...] = ()


@dataclass(frozen=True)
class WorksheetFunction:
    name: str
    group: str
    purpose: str  # one paragraph
    summary: str  # the purpose and our notes, short enough for a Function Wizard
    details: str
    parameters: tuple[Parameter, ...]
    example: str  # a formula, which the reference shows with its result
    remembered: bool
    in_background: bool  # a window does not wait long for it
    games: Games
    compute: Callable[..., object]

    @property
    def may_be_pending(self) -> bool:
        """Whether a window may have to ask again. ODDSERRORS says how long a solve has left."""
        return self.in_background or self.name == "ODDSERRORS"

    def __call__(self, *arguments: Cell | Block, logged: bool = True) -> Answer:
        """Answer a call from a sheet. Bad input gives error values, never an exception.

        A host trims whole columns to their used cells first; nothing else is trimmed.
        """
        blocks = [_as_block(argument) for argument in arguments]
        while blocks and blocks[-1] == BLANK:
            blocks.pop()
        if self.in_background and (window := background.window()):
            try:
                answer = self._recall(blocks, window.background)
            except NotYetError as pending:
                window.is_pending = True
                return _as_answer(pending)
        else:
            answer = self._recall(blocks) if self.remembered else self._answer(blocks)
        if logged:
            error_log.record(self.name, blocks, answer.causes)
        return answer

    def _recall(self, blocks: list[Block], lanes: background.Background | None = None) -> Answer:
        # Unlike equality, the text of the arguments tells TRUE from 1.
        key = hashlib.sha256(ascii((self.name, blocks)).encode()).digest()
        with _recent_lock:
            answer = _recent.get(key)
        if answer is not None:
            return answer
        compute = partial(self._answer_and_remember, key, blocks)
        return lanes.result(key, compute) if lanes else compute()

    def _answer_and_remember(self, key: bytes, blocks: list[Block]) -> Answer:
        answer = self._answer(blocks)
        if (self.remembered or not answer.causes) and _size(answer) <= REMEMBERED_CELLS:
            with _recent_lock:
                _recent[key] = answer
        return answer

    def _answer(self, blocks: list[Block]) -> Answer:
        try:
            if len(blocks) > len(self.parameters):
                raise UnreadableError(
                    f"{self.name} takes at most {len(self.parameters)} arguments."
                )
            missing = [BLANK] * (len(self.parameters) - len(blocks))
            return _as_answer(self.compute(*self._read(blocks + missing)))
        except OddsError as error:
            advise_on_omaha(error, self.name, self.games, ())
            return _as_answer(error)

    def _read(self, blocks: list[Block]) -> list[object]:
        """The arguments. The game is settled first, since the hands are read by its rules."""
        place, hands = self._game_and_hands
        if place is None or not hands:
            return list(map(self._argument, self.parameters, blocks))
        players = chain.from_iterable(reader.players(blocks[at]) for at, reader in hands)
        choose_game = game_at if all(reader.at_table for _, reader in hands) else game_for
        name = self.parameters[place].read(blocks[place])
        game = choose_game(players, name if isinstance(name, str) else None)
        if game.is_omaha and self.games is not Games.ANY:
            raise UnreadableError(f"{self.name} is for {self.games.value} only, not {game.name}.")
        given = enumerate(zip(self.parameters, blocks, strict=True))
        return [game if at == place else self._argument(p, block, game) for at, (p, block) in given]

    @cached_property
    def _game_and_hands(self) -> tuple[int | None, list[tuple[int, GameReader]]]:
        """The place of the parameter that names the game, and of those that are read by it."""
        places = list(enumerate(self.parameters))
        return (
            next((at for at, each in places if Trait.NAMES_THE_GAME in each.traits), None),
            [(at, each.reader) for at, each in places if isinstance(each.reader, GameReader)],
        )

    def _argument(self, parameter: Parameter, block: Block, game: Game = HOLDEM) -> object:
        try:
            return parameter.read(block, game)
        except UnreadableError as error:
            if parameter.holds_hands and not game.is_omaha:
                advise_on_omaha(error, self.name, self.games, cells_of(block))
            raise


FUNCTIONS: dict[str, WorksheetFunction] = {}


def worksheet_function(
    example: str, remembered: bool = True, games: Games | None = None, in_background: bool = False
) -> Callable[[Declaration], Declaration]:
    """Register a function under its name in capitals, in the group that its module is named for.

    It returns one value, or rows of values. An `OddsError` among them is that cell's error. In its
    summary, `{columns}` stands for the titles of the columns that it shows by default.

    Unless `games` says otherwise, a function with no argument for the game is for hold'em only.
    Its description says so, and says how to enter a table unless it returns a number or a text.

    A window's calls of a function that is `in_background` may be stopped and run again, so it must
    keep its work in jobs. Their answers are remembered in any case, unless they hold an error.
    """

    def register(compute: Declaration) -> Declaration:
        summary, _, details = (inspect.getdoc(compute) or "").partition("\n\n")
        name, signature = compute.__name__.upper(), inspect.signature(compute)
        parameters = tuple(map(Parameter.declared_as, signature.parameters.values()))
        for columns in filter(None, (parameter.columns for parameter in parameters)):
            summary = summary.replace("{columns}", titles_text(columns.offered()[0]))
        purpose = " ".join(summary.split())
        names_game = any(Trait.NAMES_THE_GAME in parameter.traits for parameter in parameters)
        played = games or (Games.ANY if names_game else Games.HOLDEM)
        FUNCTIONS[name] = WorksheetFunction(
            name=name,
            group=compute.__module__.rpartition(".")[2],
            purpose=purpose,
            summary=for_wizard(purpose, played.note, table_note(signature.return_annotation)),
            details=details,
            parameters=parameters,
            example=example,
            remembered=remembered,
            in_background=in_background,
            games=played,
            compute=compute,
        )
        return compute

    return register


def _as_block(argument: Cell | Block) -> Block:
    if isinstance(argument, str) or not isinstance(argument, Sequence):
        return [[argument]]
    return [list(row) for row in argument if row] or [[None]]


def _as_answer(result: Any) -> Answer:
    causes: dict[str, None] = {}

    def as_cell(value: Any) -> Cell:
        if type(value) is float and math.isfinite(value):  # by far the most usual
            return value
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, str | bool):
            return value
        if not isinstance(value, OddsError):
            if math.isfinite(value):
                return float(value)
            value = LimitError("The result is too large for a cell.")
        causes[str(value)] = None
        return error_value(value)

    rows = result if isinstance(result, list | tuple | np.ndarray) else [[result]]
    cells = tuple([tuple(map(as_cell, row)) for row in rows])
    return Answer(cells or ((None,),), tuple(causes))


def _size(answer: Answer) -> int:
    """Roughly the memory that an answer holds, in cells."""
    text = sum(
        [len(cell) for row in (*answer.cells, answer.causes) for cell in row if type(cell) is str]
    )
    return 8 + len(answer.cells) * len(answer.cells[0]) + text // 32


_recent: LRUCache[bytes, Answer] = LRUCache(REMEMBERED_CELLS, getsizeof=_size)
_recent_lock = threading.Lock()
