"""What `doctor` does in Excel: the steps that a new user takes, through Excel's object model."""

import random
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from xlodds.hosts.checkup import (
    KNOWN_ANSWER,
    KNOWN_ARGUMENTS,
    Finding,
    is_close,
    known_answer_finding,
    known_formula,
)
from xlodds.hosts.excel.values import as_block
from xlodds.resources import WORKBOOKS
from xlodds.sheet import Cell, ErrorValue

KEEP_LINKS, READ_ONLY = 0, True  # arguments of Workbooks.Open
FOLLOW_TRUST_CENTER = 2  # msoAutomationSecurityByUI
LONG_TEXT = 1000  # characters, for XloddsLongText in vba/

# A few seconds' work. The two players' EVs add up to the pot.
SLOW_SOLVE = (
    '=SUM(SOLVE({{"OOP","99-22,KQs,A5s";"IP","TT+,AQs+";"Board","Ks7d2c";"Pot",{pot};"Stack",20;'
    '"Accuracy",0.01}},"","player","ev"))'
)
SOLVE_SECONDS, LOOK_SECONDS = 120, 0.5

BLOCKED = (
    "Excel does not run the add-in. Under File > Options > Trust Center, check that add-ins and "
    "trusted locations are not disabled."
)


def walk_through(excel: Any, addin: Path, folder: Path) -> Iterator[Finding]:
    """Type a formula, and if that works, use a copy of the sample table that is put in `folder`."""
    yield Finding(True, f"Version {excel.Version}, build {excel.Build}, {excel.OperatingSystem}.")
    sheet = excel.Workbooks.Add().Worksheets(1)
    # An Excel that is started through COM ignores XLSTART, and by default runs every macro.
    excel.AutomationSecurity = FOLLOW_TRUST_CENTER
    excel.Workbooks.Open(str(addin), KEEP_LINKS, READ_ONLY)
    yield (typed := _type_a_formula(sheet))
    if typed.ok:
        yield _try_long_texts(sheet)
        yield _solve_in_the_background(excel, sheet)
        copy = shutil.copyfile(WORKBOOKS / "table.xlsx", folder / "table.xlsx")
        yield _use_the_sample(excel, copy)


def _type_a_formula(sheet: Any) -> Finding:
    cell = sheet.Range("A1")
    cell.Formula = f"={known_formula()}"
    if (result := _first_value(cell)) is not ErrorValue.NAME:
        return known_answer_finding(result, "in Excel")
    # If the add-in runs but its Python does not, ODDSERRORS gives the reason.
    cell.Formula = "=ODDSERRORS()"
    reason = _first_value(cell)
    return Finding(False, reason if isinstance(reason, str) else BLOCKED)


def _try_long_texts(sheet: Any) -> Finding:
    """Long ranges rely on a table of texts alone. One with numbers is tried only to report it."""

    def length_beside(first: str) -> Cell:
        cell = sheet.Range("A1")
        cell.Formula = f"=LEN(INDEX(XloddsLongText({first},{LONG_TEXT}),1,2))"
        return _first_value(cell)

    if (length := length_beside('"text"')) != LONG_TEXT:
        return Finding(
            False,
            f"In a table, a text of {LONG_TEXT} characters arrives with the length {length}, so "
            "do not rely on a long range in one. This is a bug.",
        )
    takes = "also takes" if length_beside("1") == LONG_TEXT else "does not take"
    return Finding(
        True,
        f"Texts of over 255 characters arrive whole. This Excel {takes} one beside numbers, "
        "where xlodds gives a note in its place.",
    )


def _solve_in_the_background(excel: Any, sheet: Any) -> Finding:
    cell, pot = sheet.Range("A1"), round(random.uniform(5, 6), 6)  # so that no solve is stored
    cell.Formula = SLOW_SOLVE.format(pot=pot)
    was_pending, statuses = _first_value(cell) is ErrorValue.NA, set()
    for _ in range(round(SOLVE_SECONDS / LOOK_SECONDS)):
        if _first_value(cell) is not ErrorValue.NA:
            break
        time.sleep(LOOK_SECONDS)
        statuses.add(excel.StatusBar)
    else:
        return Finding(
            False,
            f"A solve did not fill in its cell in {SOLVE_SECONDS} seconds. This is a bug. Until it "
            "is fixed, press F9 when a solve has had time to finish.",
        )
    if not (isinstance(result := _first_value(cell), float) and abs(result - pot) < 1e-3):
        return Finding(False, f"A solve gives {result}, not {pot}. This is a bug.")
    if not was_pending:
        return Finding(True, "A solve ended too soon to show whether it can run in the background.")
    shown = "showed" if any("Solving" in str(each) for each in statuses) else "did not show"
    return Finding(
        True, f"A solve filled in its cell from the background. The status bar {shown} it."
    )


def _use_the_sample(excel: Any, path: Path) -> Finding:
    for moment, result, expected in _sample_results(excel, path):
        if not is_close(result, expected):
            return Finding(
                False,
                f"The sample table shows {result} {moment}, not {expected:.6f}. This is a bug.",
            )
    return Finding(True, "The sample table gives the right odds, also after saving and reopening.")


def _sample_results(excel: Any, path: Path) -> Iterator[tuple[str, Cell, float]]:
    """At each step: when it is, the first seat's equity, and what that should be."""
    hero, villain, board = KNOWN_ARGUMENTS
    book = excel.Workbooks.Open(str(path), KEEP_LINKS)
    yield "after its seats are changed", _play(book, hero, villain, board), KNOWN_ANSWER
    book.Save()
    book.Close(False)

    book = excel.Workbooks.Open(str(path), KEEP_LINKS)
    yield "when it is reopened", _first_value(book.Worksheets("Table").Range("Odds")), KNOWN_ANSWER
    yield "when it is changed again", _play(book, villain, hero, board), 1 - KNOWN_ANSWER
    book.Close(False)


def _play(book: Any, first: str, second: str, board: str) -> Cell:
    sheet = book.Worksheets("Table")
    sheet.Range("Seats").ClearContents()
    sheet.Range("Board").Value2 = board
    for row, hand in enumerate((first, second), 1):
        sheet.Range("Seats").Cells(row, 1).Value2 = hand
    return _first_value(sheet.Range("Odds"))


def _first_value(cells: Any) -> Cell:
    return as_block(cells.Value2)[0][0]
