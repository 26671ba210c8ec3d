"""review.xlsx: two ranges from the flop to the river, and over every flop."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.hand_review import hand_sheet
from workbooks.sheet import Sheet, blank, cause_of, percent
from xlodds.poker.flops import TEXTURES, flop_shapes

TITLES = "Chance|My equity|I hit|Villain hits"
MAX_GROUPS = 13 * 3  # by high card and one other texture
LISTED = 10
BIG_BLIND_CALLS = (
    "99-22, ATs-A2s, KTs-K2s, QTs-Q2s, J4s+, T6s+, 96s+, 85s+, 74s+, 64s+, 53s+, AJo-A2o, K8o+, "
    "Q9o+, J9o+, T8o+, 98o"
)
BUTTON_OPENS = (
    "22+, A2s+, K2s+, Q5s+, J7s+, T7s+, 96s+, 86s+, 75s+, 65s, 54s, A3o+, K9o+, Q9o+, J9o+, T9o"
)


def design(book: Book) -> None:
    hand_sheet(book, BIG_BLIND_CALLS, BUTTON_OPENS)
    listed = [14, *[pictures.CARD_PIXELS] * 3, 66]
    _flops(Sheet(book, "Flops", [176, 70, 82, 64, 92, 70, 212, *listed * 2], tall=True))
    _all_flops(Sheet(book, "All flops", [110, 100, 110, 100, 110, *[150] * 4], tall=True))


def _needs_ranges(sheet: Sheet) -> str:
    no_ranges = sheet.needs(blank("MyRange", "TheirRange"), "Type both ranges on the sheet Hand.")
    no_hit = sheet.needs(blank("Hit"), "Type what counts as a hit on the sheet Flops.")
    return f"OR({no_ranges},{no_hit})"


def _flops(sheet: Sheet) -> None:
    how_to = (
        "These are exact equities for the two whole ranges on the sheet Hand. In the yellow cells, "
        "choose how to group the flops, and what counts as a hit."
    )
    sheet.introduce("Which flops favour my range?", how_to, "Q")
    sheet.heights({7: 8} | dict.fromkeys(range(9, 9 + MAX_GROUPS), 26))
    sheet.field("B4:E4", "Group by", "high card", "GroupBy")
    sheet.field("B5:E5", "And then by", None, "ThenBy")
    sheet.drop_down("B4:B5", list(TEXTURES))
    sheet.field("B6:E6", "A hit is", "top pair+, flush draw, open-ended", "Hit")
    no_ranges = _needs_ranges(sheet)
    unless = f"OR({no_ranges},{sheet.needs(blank('GroupBy'), 'Choose how to group the flops.')})"

    sheet.headers("A8", f"<Flops|{TITLES}||")
    sheet.put("F8:G8", "Points above or below my average", style.HEADER | style.CENTRE)
    report = 'FLOPREPORT(MyRange,TheirRange,GroupBy&IF(ThenBy="","",","&ThenBy),Hit)'
    count = sheet.working(f"IFERROR(ROWS({report}),1)", unless)
    last = 8 + MAX_GROUPS
    # A report may have fewer rows than the table, so each row picks its own.
    for number, row in enumerate(range(9, last + 1), 1):
        cells, picked = f"A{row}:E{row}", f"INDEX({report},{number},0)"
        sheet.array(cells, picked, style.TEXT, style.ROUGH_PERCENT, unless=f"{number}>N({count})")
    sheet.define("Groups", f"A9:E{last}")
    sheet.explain("A9", cause_of(report))
    average = sheet.working("EQUITY(MyRange,TheirRange)", no_ranges)
    points = style.number("+0.0;−0.0;0.0") | style.BOLD
    sheet.fill(f"F9:F{last}", f"ROUND(100*(C{{row}}-{average}),1)", points, "COUNT(C{row})=0")
    pictures.differences(sheet, f"G9:G{last}", "F")

    def group(extreme: str) -> str:
        """Among the textures that come at least once in a hundred flops."""
        equity = sheet.working(f"{extreme}(IF(B9:B{last}>=0.01,C9:C{last}))", "COUNT(Groups)=0")
        return f"INDEX(A9:A{last},MATCH({equity},C9:C{last},0))"

    mine = f'"My range has "&{percent(average, 1)}&" equity on the average flop."'
    extremes = f'"Of the usual ones, best: "&{group("MAX")}&". Worst: "&{group("MIN")}&"."'
    sheet.formula("G4:Q6", f"{mine}&CHAR(10)&{extremes}", style.VERDICT, "COUNT(Groups)=0")
    _best_and_worst(sheet, no_ranges)
    sheet.check("A3:Q3")


def _best_and_worst(sheet: Sheet, unless: str) -> None:
    flops = len(flop_shapes().cards)
    best_first = sheet.out_of_sight(f"A9:B{8 + flops}")
    call = 'FLOPREPORT(MyRange,TheirRange,"","","flop,equity","equity")'
    sheet.call(best_first, call, style.TEXT, style.PERCENT, unless=unless)
    lists = ("best", "I", "K", "L", "{row}-8"), ("worst", "N", "P", "Q", f"{flops + 9}-{{row}}")
    for title, first_card, last_card, equity, place in lists:
        sheet.put(f"{first_card}8:{equity}8", f"My ten {title} flops", style.HEADER | style.CENTRE)
        last = 8 + LISTED
        pictures.cards(sheet, f"{first_card}9:{last_card}{last}", f"INDEX({best_first},{place},1)")
        sheet.fill(
            f"{equity}9:{equity}{last}", f"INDEX({best_first},{place},2)", style.ROUGH_PERCENT
        )


def _all_flops(sheet: Sheet) -> None:
    how_to = (
        "The 1,755 flops that differ by more than suits, for the two ranges on the sheet Hand. "
        "Chance allows for both players' cards. The sheet Flops says what counts as a hit."
    )
    sheet.introduce("My equity on every flop", how_to, "I")
    sheet.headers("A4", f"<Flop|{TITLES}|<High card|<Pairing|<Suits|<Connectedness")
    share = style.ROUGH_PERCENT
    looks = style.TEXT, style.number("0.000%"), share, share, share, style.TEXT | style.MUTED
    every, last = 'FLOPREPORT(MyRange,TheirRange,"",Hit,"all")', 4 + len(flop_shapes().cards)
    sheet.call(f"A5:I{last}", every, *looks, unless=_needs_ranges(sheet), name="EveryFlop")
    pictures.heat(sheet, f"C5:C{last}", low=0.3, high=0.7)
    sheet.writer.freeze_panes(4, 0)
    sheet.check("A3:I3")
