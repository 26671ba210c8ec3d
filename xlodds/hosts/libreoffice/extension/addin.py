"""The functions as Calc sees them, and the worker process that answers them.

This runs in LibreOffice's Python, which may be as old as 3.8 and has none of our packages.
"""

# UNO makes its modules as they are imported.
# mypy: disable-error-code="import-not-found, misc"

from __future__ import annotations

import functools
import json
import math
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import uno
import unohelper
from com.sun.star.task import XJob
from org.xlodds import XFunctions
from xlodds_background import Carriers, Updater, recalculate_if_saved_pending
from xlodds_wrapping import Wrapper

if TYPE_CHECKING:
    Rows = tuple[tuple[Any, ...], ...]

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_bytes())

SHEET_ROWS = 1_048_576
QUIET_NAN = 0x7FF8_0000_0000_0000  # Calc keeps an error's code in the low bits of a NaN
NAME_ERROR = {"error": 525}
ERROR_REPORTERS = ("ODDSCHECK", "ODDSERRORS")
RETRY_SECONDS = 10  # the wait after a failed start, so that a sheet's formulas do not each try


class Worker:
    """Our Python, started by the first call. It ends when its input closes, as LibreOffice ends."""

    def __init__(self) -> None:
        self.process: Any = None
        self.start_failure = ""
        self.paused_until = -math.inf

    def ask(self, name: str, arguments: list[Any], is_on_show: bool = False) -> Any:
        """Rows, and whether they are pending."""
        request = json.dumps([name, arguments, is_on_show]).encode() + b"\n"
        # A worker that has died is noticed when a call fails. The second try starts another.
        for _ in range(2):
            try:
                if self.process is None:
                    self.start()
                self.process.stdin.write(request)
                self.process.stdin.flush()
                return json.loads(self.process.stdout.readline())
            except (OSError, ValueError):
                self.stop()
        if self.start_failure and name in ERROR_REPORTERS:
            return [[self.start_failure]], False
        return [[NAME_ERROR]], False

    def start(self) -> None:
        if time.monotonic() < self.paused_until:
            raise OSError(self.start_failure)
        try:
            self.launch()
            self.start_failure = ""
        except OSError as error:
            self.paused_until = time.monotonic() + RETRY_SECONDS
            cause = (error.strerror or str(error)).rstrip(".")
            self.start_failure = (
                f"xlodds cannot start {SETTINGS['command'][0]}: {cause}. "
                "If Python has moved, run `xlodds install libreoffice` again."
            )
            raise

    def launch(self) -> None:
        with tempfile.TemporaryFile() as error_output:
            self.process = subprocess.Popen(
                SETTINGS["command"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=error_output,
                # Not LibreOffice's folder, which may be a workbook's: numba reads settings there.
                cwd=Path(SETTINGS["command"][0]).parent,
                env={key: text for key, text in os.environ.items() if not key.startswith("PYTHON")},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            if not any(line.strip() == b"ready" for line in self.process.stdout):
                self.process.wait()
                error_output.seek(0)
                lines = error_output.read().decode(errors="replace").splitlines()
                raise OSError(lines[-1] if lines else "it stopped at once")

    def stop(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.wait()
            self.process = None


WORKER = Worker()
UPDATER = Updater(uno.getComponentContext(), lambda command: calculate(command)[0][0])
WRAPPERS: dict[str, Wrapper] = {}  # by the document's RuntimeUID


def calculate(name: str, *arguments: Any) -> Rows:
    return answer(name, arguments)[0]


def answer(name: str, arguments: tuple[Any, ...], is_on_show: bool = False) -> tuple[Rows, bool]:
    sent = [trimmed(each) if isinstance(each, tuple) else each for each in arguments]
    rows, is_pending = WORKER.ask(name, sent, is_on_show)
    return tuple(tuple(map(for_calc, row)) for row in rows), is_pending


def is_on_show(book: Any) -> bool:
    """Even while it loads, and has no window yet."""
    is_document = getattr(book, "RuntimeUID", None) is not None
    return is_document and not any(each.Name == "Hidden" and each.Value for each in book.Args)


def trimmed(rows: tuple[Any, ...]) -> tuple[Any, ...]:
    """Whole columns, down to their last filled row."""
    count = len(rows)
    if count >= SHEET_ROWS:
        blank_rows = (("",) * len(rows[0]), (None,) * len(rows[0]))
        while count > 1 and rows[count - 1] in blank_rows:
            count -= 1
    return rows[:count]


def for_calc(value: Any) -> Any:
    if isinstance(value, dict):
        return struct.unpack("<d", struct.pack("<Q", QUIET_NAN | value["error"]))[0]
    return value


class Addin(unohelper.Base, XFunctions, XJob):
    def __init__(self, context: Any) -> None:
        self.context = context
        routes = {"number": calculate, "text": self.text, "table": self.table}
        for kind, names in SETTINGS["functions"].items():
            for name in names:
                setattr(self, name, functools.partial(routes[kind], name))
        for name in SETTINGS["may_be_pending"]:
            setattr(self, name, functools.partial(self.changing, name))

    def text(self, name: str, *arguments: Any) -> Any:
        """Calc pools a lone text, as it does not one in an array: see `xlodds_wrapping`."""
        return calculate(name, *arguments)[0][0]

    def table(self, name: str, book: Any, *arguments: Any) -> Any:
        rows = calculate(name, *arguments)
        if wrapper := self.wrapper_of(book):
            wrapper.note(rows)
        return rows

    def changing(self, name: str, book: Any, *arguments: Any) -> Any:
        """A result that may be pending: see `xlodds_background`."""
        if Carriers.being_made:
            return Carriers.being_made
        rows, is_pending = answer(name, arguments, is_on_show(book))
        if name in SETTINGS["functions"]["text"]:
            return UPDATER.carrier(book, rows[0][0], True) if is_pending else rows[0][0]
        if wrapper := self.wrapper_of(book):
            wrapper.note(rows)
        return UPDATER.carrier(book, rows, is_pending)

    def execute(self, arguments: Any) -> None:
        """OnLoad.xba calls this with a document that has just opened and uses our functions."""
        if wrapper := self.wrapper_of(arguments[0].Value):
            wrapper.wrap_formulas()
            recalculate_if_saved_pending(wrapper.book)

    def wrapper_of(self, book: Any) -> Wrapper | None:
        """None for a call from outside any document, as through FunctionAccess."""
        if (identity := getattr(book, "RuntimeUID", None)) is None:
            return None
        if identity not in WRAPPERS:
            WRAPPERS[identity] = Wrapper(self.context, book, SETTINGS["functions"]["table"])
            WRAPPERS[identity].modified()
        return WRAPPERS[identity]


g_ImplementationHelper = unohelper.ImplementationHelper()  # noqa: N816
g_ImplementationHelper.addImplementation(Addin, SETTINGS["service"], (SETTINGS["service"],))
