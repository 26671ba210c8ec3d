"""The block of labelled cells that the solver reads, gathered out of sight from the inputs."""

from collections.abc import Callable

from workbooks import style
from workbooks.pot_choice import in_use
from workbooks.sheet import Area, Sheet, each_cell, input_name
from workbooks.solver.sizes import PLACES, Place

LOCKS, LOCK_CELLS = 8, 4
# Each is read from the input whose name is its label in one word.
LABELS = (
    *("OOP", "IP", "Board", "Pot", "Stack", "Method", "Donk bets", "Aggressor", "Raise cap"),
    *("All-in threshold", "Rake", "Rake cap", "Accuracy", "Locked player", "Watch"),
    *("OOP stack", "IP stack", "Prizes", "Others"),
)


def define(
    sheet: Sheet,
    name: str,
    has_locks: str,
    sizes: Callable[[Place], str] = lambda at: at.name,
    in_chips: str = "",
) -> None:
    """`has_locks` and `in_chips` are conditions, and `sizes` gives the formula of each list."""
    rows = [
        (label, [in_use(input_name(label))], in_chips * (label == "Prizes")) for label in LABELS
    ]
    rows += [(place.label, [sizes(place)], "") for place in PLACES]
    for lock in range(1, LOCKS + 1):
        cells = [f"INDEX(Locks,{lock},{column + 1})" for column in range(LOCK_CELLS)]
        rows.append(("Lock", cells, f"NOT({has_locks})"))
    block = Area.of(sheet.out_of_sight(f"A4:E{3 + len(rows)}"))
    for row, (label, values, is_off) in enumerate(rows, block.top):
        first, *rest = each_cell(str(block._replace(top=row, bottom=row)))
        sheet.put(first, label, style.TEXT)
        for cell, value in zip(rest, values, strict=False):
            is_blank = f'{value}=""'
            sheet.formula(
                cell, value, style.TEXT, f"OR({is_off},{is_blank})" if is_off else is_blank
            )
    sheet.define(name, str(block))
