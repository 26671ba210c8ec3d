"""The sheet Locks: how a player really plays, for the other to exploit."""

from workbooks import style
from workbooks.book import Book
from workbooks.sheet import Sheet
from workbooks.solver import common
from workbooks.solver.block import LOCKS
from workbooks.solver.common import HINT, REMARK

# OOP acts first, so IP cannot dodge this lock by playing differently before it.
EXAMPLE = "(bet 33%)", None, "fold", "60%"


def design(book: Book) -> None:
    sheet = Sheet(book, "Locks", [130, 260, 260, 130, 110, 200])
    how_to = (
        "A lock fixes how some hands play at one point, and everything else adapts. The sheet "
        "Compare can set the spot with the locks beside the spot without them."
    )
    sheet.introduce("Exploit a player", how_to, "F")
    common.await_the_line(sheet)
    sheet.field("B4", "Use the locks", "no", "UseLocks")
    sheet.drop_down("B4", ["yes", "no"])
    sheet.put(
        "C4:F4", "Yes applies them on the sheet Strategy and those that follow its line", HINT
    )
    sheet.field("B5", "Locked player", "adapts", "LockedPlayer")
    sheet.drop_down("B5", ["adapts", "stays"])
    sheet.put(
        "C5:F5", "If he stays, he changes nothing else. On a flop, that needs the method full", HINT
    )

    last = 7 + LOCKS
    sheet.heights({6: 10})
    sheet.headers("A7", "|<After the line|<These hands|<Take|<How often")
    sheet.put_each(f"A8:A{last}", [f"Lock {n + 1}" for n in range(LOCKS)], style.LABEL)
    # All are text: LibreOffice would add a second % to a 60% typed in a cell of percentages.
    sheet.put_each(f"B8:E{last}", EXAMPLE, style.TEXT_INPUT, "Locks")
    lesson = (
        "The example makes IP fold the weakest 60% of his range to OOP's small bet. Choose yes and "
        "clear the line on the sheet Strategy: OOP now makes that bet with nearly every hand."
    )
    rules = (
        "A blank line is the start, and * is any card. Blank hands lock a share of the range. "
        "Or give a range, or a filter such as not top pair+, with rows that add up to 100%."
    )
    sheet.heights({last + 1: 44, last + 2: 40})
    sheet.put(f"B{last + 1}:E{last + 1}", lesson, style.NOTE)
    sheet.put(f"B{last + 2}:E{last + 2}", rules, REMARK)
    common.finish(sheet, last + 2)
