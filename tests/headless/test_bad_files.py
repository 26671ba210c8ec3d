import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.headless import books
from xlodds.hosts.headless import WorkbookError, open_workbook


@pytest.fixture(scope="module")
def hostile_run(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the cap on memory needs Linux")
    run = subprocess.run(
        [sys.executable, "-m", "tests.headless.hostile", tmp_path_factory.mktemp("hostile")],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory it never uses
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert run.returncode == 0, run.stderr[-3000:]
    return json.loads(run.stdout)


@pytest.mark.slow
def test_files_past_each_limit_are_refused_within_a_gigabyte(hostile_run):
    expected = {
        "bomb": "megabytes unpacked",
        "bomb that states a small size": "cannot be unpacked",
        "markup": "limit is 8 MB",
        "elements": "limit is 6,000,000",
        "cells": "limit is 1,000,000",
        "formulas": "limit is 200,000",
        "array": "limit is 1,000,000",
        "characters": "limit is 50,000,000",
        "parts": "limit is 10,000",
        "file": "limit is 128 MB",
    }
    for name, words in expected.items():
        assert words in hostile_run["refusals"][name]


@pytest.mark.slow
def test_oversized_formulas_are_refused_by_a_limit_within_a_gigabyte(hostile_run):
    formulas = {name: words for name, words in hostile_run["refusals"].items() if "(" in name}
    assert len(formulas) == 12
    for formula, words in formulas.items():
        assert "limit is 1,000,000" in words or "at most 100,000,000" in words, formula


@pytest.mark.slow
def test_fuzzing_yields_only_our_errors_and_reaches_both_outcomes(hostile_run):
    for kind in ("XML", "zip", "formula"):
        assert hostile_run["fuzzing"][f"{kind} read"] >= 10
        assert hostile_run["fuzzing"][f"{kind} refused"] >= 10


@pytest.mark.parametrize(
    "data", [b"", b"hand,board\nAhKh,Ks9h4h\n", b"PK\x03\x04 cut short", bytes.fromhex("d0cf11e0")]
)
def test_a_file_that_is_not_a_workbook(path, data):
    path.write_bytes(data)
    with pytest.raises(WorkbookError, match=r"^\S*book.xlsx is not a workbook.*$"):
        open_workbook(path)


def test_a_zip_that_is_not_a_workbook(path):
    with pytest.raises(WorkbookError, match="is not a workbook"):
        open_workbook(books.pack(path, {"content.xml": "<document/>"}))


@pytest.mark.parametrize("kind", ["file", "inner", "laughs"])
@pytest.mark.parametrize(
    ("part", "root", "text"),
    [
        (books.SHEET, "worksheet", "1+1"),
        ("xl/sharedStrings.xml", "sst", "AhKh"),
        ("xl/workbook.xml", "workbook", "S!$A$1"),
    ],
)
def test_entities_are_not_resolved(path, kind, part, root, text):
    (secret := path.with_name("secret.txt")).write_text("hidden words")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    entities = {
        "file": f'<!ENTITY e10 SYSTEM "{secret.as_uri()}">',
        "inner": '<!ENTITY e10 "hidden words">',
        "laughs": f'<!ENTITY e0 "ha">{laughs}',
    }
    books.write(path, {"A1": "AhKh", "A2": "=1+1"}, names={"Hero": "=S!$A$1"})
    books.edit(path, part, f"<{root} ", f"<!DOCTYPE {root} [{entities[kind]}]><{root} ")
    books.edit(path, part, text, "&e10;")
    with pytest.raises(WorkbookError, match=r"entities|not valid XML") as refusal:
        open_workbook(path)
    assert "hidden" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ('<row r="2"/><row r="1"/>', 'the row "1" is out of order'),
        ('<row r="1"><c r="A2"/></row>', 'the cell "A2" is out of order'),
        ("<row><c><v>NaN</v></c></row>", "S!A1 holds no readable value"),
        ('<row><c t="s"><v>7</v></c></row>', "S!A1 holds no readable value"),
        ('<row><c><f t="shared" si="3"/></c></row>', "shares a formula that is missing"),
        ('<row><c><f t="array" ref="A1:B1">1</f></c><c><f>2</f></c></row>', "both fill S!B1"),
    ],
)
def test_damage_is_named_and_not_guessed_at(path, rows, cause):
    with pytest.raises(WorkbookError, match=cause):
        open_workbook(books.with_rows(path, rows))
