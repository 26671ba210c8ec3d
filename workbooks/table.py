"""table.xlsx: ten seats of hands and ranges, known hands street by street, and a showdown."""

from math import comb

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS, Chart, axis
from workbooks.sheet import Sheet, blank, cause_of, percent
from xlodds.poker.games import GAMES

# Each is read in every game, so choosing another game never starts with an error.
EXAMPLE_SEATS = ["AhQh", "(JJ+, AK)", "(TT-77)", "(KQ, QJ, JT)"]
HINTS = {
    "holdem": "Type hands (AhKh), ranges (QQ+, AKs), the best hands (15%) or random.",
    "short": "The deck runs from sixes to aces. Type hands (AhKh), ranges (QQ+, AKs) or random.",
    "omaha": "Type whole hands (AsAhKsKh), patterns (AA$ds) or random. In Omaha, AhQh means any "
    "hand that holds those two cards.",
    "hi_lo": " Scoop is the chance of the whole pot, and Part of any smaller share. High and Low "
    "add up to Equity.",
}


def design(book: Book) -> None:
    card = [CARD_PIXELS]
    _table(Sheet(book, "Table", [58, 150, 6, *card * 6, 72, 78, 78, 68, 66, 68, 74, 76, 66, 66]))
    _streets(Sheet(book, "Streets", [62, 110, 6, *card * 3, 60, *[76] * 4, 50, 192, 50, 192]))
    _showdown(Sheet(book, "Showdown", [62, 130, 6, *card * 8, 70, 68, 284, 110, 58, 70]))


def _table(sheet: Sheet) -> None:
    how_to = (
        "Type over the yellow cells. Leave the board blank before the flop. Equity is the share of "
        "the pot that a seat wins on average. Combos counts its range before cards are removed. "
        "Brackets are optional: they stop AutoComplete from copying an example."
    )
    sheet.introduce("Who is ahead? The odds of a table", how_to, "S")
    sheet.heights(dict.fromkeys([4, 5, 6, *range(9, 19)], 30) | {7: 8})
    hi_lo = _game(sheet)
    sheet.field("B5", "Board", "Ks 9h 6h", "Board")
    sheet.field("B6", "Dead", None, "Dead")
    pictures.cards(sheet, "D5:I6", "B{row}")

    sheet.headers("A8", "^Seat|<Hand or range||||||||Combos|<Pot share|Equity")
    sheet.headers("O8", "Loss|Std. error|<Method")
    titles = {"M": ("Scoop", "Win"), "N": ("Part", "Tie"), "R": ("High", ""), "S": ("Low", "")}
    for column, (in_hi_lo, otherwise) in titles.items():
        title = f'IF({hi_lo},"{in_hi_lo}","{otherwise}")'
        sheet.formula(f"{column}8", title, style.HEADER | style.RIGHT)
    sheet.put_each("A9:A18", range(1, 11), style.INDEX)
    sheet.put_each("B9:B18", EXAMPLE_SEATS, style.TEXT_INPUT, "Seats")
    combos = f'IFERROR(ROUND(COMBOS(B{{row}},"",{_sized_game(sheet, hi_lo)}),1),"?")'
    sheet.fill(
        "J9:J18",
        combos,
        style.number("General") | style.MUTED | {"shrink": True},
        unless=blank("B{row}"),
    )
    sheet.define("SeatCombos", "J9:J18")
    sheet.highlight("B9:B18", '$J9="?"', style.ALARM)
    pictures.cards(sheet, "D9:I18", "B{row}", unless="J{row}<>1")

    alone = sheet.needs(
        "COUNTA(Seats)<2", "Fill at least two seats. For an unknown hand, type random."
    )
    odds = 'TABLEEQUITY(Seats,Board,Dead,"{}",0,0,Game)'.format
    call = odds("equity,win,tie,loss,stderr,method")
    # A mistake gives one error, out of sight, and its cause in the check line.
    failure = sheet.working(f"LEFT(INDEX({call},1,1),0)", unless=alone)
    sheet.explain(failure, "ODDSCHECK(Seats,Board,Dead,Game)")
    equity = style.PERCENT | style.BOLD | {"font_size": 12}
    looks = equity, *[style.PERCENT] * 3, style.STDERR, style.LONG_TEXT | style.MUTED
    no_odds = f"OR({alone},ISERROR({failure}))"
    sheet.array("L9:Q18", call, *looks, unless=no_odds)
    sheet.define("Odds", "L9:O18")
    halves = odds("high,low")
    no_halves = f"OR({no_odds},NOT({hi_lo}))"
    sheet.array("R9:S18", halves, style.PERCENT, unless=no_halves, name="HighAndLow")
    # An array that has shrunk to one cell leaves the others blank, or holding old numbers.
    total = f"SUM({call})+IF({hi_lo},SUM({halves}),0)"
    shrunk = sheet.working(f"IFERROR(ABS({total}-SUM(L9:S18))>10^-9,TRUE)", unless=no_odds)
    broken = sheet.needs(
        f"{shrunk}=TRUE",
        "The results no longer fill their cells. For a new copy of this file, run: xlodds samples",
    )
    pictures.bars(sheet, "K9:K18", "L")

    most = "MAX(L9:L18)"
    leader = f'"Seat "&MATCH({most},L9:L18,0)&" has the most equity: "'
    shared = f'IF(COUNTIF(L9:L18,{most})>1,"The lead is shared, at ",{leader})'
    unjudged = f"OR({no_odds},{broken})"
    sheet.formula("K5:S6", f"{shared}&{percent(most, 1)}", style.VERDICT, unjudged)
    sheet.check("A3:S3")
    sheet.writer.set_selection("B9")


def _game(sheet: Sheet) -> str:
    """The choice of game, and its hint. Returns the cell that says whether it is hi-lo.

    A game has many names, so the add-in is asked what this one means.
    """
    sheet.field("B4", "Game", "holdem", "Game")
    sheet.drop_down("B4", [name.replace("plo4", "omaha") for name in GAMES], only=False)
    heading = 'INDEX(TABLEEQUITY({"random";"random"},"","","win header",1,0,Game),1,1)'
    hi_lo = sheet.working(f'IFERROR({heading}&""="Scoop",FALSE)')
    hands = sheet.working('IFERROR(COMBOS("random","",Game),1326)')
    holdem, short, omaha, halves = (f'"{hint}"' for hint in HINTS.values())
    hint = f'IF({hands}=1326,{holdem},IF({hands}<1326,{short},{omaha}))&IF({hi_lo},{halves},"")'
    sheet.formula("D4:S4", hint, style.NOTE | {"indent": 0})
    return hi_lo


def _sized_game(sheet: Sheet, hi_lo: str) -> str:
    """The cell that names the game with its size, which a name such as o8 takes from the hands."""
    left = sheet.out_of_sight("B9:B18")  # the pairs of cards that a known hand leaves in the deck
    pairs = 'IFERROR(IF(COMBOS(B{row},"",Game)=1,COMBOS("random",B{row}),""),"")'
    sheet.fill(left, pairs, style.WHOLE, unless=blank("B{row}"))
    game, halves = 'Game&""', f'IF({hi_lo},"-hilo","")'
    for size in 5, 6:
        game = f'IF(COUNTIF({left},{comb(52 - size, 2)})>0,"plo{size}"&{halves},{game})'
    return sheet.working(game)


def _streets(sheet: Sheet) -> None:
    how_to = (
        "Type the board and the players' hold'em hands over the yellow cells. The equities are "
        "exact. An out is a card that would put a hand alone in the lead if it came next."
    )
    sheet.introduce("How the lead changes, street by street", how_to, "O")
    sheet.heights(dict.fromkeys([4, 5, 6], 30) | {7: 30, 8: 46, 9: 8, 10: 26})
    sheet.heights(dict.fromkeys(range(11, 17), 36))
    for row, street, cards in (4, "Flop", "Js 9h 4h"), (5, "Turn", "8c"), (6, "River", "2h"):
        sheet.field(f"B{row}", street, cards, street)
    pictures.cards(sheet, "D4:F6", "B{row}")
    outs = "Outs|<on the flop|Outs|<on the turn"
    sheet.headers("A10", f"^Seat|<Hand|||||<Class|Preflop|Flop|Turn|River|{outs}")
    hands = ["AhKh", "QsQd", "Tc7c", "9s9d"]
    sheet.put_each("B11:B16", hands, style.TEXT_INPUT, "StreetHands")
    pictures.cards(sheet, "D11:E16", "B{row}")

    alone = sheet.needs("COUNTA(StreetHands)<2", "Type at least two hands.")
    sheet.needs('OR(AND(Flop="",Turn<>""),AND(Turn="",River<>""))', "Fill the streets in order.")
    boards = {"H": '""', "I": "Flop", "J": "B4:B5", "K": "B4:B6"}
    undealt = {
        column: f"OR({alone},COUNTA({boards[column]})<{n})" for n, column in enumerate("IJK", 1)
    }
    for column, board in boards.items():
        call = f'HANDEQUITY({board},StreetHands,"","equity")'
        sheet.call(f"{column}11:{column}16", call, style.PERCENT, unless=undealt.get(column, alone))
    sheet.define("StreetEquities", "H11:K16")
    sheet.highlight("H11:K16", "AND(N(H11)>0,H11=MAX(H$11:H$16))", style.LEADER)
    sheet.fill("G11:G16", "HANDCLASS(B{row})", style.TEXT | style.MUTED, unless=blank("B{row}"))
    sheet.explain("G11:G16", "ODDSCHECK(StreetHands)")

    small = style.TEXT | style.WRAP | {"font_size": 9}
    for row in range(11, 17):
        others = f'IF(A11:A16=A{row},"",StreetHands&"")'
        for cells, street in (f"L{row}:M{row}", "I"), (f"N{row}:O{row}", "J"):
            call = f'OUTS(B{row},{others},{boards[street]},"","outs,cards")'
            unless = f'OR(B{row}="",{undealt[street]})'
            sheet.array(cells, call, style.number('0;;"–"'), small, unless=unless)
    sheet.explain("L11:O16", '"The flop is three cards, and the turn and river are one each."')
    sheet.check("A3:O3")

    shares = axis("", "0%", lines=False, min=0, max=1, visible=False)
    streets = axis("", lines=False, reverse=True)
    chart = Chart(sheet, "H4:O8", "bar stacked", "Each seat's equity", shares, streets)
    labels = {"value": True, "num_format": '[>=0.04]0%;""', "font": {"color": style.INK}}
    for seat, colour in enumerate(style.SEAT_COLOURS, 1):
        row = 10 + seat
        sheet.put(f"A{row}", seat, style.INDEX | {"bg_color": colour, "font_color": style.INK})
        look = {"data_labels": labels, "border": {"color": style.WHITE}, "gap": 20}
        chart.bars(f"Seat {seat}", "H10:K10", f"H{row}:K{row}", colour, **look)


def _showdown(sheet: Sheet) -> None:
    how_to = (
        "Type the five board cards and the players' hold'em hands over the yellow cells. Rank runs "
        "from 1 for a royal flush to 7,462 for the worst hand. Score is the same order as one "
        "large number, where the higher wins."
    )
    sheet.introduce("Who wins the showdown?", how_to, "Q")
    sheet.heights(dict.fromkeys([4, *range(7, 17)], 32) | {5: 8})
    sheet.field("B4", "Board", "Ts 7s 4h 3h 2h", "ShowdownBoard")
    pictures.cards(sheet, "D4:H4", "B4")
    sheet.headers("A6", "^Seat|<Hand||||||||||<Result|Share|<Made hand|<Category|Rank|Score")
    sheet.put("G6:K6", "Best five cards", style.HEADER | style.CENTRE)
    sheet.put_each("A7:A16", range(1, 11), style.INDEX)
    hands = ["6c5c", "TdTc", "6d5d", "As5s", "3c2c", "KsKd"]
    sheet.put_each("B7:B16", hands, style.TEXT_INPUT, "ShowdownHands")
    pictures.cards(sheet, "D7:E16", "B{row}")

    no_board = sheet.needs(blank("ShowdownBoard"), "Type the five board cards.")
    no_hands = sheet.needs("COUNTA(ShowdownHands)=0", "Type the hands that were shown.")
    call = 'SHOWDOWN(ShowdownBoard,ShowdownHands,"equity,description")'
    share = style.number('0.0%;;"–"')
    sheet.array("M7:N16", call, share, style.LONG_TEXT, unless=f"OR({no_board},{no_hands})")
    sheet.explain("M7:N16", cause_of(call))
    sheet.define("Shares", "M7:M16")
    unplayed = "COUNT(M{row})=0"
    sheet.fill("L7:L16", 'IF(M{row}=1,"Wins",IF(M{row}>0,"Splits","Loses"))', style.TEXT, unplayed)
    pictures.cards(sheet, "G7:K16", "BESTFIVE(B{row},ShowdownBoard)", unplayed)
    facts = {
        "O": ("HANDCATEGORY", style.LONG_TEXT),
        "P": ("HANDRANK", style.WHOLE),
        "Q": ("HANDSCORE", style.WHOLE | style.MUTED | {"shrink": True}),
    }
    for column, (function, look) in facts.items():
        sheet.fill(f"{column}7:{column}16", f"{function}(B{{row}},ShowdownBoard)", look, unplayed)
    sheet.highlight("L7:Q16", "N($M7)>0", style.LEADER)
    winners, best = 'COUNTIF(Shares,">0")', "MATCH(MAX(Shares),Shares,0)"
    who = f'IF({winners}=1,"Seat "&{best}&" wins",{winners}&" seats split the pot")'
    verdict = f'{who}&": "&INDEX(N7:N16,{best})'
    sheet.formula("L4:Q4", verdict, style.VERDICT, 'ShowdownCheck&""<>"OK"')
    # SHOWDOWN lets hands share a card, which at a real table is a typing mistake.
    sheet.check("A3:Q3", 'IF(COUNTA(ShowdownHands)<2,"OK",ODDSCHECK(ShowdownHands,ShowdownBoard))')
