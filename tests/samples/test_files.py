"""What the committed samples hold."""

import io
import re
from importlib import import_module
from itertools import accumulate
from zipfile import ZipFile

import pytest
from lxml import etree

from tests.samples.reading import path_of, place_of, stored, stored_values
from workbooks import SAMPLES, style
from workbooks.book import written
from workbooks.sheet import ROW_PIXELS
from xlodds.hosts.headless.formulas.library import BUILTINS
from xlodds.palette import WINDOW
from xlodds.sheet import FUNCTIONS

# Excel 2016 and LibreOffice 7.4 have all of these.
BUILT_IN = {
    *(
        "ABS",
        "AND",
        "AVERAGE",
        "VALUE",
        "CHAR",
        "COUNT",
        "COUNTA",
        "COUNTIF",
        "FIND",
        "FIXED",
        "IF",
        "IFERROR",
    ),
    *("INDEX", "ISERROR", "ISNUMBER", "LEFT", "LEN", "LOOKUP", "LOWER", "MATCH", "MAX", "MID"),
    *("MIN", "N", "NOT", "OR", "ROUND", "ROWS", "SUBSTITUTE", "SUM", "SUMPRODUCT", "UPPER"),
    *("CHOOSE", "MOD", "REPT", "RIGHT", "ROW", "TRIM"),
}


def parts(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def formulas(sample):
    sheets = [xml for name, xml in parts(path_of(sample)).items() if "worksheets/sheet" in name]
    return [formula.text for xml in sheets for formula in etree.fromstring(xml).iter("{*}f")]


def test_the_samples_are_the_files_that_ship():
    assert {path.stem for path in path_of("table").parent.glob("[!~]*.xlsx")} == set(SAMPLES)


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES)
def test_the_committed_file_is_what_the_code_builds(sample):
    """Given the stored values, which test_recalculation.py holds to fresh ones."""
    design = import_module(f"workbooks.{sample}").design
    fresh = parts(io.BytesIO(written(design, stored_values(sample))))
    committed = parts(path_of(sample))
    stale = [name for name in fresh | committed if fresh.get(name) != committed.get(name)]
    assert not stale, "run: python -m workbooks"


def test_between_them_they_use_our_functions_and_none_that_an_old_spreadsheet_lacks():
    code = re.sub('"[^"]*"', "", " ".join(text for name in SAMPLES for text in formulas(name)))
    assert set(re.findall(r"([\w.]+)\(", code)) - BUILT_IN == set(FUNCTIONS) - {"RANGEBOTH"}
    assert "#" not in code


@pytest.mark.parametrize("sample", SAMPLES)
def test_opening_keeps_the_stored_values_and_every_chart_has_its_own(sample):
    committed = parts(path_of(sample))
    assert b"fullCalcOnLoad" not in committed["xl/workbook.xml"]
    for name in filter(re.compile("xl/charts/chart").match, committed):
        chart = etree.fromstring(committed[name])
        assert chart.find("{*}chart/{*}title") is not None
        first = next(chart.iter("{*}val", "{*}yVal"))
        assert any(float(point.text or 0) for point in first.iter("{*}v")), name


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.slow
def test_every_sheet_fits_a_small_screen_unless_it_is_a_long_list(sample):
    long_lists = {"Ranking", "All", "Flops", "All flops", "Log", "Book"}
    long_lists |= {"Table", "Ranges"} if sample == "tournament" else set()
    for sheet in stored(sample):
        shown = [each for each in sheet.column_dimensions.values() if not each.hidden]
        width = sum(round(7 * each.width) * (each.max - each.min + 1) for each in shown)
        assert width <= WINDOW[0] or sheet.title == "All", sheet.title
        cells = sheet.iter_rows(max_col=max(each.max for each in shown))
        last = max(cell.row for row in cells for cell in row if cell.has_style)
        points = [sheet.row_dimensions[row + 1].height or 0.75 * ROW_PIXELS for row in range(last)]
        assert sum(points) / 0.75 <= WINDOW[1] or sheet.title in long_lists, sheet.title


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_sample_has_more_number_formats_than_excel_promises_to_take(sample):
    assert parts(path_of(sample))["xl/styles.xml"].count(b"<numFmt ") <= 200


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_formula_is_short_enough_for_excel(sample):
    for formula in formulas(sample):
        assert len(formula) <= 8192
        assert max(map(len, re.findall('"([^"]*)"', formula)), default=0) <= 255


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_stored_value_is_of_its_declared_type(sample):
    sheets = [xml for name, xml in parts(path_of(sample)).items() if "worksheets/sheet" in name]
    for stored_value in (v for xml in sheets for v in etree.fromstring(xml).iter("{*}v")):
        cell = stored_value.getparent()
        assert stored_value.text or cell.get("t") == "str", cell.get("r")


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_defined_name_can_hide_a_function(sample):
    names = etree.fromstring(parts(path_of(sample))["xl/workbook.xml"]).iter("{*}definedName")
    assert not {name.get("name").upper() for name in names} & {*FUNCTIONS, *BUILTINS}


@pytest.mark.parametrize(("sample", "name"), [("table", "Game"), ("ranges", "OmahaGame")])
def test_a_game_can_be_typed_by_a_name_that_its_list_lacks(sample, name):
    sheet, cell = place_of(sample, name)
    rules = stored(sample)[sheet].data_validations.dataValidation
    assert [rule.showErrorMessage for rule in rules if cell in rule] == [False]


def text_inputs(sheet):
    return [
        cell
        for row in sheet.iter_rows(max_col=20)
        for cell in row
        if cell.fill.fgColor.rgb == style.CREAM.replace("#", "FF")
        if isinstance(cell.value, str) and cell.value != "x"
    ]


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES)
def test_an_input_that_takes_cards_is_formatted_as_text(sample):
    assert {cell.number_format for sheet in stored(sample) for cell in text_inputs(sheet)} == {"@"}


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES)
def test_autocomplete_cannot_turn_one_range_into_another(sample):
    """It finishes what is typed with another entry of the same column that begins the same way."""

    def is_range(text):
        return not FUNCTIONS["COMBOS"](text).causes

    # MATCHUP takes a starting hand, and no brackets.
    allowed = {("Matchup", "AKs")}
    completions = {
        (sheet.title, cell.value)
        for sheet in stored(sample)
        for cell in text_inputs(sheet)
        if sum(other.number_format == "@" for other in sheet[cell.column_letter]) > 1
        if not cell.value.startswith(("[", "("))  # nobody starts a range so
        if is_range(cell.value) and any(map(is_range, accumulate(cell.value[:-1])))
    }
    assert completions <= allowed


def inputs_by_column(sheet):
    shown = max(each.max for each in sheet.column_dimensions.values() if not each.hidden)
    for column in sheet.iter_cols(max_col=shown, max_row=30):
        yield [cell for cell in column if cell.fill.fgColor.rgb == style.CREAM.replace("#", "FF")]


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES)
def test_autocomplete_cannot_turn_an_amount_into_text_and_no_input_adds_a_percent_sign(sample):
    """LibreOffice finishes 25 as a 25% in its column, and makes 60% 60%% in a percent format."""
    for sheet in stored(sample):
        for inputs in inputs_by_column(sheet):
            assert not [cell for cell in inputs if "%" in cell.number_format]
            if any(cell.number_format != "@" for cell in inputs):
                texts = [cell for cell in inputs if isinstance(cell.value, str)]
                assert not [cell for cell in texts if cell.value[0].isdigit()]


@pytest.mark.parametrize(
    ("sample", "names"),
    [
        ("decisions", ["CallRange", "CallPot"]),
        ("decisions", ["ShoveRange", "ShoveSize"]),
        ("solver", ["Rake", "RakeCap"]),
        ("solver", ["FlopBets", "TurnBets", "RiverBets", "OOPFlopBets", "IPFlopBets"]),
    ],
)
def test_inputs_that_autocomplete_could_confuse_have_their_own_columns(sample, names):
    assert len({place_of(sample, name)[1].rstrip("0123456789") for name in names}) == len(names)


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_sample_has_print_titles(sample):
    """They make LibreOffice draw page-break lines across every sheet."""
    assert b"Print_Titles" not in parts(path_of(sample))["xl/workbook.xml"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_formula_is_in_the_general_format(sample):
    """LibreOffice would change that format as it first calculates the cell, which can crash it."""
    committed = parts(path_of(sample))
    styles = etree.fromstring(committed["xl/styles.xml"]).findall("{*}cellXfs/{*}xf")
    sheets = b"".join(xml for name, xml in committed.items() if "worksheets/sheet" in name)
    used = set(re.findall(rb'<c r="\w+"(?: s="(\d+)")?[^>]*><f', sheets))
    assert used
    assert "0" not in {styles[int(number or 0)].get("numFmtId") for number in used}
