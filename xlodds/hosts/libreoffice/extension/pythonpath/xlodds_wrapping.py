"""Wraps formulas in INDEX, so that the texts in our tables equal other texts.

Calc compares texts by their addresses in the document's pool of strings, and does not pool those
in an add-in's array. INDEX pools each text that it picks, and leaves numbers and errors alone.

This runs in LibreOffice's Python, which may be as old as 3.8 and has none of our packages.
"""

# UNO makes its modules as they are imported.
# mypy: disable-error-code="import-not-found, misc"

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.document import XDocumentEventListener
from com.sun.star.table.CellContentType import FORMULA
from com.sun.star.util import XModifyListener

# IF first gives the result the size of the array's cells, as Calc itself would: it repeats a single
# row or column, and pads with #N/A. The references are to the array itself, so they move with it.
# For one cell ROW gives a lone number, and "{1}*" then makes the array that INDEX needs.
WRAPPER = (
    "INDEX(IF(ROW({cells})*COLUMN({cells});{formula});"
    "ROW({cells})-ROW({corner})+1;COLUMN({cells})-COLUMN({corner})+1)"
)
WRAPPED = re.compile(
    r"INDEX\(IF\((\{1\}\*)?ROW\([^()]+\)\*COLUMN\([^()]+\);(?P<formula>.+)\);"
    r"ROW\([^()]+\)-ROW\([^()]+\)\+1;COLUMN\([^()]+\)-COLUMN\([^()]+\)\+1\)",
    re.DOTALL,
)
QUOTED = r"\"[^\"]*\"|'[^']*'"  # texts and the names of sheets, which may hold brackets


class Wrapper(unohelper.Base, XModifyListener, XCallback, XDocumentEventListener):
    """Keeps one document's formulas wrapped: it searches after each edit that calls for a table."""

    def __init__(self, context: Any, book: Any, table_functions: list[str]) -> None:
        self.book = book
        self.our_call = rf"\b({'|'.join(table_functions)})\("
        # Since the last search: whether there was a table, and the texts of those of one cell.
        self.has_new_table = False
        self.single_texts: set[str] = set()
        self.is_due = False
        self.event_loop = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        book.addModifyListener(self)
        book.addDocumentEventListener(self)

    def note(self, table: tuple[tuple[Any, ...], ...]) -> None:
        self.has_new_table = True
        if len(table) == len(table[0]) == 1 and isinstance(table[0][0], str):
            self.single_texts.add(table[0][0])
            self.modified()  # a recalculation is no edit, and may be the first to give this text

    def modified(self, event: Any = None) -> None:
        """Calc may be in the middle of a formula, so the search waits for the event loop."""
        if not self.is_due:
            self.is_due = True
            self.event_loop.addCallback(self, None)

    def notify(self, data: Any) -> None:
        try:
            # A progress bar runs the event loop too, while a document loads and has no view yet.
            if self.has_new_table and getattr(self.book, "CurrentController", None) is not None:
                self.wrap_formulas(with_single_cells=bool(self.single_texts))
        finally:
            self.is_due = False

    def documentEventOccured(self, event: Any) -> None:  # noqa: N802
        """Defining a name makes Calc forget the sizes of arrays, and it would then save some as one
        plain cell. The search asks for each array's cells, which makes Calc measure it again.
        """
        if event.EventName in ("OnSave", "OnSaveAs", "OnCopyTo"):
            self.wrap_formulas()

    def disposing(self, event: Any) -> None:
        self.book = None

    def wrap_formulas(self, with_single_cells: bool = True) -> None:
        sheets = list(self.book.Sheets)
        edits = [edit for sheet in sheets for edit in self.arrays_to_wrap(sheet)]
        if with_single_cells:
            edits += [edit for sheet in sheets for edit in self.single_cells_to_wrap(sheet)]
        if edits:
            with unnoticed(self.book):
                for enter, formula in edits:
                    enter(f"={formula}")
        self.has_new_table = False
        self.single_texts.clear()

    def arrays_to_wrap(self, sheet: Any) -> Iterator[tuple[Callable[[str], None], str]]:
        for area in areas_matching(sheet, r"^\{="):
            for cells, formula in arrays_in(sheet, area.RangeAddress):
                address = cells.AbsoluteName.rpartition(".")[2].replace("$", "")
                wanted = wrapped(formula, address)
                if wanted == formula or sheet.isProtected():
                    continue
                if may_show_a_table(formula, self.our_call):
                    yield cells.setArrayFormula, wanted

    def single_cells_to_wrap(self, sheet: Any) -> Iterator[tuple[Callable[[str], None], str]]:
        """A call whose table is larger is left as it is, for the user to enter as an array."""
        if sheet.isProtected():
            return
        for area in areas_matching(sheet, rf"^=\s*{self.our_call}"):
            for row, values in enumerate(area.DataArray):
                for column, value in enumerate(values):
                    if value in self.single_texts:
                        cell = area.getCellByPosition(column, row)
                        if may_show_a_table(formula := cell.Formula[1:], self.our_call):
                            yield cell.setFormula, f"INDEX({formula};1;1)"


def wrapped(formula: str, address: str) -> str:
    """An array that has been entered again in other cells gets a new wrapper for its old one."""
    inner = found["formula"] if (found := WRAPPED.fullmatch(formula)) else formula
    corner = address.partition(":")[0]
    wrapper = WRAPPER.replace("IF(", "IF({{1}}*") if address == corner else WRAPPER
    return wrapper.format(formula=inner, cells=address, corner=corner)


@contextmanager
def unnoticed(book: Any) -> Iterator[None]:
    """Edits that are no step to undo and no reason to save, even in a read-only document."""
    was_modified = book.isModified()
    book.UndoManager.lock()
    book.IsChangeReadOnlyEnabled = True
    book.addActionLock()
    try:
        yield
    finally:
        book.removeActionLock()
        book.IsChangeReadOnlyEnabled = False
        book.UndoManager.unlock()
        if not was_modified:
            for chart in (chart for sheet in book.Sheets for chart in sheet.Charts):
                chart.EmbeddedObject.setModified(False)
            book.setModified(False)


def may_show_a_table(formula: str, our_call: str) -> bool:
    """False if an operator takes each of our tables, as in `call>0.5`, and so no text gets through.

    From the inside out, each call becomes ▦ if it is ours or is given a ▦, and otherwise ▫.
    """

    def reduced(call: re.Match[str]) -> str:
        is_given_one = "▦" in (argument.strip(" +\n") for argument in call[1].split(";"))
        return "▦" if is_given_one or re.search(our_call, call[0]) else "▫"

    outline, count = re.sub(QUOTED, "", f"({formula})"), 1
    while count:
        outline, count = re.subn(r"[\w.]*\(([^()]*)\)", reduced, outline)
    return outline == "▦"


def areas_matching(sheet: Any, pattern: str) -> list[Any]:
    """The blocks of cells whose formulas match. Calc searches them in the user's language."""
    search = sheet.createSearchDescriptor()
    search.SearchString, search.SearchRegularExpression = pattern, True
    return list(sheet.findAll(search) or ())


def arrays_in(sheet: Any, area: Any) -> Iterator[tuple[Any, str]]:
    """The cells of each array that starts in the area, and its formula in English."""
    next_rows = dict.fromkeys(range(area.StartColumn, area.EndColumn + 1), area.StartRow)
    for column in next_rows:
        while (row := next_rows[column]) <= area.EndRow:
            first = sheet.getCellByPosition(column, row)
            cells = sheet.createCursorByRange(first)
            cells.collapseToCurrentArray()
            array = cells.RangeAddress
            for covered in range(column, max(array.EndColumn, column) + 1):
                if next_rows.get(covered) == row:
                    next_rows[covered] = max(array.EndRow, row) + 1
            if (array.StartColumn, array.StartRow) != (column, row):
                continue
            # The search finds texts too. And once a name has been defined, Calc may take an array
            # for as large as its result, and entering it again would overwrite the cells beyond it.
            last = sheet.getCellByPosition(array.EndColumn, array.EndRow)
            if first.Type == FORMULA and last.Formula == first.Formula:
                yield cells, first.Formula[2:-1]
