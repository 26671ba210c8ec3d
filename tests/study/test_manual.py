"""The tasks in docs/study.md, done in a workbook as the page tells them."""

import doctest
import re
from pathlib import Path

import pytest
import xlsxwriter

import xlodds

PAGE = Path(__file__).parents[2] / "docs" / "study.md"
STEP = re.compile(r"^\| ([A-Z][\w:]*) \| `(.+?)` \| (?:(\S+) )?\|", re.MULTILINE)
_, *TASKS = PAGE.read_text("utf-8").partition("## Hand classes")[0].split("### ")


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS, ids=[task.partition("\n")[0] for task in TASKS])
def test_a_task_gives_what_the_page_says(task, tmp_path):
    xlsxwriter.Workbook(tmp_path / "blank.xlsx").close()
    book = xlodds.open_workbook(tmp_path / "blank.xlsx")
    steps = STEP.findall(task)
    assert len(steps) == task.count("\n| ") - 1
    for cells, holds, gives in steps:
        if not gives:
            book.enter(f"Sheet1!{cells}", holds.replace(r"\|", "|"))
            continue
        book.set_formula(f"Sheet1!{cells}", holds)
        found = book[f"Sheet1!{cells}"]
        if isinstance(found, float):
            assert f"{found:.{len(gives.partition('.')[2])}f}" == gives.replace("−", "-")
        else:
            assert str(found).startswith(gives.removesuffix("…"))


def test_the_python_example():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried > failed == 0
