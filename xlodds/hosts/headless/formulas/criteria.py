"""The tests of COUNTIF and its kin, in a form that formualizer reads rightly."""

import re
from decimal import Decimal

from xlodds.hosts.headless.contents import Contents
from xlodds.hosts.headless.formulas import arrays
from xlodds.hosts.headless.formulas.arrays import Value
from xlodds.hosts.headless.formulas.lookups import read
from xlodds.sheet.cells import ERRORS_BY_TEXT, Cell, ErrorValue

FIRST_TESTED = {
    **dict.fromkeys(["AVERAGEIF", "COUNTIF", "COUNTIFS", "SUMIF"], 0),
    **dict.fromkeys(["AVERAGEIFS", "MAXIFS", "MINIFS", "SUMIFS"], 1),
}
"""Where the pairs of cells and their test start among the arguments."""

_AMOUNT = re.compile(r"([<>=]*) *(-?)\$?((?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)\.?[0-9]*) *(%?)")
_EQUAL_OR_NOT = re.compile(r"(<>|=?)(?![<>])(.*)", re.DOTALL)


def restated(contents: Contents, tested: Value, test: Value) -> tuple[Value, Value]:
    """It knows no `50%`, `$5` or `1,000`, finds no error value, and takes `?` for one byte."""
    if isinstance(tested, ErrorValue) or not isinstance(test, str | ErrorValue):
        return tested, test
    if (amount := _AMOUNT.fullmatch(str(test))) and amount[3].strip("."):
        number = Decimal(amount[2] + amount[3].replace(",", "")) / (100 if amount[4] else 1)
        return tested, f"{amount[1]}{number:f}"
    if not (match := _EQUAL_OR_NOT.fullmatch(str(test))):
        return tested, test
    error = ERRORS_BY_TEXT.get(match[2].upper())
    if not (error or "?" in match[2]):
        return tested, test
    pattern = _wildcards(match[2])

    def mark(cell: Cell) -> Cell:
        if error:
            return float(cell is error)
        return float(isinstance(cell, str) and bool(pattern.fullmatch(cell)))

    return arrays.mapped(mark, read(contents, tested)), "<>1" if match[1] == "<>" else 1.0


def _wildcards(text: str) -> re.Pattern[str]:
    """Each stretch between stars is taken at its first fit, so that no pattern can be slow."""
    stretches = [""]
    for piece in re.findall(r"~[*?~]|.", text, re.DOTALL):
        if piece == "*":
            stretches.append("")
        else:
            stretches[-1] += "." if piece == "?" else re.escape(piece[-1])
    first, *rest = stretches
    starred = [f"(?>.*?{each})" for each in rest[:-1]] + [f".*{each}" for each in rest[-1:]]
    return re.compile(first + "".join(starred), re.DOTALL | re.IGNORECASE)
