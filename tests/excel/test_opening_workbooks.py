"""What the add-in's VBA does to a workbook as it opens, in the simulated Excel."""

import re
import shutil

import openpyxl
import pytest
import xlsxwriter
from pyopenvba.apps.excel import _events

from tests.excel.simulated import Excel
from tests.excel.workbook_model import (
    add_links,
    formulas_of,
    leaving_protected_view,
    patch_member,
    watch_edits,
    without_formula2,
)
from xlodds.hosts.excel import build
from xlodds.resources import WORKBOOKS
from xlodds.sheet import FUNCTIONS

THEIRS = r"C:\Users\ZOE~1 (work)\AppData\Roaming\Microsoft\Excel\XLSTART\XLODDS.xlam"
ACES = 'COMBOS("AA")'
LONG = f'+LEN("{"x" * 250}")'  # too long for FormulaArray
SETTINGS = ("EnableEvents", "DisplayAlerts", "Calculation", "EnableCancelKey")


@pytest.fixture(scope="module")
def addin(tmp_path_factory):
    return build.write_addin(tmp_path_factory.mktemp("addin"))


@pytest.fixture
def excel(addin):
    return Excel(addin, dll=None)


@pytest.fixture
def entered(monkeypatch):
    return watch_edits(monkeypatch)


@pytest.fixture
def draft(tmp_path):
    return xlsxwriter.Workbook(tmp_path / "book.xlsx")


def load(excel, path, links=None):
    book = excel.app.open_workbook(path)
    add_links(book, [] if links is None else links)
    return book


def opened(excel, draft, links=None):
    draft.close()
    return announce(excel, load(excel, draft.filename, links))


def announce(excel, book):
    """Raise Excel's WorkbookOpen event, which must leave no trace but in the formulas."""

    def state():
        return [book.saved, *(excel.app.evaluate(f"Application.{name}") for name in SETTINGS)]

    before = state()
    excel.app.interpreter.run("Host_WorkbookOpen", [book], module="ThisWorkbook")
    assert state() == before
    assert not excel.app.dialogs
    return book


def formula_in(book, address, sheet=0):
    return book.sheets_[sheet].vba_get("Range", [address]).Formula()


@pytest.mark.slow
@pytest.mark.parametrize("has_formula2", [True, False])
def test_plain_names_are_entered_again(excel, draft, entered, monkeypatch, has_formula2):
    if not has_formula2:
        without_formula2(monkeypatch)
    draft.add_worksheet("NoFormulas").write("A1", ACES)
    sheet = draft.add_worksheet("S")
    sheet.write_formula("A1", f"={ACES}", None, 6)
    sheet.write_formula("A2", "=A1*2")
    sheet.write_formula("A3", '=IFERROR(1+Combos("AA"),0)')
    sheet.write_formula("A4", f"={ACES}", draft.add_format({"num_format": "@"}))
    sheet.write_array_formula("C1:D2", f"={ACES}")
    sheet.write_array_formula("F1:F3", f"={ACES}{LONG}")
    draft.close()
    saved_bytes = draft.filename.read_bytes()
    before = formulas_of(book := load(excel, draft.filename))

    announce(excel, book)
    assert sorted(entered) == ["S!A1", "S!A3", "S!A4", "S!C1:D2", "S!F1:F3"]
    assert formulas_of(book) == before
    assert book.sheets_[1].vba_get("Range", ["A4"]).vba_get("NumberFormat", []) == "@"
    assert draft.filename.read_bytes() == saved_bytes


def test_a_spill_still_spills(excel, entered):
    book = excel.app.add_workbook()
    add_links(book, [])
    excel.run('Range("A1").Formula2 = "=IFERROR(COMBOS(1),7)*{1;2;3}"')
    entered.clear()
    announce(excel, book)
    assert entered == ["Sheet1!A1"]
    assert excel.app.evaluate('Range("A3").Value2') == 21
    assert not excel.app.evaluate('Range("A1").HasArray')


def test_names_and_other_programs_prefixes_become_plain(excel, draft):
    sheet = draft.add_worksheet("S")
    sheet.write_column("A1", [f"=ORG.XLODDS.ADDIN.{ACES}", f'=_xludf.{ACES}&"_xludf.COMBOS("'])
    draft.define_name("Aces", f"=ORG.XLODDS.ADDIN.{ACES}+S!$A$1")
    book = opened(excel, draft)
    assert formula_in(book, "A1") == f"={ACES}"
    assert formula_in(book, "A2") == f'={ACES}&"_xludf.COMBOS("'
    assert excel.app.evaluate('ActiveWorkbook.Names("Aces").RefersTo') == f"={ACES}+S!$A$1"


def test_another_computers_link_is_pointed_here(excel, draft):
    sheet = draft.add_worksheet("S")
    sheet.write_column("A1", [f"='{THEIRS}'!{ACES}", f"='C:\\notxlodds.xlam'!{ACES}"])
    book = opened(excel, draft, links := [r"C:\notxlodds.xlam", THEIRS])
    assert links == [r"C:\notxlodds.xlam", excel.app.evaluate("ThisWorkbook.FullName")]
    assert formula_in(book, "A1") == f"={ACES}"
    assert formula_in(book, "A2") == f"='C:\\notxlodds.xlam'!{ACES}"


def test_in_a_linked_workbook_only_name_errors_are_entered_again(excel, draft, entered):
    sheet = draft.add_worksheet("S")
    sheet.write_formula("A1", f"={ACES}", None, 6)
    sheet.write_formula("A2", f"={ACES}", None, "#NAME?")
    sheet.write_formula("A3", f"={ACES}", None, "#N/A")
    excel.run("Application.Calculation = xlCalculationManual")  # so that stored values stay
    opened(excel, draft, [THEIRS])
    assert entered == ["S!A2"]


@pytest.mark.parametrize(("links", "names"), [([], {"Fails", "Works"}), ([THEIRS], {"Fails"})])
def test_defined_names_follow_the_same_rule(excel, draft, entered, links, names):
    """The model finds no add-in, so IFERROR stands in for a call that Excel resolves."""
    draft.add_worksheet("S")
    draft.define_name("Fails", f"={ACES}")
    draft.define_name("Works", f"=IFERROR({ACES},6)")
    draft.define_name("Theirs", "=S!$A$1")
    opened(excel, draft, list(links))
    assert set(entered) == names


def test_a_protected_sheet_is_skipped_and_the_others_are_relinked(excel, draft, entered):
    linked = f"='{THEIRS}'!{ACES}"
    for name in ("Locked", "Open"):
        sheet = draft.add_worksheet(name)
        sheet.write_formula("A1", linked, draft.add_format({"locked": False}))
        sheet.write_array_formula("C1:C2", linked + LONG)
    draft.get_worksheet_by_name("Locked").protect("secret")
    book = opened(excel, draft, [THEIRS])
    assert set(entered) == {"Open!A1", "Open!C1:C2"}
    assert [formula_in(book, "A1", sheet) for sheet in (0, 1)] == [linked, f"={ACES}"]
    assert formula_in(book, "C2", 1) == f"={ACES}{LONG}"
    assert book.sheets_[0].ProtectContents()


def test_a_workbook_with_none_of_our_calls_is_not_touched(excel, draft, entered, monkeypatch):
    formulas = [
        '="COMBOS("&"""ICM("',
        "=MYCOMBOS(1)+MY.COMBOS(1)+Other.xlam!COMBOS(1)+_xludf.THEIRS(1)",
        "='ICM (2)'!A1+'ICM(3)'!A1+Equity*(1+2)",
    ]
    draft.add_worksheet("ICM (2)").write_column("B1", [*formulas, ACES])
    draft.add_worksheet("ICM(3)")
    draft.define_name("Equity", "=0.5")
    draft.close()
    book = load(excel, draft.filename, [r"C:\Other.xlam"])
    excel.app.interpreter.run("RelinkWorkbook", [book])
    assert entered == []
    assert excel.app.interpreter.modules["relinking"].variables["calculationmode"].get() == 0


def test_unsaved_changes_stay_unsaved_in_a_workbook_that_was_open_first(excel, draft, entered):
    draft.add_worksheet("S").write_formula("A1", f"={ACES}")
    draft.close()
    book = load(excel, draft.filename)
    book.saved = False
    excel.app.interpreter.run("Workbook_Open", [], module="ThisWorkbook")
    assert (entered, book.saved) == (["S!A1"], False)


def test_a_download_is_relinked_once_it_has_left_protected_view(excel, draft, entered):
    draft.add_worksheet("S").write_formula("A1", f"={ACES}")
    draft.close()
    book = load(excel, draft.filename)
    with leaving_protected_view(excel, book):
        announce(excel, book)
    for activated in (excel.app.add_workbook(), book, book):
        excel.app.interpreter.run("Host_WorkbookActivate", [activated], module="ThisWorkbook")
    assert entered == ["S!A1"]


def test_another_file_in_protected_view_delays_nothing(excel, draft, entered):
    excel.in_protected_view.append(excel.app.add_workbook())
    draft.add_worksheet("S").write_formula("A1", f"={ACES}")
    opened(excel, draft)
    assert entered == ["S!A1"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_every_call_in_the_sample_table_is_entered_again(excel, entered, tmp_path):
    path = shutil.copy(WORKBOOKS / "table.xlsx", tmp_path)
    our_call = re.compile(rf"\b({'|'.join(FUNCTIONS)})\(")
    expected = {
        f"{sheet.title}!{getattr(cell.value, 'ref', cell.coordinate)}"
        for sheet in openpyxl.load_workbook(path)
        for row in sheet.iter_rows()
        for cell in row
        if cell.data_type == "f" and our_call.search(getattr(cell.value, "text", cell.value))
    }
    before = formulas_of(book := load(excel, path))
    announce(excel, book)
    assert "Table!L9:Q18" in expected
    assert sorted(entered) == sorted(expected)
    assert formulas_of(book) == before


def test_escape_while_formulas_are_entered_leaves_no_setting_changed(excel, draft, monkeypatch):
    presses = []
    monkeypatch.setattr(
        _events, "after_edit", lambda *_, **__: presses.append(excel.press_escape())
    )
    draft.add_worksheet().write_column("A1", [f"=_xludf.{ACES}"] * 2)
    book = opened(excel, draft)
    assert (len(presses), formula_in(book, "A2")) == (2, f"={ACES}")


def test_events_are_on_again_before_the_workbook_is_recalculated(excel, draft, monkeypatch):
    application, events_are_on = type(excel.app.application), []
    set_mode = application._vba_members["calculation"].setter

    def watched(self, mode):
        events_are_on.append(self.vba_get("EnableEvents", []))
        set_mode(self, mode)

    patch_member(monkeypatch, "calculation", application, setter=watched)
    draft.add_worksheet().write("A1", f"={ACES}")
    opened(excel, draft)
    assert events_are_on == [False, True]  # as calculation is paused, and as it resumes
