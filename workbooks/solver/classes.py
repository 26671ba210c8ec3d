"""The sheet Hand classes: how each kind of hand plays."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Sheet
from workbooks.solver import colours, common
from workbooks.solver.common import MOST_ACTIONS, NOBODY_ACTS, counting_down, picked
from xlodds.study.hand_classes import DRAWS, MADE_HANDS


def design(book: Book) -> None:
    sheet = Sheet(book, "Hand classes", [150, 80, 80, 80, 12, *[100] * MOST_ACTIONS])
    how_to = (
        "How each kind of hand plays after the line on the sheet Strategy. A draw counts among the "
        "made hands too."
    )
    common.start(sheet, "What to do with each class of hand", how_to)
    common.await_the_line(sheet)
    count = len(MADE_HANDS + DRAWS)
    last = 6 + count
    sheet.heights({5: 28, 6: 24} | dict.fromkeys(range(7, last + 1), 19))
    sheet.formula("A5:L5", "Verdict", style.VERDICT)
    sheet.headers("A6", "<Class|Combos|Equity|EV|")
    colours.action_headers(sheet, "F6:L6")
    looks = style.TEXT, style.number("0.0;;"), style.ROUGH_PERCENT, style.AMOUNT
    call = 'IFERROR(SOLVE(Spot,Line,"class","class weight equity ev"),"")'
    sheet.array(f"A7:D{last}", call, *looks, unless=NOBODY_ACTS, name="Classes")
    call = picked('SOLVE(Spot,Line,"class","frequencies")', counting_down(count), MOST_ACTIONS)
    cells = f"F7:L{last}"
    sheet.array(cells, call, style.number("0%"), unless=NOBODY_ACTS, name="ClassFrequencies")
    pictures.bars_behind(sheet, cells)
    sheet.highlight(f"A7:A{last}", "N($B7)=0", {"font_color": "#9AA5B1"})
    common.finish(sheet, last, "Caution")
