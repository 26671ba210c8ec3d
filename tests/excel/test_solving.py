"""Solving in the background, in the simulated Excel.

Its rules for volatile cells, OnTime and events are from Microsoft's documentation.
"""

import pytest

from tests.excel.simulated import Excel
from tests.excel.test_vba_running import NOON, StandInDll
from tests.excel.workbook_model import add_links
from tests.postflop.held_solves import held, long_spot, until  # noqa: F401
from xlodds.hosts.excel import build
from xlodds.hosts.serving import reply_for
from xlodds.sheet import ErrorValue

# ruff: noqa: F811 (the fixture)

pytestmark = pytest.mark.slow

MANUAL = "Application.Calculation = xlCalculationManual"


class Sheet:
    """Cells that each call SOLVERANGE on some spots, and show the first result."""

    def __init__(self, excel):
        self.excel, excel.calculate = excel, self.press_f9
        self.formulas, self.values, self.volatile = {}, {}, set()

    def enter(self, cell, *spots):
        self.formulas[cell] = [[[value or "" for value in row] for row in s] for s in spots]
        self.volatile.add(cell)
        self.press_f9()

    def press_f9(self):
        for cell in list(self.volatile):
            self.excel.is_volatile = False
            results = [self.excel.call("SOLVERANGE", spot) for spot in self.formulas[cell]]
            self.values[cell] = next(iter(results), None)
            if not self.excel.is_volatile:
                self.volatile.remove(cell)
        self.event("Host_AfterCalculate")

    def event(self, name, *arguments):
        self.excel.app.interpreter.run(name, list(arguments), module="ThisWorkbook")

    def tick(self):
        ((_, macro),) = self.excel.timers
        self.excel.timers.clear()
        self.excel.app.interpreter.run(macro.partition("!")[2], [])

    @property
    def status_bar(self):
        return self.excel.app.evaluate("Application.StatusBar")


@pytest.fixture(scope="module")
def addin(tmp_path_factory):
    return build.write_addin(tmp_path_factory.mktemp("addin"))


@pytest.fixture
def sheet(addin, held):
    """With a solve pending in A1."""
    sheet = Sheet(Excel(addin, StandInDll()))
    sheet.excel.app.freeze_clock(NOON)
    sheet.enter("A1", long_spot())
    assert sheet.values == {"A1": ErrorValue.NA}
    until(lambda: held.running)
    return sheet


def finish(held):
    held.may_finish.add(10)
    until(lambda: reply_for("status", []).cells == [[""]])


def is_filled(sheet):
    return sheet.values["A1"] == "AA,33"


def test_the_status_bar_counts_down_and_the_cell_fills_in_by_itself(sheet, held):
    sheet.tick()
    assert sheet.status_bar == "xlodds - Solving: about 60 seconds left."
    finish(held)
    sheet.tick()
    assert is_filled(sheet)
    assert sheet.status_bar is False
    while sheet.excel.timers:
        sheet.tick()
    assert not sheet.volatile


def test_with_the_timer_lost_f9_fills_the_cell(sheet, held):
    sheet.excel.timers.clear()
    finish(held)
    sheet.press_f9()
    assert is_filled(sheet)


def test_a_call_that_is_ready_does_not_hide_a_pending_one_in_its_formula(sheet, held):
    sheet.enter("A1", long_spot(), [*long_spot()[:4], ["Stack", 5, None, None, None]])
    sheet.tick()
    finish(held)
    sheet.tick()
    assert is_filled(sheet)


def test_deleting_the_formula_cancels_the_solve(sheet, held):
    sheet.enter("A1")
    sheet.tick()
    until(lambda: not held.running)
    assert sheet.status_bar is False
    assert not sheet.excel.timers


def test_nothing_is_calculated_in_copy_mode(sheet, held):
    sheet.excel.run('Range("B1").Copy')
    finish(held)
    sheet.tick()
    assert not is_filled(sheet)
    assert "paste or press Esc" in sheet.status_bar
    sheet.excel.run("Application.CutCopyMode = False")
    sheet.tick()
    assert is_filled(sheet)


def test_manual_calculation_goes_on_solving_and_then_asks_for_f9(sheet, held):
    sheet.excel.run(MANUAL)
    sheet.tick()
    assert "Solving" in sheet.status_bar
    finish(held)
    sheet.tick()
    assert (is_filled(sheet), sheet.status_bar) == (False, "xlodds - Solved: press F9.")
    sheet.press_f9()
    sheet.tick()
    assert (is_filled(sheet), sheet.status_bar, held.started) == (True, False, [10])


def test_a_solve_that_starts_while_events_are_off_gets_its_timer_as_a_workbook_opens(sheet):
    sheet.event("Workbook_BeforeClose", False)
    assert not sheet.excel.timers, "Excel would open the add-in again"
    add_links(book := sheet.excel.app.add_workbook(), [])
    sheet.event("Host_WorkbookOpen", book)
    assert len(sheet.excel.timers) == 1


def test_a_python_that_dies_is_started_again_by_the_timer(sheet, held):
    sheet.excel.outside.dll.call_failures = 1
    finish(held)
    sheet.tick()
    assert is_filled(sheet)
    assert not sheet.excel.app.dialogs
