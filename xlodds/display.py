"""A result's columns, declared once for printing, data frames and cells; and plain-text tables."""

import importlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, auto
from itertools import islice
from typing import Any, ClassVar

import numpy as np

from xlodds.arrays import Floats
from xlodds.poker.cards import ACES_FIRST
from xlodds.poker.hands import CLASS_NAMES


class Use(Flag):
    """Where a column appears."""

    PRINT = auto()
    FRAME = auto()
    CELLS = auto()
    ON_REQUEST = auto()  # in cells, if `show` asks for it

    EVERYWHERE = PRINT | FRAME | CELLS
    LABEL = PRINT | FRAME  # it names the row, which in a sheet the input beside it does
    DETAIL = FRAME | ON_REQUEST


@dataclass(frozen=True, eq=False)
class Column:
    """`source` gives the values from a result: a list or an array, or one value for every row.

    It is a function or an attribute's name. "rows.hand" is the `hand` of each of the `rows`.
    """

    title: str
    source: str | Callable[[Any], Any]
    style: str = ""  # the format specification for printing
    use: Use = Use.EVERYWHERE
    _: KW_ONLY
    only_if: str = ""  # an attribute that is true of the results that have this column
    group: str = ""  # a word that asks for this column and its like together
    printed_title: str | None = None
    printed_for_none: str = ""

    def of(self, result: object) -> Any:
        if callable(self.source):
            return self.source(result)
        name, _, part = self.source.partition(".")
        values = getattr(result, name)
        if part:
            return [None if row is None else getattr(row, part) for row in values]
        return values.ravel() if isinstance(values, np.ndarray) else values

    def text(self, value: object) -> str:
        is_missing = value is None or value != value
        return self.printed_for_none if is_missing else format(value, self.style)


MONEY = "z,.2f"
STARTING_HAND = Column("Hand", lambda _: CLASS_NAMES, use=Use.FRAME)  # beside 13 × 13 grids
STDERR = Column("StdErr", "stderr", use=Use.DETAIL)
TRIALS = Column("Trials", "trials", use=Use.ON_REQUEST)
METHOD = Column("Method", lambda r: "simulated" if r.trials else "exact", use=Use.ON_REQUEST)


def numbered(title: str, rows: str) -> Column:
    """A label that counts the items of the attribute `rows` from 1."""
    return Column(title, lambda result: [*range(1, len(getattr(result, rows)) + 1)], use=Use.LABEL)


class Tabular:
    """A result that is a table. It declares its `COLUMNS`, the first with a value for each row."""

    COLUMNS: ClassVar[Sequence[Column]]

    def columns(self) -> dict[str, object]:
        """The values of each column, unrounded, by its title."""
        columns = self._columns_for(Use.FRAME)
        return dict(zip((c.title for c in columns), values_of(self, columns), strict=True))

    def to_frame(self) -> Any:
        """The table as a pandas DataFrame. This is the only thing that needs pandas."""
        return importlib.import_module("pandas").DataFrame(self.columns())

    def __repr__(self) -> str:
        return self._text(self._columns_for(Use.PRINT))

    def _columns_for(self, use: Use) -> list[Column]:
        columns = (column for column in self.COLUMNS if use in column.use)
        return [column for column in columns if not column.only_if or getattr(self, column.only_if)]

    def _text(self, columns: Sequence[Column], most_rows: int | None = None) -> str:
        rows = islice(zip(*values_of(self, columns), strict=True), most_rows)
        return text_table(
            [c.title if c.printed_title is None else c.printed_title for c in columns],
            (list(map(Column.text, columns, row)) for row in rows),
        )


class Sampled(Tabular):
    """A table that may have been simulated, and says so under it."""

    trials: int

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{method_text(self.trials)}"


def values_of(result: Any, columns: Iterable[Column]) -> list[Sequence[Any]]:
    """Each column's values, with one for each row."""
    found = [column.of(result) for column in columns]
    if all(map(_is_list, found)):
        return found
    first = result.COLUMNS[0].of(result)
    rows = len(first) if _is_list(first) else 1
    return [values if _is_list(values) else [values] * rows for values in found]


def _is_list(values: object) -> bool:
    return isinstance(values, list | tuple | np.ndarray)


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right. None shows as blank."""
    lines = [list(header), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]).rstrip()
        for line in lines
    )


def method_text(trials: int) -> str:
    """The line under a result. An exact one has no trials."""
    return f"Simulated: {trials:,} trials" if trials else "Exact"


def chart_text(title: str, grid: Floats, labels: Sequence[str] = ACES_FIRST) -> str:
    """A grid in per cent, under the ranks from ace to deuce. NaN shows as blank."""
    rows = (
        [label, *(None if math.isnan(share) else f"{100 * share:.1f}" for share in row)]
        for label, row in zip(labels, grid, strict=True)
    )
    return text_table([title, *ACES_FIRST], rows)
