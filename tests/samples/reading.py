"""The committed samples, as another library reads them."""

import warnings
from functools import cache
from pathlib import Path

import openpyxl

import workbooks


def path_of(sample):
    return Path(workbooks.__file__).with_name(f"{sample}.xlsx")


@cache
def stored(sample):
    with warnings.catch_warnings(action="ignore"):  # openpyxl does not know data bars
        return openpyxl.load_workbook(path_of(sample), data_only=True)


def stored_values(sample):
    """By sheet, row and column, which count from 0. Blanks are left out."""
    return {
        key: value
        for sheet in stored(sample)
        for key, value in by_place(sheet.title, sheet.values).items()
    }


def by_place(sheet, rows):
    return {
        (sheet, row, column): value
        for row, cells in enumerate(rows)
        for column, value in enumerate(cells)
        if value not in (None, "")
    }


def place_of(sample, address):
    """The sheet and cells of an address or a defined name."""
    if "!" in address:
        return address.split("!")
    [(sheet, cells)] = stored(sample).defined_names[address].destinations
    return sheet, cells.replace("$", "")
