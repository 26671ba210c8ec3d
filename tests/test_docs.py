import doctest
import re
from pathlib import Path

import pytest

import xlodds

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_page_runs():
    page = str(ROOT / "docs" / "python.md")
    results = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_counts_on_the_notation_page():
    page = (ROOT / "docs" / "notation.md").read_text("utf-8").split("## In cells")[0]
    rows = re.findall(r"^\| `([^`]+)` \| ([\d.]+) \|", page, re.MULTILINE)
    assert len(rows) > 20
    assert [xlodds.combos(text) for text, _ in rows] == pytest.approx([float(n) for _, n in rows])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
