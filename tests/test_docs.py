import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import xlodds
from xlodds.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", ["python.md", "solver.md", "flops.md"])
def test_the_python_examples_run(name):
    page = str(ROOT / "docs" / name)
    results = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.slow
def test_the_readmes_headless_command_prints_seats_headings_and_percentages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [command] = re.findall(r"`xlodds (calc .*?)`", PAGES[0].read_text("utf-8"))
    CliRunner().invoke(app, ["samples"])
    output = CliRunner().invoke(app, shlex.split(command)).output
    assert re.search(r"Seat +Hand or range +Combos +Pot share +Equity", output)
    assert re.search(r"1 +AhQh +A♥ +Q♥ +1 +\d\d\.\d\d% .* exact\n", output)


@pytest.mark.parametrize(("name", "game"), [("notation.md", "holdem"), ("games.md", "omaha")])
def test_the_counts_of_ranges(name, game):
    page = (ROOT / "docs" / name).read_text("utf-8").split("## In cells")[0]
    rows = re.findall(r"^\| `([^`]+)` \| ([\d.]+) \|", page, re.MULTILINE)
    assert len(rows) > 15
    assert [xlodds.combos(text, game=game) for text, _ in rows] == pytest.approx(
        [float(n) for _, n in rows]
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
