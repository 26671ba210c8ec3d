"""preflop.xlsx: the 169 hands ranked, any match-up as an exact fraction, and the whole table."""

from xlsxwriter.utility import xl_range

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Sheet, blank, cause_of, first_of, percent
from xlodds.poker.hands import CLASS_NAMES

HANDS = len(CLASS_NAMES)


def design(book: Book) -> None:
    _ranking(Sheet(book, "Ranking", [116, 76, 72, 76, 62, 72, 14, *[49] * 13], tall=True))
    _match_up(Sheet(book, "Matchup", [170, 130, 190, 110, 110, 416]))
    _whole_table(Sheet(book, "All", [76, *[50] * HANDS], tall=True))


def _ranking(sheet: Sheet) -> None:
    how_to = (
        "Choose how many opponents with random hands to face, all in before the flop. The "
        "equities are exact for one opponent. For more they are simulated, with the number of "
        "trials that you give for each hand."
    )
    sheet.introduce("Which starting hands are the best?", how_to, "T")
    sheet.field("B4", "Opponents", 1, "Opponents")
    sheet.allow_numbers("B4", 1, 9, whole=True)
    sheet.field("B5", "Trials per hand", 100_000, "DealsEach", style.COUNT_INPUT)
    sheet.allow_numbers("B5", 1_000, 10_000_000, whole=True)
    unless = sheet.needs(blank("Opponents"), "Type the number of opponents.")

    last = 7 + HANDS
    sheet.heights(dict.fromkeys(range(4, last + 1), 31) | {4: 26, 7: 36})
    sheet.headers("A7", "^Place|<Hand|Equity|Combos|Top share|Std. error")
    sheet.put_each(f"A8:A{last}", range(1, HANDS + 1), style.INDEX)
    show = '"hand,equity,combos,cumulative,stderr"'
    call = f"STARTINGHANDS(Opponents,{show},IF(Opponents=1,0,DealsEach))"
    looks = style.TEXT | style.BOLD, style.PERCENT, style.WHOLE, style.ROUGH_PERCENT, style.STDERR
    sheet.call(f"B8:F{last}", call, *looks, unless=unless, name="Ranked")

    grid = "H5:T17"
    names, equities, places = (sheet.out_of_sight(grid) for _ in range(3))
    sheet.put_each(names, CLASS_NAMES, style.SQUARE)
    for cells, column in (equities, "C"), (places, "E"):
        # LibreOffice finds text from an add-in only once something has been joined to it.
        lookup = f'LOOKUP(MATCH({names},B8:B{last}&"",0),A8:A{last},{column}8:{column}{last})'
        sheet.array(cells, lookup, style.SQUARE, unless=unless)
    pictures.figure_chart(sheet, grid, equities, places=1)
    pictures.shade(sheet, grid, f"(0.5-{first_of(places)})", style.BLUES, levels=(0.4, 0.25))
    sheet.put("H4:N4", "Each hand's equity", style.HEADING | {"indent": 0})
    pictures.shade_key(sheet, "O4:T4", names=("Best 10%", "Best 25%", "Best 50%"))
    sheet.check("A3:T3")


def _match_up(sheet: Sheet) -> None:
    how_to = (
        "Type two starting hands, such as QQ, AKs or 72o, to see their odds all in before the "
        "flop. The list below takes any hands or ranges, and plays your hand against each one "
        "heads-up. All results are exact."
    )
    sheet.introduce("How does my hand do before the flop?", how_to, "F")
    sheet.field("B4", "My hand", "AKs", "Mine")
    sheet.field("B5", "Against", "QQ", "Theirs")
    unless = sheet.needs(blank("Mine", "Theirs"), "Type two starting hands.")
    sheet.headers("A7", "<My hand|Chance|Exact fraction|||")
    sheet.put_each("A8:A10", ["Wins", "Ties", "Loses"], style.TEXT)
    chance = style.number("0.0000%") | style.BOLD
    sheet.call("B8:C10", "MATCHUP(Mine,Theirs)", chance, style.WORD, unless=unless, name="Chances")
    sheet.put_each("D8:E10", [], style.TEXT)
    pictures.bars(sheet, "F8:F10", "B")

    sheet.headers("A12", "<Against each of|Equity|Win|Tie|Loss|")
    others = ["AA", "KK", "JJ", "22", "[AQo]", "[76s]", "[72o]", "[QQ+, AK]", "15%", "random"]
    sheet.put_each("A13:A24", others, style.TEXT_INPUT, "Others")
    looks = style.PERCENT | style.BOLD, style.PERCENT
    unless = 'OR(Mine="",COUNTA(Others)=0)'
    sheet.call("B13:E24", "HEADSUP(Mine,Others)", *looks, unless=unless, name="AgainstOthers")
    pictures.bars(sheet, "F13:F24", "B")
    wins, ties = percent("B8", 1), percent("B9", 1)
    verdict = f'Mine&" against "&Theirs&" wins "&{wins}&" of the time, and ties "&{ties}&"."'
    sheet.formula("D4:F5", verdict, style.VERDICT, "COUNT(Chances)=0")
    sheet.heights(dict.fromkeys([*range(7, 11), *range(12, 25)], 22) | {6: 6, 11: 6})
    sheet.check("A3:F3")


def _whole_table(sheet: Sheet) -> None:
    how_to = (
        "Each figure is for the row's hand against the column's hand, all in before the flop, and "
        "is exact. Choose what to show in the yellow cell."
    )
    sheet.introduce("Every starting hand against every other", how_to, "V")
    sheet.field("B4:C4", "Show", "equity", "Measure")
    sheet.drop_down("B4", ["equity", "win", "tie", "loss"])
    last = 5 + HANDS
    header = style.HEADER | style.CENTRE
    figure = style.SQUARE | {"num_format": "0.0%"}
    cells = xl_range(5, 0, last, HANDS)
    sheet.array(cells, "MATCHUPTABLE(Measure)", header, figure, name="Matchups")
    sheet.highlight(xl_range(5, 1, 5, HANDS), "TRUE", {"bg_color": style.PALE_BLUE, "bold": True})
    sheet.explain("B7", cause_of("MATCHUPTABLE(Measure)"))
    pictures.heat(sheet, xl_range(6, 1, last, HANDS))
    sheet.heights({5: 10})
    sheet.writer.freeze_panes(6, 1)
    sheet.writer.fit_to_pages(6, 0)
    sheet.check("A3:V3")
