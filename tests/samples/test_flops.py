"""The stored example of flops.xlsx, against fresh solves and against what the sheets say of it."""

import re
from collections import Counter

import openpyxl
import pytest

from tests.samples.reading import path_of, place_of, stored
from workbooks import flops_example, style
from xlodds import flop_subset, open_workbook
from xlodds.solvers import cache

pytestmark = pytest.mark.slow

STALE = "run: python -m workbooks.flops_example, and then python -m workbooks flops"


def shown_at(name):
    """The rows of a result, as the file opens."""
    sheet, cells = place_of("flops", name)
    block = stored("flops")[sheet][cells if ":" in cells else f"{cells}:{cells}"]
    return [[cell.value for cell in row] for row in block]


def table(key):
    """The stored rows by name, each as a dictionary."""
    titles, *rows = (row[1:] for row in flops_example.stored().rows if row[0] == key)
    return {row[0]: dict(zip(titles[1:], row[1:], strict=True)) for row in rows}


def test_the_example_is_of_todays_inputs_and_flops():
    assert flops_example.stored().inputs == flops_example.SPOT | {"Flops": 25}, STALE
    assert [(flop, row["Weight"]) for flop, row in table("||").items()] == flop_subset(25), STALE


def test_a_flop_that_the_sheet_solves_afresh_has_the_stored_figures(tmp_path, monkeypatch):
    """The lowest flop is alone in its group, so the plans' stored rows are also its own."""
    monkeypatch.setattr(cache, "cache_root", lambda: tmp_path)
    flop, weight = flop_subset(25)[-1]
    group = f"{flop[0]} high"
    assert table("||high card")[group]["Flops"] == 1
    book = open_workbook(path_of("flops"))
    book["Flops"] = f"{flop}:{weight}"
    for plan, line in zip(flops_example.PLANS, ["", "check", "bet 75%"], strict=True):
        book["Plan"], book["Line"] = plan, line
        assert "stored" not in book["FlopsSource"] + book["SimplifySource"]
        shown = [cell for cell in book.rows("ByFlop")[0] if cell not in ("", None)]
        kept = list(table(f"|{line}|")[flop].values())
        assert shown == pytest.approx(kept[8:] + kept[:8], abs=1e-6), STALE
        size = "none" if plan == "Always check" else "33%"
        kept = [table(f"{key}||high card")[group]["OOP EV"] for key in ("", f"OOP {plan} {size}")]
        assert book.rows("Costs")[1][:4] == pytest.approx([group, 1, *kept], abs=1e-6), STALE


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_the_example_depends_on_every_input_of_the_spot():
    spot = openpyxl.load_workbook(path_of("flops"))["Spot"]
    names = re.findall(r'(\w+?)(?:InUse)?&""=', spot[place_of("flops", "IsExample")[1]].value.text)
    cream = style.CREAM.replace("#", "FF")
    inputs = {cell.coordinate for cell in spot["B"] if cell.fill.fgColor.rgb == cream}
    assert {place_of("flops", name)[1] for name in [*names, "BookPot"]} == inputs


def test_the_flops_are_sorted_and_the_verdict_counts_them():
    flops, actions = table("||"), ["check", "bet 33%", "bet 75%"]
    order = sorted(flops, key=lambda flop: flops[flop]["check"])
    assert [name for [name] in shown_at("FlopNames") if name] == order
    [[verdict]] = shown_at("Verdict")
    for action, count in Counter(max(actions, key=row.get) for row in flops.values()).items():
        assert re.search(f"{action} on {count}[,.]", verdict)
    assert f"OOP bets {1 - table('||all')['All flops']['check']:.0%} of" in verdict


def test_no_verdict_is_passed_on_fewer_than_three_flops():
    groups, [[verdict]] = table("||high card"), shown_at("TextureVerdict")
    bets = {name: 1 - row["check"] for name, row in groups.items() if row["Flops"] >= 3}
    assert f"most on {max(bets, key=bets.get)} flops" in verdict
    assert f"least on {min(bets, key=bets.get)} flops" in verdict
    for row, name in zip(shown_at("ByTexture"), groups, strict=False):
        assert (row[5] != "Too few flops") == (name in bets)


def test_a_small_cost_is_said_to_be_within_the_error():
    rows = zip(shown_at("Costs"), shown_at("CostVerdicts"), strict=True)
    judged = {
        (round((free - planned) / flops_example.SPOT["Pot"], 3) <= 0.004, verdict)
        for (name, flops, free, planned, *_), [verdict] in rows
        if name and flops >= 3
    }
    assert judged == {(True, "Within the error"), (False, "A real cost")}
