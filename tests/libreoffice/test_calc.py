"""The functions in a real LibreOffice."""

import os
import shutil
import signal
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from tests.excel.examples import example_result, shown
from tests.libreoffice.driver import until
from xlodds.hosts.headless import open_workbook
from xlodds.resources import WORKBOOKS
from xlodds.sheet import FUNCTIONS, ErrorValue

pytestmark = pytest.mark.slow

TURN = '"Ks9h4h2c"'  # AhKh wins 43 of 44 rivers against QsQd


def in_calc(rows):
    """Calc has no booleans, and the driver gives an error as its text."""
    return [[str(c) if isinstance(c, ErrorValue) else c for c in row] for row in shown(rows)]


@pytest.fixture
def result(office):
    """Types a formula into a new sheet, in one cell or as an array, and reads it."""
    office.open()

    def typed(formula, place="H1"):
        office.enter(place, formula)
        rows = office.read(place)
        return rows if ":" in place else rows[0][0]

    return typed


def test_no_worker_starts_before_it_is_needed(office, result):
    assert result("=1+1") == 2
    assert not office.workers()


def test_the_wizard_knows_what_a_solver_needs(office):
    office.open()
    office.enter("A1", '=COMBOS("AA")')  # Calc learns the types as it loads the extension
    assert office.read("A1") == [[6]]
    assert office.required_arguments("SOLVE") == ["spot"]
    assert office.required_arguments("PUSHCHART") == ["stacks", "blinds", "seat"]


def test_every_function_loads_from_an_excel_file_and_gives_the_same_bits(office, tmp_path):
    expected = {name: in_calc(example_result(name)) for name in FUNCTIONS}
    extents = {
        name: xlsxwriter.utility.xl_range(0, 0, len(rows) - 1, len(rows[0]) - 1)
        for name, rows in expected.items()
    }
    with xlsxwriter.Workbook(tmp_path / "examples.xlsx") as book:
        for name, function in FUNCTIONS.items():
            formula = "=" + function.example.lstrip("=")
            book.add_worksheet(name).write_array_formula(extents[name], formula)

    office.open(tmp_path / "examples.xlsx")
    for name, function in FUNCTIONS.items():
        found = office.read(f"{name}!{extents[name]}")
        assert found[0][0] not in ("#NAME?", "#VALUE!"), name
        if function.remembered:  # any other tells of what its own process has done
            assert found == expected[name], name


def test_the_function_wizard_has_the_same_help(office):
    for name, function in FUNCTIONS.items():
        arguments = [[each.name, each.help] for each in function.parameters]
        assert office.help(name) == [function.summary, arguments]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ('COMBOS("no such range")', "#VALUE!"),
        ('EQUITY("AhKh";"AhQd")', "#N/A"),
        ('MCEQUITY("AA";"KK";1E+15)', "#NUM!"),
        ('COMBOS("AA";1/0)', "#DIV/0!"),
    ],
)
def test_errors_are_real_and_iferror_catches_them(result, call, error):
    assert result(f"={call}") == error
    assert result(f'=IFERROR({call};"caught")') == "caught"
    assert result(f"=SUM({call};1)") == error


def test_the_cause_of_an_error_is_on_record(result):
    result('=COMBOS("Zoë李")')
    assert "Zoë李" in str(result("=ODDSERRORS()", "A1:C2"))


def test_the_cause_of_one_call_is_never_another_cells(office, result):
    office.write("A1", [["AhKh", "AhQd"]])
    assert result("=EQUITY(A1;B1)", "C1") == "#N/A"
    assert result('=COMBOS("another cell")', "C2") == "#VALUE!"
    assert "AhQd" in result('=ODDSERRORS(;"cause";"EQUITY";A1;B1)', "D1")
    office.write("B1", [["QsQd"]])
    assert office.read("D1") == [["No errors"]]
    office.enter("B1", "=1/0")  # Calc then makes neither call
    assert office.read("C1:D1") == [["#DIV/0!", "#DIV/0!"]]


def test_blank_seats_suit_signs_and_an_error_in_one_row(office, result):
    office.write("A1", [["A♥ K♥"], [None], ["QsQd"], ["KsJd"]])
    expected = [[43 / 44], [""], [1 / 44], ["#N/A"]]
    assert result(f'=HANDEQUITY({TURN};A1:A4;;"equity")', "C1:C4") == expected
    assert result('=IFERROR(C4;"out")') == "out"


def test_a_whole_column_is_trimmed_and_nothing_else(office, result):
    office.write("A2", [["AhKh"], ["QsQd"]])
    assert result(f"=ROWS(HANDEQUITY({TURN};A:A))") == 3
    assert result(f"=ROWS(HANDEQUITY({TURN};A1:A9))") == 9


def test_an_error_in_a_block_is_never_read_as_blank(office, result):
    office.enter("A1", "=1/0")
    assert result('=COMBOS("AA";A1:A2)') == "Err:504"


def test_the_game_argument(result):
    """The second hand has a flush, and shares the low."""
    hands = '"Ah2dKcKs";"As2cQdJd";"3h5c8dKd9d"'
    assert result(f'=EQUITY({hands};;;;;"o8")') == 0.25
    assert result(f"=EQUITY({hands};;;;;A1)") == 0
    assert result('=COMBOS("22+";;"6+")') == 54


def test_a_workbook_from_before_the_game_argument_still_computes(office):
    office.open(Path(__file__).parents[1] / "samples" / "table-format-1.xlsx")
    office.write("Table!B2", [["AhKh"], ["QsQd"], [None], [None]])
    office.write("Table!B13", [[TURN.strip('"')]])
    assert office.read("Table!D2:D3") == [[43 / 44], [1 / 44]]
    assert office.read("Table!C13") == [["OK"]]


def test_a_blank_cell_takes_the_default(result):
    assert result(f'=EQUITY("AhKh";"QsQd";{TURN};A1)') == 43 / 44
    assert result('=RANGETEXT("AA,KK";A1)') == "KK+"
    assert result("=INDEX(HANDCOUNTS(A1);1;2)") == 4


def test_where_zero_is_a_value_a_blank_needs_a_block_or_a_text(result):
    """Calc cannot tell an add-in that a single cell is blank. The manual gives these ways round."""
    call = f'=INDEX(ALLINEV("AhKh";"QsQd";{TURN};100;50;{{}});1;1)'
    before_the_flop = result('=EQUITY("AhKh";"QsQd")')
    assert result(call.format("0")) == result(call.format("A1")) == before_the_flop
    assert result(call.format("A1:A1")) == result(call.format('A1&""')) == 43 / 44


def test_a_result_smaller_than_its_array_is_filled_as_any_other(result):
    ours = result(f'=HANDEQUITY({TURN};{{"AhKh"|"QsQd"}};;"equity")', "A1:B3")
    assert ours == [[43 / 44] * 2, [1 / 44] * 2, ["#N/A"] * 2] == result("={43|1}/44", "D1:E3")


@pytest.mark.parametrize("read_only", [False, True])
def test_opening_an_excel_file_fixes_its_calls_and_changes_nothing(office, tmp_path, read_only):
    with xlsxwriter.Workbook(tmp_path / "locked.xlsx") as book:
        sheet = book.add_worksheet("Locked")
        book.define_name("Aces", '=COMBOS("AA")')
        sheet.write_row("A1", ["=POTODDS(1.5,0.5)+1", "=Aces", "=A1*2", "combos(text)"])
        sheet.protect("secret")
    office.open(tmp_path / "locked.xlsx", read_only)
    assert office.state() == {"modified": False, "can_undo": False, "protected": ["Locked"]}
    office.recalculate()
    assert office.read("A1:D1") == [[1.25, 6, 2.5, "combos(text)"]]


@pytest.mark.parametrize("name", ["saved.ods", "saved.xlsx"])
def test_a_saved_file_calculates_again(office, result, tmp_path, name):
    office.write("A1", [["AA"]])
    assert result("=COMBOS(A1)") == 6
    office.save(tmp_path / name)
    office.open(tmp_path / name)
    office.write("A1", [["AK"]])
    assert office.read("H1") == [[16]]


def test_an_array_from_an_excel_file_keeps_its_size_whatever_it_shows_when_saved(office, tmp_path):
    formulas = {
        "A1:B2": 'IF(H1="","",RANGEGRID(H1))',
        "C1:D2": 'RANGEGRID("AA")',
        "A3:C5": 'RANGEGRID("no such range")',
    }
    with xlsxwriter.Workbook(tmp_path / "arrays.xlsx") as book:
        sheet = book.add_worksheet()
        for cells, formula in formulas.items():
            sheet.write_array_formula(cells, f"{{={formula}}}")
    office.open(tmp_path / "arrays.xlsx")
    office.recalculate()
    office.save(tmp_path / "saved.xlsx")
    saved = openpyxl.load_workbook(tmp_path / "saved.xlsx").active
    assert set(saved.array_formulae.values()) == set(formulas)


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
@pytest.mark.parametrize("defines_a_name", [False, True])
def test_the_sample_keeps_its_arrays_through_saves_with_an_error_showing(
    office, tmp_path, defines_a_name
):
    """Defining any name makes Calc forget the size of each array whose formula has a name in it."""

    def blocks(path):
        return {
            (sheet.title, cells)
            for sheet in openpyxl.load_workbook(path)
            for cells in sheet.array_formulae.values()
            if len(set(cells.split(":"))) > 1
        }

    office.open(shutil.copy(WORKBOOKS / "table.xlsx", tmp_path))
    before, (first_seat, *_) = office.read("Odds"), office.read("Seats")
    for number in range(3):
        office.write("Seats", [[f"no such range {number}"]])
        if defines_a_name:
            office.define_name(f"Mine_{number}", "$A$1")
        assert office.read("TableCheck")[0][0].startswith("Error")
        office.save(saved := tmp_path / f"{number}.xlsx")
        assert blocks(saved) == blocks(WORKBOOKS / "table.xlsx")
        office.open(saved)
    office.write("Seats", [first_seat])
    assert office.read("Odds") == before
    assert office.read("TableCheck") == [["OK"]]


def test_the_sample_table_gives_the_headless_bits_before_and_after_a_save(office, tmp_path):
    table = WORKBOOKS / "table.xlsx"
    headless = open_workbook(table)
    office.open(shutil.copy(table, tmp_path))  # a copy, since LibreOffice locks what it opens
    before, others = office.read("Odds"), headless["Seats"][1:]

    office.write("Seats", [["22+,A2s+"]])
    headless["Seats"] = [["22+,A2s+"], *others]
    assert office.read("Odds") == in_calc(headless["Odds"]) != before

    office.save(tmp_path / "saved.xlsx")
    saved = open_workbook(tmp_path / "saved.xlsx")
    office.write("Seats", [["JJ-88"]])
    saved["Seats"] = [["JJ-88"], *others]
    assert office.read("Odds") == in_calc(saved["Odds"])
    assert not saved.uncomputed()


def test_one_worker_serves_every_call_and_is_replaced_if_it_dies(office, result):
    assert result('=COMBOS("AA")') == 6
    [worker] = office.workers()
    os.kill(worker, signal.SIGKILL)
    assert until(lambda: not office.workers())
    assert result('=COMBOS("AK")') == 16
    assert len(office.workers()) == 1


def test_the_worker_ends_with_libreoffice(office, result):
    assert result('=COMBOS("AA")') == 6
    assert office.workers()
    office.quit()
    assert until(lambda: not office.workers())
