"""Every formula in the outside workbooks, against the value that Excel stored for it."""

import math
from collections import defaultdict

import pytest

from xlodds.hosts.headless.calculation import Calculation
from xlodds.hosts.headless.xlsx.package import Package
from xlodds.hosts.headless.xlsx.reading import read_contents
from xlodds.sheet import ErrorValue

ROUNDING = "Terms of the size of the principal cancel, and only rounding error differs."
NEWER_ERROR = "Excel stored the #SPILL! or #CALC! that the formula reads as #VALUE!."
DAY_FIRST = "The file was saved where dates are written day first. We read them as in US English."
KNOWN_DIFFERENCES = {
    "FINANCIAL__CUMPRINC_CUMIPMT Sheet1!H7": ROUNDING,
    "FINANCIAL__IRR General!M17": ROUNDING,
    "INFORMATION__ERROR.TYPE Sheet1!B8": NEWER_ERROR,
    "INFORMATION__ERROR.TYPE Sheet1!B14": NEWER_ERROR,
    "TEXT__T_VALUE_VALUETOTEXT Sheet1!I5": DAY_FIRST,
    "TEXT__T_VALUE_VALUETOTEXT Sheet1!C15": DAY_FIRST,
}


def is_same(ours, stored):
    if ours in (ErrorValue.SPILL, ErrorValue.CALC):
        ours = ErrorValue.VALUE  # as a file holds them
    if stored in (ErrorValue.SPILL, ErrorValue.CALC):
        stored = ErrorValue.VALUE
    if type(ours) is type(stored) is float:
        return math.isclose(ours, stored, rel_tol=1e-7, abs_tol=1e-12)
    return repr("" if ours is None else ours) == repr("" if stored is None else stored)


def verdicts(path):
    contents = read_contents(Package(path))
    stored = {each: contents.values.rows(each.extent) for each in contents.formulas.values()}
    Calculation(contents).run()
    for formula, expected in stored.items():
        rows = contents.values.rows(formula.extent)
        is_right = list(map(len, rows)) == list(map(len, expected)) and all(
            all(map(is_same, *pair)) for pair in zip(rows, expected, strict=True)
        )
        verdict = "uncomputable" if formula.failure else "right" if is_right else "different"
        yield verdict, f"{path.stem} {contents.address(formula.extent.corner.area())}"


@pytest.mark.slow
def test_a_formula_gives_what_excel_gave_or_is_reported_as_uncomputable(shared_data):
    cells = defaultdict(set)
    for path in (shared_data / "excel-saved").glob("*.xlsx"):
        if "ROMAN" not in path.name:  # that one workbook has more formulas than all the others
            for verdict, cell in verdicts(path):
                cells[verdict].add(cell)
    assert cells["different"] == set(KNOWN_DIFFERENCES)
    assert (len(cells["right"]), len(cells["uncomputable"])) == (27_822, 74)  # as in the manual
