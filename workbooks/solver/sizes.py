"""A table of bet and raise sizes, for both players and for each.

It is laid across the sheet so that no two lists of bets share a column. If they did, AutoComplete
would finish a typed 33% as the 33%, 75% above it.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from workbooks import style
from workbooks.sheet import Area, Sheet
from workbooks.solver.common import PLAYERS, SMALL

STREETS, KINDS = ("Flop", "Turn", "River"), ("Bets", "Raises")
PIXELS = [96] * 9


class Place(NamedTuple):
    player: str  # blank for both
    street: str
    kind: str

    @property
    def name(self) -> str:
        return "".join(self)

    @property
    def label(self) -> str:
        """As a spot spells it."""
        words = f"{self.street} {self.kind}".lower()
        return f"{self.player} {words}" if self.player else words.capitalize()

    @property
    def for_both(self) -> "Place":
        return self._replace(player="")


PLACES = [Place(*each) for each in product(("", *PLAYERS), STREETS, KINDS)]


def table(sheet: Sheet, corner: str, examples: Mapping[str, str], prefix: str = "") -> None:
    """Four rows, with labels before `corner`. Inputs have names like OOPFlopBets after `prefix`."""
    top, left = Area.of(corner)[:2]
    header = style.HEADER | style.CENTRE | SMALL | {"left": 1, "left_color": style.WHITE}
    for group, player in enumerate(("", *PLAYERS)):
        first = left + len(STREETS) * group
        title = f"{player} only" if player else "Both players"
        sheet.put(xl_range(top, first, top, first + len(STREETS) - 1), title, header)
        for column, street in enumerate(STREETS, first):
            sheet.put(xl_rowcol_to_cell(top + 1, column), street, header | {"bold": False})
            for row, kind in enumerate(KINDS, top + 2):
                name = Place(player, street, kind).name
                look = style.TEXT_INPUT | style.CENTRE | SMALL | {"shrink": True}
                sheet.put(xl_rowcol_to_cell(row, column), examples.get(name), look, prefix + name)
    sheet.put_each(xl_range(top + 2, left - 1, top + 3, left - 1), KINDS, style.LABEL)
