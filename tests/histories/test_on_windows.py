"""Wildcards, a workbook that is open, and Ctrl+C: here, and in Windows Python under Wine."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.excel.wine import ENVIRONMENT, PYTHON, skip_without_wine
from tests.histories.writing import HANDS
from xlodds.cli import main
from xlodds.histories import importing
from xlodds.resources import WORKBOOKS

# It calls the command as a function, as Wine 8 lacks a DLL that the parser of arguments needs.
SCRIPT = """
import os, signal, tempfile
from pathlib import Path
from unittest.mock import patch
from xlodds.cli.histories import import_hands

def run():
    try:
        import_hands([Path("*.txt")], Path("out.xlsx"))
    except (OSError, KeyboardInterrupt) as error:
        print("ended:", repr(error))

tempfile.tempdir = os.path.abspath("temporary")
run()
saved = open("out.xlsx", "rb").read()
with open("out.xlsx", "rb"), patch("xlodds.cli.histories.running.run", None):
    if os.name == "nt":
        run()
for during in [
    "xlsxwriter.format.Format.set_indent",
    "xlodds.histories.report.lists._hand_row",
    "xlsxwriter.worksheet.Worksheet._write_sheet_views",
    "zipfile.ZipFile.write",
]:
    with patch(during, lambda *_: signal.raise_signal(signal.SIGINT)):
        run()
print("kept:", open("out.xlsx", "rb").read() == saved)
"""


@pytest.mark.slow
@pytest.mark.parametrize("windows", [False, True], ids=["here", "Wine"])
def test_a_wildcard_an_open_workbook_and_ctrl_c(tmp_path, windows):
    if windows:
        skip_without_wine()
    for name in "888.txt", "winamax.txt":
        shutil.copy(HANDS / name, tmp_path)
    (tmp_path / "temporary").mkdir()
    (tmp_path / "script.py").write_text(SCRIPT)
    command = ["wine", PYTHON] if windows else [sys.executable]
    done = subprocess.run(
        [*command, "script.py"],
        cwd=tmp_path,
        env=ENVIRONMENT if windows else None,
        input="",
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith("Read 2 hands."), done.stderr
    assert "Traceback" not in done.stderr
    refusals = [line for line in done.stdout.splitlines() if line.startswith("ended: ")]
    assert refusals[windows:] == ["ended: KeyboardInterrupt()"] * 4
    assert ("open in another program" in refusals[0]) == windows
    assert done.stdout.endswith("kept: True\n")
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        *("888.txt", "out.xlsx", "script.py", "temporary", "winamax.txt")
    ]


def test_only_stars_and_question_marks_are_wildcards(run):
    shutil.copytree(HANDS, "HH [2024]")
    assert "Read 2 hands" in run("HH [2024]/party*.tx?", "--json")[2]
    assert "Read 1 hand" in run("H*/888.txt", "--json")[2]
    assert "No file or folder matches *.log" in run("*.log")[0]


@pytest.fixture
def xlodds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(WORKBOOKS / "table.xlsx", "a.xlsx")

    def xlodds(*arguments):
        monkeypatch.setattr(sys, "argv", ["xlodds", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code

    return xlodds


def test_a_wildcard_for_a_workbook_must_match_only_one(xlodds):
    Path("~$a.xlsx").touch()
    assert xlodds("relink", "*.xlsx") == 0
    Path("b.xlsx").touch()
    for command in "calc", "relink":
        assert "matches 2 files: name one, such as a.xlsx" in xlodds(command, "*.xlsx")


@pytest.mark.parametrize("command", ["import a.xlsx", "calc a.xlsx", "relink a.xlsx", "rebuild"])
def test_an_output_that_cannot_be_written_fails_before_the_work(xlodds, monkeypatch, command):
    monkeypatch.setattr(importing.Reading, "__init__", None)
    for work in (
        "hosts.headless.open_workbook",
        "hosts.headless.relink",
        "engine.rebuild.preflop_wins",
    ):
        monkeypatch.setattr(f"xlodds.{work}", None)
    Path("out.xlsx").mkdir()
    assert "cannot be written: 'out.xlsx'" in xlodds(*command.split(), "-o", "out.xlsx")
