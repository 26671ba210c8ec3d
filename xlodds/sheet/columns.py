"""The `show` argument: which of a result's columns reach the sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from xlodds.display import Column, Use, values_of
from xlodds.errors import OddsError, choose, not_a_choice
from xlodds.poker.cards import ACES_FIRST

HEADER, _WORD = "header", r"[^ ,;+|]+"

Rows = list[list[object]]
CellOrRows = Rows | float | str
"""The result of a function that gives one cell or a table, depending on its arguments."""
Record = Sequence[object] | OddsError | None
"""One row: a value for each column shown, or its error, or None for a blank row."""


@dataclass(frozen=True, eq=False)
class Columns:
    """What a function offers of the columns that its result declares."""

    declared: Sequence[Column]
    first: int | None = None  # if given, only so many are shown by default
    renamed: Mapping[str, str] = field(default_factory=dict)  # each answers to both its titles

    def offered(self, *conditions: str) -> tuple[list[Column], list[Column]]:
        """Those shown by default, and those shown on request.

        A column with an `only_if` needs that among the `conditions`, and leads those on request.
        """
        columns = [
            replace(column, title=title) if (title := self.renamed.get(column.title)) else column
            for column in self.declared
            if column.only_if in ("", *conditions)
        ]
        default = [column for column in columns if Use.CELLS in column.use][: self.first]
        in_cells = (column for column in columns if column.use & (Use.CELLS | Use.ON_REQUEST))
        more = (column for column in in_cells if column not in default)
        return default, sorted(more, key=lambda column: not column.only_if)

    def help(self, *conditions: str) -> str:
        default, more = (titles_text(each).lower() for each in self.offered(*conditions))
        return (
            f"The columns to show, by name. The default is {default}. "
            + (f"You can also ask for {more} or all. " if more else "")
            + "Add the word header for a row of titles."
        )

    def pick(self, show: str, **conditions: object) -> "Shown":
        """Call this before the work, so that a typo is refused at once."""
        return _pick(self, show, *(name for name, holds in conditions.items() if holds))


@dataclass(frozen=True)
class Shown:
    columns: Sequence[Column]
    header: bool

    def table(self, result: object) -> Rows:
        return self.rows(self.records(result))

    def records(self, result: object) -> list[Sequence[Any]]:
        """A record for each of the result's rows. NaN is a blank."""
        rows = zip(*values_of(result, self.columns), strict=True)
        return [[value if value == value else None for value in row] for row in rows]

    def rows(self, records: Iterable[Record]) -> Rows:
        header: Rows = [[column.title for column in self.columns]] if self.header else []
        return header + [
            [record] * len(self.columns)
            if record is None or isinstance(record, OddsError)
            else list(record)
            for record in records
        ]


def beside(inputs: Iterable[object], records: Iterable[Record]) -> list[Record]:
    """A record for each input that is not None, and a blank row for each that is."""
    rest = iter(records)
    return [None if given is None else next(rest) for given in inputs]


def unless_empty(seats: Iterable[object], records: Iterable[Record]) -> list[Record]:
    """For a result that has a row for every seat: blank where the seat is None."""
    return [None if seat is None else row for seat, row in zip(seats, records, strict=True)]


def grid_shown(show: str, grids: Sequence[str], kind: str = "grid") -> tuple[str, bool]:
    """Which of the `grids` is asked for, by default the first, and whether with headings."""
    words = re.findall(_WORD, show.lower())
    names = " ".join(word for word in words if word != HEADER)
    return choose(names or grids[0], grids, kind), HEADER in words


def blank_for_nan(grid: Iterable[Iterable[float]]) -> Rows:
    return [[value if value == value else None for value in row] for row in grid]


def with_rank_headings(rows: Rows, corner: str, labels: Iterable[str] = ACES_FIRST) -> Rows:
    """A grid of 13 columns under the ranks, with a label before each row."""
    return [
        [corner, *ACES_FIRST],
        *([label, *row] for label, row in zip(labels, rows, strict=True)),
    ]


def titles_text(columns: Iterable[Column]) -> str:
    return ", ".join(column.title for column in columns)


@lru_cache(256)
def _pick(columns: Columns, show: str, *conditions: str) -> Shown:
    default, more = columns.offered(*conditions)
    offered = {column.title.lower(): column for column in default + more}
    choices = {"all": default + more, HEADER: []}
    for title, column in offered.items():
        # "Cumulative share" answers to "cumulative" too.
        choices.setdefault(title.split()[0], [column])
        choices[title] = [column]
        if column.group:
            choices.setdefault(column.group, []).append(column)
    for declared, title in columns.renamed.items():
        if title.lower() in offered:
            choices.setdefault(declared.lower(), choices[title.lower()])
    names = sorted(map(re.escape, choices), key=len, reverse=True)
    words = re.findall(rf"(?:{'|'.join(names)})(?![^ ,;+|])|{_WORD}", show.lower())
    for word in words:
        if word not in choices:
            raise not_a_choice(word, [*offered, "all", HEADER], "column")
    return Shown([column for word in words for column in choices[word]] or default, HEADER in words)
