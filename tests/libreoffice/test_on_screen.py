"""A new user's first minutes, in a real LibreOffice window and with the keyboard.

Each step leaves a screenshot in the test's temporary folder: pytest's `--basetemp` says where.
"""

import re
import shutil
from pathlib import Path

import pytest

from tests.libreoffice.driver import until
from xlodds.resources import WORKBOOKS

pytestmark = pytest.mark.slow

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture
def office(window):
    return window


def test_type_a_formula_then_change_save_and_reopen_the_sample(office, screen, tmp_path):
    sample = Path(shutil.copy(WORKBOOKS / "table.xlsx", tmp_path))

    def step_ends(name, windows):
        until(lambda: len(screen.windows()) == windows, seconds=20)
        office.wait_until_idle()
        screen.screenshot(tmp_path / f"{name}.png")
        assert len(screen.windows()) == windows, f"a dialog is open: see {tmp_path / name}.png"

    def wait_for_book(title):
        screen.wait_for(title)
        assert until(lambda: office.use_current_book() == title)
        office.wait_until_idle()

    def open_sample():
        screen.press("ctrl+o")
        screen.wait_for("Open")
        screen.type(f"{sample}\n")
        wait_for_book(sample.name)

    def expect(place, expected):
        """Wait until the first column of `place` starts with these values."""

        def column():
            return [row[0] for row in office.read(place)][: len(expected)]

        until(lambda: column() == expected)
        assert column() == expected

    assert until(screen.windows)
    step_ends("1 started", windows=1)
    wait_for_book("Untitled 1")

    formula, answer = re.search(
        r"^(=.*)\n```\s+It gives (0\.\d+)", README.read_text("utf-8"), re.M
    ).groups()
    screen.type(f"{formula}\n")
    expect("A1", [pytest.approx(float(answer), abs=5e-5)])
    step_ends("2 formula typed", windows=1)

    open_sample()
    expect("TableCheck", ["OK"])
    expect("SeatCombos", [1, 4 * 6 + 16])
    step_ends("3 sample opened", windows=2)

    # The cursor starts in the first seat. AutoComplete must leave JJ+ as it is typed.
    screen.type("JJ+\n")
    expect("Seats", ["JJ+"])
    expect("SeatCombos", [4 * 6])
    screen.press("Delete", "Down", "Delete", "Down", "Delete", "Down")
    screen.type("AhKh\n")
    screen.press(*["Up"] * 9)
    screen.type("Ks 9h 4h 2c 3d\n")
    # A pair of kings beats 6 JJ and 6 QQ, and loses to 1 KK and 3 AA.
    odds = [4 / 16, "", "", "", 12 / 16]
    expect("Odds", odds)
    step_ends("4 seats typed", windows=2)

    screen.press("ctrl+s")
    screen.wait_for("Confirm File Format")
    screen.press("Return")
    assert until(lambda: not office.state()["modified"])
    screen.wait_for(sample.name)
    step_ends("5 saved", windows=2)

    screen.press("ctrl+w")
    wait_for_book("Untitled 1")
    open_sample()
    expect("Odds", odds)
    step_ends("6 reopened", windows=2)

    screen.press(*["Down"] * 3)  # from where the cursor was saved, back to the first seat
    screen.type("AA, QQ\n")
    expect("Odds", [pytest.approx(3 / 9)])
    step_ends("7 changed again", windows=2)


def test_look_up_a_typed_table_then_edit_undo_copy_and_move_it(office, screen, tmp_path):
    def go_to(place):
        screen.press("ctrl+shift+F5")  # the Name Box
        office.wait_until_idle()
        screen.press("ctrl+a")
        screen.type(f"{place}\n")
        office.wait_until_idle()

    def expect(place, expected):
        until(lambda: office.read(place) == expected, seconds=20)
        assert office.read(place) == expected

    assert until(screen.windows)
    screen.wait_for("Untitled 1")
    assert until(lambda: office.use_current_book() == "Untitled 1")
    office.wait_until_idle()

    # 77 makes three sets, and AA six overpairs. Entered in one cell, the array takes its own size.
    screen.type('=RANGEHITS("AA,KQs,77","Ks7d2c")')
    screen.press("ctrl+shift+Return")
    expect("A6:B6", [["Set", 3]])
    go_to("E1")
    screen.type('=A6="Set"\n=SUMIF(A1:A20,"Set",B1:B20)\n=VLOOKUP("Overpair",A1:C20,2,0)\n')
    screen.type('=HANDCATEGORY("AsAhKd7c2c")="One pair"\n')
    expect("E1:E4", [[1], [3], [6], [1]])

    go_to("A1:C20")
    screen.press("F2", "Home")
    screen.press(*["Right"] * len('=INDEX(IF(ROW(A1:C20)*COLUMN(A1:C20),RANGEHITS("'))
    screen.type("22,")
    screen.screenshot(tmp_path / "editing.png")
    screen.press("ctrl+shift+Return")
    expect("E1:E3", [[1], [6], [6]])
    screen.press("ctrl+z")
    expect("E1:E3", [[1], [3], [6]])

    # Back to the empty sheet takes one step for each entry, and so does the way forward.
    screen.press(*["ctrl+z"] * 5)
    expect("A1:E1", [[""] * 5])
    assert not office.state()["can_undo"]
    screen.press(*["ctrl+y"] * 6)
    expect("E1:E4", [[1], [6], [6], [1]])

    go_to("A1:E20")
    screen.press("ctrl+c")
    go_to("G4")
    screen.press("ctrl+v")
    go_to("1:23")  # Calc inserts rows only if no array is partly selected
    screen.press("ctrl+KP_Add")
    expect("K27:K30", [[1], [6], [6], [1]])
    assert office.read("G27:K46") == office.read("A24:E43")
    assert len(screen.windows()) == 1
