"""Our texts equal other texts in a real LibreOffice, and wrapping a formula changes nothing else.

A new document compares texts with regard to case, and one from Excel without. Calc keeps an
address in its pool for each way, so both kinds of document are tried.
"""

import pytest
import xlsxwriter

from tests.libreoffice.test_calc import TURN, in_calc
from xlodds.hosts.headless import open_workbook

pytestmark = pytest.mark.slow

HITS = 'RANGEHITS("AA,KQs,77";"Ks7d2c")'  # three sets, and six overpairs
LOOK_UPS = {
    '=A6="Set"': 1,
    '=A5="Set"': 0,
    "=A5=A6": 0,
    '=SUMIF(A1:A20;"Set";B1:B20)': 3,
    '=COUNTIF(A1:A20;"Set")': 1,
    '=MATCH("Set";A1:A20;0)': 6,
    "=VLOOKUP(A6;A1:C20;2;0)": 3,
    '=VLOOKUP("Overpair";A1:C20;2;0)': 6,
    '=SUMPRODUCT((A1:A20="Set")*B1:B20)': 3,
    f'=INDEX({HITS};6;1)="Set"': 1,
    '=HANDCATEGORY("AsAhKd7c2c")="One pair"': 1,
    '=HANDCATEGORY("AsAhKd7c2c")=HANDCATEGORY("AsAhAd7c2c")': 0,
}
ANSWERS = f"E1:E{len(LOOK_UPS)}"


@pytest.fixture(params=["new", "from Excel"])
def enter(request, office, tmp_path):
    """Enters a formula and shows it, as typing does, and then gives what its cells hold."""
    xlsxwriter.Workbook(empty := tmp_path / "empty.xlsx").close()
    office.open(None if request.param == "new" else empty)

    def typed(place, formula):
        office.enter(place, formula)
        office.read(place)
        office.write("Z99", [[0]])  # in a hidden document, the cells were calculated only just now
        office.wait_until_idle()
        return office.read(place)

    return typed


def answers(office):
    return dict(zip(LOOK_UPS, (value for [value] in office.read(ANSWERS)), strict=True))


@pytest.mark.parametrize("name", ["saved.ods", "saved.xlsx"])
def test_look_ups_in_a_typed_table_are_right_before_and_after_a_save(office, enter, tmp_path, name):
    table = enter("A1:C22", f"={HITS}")
    for row, formula in enumerate(LOOK_UPS, 1):
        enter(f"E{row}", formula)
    assert answers(office) == LOOK_UPS

    formula = office.formula("A1")
    office.save(tmp_path / name)
    office.open(tmp_path / name)
    office.recalculate()
    assert (answers(office), office.formula("A1")) == (LOOK_UPS, formula)
    if name.endswith(".xlsx"):
        headless = open_workbook(tmp_path / name)
        assert in_calc(headless["A1:C22"]) == table
        assert headless[ANSWERS] == office.read(ANSWERS)


@pytest.mark.parametrize("read_only", [False, True])
def test_look_ups_are_right_as_a_file_opens_and_nothing_is_to_save(office, tmp_path, read_only):
    with xlsxwriter.Workbook(tmp_path / "hits.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_array_formula("A1:C20", f"{{={HITS.replace(';', ',')}}}")
        sheet.write_column("E1", [formula.replace(";", ",") for formula in LOOK_UPS])
        sheet.write_row("G1", ['=EQUITY("AA","KK","","","method")', '=G1="exact"'])
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!$B$1:$B$20"})
        sheet.insert_chart("J1", chart)
    office.open(tmp_path / "hits.xlsx", read_only)
    office.wait_until_idle()
    assert office.state() == {"modified": False, "can_undo": False, "protected": []}
    office.recalculate()
    office.wait_until_idle()
    assert answers(office) == LOOK_UPS
    assert office.read("G1:H1") == [["exact", 1]]


def test_a_protected_sheet_is_left_alone_until_it_is_unprotected_and_saved(office, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "locked.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_array_formula("A1:C20", f"{{={HITS.replace(';', ',')}}}")
        sheet.write("E1", '=SUMIF(A1:A20,"Set",B1:B20)')
        sheet.protect("secret")
    office.open(tmp_path / "locked.xlsx")
    assert "INDEX" not in office.formula("A1")
    office.unprotect("secret")
    office.save(tmp_path / "saved.xlsx")
    assert office.read("E1") == [[3]]


def test_a_blank_in_a_table_equals_the_empty_text(office, enter):
    office.write("A1", [["AhKh"], ["QsQd"], ["JsJd"]])
    enter("C1:C3", f'=HANDEQUITY({TURN};A1:A3;;"equity")')
    office.write("A3", [[None]])
    assert enter("D1:D3", '=IF(C1:C3="";"out";"in")') == [["in"], ["in"], ["out"]]


def test_a_table_that_turns_out_to_be_one_text_equals_it(office, enter):
    enter("A1", "no such range")
    assert enter("B1", '=EQUITY("AA";A1;;;"method")') == [["#VALUE!"]]
    enter("A1", "KK")
    enter("C1", '=B1="exact"')
    assert enter("C2", '=COUNTIF(B1:B2;"exact")') == office.read("C1") == [[1]]


@pytest.mark.parametrize(
    ("place", "formula"),
    [
        ("A1", f"={HITS}"),  # so that Ctrl+Shift+Enter can still make it an array
        ("A1", '=EQUITY("AA";"KK")'),
        ("A1:A2", '=IF(HANDEQUITY("";{"AhKh"|"QsQd"};;"equity")>0.5;"call")'),
        ("A1:A2", '={"RANGEHITS()"|"("}'),
    ],
)
def test_a_formula_that_needs_no_wrapper_is_left_as_typed(office, enter, place, formula):
    enter("H1:J20", f"={HITS}")
    enter(place, formula)
    assert office.formula(place).replace("ORG.XLODDS.ADDIN.", "") in (formula, f"{{{formula}}}")


@pytest.mark.parametrize(
    ("place", "formula", "expected"),
    [
        ("A1:B2", f'IF(Z1="";"";{HITS})', [["", ""]] * 2),
        ("A1:A1", f"ROWS({HITS})", [[20]]),
        ("A1:B2", 'RANGEHITS("no such range")', [["#VALUE!"] * 2] * 2),
        ("A1:B2", "RANGEHITS(1/0)", [["#DIV/0!"] * 2] * 2),
        (
            "A1:B3",
            f'HANDEQUITY({TURN};{{"AhKh"|"QsQd"}};;"equity")',
            [[43 / 44] * 2, [1 / 44] * 2, ["#N/A"] * 2],
        ),
    ],
)
def test_a_wrapped_array_is_filled_as_any_other(office, enter, place, formula, expected):
    assert enter(place, f"={formula}") == expected
    enter("H1:J20", f"={HITS}")  # the search follows the first call that Calc does make
    assert office.formula(place).startswith("{=INDEX(IF(")
    assert office.read(place) == expected


def test_an_array_of_one_cell_is_wrapped_too(office, enter):
    enter("A1:A1", '=IFERROR(EQUITY("AA";"KK";;;"method");"")')
    assert enter("B1", '=A1="exact"') == [[1]]


def test_a_wrapped_formula_that_is_entered_in_more_cells_fills_them(office, enter):
    table = enter("A1:C20", f"={HITS}")
    enter("E1:E2", f"={HITS}")
    assert enter("G3:I22", office.formula("E1")[1:-1]) == table
    assert office.formula("G3").count("INDEX") == 1
