"""A worksheet that is written from the top down, which keeps only one row in memory."""

import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from xlodds.histories.report.long_lists import append_rows
from xlodds.palette import FONT, GREY, INK, NAVY, PALE_BLUE, RULE, RUST, WHITE, WINDOW

MAX_ROWS = 1_048_576
_ROW_PIXELS, _LINE_PIXELS = 21, 16  # of a row with one line, and of each further line
_DIGIT_PIXELS, _POINTS_PER_PIXEL = 7, 0.75
SCREEN = WINDOW[0] // _DIGIT_PIXELS


class Formula(NamedTuple):
    text: str  # without its =
    value: str | float  # stored with it, for programs that do not calculate


Value = str | float | Decimal | datetime | Formula | None
Style = dict[str, object]
"""The properties of an XlsxWriter format. Combine them with `|`."""

DEFAULT_FONT: Style = {"font_name": FONT, "font_size": 10}
LEFT: Style = {"align": "left", "indent": 1}
RIGHT: Style = {"align": "right"}
WRAP: Style = {"text_wrap": True}
TITLE = LEFT | {"bold": True, "font_size": 16, "font_color": WHITE, "bg_color": NAVY}
HEADING = LEFT | {"bold": True, "font_size": 12, "font_color": NAVY}
NOTE = LEFT | {"font_color": GREY}
WARNING = LEFT | {"font_color": RUST}
HEADER = WRAP | {"bold": True, "font_color": NAVY, "bg_color": PALE_BLUE}
TEXT = LEFT | {"num_format": "@"}
LONG_TEXT = TEXT | WRAP
TIME = LEFT | {"num_format": "yyyy-mm-dd hh:mm"}
COUNT: Style = {"num_format": "#,##0"}
AMOUNT: Style = {"num_format": "#,##0.00"}
ROUGH_AMOUNT: Style = {"num_format": "#,##0.0"}
GAIN: Style = {"num_format": "+#,##0.00;−#,##0.00;0.00"}
ROUGH_GAIN: Style = {"num_format": "+#,##0.0;−#,##0.0;0.0"}
STDERR: Style = {"num_format": '"± "#,##0.0', "font_color": GREY}
PERCENT: Style = {"num_format": "0.0%"}
ROI: Style = {"num_format": "+0.0%;−0.0%;0.0%"}
PERCENT_STDERR = STDERR | {"num_format": '"± "0.0%'}
# What is too wide for its column is shrunk, so that no id is cut short and no number is ####.
CELL: Style = {"bottom": 1, "bottom_color": RULE, "shrink": True}

_BASE: Style = {"font_color": INK, "valign": "vcenter"}


class Column(NamedTuple):
    title: str
    width: float  # in digits, which must add up to at most `SCREEN` on a page
    style: Style


_MORE = Column("More: click +", 8, WRAP | {"align": "center", "font_color": GREY})


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


class Sheet:
    def __init__(self, book: Any, name: str) -> None:
        self.book = book
        self.cells = book.add_worksheet(name)
        self.cells.hide_gridlines(2)
        self.cells.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.row = 0  # the next one to be written
        self._widths: list[float] = []

    def formats(self, styles: Iterable[Style]) -> list[Any]:
        return [self.book.add_format(_BASE | style) for style in styles]

    def start_page(self, columns: Sequence[Column], title: str, *notes: str) -> None:
        """For a sheet that is read, unlike a list. All its tables have these columns' widths."""
        self._set_widths(columns)
        self.add_across(title, TITLE, 36)
        for note in notes:
            self.add_line(note, NOTE)

    def add_heading(self, text: str) -> None:
        self.row += 1
        self.add_across(text, HEADING, 24)

    def add_line(self, text: str, style: Style) -> None:
        """Across the page, wrapped if it is long."""
        self.add_across(text, style | WRAP, _height(_lines(text, sum(self._widths))))

    def add_across(self, value: Value, style: Style, pixels: int) -> None:
        [look] = self.formats([style])
        self.cells.set_row_pixels(self.row, pixels)
        self.cells.merge_range(self.row, 0, self.row, len(self._widths) - 1, "", look)
        self.add_row([value], [look])

    def add_row(self, values: Iterable[Value], formats: Sequence[Any], start: int = 0) -> None:
        """Text is always written as text, so a player called =1+1 is not a formula."""
        for column, (value, look) in enumerate(zip(values, formats, strict=True), start):
            self._write(column, value, look)
        self.row += 1

    def add_table(
        self, columns: Sequence[Column], rows: Iterable[Sequence[Value]], filters: bool = False
    ) -> None:
        """A row grows to hold its `LONG_TEXT`."""
        top = self.row
        self._add_header(columns, filters)
        formats = self.formats(CELL | column.style for column in columns)
        wrapped = [place for place, column in enumerate(columns) if "text_wrap" in column.style]
        for row in rows:
            lines = (_lines(str(row[place]), self._widths[place]) for place in wrapped)
            self.cells.set_row_pixels(self.row, _height(max(lines, default=1)))
            self.add_row(row, formats)
        if filters:
            self.cells.autofilter(top, 0, self.row - 1, len(columns) - 1)

    def add_list(self, columns: Sequence[Column], rows: Iterable[Sequence[Value]]) -> None:
        """A table that fills the sheet, with filters in a header that stays in view.

        Its rows are all as tall, with two lines if it has `LONG_TEXT`.
        """
        self._set_widths(columns)
        if sum(self._widths) > SCREEN:
            self._fold_columns()
        if any("text_wrap" in column.style for column in columns):
            self.cells.set_default_row(_POINTS_PER_PIXEL * _height(2))
        self._add_header(columns, filters=True)
        formats = self.formats(CELL | column.style for column in columns)
        self.row += append_rows(self.cells, self.row, rows, formats)
        self.cells.autofilter(0, 0, self.row - 1, len(columns) - 1)
        self.cells.freeze_panes(1, 1)

    def _set_widths(self, columns: Sequence[Column]) -> None:
        self._widths = [column.width for column in columns]
        for place, width in enumerate(self._widths):
            self._set_width(place, width)

    def _set_width(self, place: int, width: float, **options: int) -> None:
        self.cells.set_column_pixels(place, place, round(_DIGIT_PIXELS * width), None, options)

    def _fold_columns(self) -> None:
        """Those that the screen has no room for go into a group, which a click opens."""
        for place, right in enumerate(accumulate(self._widths)):
            if right > SCREEN - _MORE.width:
                self._set_width(place, self._widths[place], level=1, hidden=True)
        self._set_width(len(self._widths), _MORE.width, collapsed=True)
        self._write(len(self._widths), _MORE.title, *self.formats([_MORE.style]))

    def _add_header(self, columns: Sequence[Column], filters: bool) -> None:
        """A title lines up with its column. A filter's button gets a line of its own, under it."""
        titles = [column.title for column in columns]
        lines = max(map(_lines, titles, self._widths))
        self.cells.set_row_pixels(self.row, _height(lines + filters))
        header = HEADER | {"valign": "top" if filters else "vcenter"}
        sides = (LEFT if "indent" in column.style else RIGHT for column in columns)
        self.add_row(titles, self.formats(header | side for side in sides))

    def _write(self, column: int, value: Value, look: Any) -> None:
        if value is None or value == "":
            self.cells.write_blank(self.row, column, None, look)
        elif isinstance(value, str):
            # XlsxWriter would take text between these tags for XML.
            text = f"{value} " if value.endswith("</r>") else value
            self.cells.write_string(self.row, column, text, look)
        elif isinstance(value, Formula):
            self.cells.write_formula(self.row, column, value.text, look, value.value)
        elif isinstance(value, datetime):
            self.cells.write_datetime(self.row, column, value, look)
        else:
            self.cells.write_number(self.row, column, float(value), look)


def _lines(text: str, width: float) -> int:
    """The average letter is a little narrower than a digit, and an indent takes about one."""
    letters = max(int(1.1 * width) - 1, 1)
    return sum(len(textwrap.wrap(line, letters)) or 1 for line in text.split("\n"))


def _height(lines: int) -> int:
    return _ROW_PIXELS + _LINE_PIXELS * (lines - 1)
