"""A workbook as Python sees it."""

import os
import threading
from itertools import product
from pathlib import Path
from typing import Any

from xlodds import limits
from xlodds.errors import quoted
from xlodds.hosts.headless import inputs
from xlodds.hosts.headless.addresses import LAST_COLUMN, LAST_ROW, Area, CellAddress
from xlodds.hosts.headless.calculation import Calculation
from xlodds.hosts.headless.contents import (
    MAX_CELLS,
    Contents,
    Formula,
    Layout,
    Rows,
    UncomputableError,
    WorkbookError,
)
from xlodds.hosts.headless.formulas.context import Book, new_range_cache
from xlodds.hosts.headless.formulas.evaluator import Evaluator
from xlodds.hosts.headless.formulas.text import as_stored, check_for_excel
from xlodds.hosts.headless.formulas.workarounds.corrections import formatted
from xlodds.hosts.headless.name_box import find
from xlodds.hosts.headless.xlsx import styles
from xlodds.hosts.headless.xlsx.package import Package
from xlodds.hosts.headless.xlsx.patching import patched_parts
from xlodds.hosts.headless.xlsx.reading import read_contents
from xlodds.sheet import Answer, Cell


class FormattedNumber(str):
    """A number as the sheet shows it, such as `35.20%`."""


def open_workbook(path: str | os.PathLike[str]) -> "Workbook":
    """Read an .xlsx or .xlsm file. The file changes only if `save` names it."""
    return Workbook(path)


def evaluate(formula: str) -> Answer:
    """Compute a formula that refers to no cell: its rows, and the cause of each error in them."""

    def refuse(area: Area) -> None:
        raise UncomputableError(
            f"{area} is a cell, and there is no workbook here. If it is text, put it in quotes."
        )

    evaluator = Evaluator(Book(Contents(), refuse), new_range_cache(), CellAddress(0, 1, 1).area())
    rows = evaluator.result(_without_equals(formula))
    return Answer(_blank_empty_text(rows), evaluator.causes_of(rows))


class Workbook:
    """Cells by address (`Table!D2:G9`), defined name, or sheet name. Values are always fresh.

    A cell holds a float, text, a bool or an `ErrorValue`. A blank one, or empty text, is None.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._package = Package(Path(path))
        self._contents = read_contents(self._package)
        self._calculation = Calculation(self._contents)
        self._lock = threading.RLock()

    def __repr__(self) -> str:
        return f"<Workbook {self._package.path}: {', '.join(self.sheets)}>"

    @property
    def sheets(self) -> list[str]:
        """The names of the visible worksheets."""
        return [sheet.name for sheet in self._contents.sheets if sheet.is_shown]

    def __getitem__(self, address: str) -> Any:
        """The value of one cell, or a list of rows for a range."""
        rows = self.rows(address)
        cells = address.rpartition("!")[2]  # a sheet's name may hold a # too
        is_one_cell = len(rows) == len(rows[0]) == 1 and not {":", "#"} & set(cells)
        return rows[0][0] if is_one_cell else rows

    def rows(self, address: str) -> Rows:
        """A list of rows, even for one cell. Whole columns end at their last used cell."""
        with self._lock:
            self._calculation.run()
            found = self._find(address)
            if not isinstance(found, Area):
                return _blank_empty_text(found)
            self._require(found)
            area = self._contents.trimmed(found)
            limits.at_most(MAX_CELLS, area.size, f"cells in {quoted(address)}")
            return _blank_empty_text(self._contents.values.rows(area))

    def formatted(self, address: str) -> Rows:
        """Like `rows`, but a number that has a format is the text on the sheet, as in `35.20%`.

        Hidden columns are blank, unless they are all that is asked for.
        """
        with self._lock:
            rows = self.rows(address)
            if isinstance(found := self._find(address), Area):
                area = found.corner.area(len(rows), len(rows[0]))
                for place, code in self._formats(area).items():
                    row, column = rows[place.row - found.top], place.column - found.left
                    row[column] = self._formatted(row[column], code)
                part = self._contents.sheets[area.sheet].part or ""
                hidden = styles.hidden_columns(self._package, part, area)
                for row, column in product(rows, hidden if len(hidden) < len(rows[0]) else []):
                    row[column] = None
            return rows

    def __setitem__(self, address: str, value: object) -> None:
        """Set a value, a list or rows, and empty the rest of the range. Text stays text."""
        with self._lock:
            area = self._target(address)
            rows = inputs.rows_for(value, area, self._contents)
            cells = {
                CellAddress(area.sheet, row_number, column): cell
                for row_number, row in enumerate(rows, area.top)
                for column, cell in enumerate(row, area.left)
            }
            self._check_visible([place for place, cell in cells.items() if cell is not None], area)
            self._remove_formulas(area)
            emptied = dict.fromkeys(place for place, _ in self._contents.values.within(area))
            for place, cell in (emptied | cells).items():
                self._calculation.set_value(place, cell)

    def enter(self, address: str, text: str) -> None:
        """Set cells as if by typing: `0.5`, `15%` and `TRUE` are text only in a text cell.

        Separate the entries for a range with bars: `AhKh|QQ+,AK|random`.
        """
        with self._lock:
            area = self._target(address)
            entries = inputs.split_typed(text, area)
            values = list(map(inputs.read_typed, entries))
            if not all(isinstance(value, str) for value in values):
                shape = (1, len(entries)) if area.height == 1 else (len(entries), 1)
                for n, code in enumerate(self._formats(area.corner.area(*shape)).values()):
                    if code == styles.TEXT and not isinstance(values[n], str):
                        values[n] = entries[n]
            self[address] = values

    def set_formula(self, address: str, formula: str) -> None:
        """In one cell the formula spills as in Excel 365. In a range it is a fixed array."""
        text = as_stored(_without_equals(formula))
        with self._lock:
            area = self._target(address)
            limits.at_most(MAX_CELLS, area.size, f"cells in {quoted(address)}")
            self._check_visible([area.corner], area)
            layout = Layout.SPILL if area.size == 1 else Layout.FIXED
            if area.size == 1 and (old := self._contents.formulas.get(area.corner)):
                if old.layout is Layout.FIXED:
                    area, layout = old.extent, Layout.FIXED
                self._calculation.remove(old)
            self._remove_formulas(area)
            self._calculation.add(Formula(text, area, layout, is_new=True))

    def causes(self) -> dict[str, tuple[str, ...]]:
        """The known causes of the error values in each formula's result, by address."""
        return {self._name(each): each.causes for each in self._formulas() if each.causes}

    def uncomputed(self) -> dict[str, str]:
        """Why each uncomputable formula is so, by address. Those that depend on one come last."""
        failed = [formula for formula in self._formulas() if formula.failure]
        failed.sort(key=lambda each: bool(each.failure and each.failure.origin != each.place))
        return {self._name(formula): self._why(formula) for formula in failed}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the workbook with fresh values. An uncomputed formula keeps the value it had."""
        with self._lock:
            for formula in self._formulas():
                try:
                    if formula.is_new:
                        check_for_excel(formula.text)
                except UncomputableError as error:
                    raise WorkbookError(f"{self._name(formula)} cannot be saved. {error}") from None
            self._package.save(Path(path), patched_parts(self._package, self._contents))

    def _formatted(self, cell: Cell, code: str) -> Cell:
        if not isinstance(cell, float) or code in (styles.GENERAL, styles.TEXT):
            return cell
        text = formatted(cell, code, self._contents.dates_from_1904)
        return cell if text is None else FormattedNumber(text.strip()) or None

    def _formats(self, area: Area) -> dict[CellAddress, str]:
        part = self._contents.sheets[area.sheet].part or ""
        return styles.number_formats(self._package, part, area)

    def _formulas(self) -> list[Formula]:
        with self._lock:
            self._calculation.run()
            return [formula for _, formula in sorted(self._contents.formulas.items())]

    def _name(self, formula: Formula) -> str:
        return self._contents.address(formula.place.area())

    def _why(self, formula: Formula) -> str:
        assert formula.failure
        subject = self._contents.address(formula.failure.origin.area())
        if formula.failure.origin != formula.place:
            subject = f"{self._name(formula)} depends on {subject}, which"
        return f"{subject} cannot be computed. {formula.failure.reason}"

    def _require(self, area: Area) -> None:
        self._calculation.run()
        if failed := self._calculation.failed_within(area):
            raise UncomputableError(self._why(failed))

    def _find(self, address: str) -> Area | Rows:
        return find(address, Book(self._contents, self._require), self._calculation.ranges)

    def _target(self, address: str) -> Area:
        area = self._find(address)
        if not isinstance(area, Area) or not self._contents.has_cells(area.sheet):
            raise WorkbookError(f"{quoted(address)} names no cells, so it cannot be set.")
        if area.size == LAST_ROW * LAST_COLUMN:
            raise WorkbookError(f"{quoted(address)} is a whole sheet: name the cells to set.")
        for table in self._contents.tables.values():
            if table.header_rows and area.overlap(table.area._replace(bottom=table.area.top)):
                raise WorkbookError(
                    f"{quoted(address)} includes a table's heading, which is fixed."
                )
        return area

    def _check_visible(self, places: list[CellAddress], area: Area) -> None:
        for merged in filter(area.overlap, self._contents.sheets[area.sheet].merged):
            for place in places:
                if place != merged.corner and merged.overlap(place.area()):
                    raise WorkbookError(
                        f"{self._contents.address(place.area())} is hidden in a merged cell: "
                        f"set {merged.corner.area()} instead."
                    )

    def _remove_formulas(self, area: Area) -> None:
        """Remove the formulas that an edit replaces. It must cover any array that it touches."""
        contents = self._contents
        constants = sum(not contents.owners.get(at) for at, _ in contents.values.within(area))
        if constants < area.size:  # nothing spills onto a constant
            self._calculation.run_spills_near(area)
        formulas = dict.fromkeys(formula for _, formula in contents.owners.within(area))
        for formula in formulas:
            if area.overlap(formula.extent) != formula.extent:
                raise WorkbookError(
                    f"{contents.address(area)} is inside the spill or array "
                    f"{formula.extent}: change the formula in {formula.place.area()} or its "
                    "inputs, or set all of those cells at once."
                )
        for formula in formulas:
            self._calculation.remove(formula)


def _without_equals(formula: str) -> str:
    if not isinstance(formula, str):
        raise WorkbookError(f"A formula is text, such as =B2, not {quoted(formula)}.")
    return formula.strip().removeprefix("=")


def _blank_empty_text(rows: Rows) -> Rows:
    return [[None if cell == "" else cell for cell in row] for row in rows]
