"""A player's own book of ranges, as he might lay it out and get it wrong."""

import openpyxl
import pytest

from xlodds.cli.histories.book_file import read_book
from xlodds.errors import OddsError
from xlodds.poker.range_book import LABELS, example_book
from xlodds.poker.ranges import read_range
from xlodds.resources import WORKBOOKS
from xlodds.solvers.postflop import problem

LABEL = "CO calls BTN's 3-bet"


@pytest.fixture
def read_with(tmp_path):
    def read(*rows):
        """A book with these rows in place of `LABEL`'s, on the second of two sheets."""
        book = openpyxl.Workbook()
        book.active.append(["UTG opens", "is too loose"])
        sheet = book.create_sheet("Ann's ranges")
        for row in [["Spot", "Range"], *rows, *([each, "AA"] for each in LABELS if each != LABEL)]:
            sheet.append([None, *row])
        book.save(tmp_path / "mine.xlsx")
        return read_book(tmp_path / "mine.xlsx")

    return read


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["range_book", "solver"])
def test_a_sample_is_the_example_book_and_nothing_is_solved(sample, monkeypatch):
    monkeypatch.setattr(problem.SpotProblem, "steps", lambda *_: pytest.fail("It solved."))
    book = read_book(WORKBOOKS / f"{sample}.xlsx")
    assert list(map(read_range, book.texts)) == list(map(read_range, example_book().texts))


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ([" co  CALLS btn’s 3bet:", "QQ,[50]JJ[/50]"], "QQ,JJ:0.5"),
        (["CO calls BTN 3 bet", 99, None, "AQs", "KQs@50"], "99,AQs,KQs:0.5"),
        ([LABEL, 0.05], "5%"),
        ([LABEL, '="TT"&",JJ"'], "TT,JJ"),
    ],
)
def test_a_row_as_people_type_it(read_with, row, meant):
    assert read_range(read_with(row, ["From the blinds"])[LABEL]) == read_range(meant)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], f'has no row for "{LABEL}"'),
        ([[LABEL, "QQ"], [LABEL.lower(), "JJ"]], f'has two rows for "{LABEL}"'),
        ([[LABEL, "QQ++"]], f'"{LABEL}": Cannot read "QQ++"'),
        ([[LABEL]], f'"{LABEL}": It holds no hand'),
        ([[LABEL, "=1/0"]], f'"{LABEL}": An input cell holds #DIV/0!'),
        ([[LABEL, "QQ"], ["CO call BTN's 3-bet", "JJ"]], f'did you mean "{LABEL}"'),
        ([[LABEL, "QQ"], [None, "JJ"]], "Row 3 has a range, and no label"),
    ],
)
def test_a_fault_is_named(read_with, rows, words):
    with pytest.raises(OddsError, match=r"^mine\.xlsx: ") as error:
        read_with(*rows)
    assert words in str(error.value)


def test_a_workbook_with_no_book_says_where_to_get_one():
    with pytest.raises(OddsError, match=r"Start from range_book\.xlsx"):
        read_book(WORKBOOKS / "table.xlsx")
