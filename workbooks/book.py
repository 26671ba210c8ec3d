"""A workbook that stores the value of each formula, and is the same bytes on every build."""

import io
import tempfile
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from workbooks.style import BASE, FONT, Style
from xlodds.hosts.headless import open_workbook

Value = str | float | None
Values = Mapping[tuple[str, int, int], Any]
"""By sheet, row and column, which count from 0."""

CURRENT_EXCEL = 191029  # Excel recalculates, as it opens, a file from an older calculation engine


class _Worksheet(Worksheet):  # type: ignore[misc]
    """XlsxWriter gives no type to a result of empty text, which makes it a malformed number."""

    def _write_cell(self, row: int, col: int, cell: Any) -> None:
        self._is_empty_text = getattr(cell, "value", None) == ""
        super()._write_cell(row, col, cell)

    def _xml_start_tag(self, tag: str, attributes: Sequence[Any] = ()) -> None:
        super()._xml_start_tag(tag, self._typed(attributes) if tag == "c" else attributes)

    def _xml_formula_element(self, formula: str, result: object, attributes: list[Any]) -> None:
        super()._xml_formula_element(formula, result, self._typed(attributes))

    def _typed(self, attributes: Sequence[Any]) -> list[Any]:
        return [*attributes, *[("t", "str")] * self._is_empty_text]


class Book:
    def __init__(self, file: io.BytesIO, values: Values) -> None:
        self.values = values
        # Its digits are seven pixels wide, which XlsxWriter assumes when it sizes columns.
        font = {"font_name": FONT, "font_size": 10}
        options = {"in_memory": True, "default_format_properties": font}
        self.writer = xlsxwriter.Workbook(file, options)
        self.writer.worksheet_class = _Worksheet
        self.writer.set_properties({"author": "xlodds", "created": datetime(2026, 1, 1)})
        self.writer.set_size(2400, 1500)
        # Without the add-in, recalculating would replace the stored values with #NAME?.
        self.writer.set_calc_mode("auto", CURRENT_EXCEL)
        self.writer.calc_on_load = False
        self._formats: dict[str, Any] = {}

    def format(self, style: Style) -> Any:
        if (key := repr(style)) not in self._formats:
            self._formats[key] = self.writer.add_format(BASE | style)
        return self._formats[key]


Design = Callable[[Book], None]


def written(design: Design, values: Values) -> bytes:
    """The file of a design, with these as the stored values of its formulas."""
    book = Book(file := io.BytesIO(), values)
    design(book)
    book.writer.close()
    return file.getvalue()


def built(design: Design) -> bytes:
    """Write it twice: to compute its values, and then to store them in its cells and charts."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.xlsx")
        draft.write_bytes(written(design, {}))
        workbook = open_workbook(draft)
        if problems := workbook.causes() or workbook.uncomputed():
            raise ValueError(f"A sample must have no error: {problems}")
        values = {
            (sheet, row, column): value
            for sheet in workbook.sheets
            for row, cells in enumerate(workbook.rows(f"'{sheet}'!A:XFD"))
            for column, value in enumerate(cells)
        }
    return written(design, values)
