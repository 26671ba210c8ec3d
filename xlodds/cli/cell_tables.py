"""Rows of cells as text: for a program to read, or for a person."""

import json
import shutil
from collections.abc import Sequence

from xlodds.hosts.headless.addresses import column_letters
from xlodds.hosts.headless.workbook import FormattedNumber
from xlodds.sheet.cells import Block, Cell, ErrorValue

PREVIEW_AREA = "A1:BZ500"  # where a preview looks for cells
PREVIEW_ROWS = 40  # shared among the sheets
LEAST_PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_CHARACTERS = 5, 16, 30


def as_json(rows: Block) -> str:
    return json.dumps([list(map(_plain, row)) for row in rows])


def as_table(rows: Block) -> str:
    """Numbers are aligned to the right, and so is a heading in a column of numbers."""
    is_text_column = [
        not any(isinstance(cell, float | FormattedNumber) for cell in cells)
        for cells in zip(*rows, strict=True)
    ]
    return _aligned(
        [
            [(_text(cell, 10), _is_text(cell) and is_text_column[n]) for n, cell in enumerate(row)]
            for row in rows
        ]
    )


def as_displayed(rows: Block) -> str:
    """A table without its empty columns. A title or note, alone in its row, widens no column."""
    notes = {
        number: _text(first, 10)
        for number, (first, *others) in enumerate(rows)
        if _is_text(first) and set(others) == {None}
    }
    rest = [[None] * len(row) if number in notes else row for number, row in enumerate(rows)]
    columns = [cells for cells in zip(*rest, strict=True) if any(c is not None for c in cells)]
    table = as_table(list(zip(*columns, strict=True))) if columns else ""
    lines = dict(enumerate(table.split("\n"))) | notes
    return "\n".join(lines.get(number, "") for number in range(len(rows))).rstrip()


def preview(rows: Block, sheets: int) -> str:
    """The start of a sheet with its column letters and row numbers, without the empty ones.

    It takes its share of a screen, and as many columns as fit.
    """
    filled_rows = [n for n, row in enumerate(rows) if any(cell is not None for cell in row)]
    if not filled_rows:
        return "(empty)"
    shown_rows = filled_rows[: max(PREVIEW_ROWS // sheets, LEAST_PREVIEW_ROWS)]
    filled_columns = sorted({n for r in shown_rows for n, c in enumerate(rows[r]) if c is not None})
    width = shutil.get_terminal_size().columns
    for count in range(min(len(filled_columns), PREVIEW_COLUMNS), 0, -1):
        table = _with_headings(rows, shown_rows, filled_columns[:count], width)
        if max(map(len, table.split("\n"))) <= width:
            break
    is_cut = shown_rows != filled_rows or count < len(filled_columns)
    return table + ("\n(There is more: see it with --get.)" if is_cut else "")


def _with_headings(rows: Block, numbers: list[int], columns: list[int], width: int) -> str:
    """A title or note, alone in its row, may take the whole width."""
    lines = [[("", False), *((column_letters(n + 1), True) for n in columns)]]
    for number in numbers:
        cells = [rows[number][column] for column in columns]
        is_note = all(cell is None for cell in cells[1:])
        room = max(width - len("500  "), PREVIEW_CHARACTERS) if is_note else PREVIEW_CHARACTERS
        lines.append([(str(number + 1), False), *((_short(c, room), _is_text(c)) for c in cells)])
    return _aligned(lines)


def _plain(cell: Cell) -> object:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return str(cell) if isinstance(cell, ErrorValue) else cell


def _text(cell: Cell, digits: int) -> str:
    match _plain(cell):
        case None:
            return ""
        case bool(truth):
            return str(truth).upper()
        case float(number):
            return f"{number:.{digits if abs(number) < 1 else max(digits, 8)}g}"
        case other:
            return "".join(each if each.isprintable() else " " for each in str(other))


def _short(cell: Cell, room: int) -> str:
    text = _text(cell, 4)
    return text if len(text) <= room else text[: room - 3] + "..."


def _is_text(cell: Cell) -> bool:
    return isinstance(cell, str) and not isinstance(cell, FormattedNumber)


def _aligned(lines: Sequence[Sequence[tuple[str, bool]]]) -> str:
    """Text is aligned to the left. As on a sheet, the last text in a row overflows its column."""
    widths = [0] * len(lines[0])
    for line in lines:
        last = max((n for n, (text, _) in enumerate(line) if text), default=0)
        for n, (text, is_text) in enumerate(line):
            if n != last or not is_text:
                widths[n] = max(widths[n], len(text))
    return "\n".join(
        "  ".join(
            text.ljust(width) if is_text else text.rjust(width)
            for (text, is_text), width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    ).rstrip()
