"""The samples as their inputs change: headless, and then the same in a real LibreOffice."""

import shutil
from functools import cache
from itertools import chain, pairwise

import openpyxl
import pytest
from openpyxl.utils import range_boundaries
from xlsxwriter.utility import xl_rowcol_to_cell

from tests.libreoffice.conftest import office, profile  # noqa: F401
from tests.samples.changes import STEPS, Says
from tests.samples.reading import by_place, path_of, place_of, stored, stored_values
from workbooks import SAMPLES
from xlodds import open_workbook
from xlodds.sheet import ErrorValue

pytestmark = pytest.mark.slow
each_sample = pytest.mark.parametrize("sample", SAMPLES)


def edits(sample, step):
    """The sheet, the cells and a full block of rows for each input of a step."""
    for address, value in step.inputs.items():
        sheet, cells = place_of(sample, address)
        left, top, right, bottom = range_boundaries(cells)
        given = value if isinstance(value, list) else [value]
        rows = [row if isinstance(row, list) else [row] for row in given]
        yield sheet, cells, rows + [[None] * (right - left + 1)] * (bottom - top + 1 - len(rows))


def snapshot(sample, read):
    """Every value, with an error as its text."""
    return {
        place: value.value if isinstance(value, ErrorValue) else value
        for sheet in stored(sample)
        for place, value in by_place(sheet.title, read(sheet.title, sheet.dimensions)).items()
    }


@cache
def headless(sample):
    """A snapshot on opening, and one after each step."""
    book = open_workbook(path_of(sample))
    snapshots = [snapshot(sample, lambda sheet, cells: book.rows(f"'{sheet}'!{cells}"))]
    for step in STEPS[sample]:
        for sheet, cells, rows in edits(sample, step):
            book[f"'{sheet}'!{cells}"] = rows
        snapshots.append(snapshot(sample, lambda sheet, cells: book.rows(f"'{sheet}'!{cells}")))
    return snapshots


def is_error(value):
    return isinstance(value, str) and value.startswith(("#", "Err:"))


def differences(found, expected):
    """A file keeps 16 digits, and hosts add in their own order and name errors differently."""

    def agree(one, other):
        if isinstance(one, int | float) and isinstance(other, int | float):
            return abs(one - other) <= 1e-12 * max(1, abs(one))
        return one == other or (is_error(one) and is_error(other))

    pairs = {place: (found.get(place), expected.get(place)) for place in found | expected}
    return [(place, *pair) for place, pair in pairs.items() if not agree(*pair)][:10]


def truth_values(values):
    return {place for place, value in values.items() if isinstance(value, bool)}


def values_at(sample, values, address):
    sheet, cells = place_of(sample, address)
    left, top, right, bottom = range_boundaries(cells)
    rows, columns = range(top - 1, bottom), range(left - 1, right)
    return [values.get((sheet, row, column)) for row in rows for column in columns]


def check_line(sample, values, sheet):
    return values_at(sample, values, f"{sheet.title().replace(' ', '')}Check")[0]


@each_sample
def test_it_recalculates_to_its_stored_values_with_no_error(sample):
    fresh = headless(sample)[0]
    assert not differences(fresh, stored_values(sample)), "run: python -m workbooks"
    assert not any(map(is_error, fresh.values()))
    assert truth_values(fresh) == truth_values(stored_values(sample))
    assert {check_line(sample, fresh, sheet) for sheet in stored(sample).sheetnames} == {"OK"}


@pytest.mark.parametrize(
    ("sample", "number"),
    [
        pytest.param(sample, number, id=f"{sample}: {step.title}")
        for sample in SAMPLES
        for number, step in enumerate(STEPS[sample])
    ],
)
def test_changed_inputs_give_the_right_answer_or_the_cause(sample, number):
    step, values = STEPS[sample][number], headless(sample)[number + 1]
    for address, expected in step.expected.items():
        found = values_at(sample, values, address)[: len(expected)]
        for value, wanted in zip(found, expected, strict=True):
            if isinstance(wanted, Says):
                assert wanted.words in value, address
            elif isinstance(wanted, int | float):
                assert value == pytest.approx(wanted, abs=1e-9), address
            else:
                assert value == wanted, address
    with_errors = {sheet for (sheet, *_), value in values.items() if is_error(value)}
    assert bool(with_errors) == step.is_mistake
    for sheet in with_errors:
        assert check_line(sample, values, sheet).startswith(("Error: ", "Some rows are left out"))


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
@pytest.mark.parametrize("keeps_old_numbers", [False, True])
def test_the_table_notices_that_its_array_has_become_one_cell(keeps_old_numbers, tmp_path):
    damaged = openpyxl.load_workbook(path_of("table"))
    damaged["Table"]["L9"].value.ref = "L9"
    if not keeps_old_numbers:
        for cell in [*chain(*damaged["Table"]["L9:Q18"])][1:]:
            cell.value = None
    damaged.save(tmp_path / "table.xlsx")
    book = open_workbook(tmp_path / "table.xlsx")
    book["Board"] = "As 9h 6h"
    assert "no longer fill" in book["TableCheck"]
    assert not book["Table!K5"]


@each_sample
def test_libreoffice_agrees_after_every_change(sample, office, tmp_path):  # noqa: F811
    office.open(shutil.copy(path_of(sample), tmp_path))
    for step, (before, expected) in zip(STEPS[sample], pairwise(headless(sample)), strict=True):
        for sheet, cells, rows in edits(sample, step):
            left, top, *_ = range_boundaries(cells)
            for row, values in enumerate(rows, top - 1):
                old = [before.get((sheet, row, left - 1 + n)) for n in range(len(values))]
                if values != old:  # Calc recalculates after each cell that is written
                    office.write(f"{sheet}!{xl_rowcol_to_cell(row, left - 1)}", [values])
        found = snapshot(sample, lambda sheet, cells: office.read(f"{sheet}!{cells}"))
        assert not differences(found, expected), step.title
