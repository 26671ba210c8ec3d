"""The 13 × 13 chart of starting hands, laid out in cells, as a range.

Its cells hold either weights and marks, or the names of the hands that are in the range.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from xlodds.errors import UnreadableError, quoted
from xlodds.poker.cards import ACE, ACES_FIRST, RANK_PATTERN, read_rank
from xlodds.poker.ranges import Range, read_range
from xlodds.poker.typed_text import plain
from xlodds.sheet.cells import Block, Cell, as_text, cells_of, holds_nothing

SIZE = 13
MIN_PART_SIZE = 6  # a smaller block of names is a list, even if it happens to fit the chart

_WEIGHT = re.compile(r"(\d+\.?\d*|\.\d+) ?(%?)")
_MARKS = {"": 0.0, "x": 1.0, "×": 1.0}
_NAME = re.compile(rf"({RANK_PATTERN})-?({RANK_PATTERN})([so]?)( ?[:@].*)?", re.IGNORECASE)
_ACTION = re.compile(r"[rcfl]|raise|call|fold|limp|push|shove|all.?in|[345].?b(et)?", re.IGNORECASE)


class _Name(NamedTuple):
    """A starting hand's name, and the cell where it stands."""

    row: int
    column: int
    ranks: str
    suit_letter: str
    weight: str  # as it was written after the name

    def homes(self) -> set[tuple[int, int]]:
        """The suited and the offsuit cell of these two ranks in a chart."""
        first, second = (ACE - read_rank(rank) for rank in self.ranks)
        return {(first, second), (second, first)}

    def is_home(self, down: int = 0, across: int = 0) -> bool:
        return (self.row + down, self.column + across) in self.homes()

    @property
    def needs_position(self) -> bool:
        return not self.suit_letter and self.ranks[0] != self.ranks[1]


def read_chart(block: Block) -> Range | None:
    """None for a block that is not a chart, such as a list of hands."""
    if len(block) < MIN_PART_SIZE or len(block[0]) < MIN_PART_SIZE:
        return None
    body = _without_headings(block)
    names = _names(body)
    if len(body) != SIZE or len(body[0]) != SIZE:
        _check_not_part_of_chart(body, names)
        return None
    at_home = [name for name in names if name.is_home()]
    filled = sum(not holds_nothing(cell) for cell in cells_of(body))
    if 2 * len(at_home) > filled:
        if len(at_home) == filled:
            return _named_range(at_home)
        if any(name.needs_position for name in at_home):
            raise _misplaced(body, at_home)
    return _weighted_range(body, has_headings=body is not block)


def cell_weight(cell: Cell) -> float | None:
    """The weight that a number, a percentage, TRUE or an x mark gives. A blank is 0."""
    if isinstance(cell, int | float):
        return float(cell)
    typed = plain(str(cell or "")).lower()
    if found := _WEIGHT.fullmatch(typed):
        return float(found[1]) / (100 if found[2] else 1)
    return _MARKS.get(typed)


def _weighted_range(body: Block, has_headings: bool) -> Range | None:
    weights = [cell_weight(cell) for cell in cells_of(body)]
    strays = [cell for cell, weight in zip(cells_of(body), weights, strict=True) if weight is None]
    if action := next((cell for cell in strays if _ACTION.fullmatch(plain(str(cell)))), None):
        raise UnreadableError(
            f'This chart holds actions. Choose one of them, as in B2:N14="{plain(str(action))}".'
        )
    if len(strays) > sum(map(bool, weights)) and not has_headings:
        return None
    if strays:
        raise UnreadableError(
            "A chart holds weights, x marks, blanks or each hand's own name, "
            f"not {quoted(strays[0])}."
        )
    return Range.of_grid([weight or 0.0 for weight in weights])


def _named_range(names: Sequence[_Name]) -> Range:
    """Suited hands are above the diagonal, unless the chart's own s and o say the opposite."""
    above = {(n.suit_letter == "s") == (n.row < n.column) for n in names if n.suit_letter}
    if len(above) > 1 and any(name.needs_position for name in names):
        raise UnreadableError(
            "This chart has suited hands on both sides of the diagonal: add s or o to every name."
        )

    def term(name: _Name) -> str:
        suited = (name.row < name.column) == (False not in above)
        letter = ("s" if suited else "o") if name.needs_position else name.suit_letter
        return name.ranks + letter + name.weight

    return read_range(";".join(map(term, names)))


def _names(block: Block) -> list[_Name]:
    return [
        _Name(
            row,
            column,
            (found[1] + found[2]).upper().replace("10", "T"),
            found[3].lower(),
            found[4] or "",
        )
        for row, cells in enumerate(block)
        for column, cell in enumerate(cells)
        if cell and (found := _NAME.fullmatch(plain(as_text(cell))))
    ]


def _misplaced(body: Block, at_home: Sequence[_Name]) -> UnreadableError:
    homes = {(name.row, name.column) for name in at_home}
    row, column, cell = next(
        (row, column, cell)
        for row, cells in enumerate(body)
        for column, cell in enumerate(cells)
        if (row, column) not in homes and not holds_nothing(cell)
    )
    return UnreadableError(
        f"{quoted(as_text(cell))} does not belong in row {row + 1}, column {column + 1} of a chart."
    )


def _check_not_part_of_chart(block: Block, names: Sequence[_Name]) -> None:
    """Read as a list, a chart that was selected badly would take AK for both AKs and AKo."""
    if len(names) < 3 or not any(name.needs_position for name in names):
        return
    for row, column in names[0].homes():
        if all(name.is_home(row - names[0].row, column - names[0].column) for name in names):
            raise UnreadableError(
                f"These cells look like a chart, but a chart is 13 × 13, not {len(block):,} × "
                f"{len(block[0]):,}: select just the chart."
            )


def _without_headings(block: Block) -> Block:
    shape = len(block), len(block[0])
    if not set(shape) <= {SIZE, SIZE + 1} or shape == (SIZE, SIZE):
        return block
    top, left = block[0][-SIZE:], [row[0] for row in block[-SIZE:]]
    if all(_are_ranks(line) for line, size in zip((top, left), shape, strict=True) if size > SIZE):
        return [row[-SIZE:] for row in block[-SIZE:]]
    if shape == (SIZE + 1, SIZE + 1):
        raise UnreadableError(
            "A 14 × 14 chart has the ranks A down to 2 along its top row and its left column. "
            "Label it that way, or select just the 13 × 13 cells."
        )
    return block


def _are_ranks(cells: Sequence[Cell]) -> bool:
    return [plain(as_text(cell)).upper().replace("10", "T") for cell in cells] == list(ACES_FIRST)
