"""A player's own book of ranges, from a sheet with a label and a range in each row."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from xlodds import patience
from xlodds.containers import is_blank
from xlodds.errors import OddsError, UnreadableError, blaming, quoted
from xlodds.hosts.headless import open_workbook
from xlodds.poker.range_book import LABELS, RangeBook, book_of, label_meant
from xlodds.sheet.cells import Block, Cell, as_text, filled_cells, pass_on_errors
from xlodds.sheet.range_cells import one_range

SHEET = "book"


class _WithoutSolving(patience.Caller):
    """The book may be a sheet of the solver's sample, whose spot is of no use here."""

    def wait_for(self, solve: patience.Solve) -> None:
        raise patience.NotYetError("A book of ranges cannot wait for a solve.")


def read_book(path: Path) -> RangeBook:
    """From the sheet Book, or else from the sheet that has the most of a book's labels."""
    workbook = open_workbook(path)
    named = [name for name in workbook.sheets if name.strip().lower() == SHEET]
    with blaming(path.name), patience.called_by(_WithoutSolving()):
        quoted_names = (name.replace("'", "''") for name in named or workbook.sheets)
        sheets = [workbook.rows(f"'{name}'!A:XFD") for name in quoted_names]
        labels = Counter(
            (sheet, column)
            for sheet, rows in enumerate(sheets)
            for row in rows
            for column, cell in enumerate(row)
            if _label_in(cell)
        )
        if not labels:
            raise UnreadableError(
                f"It has no book of ranges, with rows such as {quoted(LABELS[0])}. "
                "Start from range_book.xlsx, which `xlodds samples` copies."
            )
        [((sheet, column), _)] = labels.most_common(1)
        return book_of(_rows([row[column:] for row in sheets[sheet]]))


def _label_in(cell: Cell) -> str | None:
    return label_meant(cell) if isinstance(cell, str) else None


def _rows(block: Block) -> Iterator[tuple[str, str]]:
    """A row with no label is a heading or a note, unless it holds a range."""
    for number, (first, *rest) in enumerate(block, 1):
        cells = [filled_cells([rest]) or [None]]
        if label := _label_in(first):
            with blaming(f"The row {quoted(label)}"):
                pass_on_errors(cells)
                text = str(one_range(cells))
            yield label, text
        elif _holds_a_range(cells):
            if is_blank(first):
                raise UnreadableError(f"Row {number} has a range, and no label to its left.")
            [nearest] = get_close_matches(as_text(first), LABELS, n=1, cutoff=0)
            raise UnreadableError(
                f"{quoted(first)} is not a row of the book: did you mean {quoted(nearest)}?"
            )


def _holds_a_range(cells: Block) -> bool:
    with suppress(OddsError):
        return one_range(cells).count > 0
    return False
