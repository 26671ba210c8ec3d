"""The results that flops.xlsx opens with. Solve them again: `python -m workbooks.flops_example`."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from workbooks.book import Value
from workbooks.pot_choice import Choice
from xlodds.poker.flops import TEXTURES
from xlodds.sheet import FUNCTIONS

FILE = Path(__file__).with_suffix(".json")
DECIMALS = 6

# The small blind three-bets the button to 9.5 big blinds, with 55 each.
POT = Choice(
    OOP="99+, ATs+, A5s-A4s, KTs+, QJs, JTs, AJo+, KQo",
    IP="AA, TT-55, AQs-A9s, KQs-KTs, QJs-QTs, JTs, T9s, 98s, 87s, AQo",
    Pot=20,
    Stack=45.5,
    Aggressor="OOP",
    OOPName="Small blind",
    IPName="Button",
)
SPOT: dict[str, Value] = {
    "OOP": POT.OOP,
    "IP": POT.IP,
    "Pot": POT.Pot,
    "Stack": POT.Stack,
    "Flop bets": "(33%, 75%)",
    "Flop raises": "allin",
    "Turn bets": "(75%)",
    "Turn raises": "allin",
    "River bets": "(75%)",
    "River raises": "allin",
    "Aggressor": POT.Aggressor,
    "Donk bets": "no",
    "All-in threshold": 0.2,
    "Rake": None,
    "Rake cap": None,
}
FLOPS = 25
LINES = "", "check", "bet 33%", "bet 75%", "check, bet 33%", "check, bet 75%"
ONE_SIZE, ALWAYS_BET, ALWAYS_CHECK = PLANS = "One size", "Always bet", "Always check"
PLAYER, SIZE = "OOP", "33%"


class Example(NamedTuple):
    inputs: dict[str, Value]  # by label, as they were when it was solved
    rows: list[list[Value]]  # those of every table, each after the table's key


def stored() -> Example:
    return Example(**json.loads(FILE.read_text("utf-8")))


def _solved_rows() -> Iterator[list[Value]]:
    """A key is the plan, the line and the grouping, as `flops_tables.Table` spells them."""
    for line, by in product(LINES, ["", "all", *TEXTURES]):
        yield from _table(f"|{line}|{by}", [], line, by)
    for plan, by in product(PLANS, ["all", *TEXTURES]):
        size = "none" if plan == ALWAYS_CHECK else SIZE
        changes: list[list[Value]] = [[f"{PLAYER} flop bets", size, None, None, None]]
        if plan == ALWAYS_BET:
            changes.append(["Lock", None, None, "bet", 1])
        yield from _table(f"{PLAYER} {plan} {size}||{by}", changes, "", by)


def _table(key: str, changes: list[list[Value]], line: str, by: str) -> Iterator[list[Any]]:
    spot = [[label, value, None, None, None] for label, value in SPOT.items()] + changes
    answer = FUNCTIONS["SOLVEFLOPS"](spot, FLOPS, line, by, "header")
    if answer.causes:
        raise ValueError(answer.causes)
    for row in answer.cells:
        yield [key, *(round(cell, DECIMALS) if isinstance(cell, float) else cell for cell in row)]


if __name__ == "__main__":
    inputs, rows = json.dumps(SPOT | {"Flops": FLOPS}), ",\n".join(map(json.dumps, _solved_rows()))
    FILE.write_text(f'{{"inputs": {inputs},\n"rows": [\n{rows}\n]}}\n', "utf-8", newline="\n")
    print(FILE)
