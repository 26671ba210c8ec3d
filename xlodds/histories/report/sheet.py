"""A worksheet that is written from the top down, which keeps only one row in memory."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from xlodds.histories.report.long_lists import append_rows

MAX_ROWS = 1_048_576

NAVY, BLUE, ORANGE, GREY, RULE = "#1B3A57", "#0072B2", "#E69F00", "#616E7C", "#D9DEE4"
RED = "#CC3311"
PALE_BLUE, SKY, APRICOT, PALE_GREY, WHITE = "#DCEDF8", "#6DB3E2", "#F2A65A", "#B8C0C8", "#FFFFFF"

Value = str | float | Decimal | datetime | None
Style = dict[str, object]
"""The properties of an XlsxWriter format. Combine them with `|`."""

TITLE: Style = {"bold": True, "font_size": 16, "font_color": NAVY}
HEADING: Style = {"bold": True, "font_size": 12, "font_color": NAVY}
NOTE: Style = {"font_color": GREY, "font_size": 10}
WARNING: Style = {"bold": True, "font_color": NAVY, "font_size": 10}
HEADER: Style = {"bold": True, "font_color": NAVY, "bg_color": PALE_BLUE}
RIGHT: Style = {"align": "right"}
TEXT: Style = {"num_format": "@", "align": "left", "indent": 1}
TIME: Style = {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left", "indent": 1}
COUNT: Style = {"num_format": "#,##0"}
AMOUNT: Style = {"num_format": "#,##0.00"}
ROUGH_AMOUNT: Style = {"num_format": "#,##0.0"}
GAIN: Style = {"num_format": "+#,##0.00;−#,##0.00;0.00"}
ROUGH_GAIN: Style = {"num_format": "+#,##0.0;−#,##0.0;0.0"}
STDERR: Style = {"num_format": '"± "#,##0.0', "font_color": GREY}
PERCENT: Style = {"num_format": "0.0%"}


class Column(NamedTuple):
    title: str
    width: float
    style: Style


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


class Sheet:
    def __init__(self, book: Any, name: str) -> None:
        self.book = book
        self.cells = book.add_worksheet(name)
        self.row = 0  # the next one to be written

    def formats(self, styles: Iterable[Style]) -> list[Any]:
        return [self.book.add_format(style) for style in styles]

    def start_page(self, title: str, *notes: str) -> None:
        """For a sheet that is read, unlike one that is only a list."""
        self.cells.hide_gridlines(2)
        self.cells.set_row(self.row, 26)
        self.add_line(title, TITLE)
        for note in notes:
            self.add_line(note, NOTE)

    def add_heading(self, text: str) -> None:
        self.row += 1
        self.add_line(text, HEADING)

    def add_line(self, text: str, style: Style) -> None:
        self.add_row([text], self.formats([style]))

    def set_widths(self, columns: Sequence[Column]) -> None:
        for place, column in enumerate(columns):
            self.cells.set_column(place, place, column.width)

    def add_row(self, values: Iterable[Value], formats: Sequence[Any], start: int = 0) -> None:
        """Text is always written as text, so a player called =1+1 is not a formula."""
        for column, (value, look) in enumerate(zip(values, formats, strict=True), start):
            if isinstance(value, str):
                # XlsxWriter would take text between these tags for XML.
                text = f"{value} " if value.endswith("</r>") else value
                if text:
                    self.cells.write_string(self.row, column, text, look)
            elif isinstance(value, datetime):
                self.cells.write_datetime(self.row, column, value, look)
            elif value is not None:
                self.cells.write_number(self.row, column, float(value), look)
        self.row += 1

    def add_list(self, columns: Sequence[Column], rows: Iterable[Sequence[Value]]) -> None:
        """A table that fills the sheet, with filters in a header that stays in view."""
        self.set_widths(columns)
        self.add_table(columns, (), filters=True)
        formats = self.formats(column.style for column in columns)
        self.row += append_rows(self.cells, self.row, rows, formats)
        self.cells.autofilter(0, 0, self.row - 1, len(columns) - 1)
        self.cells.freeze_panes(1, 0)

    def add_table(
        self, columns: Sequence[Column], rows: Iterable[Sequence[Value]], filters: bool = False
    ) -> None:
        """A title lines up with its column, unless a filter's button would hide it."""
        top = self.row
        sides = (TEXT if filters or "indent" in column.style else RIGHT for column in columns)
        self.add_row((c.title or " " for c in columns), self.formats(HEADER | s for s in sides))
        formats = self.formats(column.style for column in columns)
        for row in rows:
            self.add_row(row, formats)
        if filters:
            self.cells.autofilter(top, 0, self.row - 1, len(columns) - 1)
