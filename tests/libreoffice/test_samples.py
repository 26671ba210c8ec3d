"""The sample workbooks in a real LibreOffice, which gets copies since it locks what it opens."""

import json
import shutil
import subprocess
import sys

import openpyxl
import pytest

from xlodds.hosts.headless import open_workbook
from xlodds.resources import WORKBOOKS

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")  # by openpyxl

TABLE = WORKBOOKS / "table.xlsx"


def as_stored(value):
    """A file keeps 15 or 16 digits of a number."""
    if isinstance(value, int | float):
        return pytest.approx(float(value), rel=1e-14, abs=1e-300)
    return "" if value is None else value


def place_of(name):
    [(sheet, address)] = openpyxl.load_workbook(TABLE).defined_names[name].destinations
    return f"{sheet}!{address.replace('$', '')}"


def without_blanks(rows):
    return [["" if value is None else value for value in row] for row in rows]


@pytest.mark.parametrize("path", sorted(WORKBOOKS.glob("*.xlsx")), ids=lambda path: path.name)
def test_a_sample_recalculates_to_its_stored_values_without_an_error(office, path, tmp_path):
    office.open(shutil.copy(path, tmp_path))
    office.recalculate()
    for sheet in openpyxl.load_workbook(path, data_only=True):
        found = office.read(f"{sheet.title}!{sheet.dimensions}")
        for stored_row, found_row in zip(sheet[sheet.dimensions], found, strict=True):
            for cell, value in zip(stored_row, found_row, strict=True):
                where = f"{sheet.title}!{cell.coordinate}"
                assert cell.data_type != "e", where
                assert value == as_stored(cell.value), where


def test_a_changed_seat_gives_the_headless_bits_and_the_saved_file_recalculates(office, tmp_path):
    seat, odds = place_of("Seats").partition(":")[0], place_of("Odds")
    headless = open_workbook(TABLE)
    office.open(shutil.copy(TABLE, tmp_path))
    before = office.read(odds)

    office.write(seat, [["22+,A2s+"]])
    headless[seat] = "22+,A2s+"
    assert office.read(odds) == without_blanks(headless[odds]) != before

    office.save(saved := tmp_path / "saved.xlsx")
    command = ["calc", saved, "--set", f"{seat}=JJ-88", "--get", odds, "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "xlodds", *command])
    office.write(seat, [["JJ-88"]])
    assert office.read(odds) == without_blanks(json.loads(printed))
