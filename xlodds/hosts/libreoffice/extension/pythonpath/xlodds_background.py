"""Fills in the cells whose answers the worker finds in the background.

Only a function that returns an XVolatileResult can have Calc call it again. Such a function must
hand over its finished tables in one too, since Python cannot return an array as `any`.

This runs in LibreOffice's Python, which may be as old as 3.8 and has none of our packages.
"""

# UNO makes its modules as they are imported.
# mypy: disable-error-code="import-not-found, misc"

from __future__ import annotations

import hashlib
import marshal
import threading
import time
from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.beans.PropertyAttribute import REMOVABLE
from com.sun.star.document import XDocumentEventListener
from com.sun.star.frame import XTerminateListener
from com.sun.star.sheet import ResultEvent, XVolatileResult
from com.sun.star.sheet.FormulaResult import ERROR
from xlodds_wrapping import unnoticed

POLL_SECONDS = 0.25
QUIET_SECONDS = 0.1  # a progress bar runs the event loop too, in the middle of a recalculation
IN_VALUES = 1  # a search of what cells show, and not of their formulas
SAVED_PENDING = "xlodds was solving"  # a custom property of the document


def is_flagged(book: Any) -> bool:
    properties = book.DocumentProperties.UserDefinedProperties
    return bool(properties.PropertySetInfo.hasPropertyByName(SAVED_PENDING))


def says_solving(sheet: Any) -> bool:
    """A file from Excel or from `xlodds import` has no flag, but it may show the cause."""
    search = sheet.createSearchDescriptor()
    search.SearchString, search.SearchRegularExpression = r"Solving(:| now| starts)", True
    search.SearchType = IN_VALUES
    return sheet.findFirst(search) is not None


def recalculate_if_saved_pending(book: Any) -> None:
    if is_flagged(book) or any(map(says_solving, book.Sheets)):
        with unnoticed(book):
            book.calculateAll()


class Carrier(unohelper.Base, XVolatileResult):
    """One value, which never changes. Sending it again makes the cells that show it call again."""

    def __init__(self, value: Any) -> None:
        self.event = ResultEvent()
        self.event.Value = uno.Any("[][]any", value) if isinstance(value, tuple) else value
        self.listener: Any = None  # Calc has one for all its cells

    def addResultListener(self, listener: Any) -> None:  # noqa: N802
        self.listener = listener
        self.send()

    def removeResultListener(self, listener: Any) -> None:  # noqa: N802
        self.listener = None

    def send(self) -> None:
        if self.listener is not None:
            self.listener.modified(self.event)


class Carriers(unohelper.Base, XDocumentEventListener):
    """One document's carriers, each of which is first used in a scratch document with no window.

    Sending a value makes the window of each document that uses it calculate its cells. In the
    middle of a formula, that gives Err:522 to those that depend on it, and FunctionAccess crashes.
    But Calc keeps the value that was sent, and gives it to any document that comes later.
    """

    being_made: Carrier | None = None  # the answer to the scratch document's call

    def __init__(self, context: Any, book: Any) -> None:
        self.book = book
        self.finished: dict[bytes, Carrier] = {}
        self.pending: dict[bytes, Carrier] = {}
        self.scratch = context.ServiceManager.createInstance(
            "com.sun.star.sheet.SpreadsheetDocument"
        )
        self.scratch.initNew()
        self.scratch.IsUndoEnabled = False
        self.cell = self.scratch.Sheets[0].getCellByPosition(0, 0)
        if book is not None:
            book.addDocumentEventListener(self)

    def holding(self, value: Any, is_pending: bool) -> Carrier:
        carriers = self.pending if is_pending else self.finished
        # Unlike its text, a value's bytes tell one error from another.
        key = hashlib.sha256(marshal.dumps(value, 2)).digest()
        if key not in carriers:
            Carriers.being_made = carriers[key] = Carrier(value)
            try:
                self.cell.setFormula("=ODDSERRORS()")
                self.cell.getValue()
            finally:
                Carriers.being_made = None
        return carriers[key]

    def ask_again(self) -> None:
        waiting, self.pending = self.pending, {}
        for carrier in waiting.values():
            carrier.send()
        self.calculate()

    def calculate(self) -> None:
        # Calc calculates a cell that is off the screen only when something reads it.
        for sheet in self.book.Sheets:
            sheet.queryFormulaCells(ERROR)

    def documentEventOccured(self, event: Any) -> None:  # noqa: N802
        """A file holds each formula's last result, so one with pending results says so."""
        if event.EventName in ("OnSave", "OnSaveAs", "OnCopyTo"):
            self.calculate()
            properties = self.book.DocumentProperties.UserDefinedProperties
            if bool(self.pending) != is_flagged(self.book):
                with unnoticed(self.book):
                    if self.pending:
                        properties.addProperty(SAVED_PENDING, REMOVABLE, True)
                    else:
                        properties.removeProperty(SAVED_PENDING)

    def disposing(self, event: Any) -> None:
        self.book = None
        self.pending.clear()
        self.finished.clear()
        self.scratch.close(True)


class Updater(unohelper.Base, XCallback, XTerminateListener):
    """Polls the worker while anything is pending, always from Calc's own thread."""

    def __init__(self, context: Any, command: Callable[[str], Any]) -> None:
        self.context, self.command = context, command
        self.carriers: dict[str | None, Carriers] = {}  # by the document's RuntimeUID
        self.event_loop = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        self.is_polling = False
        self.last_call = 0.0
        self.is_ending = threading.Event()
        context.getValueByName("/singletons/com.sun.star.frame.theDesktop").addTerminateListener(
            self
        )

    def carrier(self, book: Any, value: Any, is_pending: bool) -> Carrier:
        if (identity := getattr(book, "RuntimeUID", None)) not in self.carriers:
            self.carriers[identity] = Carriers(self.context, book if identity else None)
        if is_pending and not self.is_polling:
            self.poll_soon()
        self.last_call = time.monotonic()
        return self.carriers[identity].holding(value, is_pending)

    def poll_soon(self) -> None:
        self.is_polling = True
        threading.Thread(target=self.wake_later, daemon=True).start()

    def wake_later(self) -> None:
        if not self.is_ending.wait(POLL_SECONDS):
            self.event_loop.addCallback(self, None)

    def notify(self, data: Any) -> None:
        if self.is_ending.is_set():
            return
        has_updated = False
        try:
            if self.is_time_to_update():
                self.command("mark")
                for each in self.waiting():
                    each.ask_again()
                self.command("sweep")
                has_updated = True
        finally:
            self.is_polling = False
            if self.waiting() or not has_updated:
                self.poll_soon()

    def is_time_to_update(self) -> bool:
        books = [each.book for each in self.waiting()]
        is_loading = any(book.CurrentController is None for book in books)
        if is_loading or time.monotonic() < self.last_call + QUIET_SECONDS:
            return False
        # Without AutoCalculate formulas wait for F9, so an update would cancel their solves.
        if not all(book.isAutomaticCalculationEnabled() for book in books):
            return not self.command("status")
        return bool(self.command("is_update_due"))

    def waiting(self) -> list[Carriers]:
        return [each for each in self.carriers.values() if each.pending]

    def notifyTermination(self, event: Any) -> None:  # noqa: N802
        """A poll that came while LibreOffice takes itself apart could crash it."""
        self.is_ending.set()

    def queryTermination(self, event: Any) -> None:  # noqa: N802
        pass

    def disposing(self, event: Any) -> None:
        pass
