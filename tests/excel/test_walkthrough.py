"""doctor's steps in Excel, run against a stand-in whose workbooks the headless host calculates."""

import re
from itertools import islice
from pathlib import Path

import pytest
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from tests.samples.reading import place_of
from xlodds import open_workbook
from xlodds.hosts.excel import walkthrough
from xlodds.hosts.excel.walkthrough import walk_through
from xlodds.hosts.headless import evaluate
from xlodds.resources import WORKBOOKS

NAME_ERROR, VALUE_ERROR, NA_ERROR = -2146826259, -2146826273, -2146826246
ENABLE_ALL, BY_UI = 1, 2  # from Microsoft's page on MsoAutomationSecurity


class StandInExcel:
    Version, Build, OperatingSystem = "16.0", 17928, "Windows (64-bit)"
    AutomationSecurity = ENABLE_ALL
    trusts_the_addin = runs_the_addin = True
    length_beside_text, length_beside_number = 1000.0, VALUE_ERROR
    StatusBar = "xlodds - Solving now."
    looks_while_pending, solve_is_out_by = 2, 0

    def __init__(self, calculate=lambda formula: evaluate(formula).cells[0][0], stuck_from=None):
        """From its `stuck_from`th opening on, the sample keeps the odds that it was saved with."""
        self.Workbooks, self.calculate, self.stuck_from = self, calculate, stuck_from
        self.opened = []

    def Add(self):  # noqa: N802
        return NewBook(lambda text: self.result(text) if self.runs_the_addin else NAME_ERROR)

    def result(self, formula):
        if "XloddsLongText" in formula:
            return self.length_beside_text if '"' in formula else self.length_beside_number
        if "SOLVE(" in formula:
            self.looks_while_pending -= 1
            pot = float(re.search(r'"Pot",([\d.]+)', formula)[1])
            return NA_ERROR if self.looks_while_pending >= 0 else pot + self.solve_is_out_by
        return self.calculate(formula)

    def Open(self, path, *options):  # noqa: N802
        self.opened.append(Path(path).name)
        if path.endswith(".xlsx"):
            count = self.opened.count("table.xlsx")
            return Sample(path, self.stuck_from is not None and count >= self.stuck_from)
        by_setting = {ENABLE_ALL: True, BY_UI: self.trusts_the_addin}
        self.runs_the_addin = by_setting.get(self.AutomationSecurity, False)
        return None


class NewBook:
    """Its own sheet and cell."""

    def __init__(self, calculate):
        self.Worksheets = self.Range = lambda key: self
        self.calculate, self.Formula = calculate, ""

    Value2 = property(lambda self: self.calculate(self.Formula))


class Sample:
    """Its own sheet."""

    def __init__(self, path, is_stuck):
        self.book = open_workbook(path)
        self.shown = open_workbook(path) if is_stuck else self.book
        self.Worksheets = lambda name: self
        self.Range = lambda address: Cells(self, address)
        self.Save = lambda: self.book.save(path)
        self.Close = lambda save: None


class Cells:
    def __init__(self, sample, address):
        self.sample, self.address = sample, address
        self.ClearContents = lambda: self.write([[None]] * 10)

    def Cells(self, row, column):  # noqa: N802
        sheet, cells = place_of("table", self.address)
        top, left = xl_cell_to_rowcol(cells.partition(":")[0])
        return Cells(self.sample, f"{sheet}!{xl_rowcol_to_cell(top + row - 1, left + column - 1)}")

    def read(self):
        return tuple(map(tuple, self.sample.shown.rows(self.address)))

    def write(self, value):
        self.sample.book[self.address] = value

    Value2 = property(read, write)


@pytest.fixture(autouse=True)
def no_sleep(monkeypatch):
    monkeypatch.setattr(walkthrough, "LOOK_SECONDS", 0.001)
    monkeypatch.setattr(walkthrough, "SOLVE_SECONDS", 0.01)


def findings(excel, folder):
    return list(walk_through(excel, Path("xlodds.xlam"), folder))


def test_a_working_excel_passes_and_the_shipped_sample_is_not_changed(tmp_path):
    shipped = (WORKBOOKS / "table.xlsx").read_bytes()
    version, typed, long_texts, solve, sample = findings(excel := StandInExcel(), tmp_path)
    assert (version.ok, typed.ok, long_texts.ok, sample.ok) == (True, True, True, True)
    assert "16.0, build 17928" in version.text
    assert "0.977273 in Excel" in typed.text
    assert solve == (
        True,
        "A solve filled in its cell from the background. The status bar showed it.",
    )
    assert excel.opened == ["xlodds.xlam", "table.xlsx", "table.xlsx"]
    assert (WORKBOOKS / "table.xlsx").read_bytes() == shipped


@pytest.mark.parametrize(
    ("beside_text", "beside_number", "ok", "words"),
    [
        (1000.0, 1000.0, True, "also takes"),
        (1000.0, VALUE_ERROR, True, "does not take"),
        (1000.0, 255.0, True, "does not take"),
        (255.0, 255.0, False, "length 255"),
        (VALUE_ERROR, VALUE_ERROR, False, "#VALUE!"),
    ],
)
def test_the_limit_of_255_characters_is_tried(tmp_path, beside_text, beside_number, ok, words):
    excel = StandInExcel()
    excel.length_beside_text, excel.length_beside_number = beside_text, beside_number
    *_, long_texts = islice(walk_through(excel, Path("xlodds.xlam"), tmp_path), 3)
    assert long_texts.ok == ok
    assert words in long_texts.text


@pytest.mark.parametrize(
    ("looks", "out_by", "ok", "words"),
    [(99, 0, False, "press F9"), (2, 1, False, "A solve gives"), (0, 0, True, "too soon")],
)
def test_a_solve_in_the_background_is_tried(tmp_path, looks, out_by, ok, words):
    excel = StandInExcel()
    excel.looks_while_pending, excel.solve_is_out_by = looks, out_by
    *_, solve = islice(walk_through(excel, Path("xlodds.xlam"), tmp_path), 4)
    assert solve.ok == ok
    assert words in solve.text


@pytest.mark.slow
def test_the_solve_that_is_tried_gives_its_pot():
    formula = walkthrough.SLOW_SOLVE.format(pot=5.25)
    assert evaluate(formula).cells[0][0] == pytest.approx(5.25, abs=1e-3)


def test_an_addin_that_the_trust_center_blocks_is_found(tmp_path):
    excel = StandInExcel()
    excel.trusts_the_addin = False
    *_, last = findings(excel, tmp_path)
    assert not last.ok
    assert "Trust Center" in last.text


@pytest.mark.parametrize(("opening", "moment"), [(1, "seats are changed"), (2, "changed again")])
def test_a_sample_that_does_not_recalculate_is_found(tmp_path, opening, moment):
    *_, sample = findings(StandInExcel(stuck_from=opening), tmp_path)
    assert not sample.ok
    assert moment in sample.text


@pytest.mark.parametrize(
    ("result", "reason", "advice"),
    [
        (0.5, None, "not 0.977"),
        (NAME_ERROR, NAME_ERROR, "Trust Center"),
        (NAME_ERROR, "Why", "Why"),
    ],
)
def test_a_formula_that_fails_is_explained(tmp_path, result, reason, advice):
    excel = StandInExcel(lambda formula: reason if "ODDSERRORS" in formula else result)
    _, typed = findings(excel, tmp_path)
    assert not typed.ok
    assert advice in typed.text
