"""The sheet Omaha of ranges.xlsx: a range on a board, beside one hand's equity against it."""

from math import comb

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS
from workbooks.sheet import Sheet, blank, percent
from xlodds.poker.games import GAMES

MADE_HANDS, MAX_DRAWS = 18, 9  # rows of RANGEHITS. The last four are hi-lo's
SHARE, COMBOS = style.number('0.0%;;"–"'), style.number('#,##0;;"–"') | {"shrink": True}


def omaha_sheet(book: Book) -> None:
    table = [12, 132, 74, 60, 66]
    sheet = Sheet(book, "Omaha", [104, 126, *[CARD_PIXELS] * 6, *table * 2])
    how_to = (
        "Type over the yellow cells. A range is a percentage (25%) or patterns such as AA$ds, "
        "JT98-8765. If my hand is only partly given, its other cards are random. The shares "
        "allow for my cards. A hand can have draws as well as a made hand."
    )
    sheet.introduce("Omaha: what does the range hit, and how does my hand do?", how_to, "R")
    sheet.heights(dict.fromkeys(range(4, 23), 23))
    sheet.field("B4", "Game", "plo4", "OmahaGame")
    sheet.drop_down("B4", [name for name, game in GAMES.items() if game.is_omaha], only=False)
    sheet.field("B5", "My hand", "AhKhQdTd", "OmahaHand")
    sheet.field("B6", "Board", "Js 9h 4h", "OmahaBoard")
    pictures.cards(sheet, "C5:H6", "B{row}")
    sheet.field("B7:H7", "Their range", "25%", "OmahaRange")
    missing = blank("OmahaGame", "OmahaBoard", "OmahaRange")
    sheet.needs(missing, "Choose the game, and type a flop and a range.")
    hands = sheet.working('IFERROR(COMBOS("random","",OmahaGame),0)')
    not_omaha = sheet.needs(f"{hands}<=1326", "Choose an Omaha game, such as plo4 or o8.")
    # A name such as o8 takes its size from my hand in EQUITY, but means four cards in RANGEHITS.
    long_hand = sheet.working(f'IFERROR(COMBOS("random",OmahaHand,"plo4")<{comb(48, 4)},FALSE)')
    wrong_size = sheet.needs(
        f"AND({hands}={comb(52, 4)},{long_hand})",
        "My hand has more than four cards: choose a game such as plo5 or plo6-hilo.",
    )
    missing = f"OR({missing},{not_omaha},{wrong_size})"

    no_hand = f"OR({missing},{blank('OmahaHand')})"
    sheet.put_each("A14:A16", ["My equity", "Std. error", "Method"], style.TEXT)
    equity = 'EQUITY(OmahaHand,OmahaRange,OmahaBoard,"","{}",0,0,OmahaGame)'.format
    sheet.call("B14", equity("equity"), style.PERCENT | style.BOLD, unless=no_hand)
    sheet.define("OmahaEquity", "B14")
    sheet.array("B15", equity("stderr"), style.STDERR, unless=no_hand)
    sheet.array("B16", equity("method"), style.WORD, unless=no_hand)

    hits = 'RANGEHITS(OmahaRange,OmahaBoard,OmahaHand,"{}",{},OmahaGame)'.format
    classes, last = hits("", '""'), 4 + MADE_HANDS
    sheet.headers("J4", "<Made hands|Combos|Share|")
    sheet.call(f"J5:L{last}", classes, style.TEXT, COMBOS, SHARE, unless=missing)
    sheet.define("OmahaHoldings", f"J5:L{last}")
    pictures.bars(sheet, f"M5:M{last}", "L", full=0.7)

    sheet.headers("O4", "<Draws and lows|Combos|Share|")
    count = sheet.working(f"IFERROR(ROWS({classes}),1)", missing)
    for number, row in enumerate(range(5, 5 + MAX_DRAWS), MADE_HANDS + 1):
        picked, absent = f"INDEX({classes},{number},0)", f"{number}>N({count})"
        sheet.array(f"O{row}:Q{row}", picked, style.TEXT, COMBOS, SHARE, unless=absent)
    sheet.define("OmahaDraws", f"O5:Q{4 + MAX_DRAWS}")
    pictures.bars(sheet, f"R5:R{4 + MAX_DRAWS}", "Q", full=0.7)

    sheet.headers("O15", "<Your own rows|Combos|Share|")
    own = [" set+", " two pair+, wrap", " wrap & flush draw", " overpair & gutshot"]
    sheet.put_each("O16:O22", own, style.TEXT_INPUT | {"shrink": True}, "OmahaFilters")
    unless = f"OR({missing},COUNTA(OmahaFilters)=0)"
    call = hits("combos,share", "OmahaFilters")
    sheet.call("P16:Q22", call, COMBOS, SHARE, unless=unless, name="OmahaShares")
    pictures.bars(sheet, "R16:R22", "Q", full=0.7)

    mine = f'IF(COUNT(B14),"My hand has "&{percent("B14", 1)}&" equity against the range. ","")'
    strong = f'"The range has two pair or better "&{percent("SUM(L5:L17)")}&" of the time."'
    sheet.formula("A9:H12", f"{mine}&{strong}", style.VERDICT, 'OmahaCheck&""<>"OK"')
    sheet.check("A3:R3")
