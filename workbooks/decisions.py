"""decisions.xlsx: the price of a call or a shove, side pots, a bubble, and push-or-fold games."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS, Chart, axis
from workbooks.sheet import Area, Sheet, blank, cause_of, compared, percent

TYPE_OVER = "Type over the yellow cells."
CARDS = [6, *[CARD_PIXELS] * 5]
TWO_GRIDS = [14, *[34] * 13, 14, *[34] * 13]
LEFT_GRID, RIGHT_GRID = "D5:P17", "R5:AD17"


def design(book: Book) -> None:
    _call(Sheet(book, "Call", [146, 164, *CARDS, 18, *[48] * 13]))
    _shove(Sheet(book, "Shove", [130, 170, *CARDS, 18, 230, 120, 120, 160]))
    _side_pots(Sheet(book, "Side pots", [104, 150, *CARDS, 76, 92, 90, 84, 14, 340]))
    _bubble(Sheet(book, "Bubble", [80, 120, 70, 72, *[82] * 5, 10, 54, 64, 10, 238]))
    _push_or_fold(Sheet(book, "Push or fold", [136, 80, *TWO_GRIDS]))
    _blind_game(Sheet(book, "Blind game", [106, 110, *TWO_GRIDS]))


def _heading(sheet: Sheet, grid: str, formula: str) -> None:
    """A title and the key to the shades, in the row above a grid."""
    area = Area.of(grid)
    above = area._replace(top=area.top - 1, bottom=area.top - 1).columns
    sheet.formula(above(0, 6), formula, style.HEADING | {"indent": 0, "shrink": True})
    pictures.shade_key(sheet, above(7, 12))


def _villains_range(sheet: Sheet, row: int, example: str, name: str) -> None:
    """Not in the column of amounts, where AutoComplete would finish a typed 25 as the range 25%."""
    sheet.put(f"A{row}", "Villain's range", style.LABEL | {"valign": "bottom"})
    sheet.put(f"A{row + 1}:H{row + 1}", example, style.TEXT_INPUT, name)


def _call(sheet: Sheet) -> None:
    how_to = (
        f"{TYPE_OVER} The pot includes the bet that you face. The value of calling assumes that "
        "there is no more betting."
    )
    sheet.introduce("Should I call?", how_to, "V")
    sheet.heights(dict.fromkeys(range(4, 18), 31))
    sheet.field("B4", "My hand", "AhQh", "CallHand")
    sheet.field("B5", "Board", "[Js 9h 4h] [2c]", "CallBoard")
    pictures.cards(sheet, "D4:H5", "B{row}")
    sheet.field("B6", "Pot", 65, "CallPot")
    sheet.field("B7", "To call", 25, "ToCall")
    sheet.allow_numbers("B6:B7", 0)
    _villains_range(sheet, 8, "[JJ+, 99, 44, AJs, KQs, QTs, T8s]", "CallRange")
    no_cards = sheet.needs(
        blank("CallHand", "CallRange"), "Type your hand and the villain's range."
    )
    no_price = sheet.needs(blank("CallPot", "ToCall"), "Type the pot and the amount to call.")
    either = f"OR({no_cards},{no_price})"
    sheet.put_each("A13:A15", ["My equity", "Equity needed", "Value of calling"], style.TEXT)
    sheet.call("B13", "EQUITY(CallHand,CallRange,CallBoard)", style.PERCENT, unless=no_cards)
    sheet.call("B14", "POTODDS(CallPot,ToCall)", style.PERCENT, unless=no_price)
    sheet.call("B15", "CALLEV(B13,CallPot,ToCall)", style.GAIN, unless=either, name="CallValue")
    sheet.put("A16", "Largest bet to call", style.TEXT)
    # A bet of b into a pot of 1 needs the equity b / (1 + 2b).
    largest = f'IF(B13>=0.5,"any",{percent("B13/(1-2*B13)")}&" of the pot before it")'
    sheet.formula("B16", largest, style.WORD | {"shrink": True}, no_cards)
    choice, equity, price = compared("B13", "B14", "Call", "Fold", 1, "%")
    verdict = f'{choice}&" I have "&{equity}&" equity, and the price asks for "&{price}&"."'
    sheet.formula("A10:H11", verdict, style.VERDICT, either, "CallVerdict")

    _heading(sheet, grid := "J5:V17", '"The villain\'s range"')
    pictures.range_chart(sheet, grid, "RANGEGRID(CallRange)", blank("CallRange"))
    sheet.check("A3:V3")


def _shove(sheet: Sheet) -> None:
    how_to = (
        f"{TYPE_OVER} The pot includes the bet that you face, and the shove is everything that you "
        "add to it. List the ranges that the villain might call with. Where the value is "
        "positive, shoving is better than folding."
    )
    sheet.introduce("Should I shove?", how_to, "M")
    sheet.heights(dict.fromkeys(range(4, 13), 27) | {13: 8})
    sheet.field("B4", "My hand", "Ah5h", "ShoveHand")
    sheet.field("B5", "Board", None, "ShoveBoard")
    pictures.cards(sheet, "D4:H5", "B{row}")
    sheet.field("B6", "Pot", 4, "ShovePot")
    sheet.field("B7", "Bet faced", 1.5, "BetFaced")
    sheet.field("B8", "Shove", 24, "ShoveSize")
    sheet.allow_numbers("B6:B8", 0)
    _villains_range(sheet, 9, "25%", "ShoveRange")
    missing = blank("ShoveHand", "ShoveRange", "ShovePot", "ShoveSize")
    sheet.needs(missing, "Type your hand, the villain's range, the pot and the shove.")
    sheet.headers("J4", "<If the villain calls with|Value|Folds|Equity if called")
    ranges = ["[QQ+, AK]", "[TT+, AQ+]", "[88+, AJ+, KQs]", "10%", "15%", "20%", "25%"]
    sheet.put_each("J5:J12", ranges, style.TEXT_INPUT, "CallingRanges")
    for row in range(5, 13):
        spot = f"ShoveHand,ShoveRange,J{row},ShovePot,ShoveSize,ShoveBoard,BetFaced"
        call = f'SHOVEEV({spot},"gain,fold,equity")'
        looks = style.GAIN | style.BOLD, style.ROUGH_PERCENT
        sheet.call(f"K{row}:M{row}", call, *looks, unless=f'OR({missing},J{row}="")')
    sheet.define("ShoveValues", "K5:K12")
    gains, listed = 'COUNTIF(ShoveValues,">0")', "COUNT(ShoveValues)"
    some = f'"Shoving beats folding against "&{gains}&" of the "&{listed}&" calling ranges."'
    every = '"Shove. It beats folding against every calling range listed."'
    none = '"Fold. Shoving gains against none of the calling ranges listed."'
    verdict = f"IF({gains}={listed},{every},IF({gains}=0,{none},{some}))"
    sheet.formula("A11:H12", verdict, style.VERDICT, 'ShoveCheck&""<>"OK"')
    no_scale = axis("", lines=False, visible=False)
    title = "The chips that shoving gains, by the villain's calling range"
    chart = Chart(sheet, "A14:M21", "column", title, axis("", lines=False), no_scale)
    chart.gains("Value", "J5:J12", "K5:K12")
    sheet.check("A3:M3")


def _side_pots(sheet: Sheet) -> None:
    how_to = (
        f"{TYPE_OVER} For each seat, give all the chips that it has put in. A seat with chips but "
        "no hand has folded. Dead money, such as antes, goes into the main pot."
    )
    sheet.introduce("What is each player's share of an unequal all-in?", how_to, "N")
    sheet.heights(dict.fromkeys([4, 5, *range(8, 17)], 31) | {6: 8, 7: 40})
    sheet.field("B4", "Board", "Ks 9h 4h", "PotsBoard")
    pictures.cards(sheet, "D4:H4", "B4")
    sheet.field("B5", "Dead money", 60, "DeadMoney")
    sheet.headers("A7", "^Seat|<Hand or range|||||||Put in|Expected payout|Net|Std. error")
    sheet.put_each("A8:A16", range(1, 10), style.INDEX)
    sheet.put_each("B8:B16", ["AhQh", "KdQd", "[9s9c]", "JhTh"], style.TEXT_INPUT, "PotsHands")
    pictures.cards(sheet, "D8:E16", "B{row}", unless="IFERROR(COMBOS(B{row}),0)<>1")
    sheet.put_each("I8:I16", [1500, 2400, 600, 2400, 50, 100], style.COUNT_INPUT, "PutIn")
    sheet.allow_numbers("I8:I16", 0)
    sheet.allow_numbers("B5", 0)
    alone = sheet.needs("COUNTA(PotsHands)<2", "Type at least two hands.")
    call = 'SIDEPOTS(PotsBoard,PotsHands,PutIn,DeadMoney,"chips,net,stderr")'
    looks = style.AMOUNT, style.GAIN | style.BOLD, style.AMOUNT_STDERR
    sheet.call("J8:L16", call, *looks, unless=alone, name="Payouts")
    seat = "MATCH(MAX(K8:K16),K8:K16,0)"
    verdict = f'"Seat "&{seat}&" gains the most: "&FIXED(MAX(K8:K16),2)&" on average."'
    sheet.formula("J4:N5", verdict, style.VERDICT, "COUNT(Payouts)=0")
    across = axis("Seat", lines=False)
    chart = Chart(sheet, "N7:N16", "column", "Expected net", across, axis("Chips", "#,##0"))
    chart.bars("Net", "A8:A16", "K8:K16", style.BLUE)
    sheet.check("A3:N3")


def _bubble(sheet: Sheet) -> None:
    how_to = (
        f"{TYPE_OVER} Give the stacks from before the hand. Each seat with a hand or range is all "
        "in. ICM turns chips into prize money. When you face a single shove, the sheet also shows "
        "what folding is worth. A shove is priced here as if it were always called: for what to "
        "shove and who calls, use tournament.xlsx."
    )
    sheet.introduce("Is this call worth it in prize money?", how_to, "N")
    sheet.heights(dict.fromkeys([4, 5, *range(8, 17)], 30) | {6: 8, 7: 40})
    sheet.field("B4", "Board", None, "BubbleBoard")
    sheet.field("B5", "My seat", 2, "MySeat")
    sheet.allow_numbers("B5", 1, 9, whole=True)
    titles = "Stack|Posted|Prize before|Prize after all-in|Change|Chips if I fold|Prize if I fold"
    sheet.headers("A7", f"^Seat|<Hand or range|{titles}")
    sheet.put_each("A8:A16", range(1, 10), style.INDEX)
    sheet.put_each("B8:B16", ["[60%]", "AdKc"], style.TEXT_INPUT, "BubbleHands")
    sheet.put_each("C8:C16", [7000, 4000, 3000, 1000], style.COUNT_INPUT, "Stacks")
    sheet.put_each("D8:D16", [200, 400], style.COUNT_INPUT, "Posted")
    sheet.headers("K7", "^Place|Prize")
    sheet.put_each("K8:K16", range(1, 10), style.INDEX)
    sheet.put_each("L8:L16", [500, 300, 200], style.NUMBER_INPUT, "Prizes")
    sheet.allow_numbers("C8:D16", 0)
    sheet.allow_numbers("L8:L16", 0)

    empty = sheet.needs("OR(COUNTA(Stacks)=0,COUNTA(Prizes)=0)", "Type the stacks and the prizes.")
    alone = sheet.needs("COUNTA(BubbleHands)<2", "Type two hands or more to price an all-in.")
    sheet.call("E8:E16", "ICM(Stacks,Prizes)", style.AMOUNT, unless=empty, name="PrizesBefore")
    call = 'ALLINICM(BubbleBoard,BubbleHands,Stacks,Prizes,Posted,"equity,net")'
    unless = f"OR({empty},{alone})"
    sheet.call("F8:G16", call, style.AMOUNT, style.GAIN, unless=unless, name="PrizesAfter")

    shover = '(BubbleHands<>"")*(A8:A16<>MySeat)'
    covered = f"SUMPRODUCT({shover}*(Stacks>=MAX(Posted)))=1"
    one_shove = f"AND(COUNTA(BubbleHands)=2,SUMPRODUCT({shover})=1,{covered})"
    no_choice = f"OR(COUNT(PrizesAfter)=0,NOT({one_shove}))"
    folded = f'IF(Stacks="","",Stacks-Posted+{shover}*SUM(Posted))'
    sheet.array("H8:H16", folded, style.WHOLE, unless=no_choice)
    sheet.call("I8:I16", "ICM(H8:H16,Prizes)", style.AMOUNT, unless=no_choice)
    calling, folding = "INDEX(F8:F16,MySeat)", "INDEX(I8:I16,MySeat)"
    sheet.working(f"{calling}-{folding}", no_choice, "BubbleValue")
    choice, called, kept = compared(calling, folding, "Call", "Fold", 2)
    verdict = f'{choice}&" My seat is worth "&{called}&" if I call, and "&{kept}&" if I fold."'
    sheet.formula("D4:N5", verdict, style.VERDICT, no_choice, "BubbleVerdict")

    across, up = axis("Seat", lines=False), axis("", "#,##0", min=0)
    chart = Chart(sheet, "N7:N16", "column", "Prize money", across, up)
    chart.bars("Before", "A8:A16", "E8:E16", "#B8C0C8")
    chart.bars("All in", "A8:A16", "F8:F16", style.BLUE)
    chart.bars("Fold", "A8:A16", "I8:I16", style.ORANGE)
    chart.legend()
    sheet.check("A3:N3")


def _push_or_fold(sheet: Sheet) -> None:
    how_to = (
        "Heads-up with blinds of 0.5 and 1, the small blind goes all in or folds. In the yellow "
        "cells, type the smaller stack and the ante per player, in big blinds."
    )
    sheet.introduce("What should I push and call with, heads-up?", how_to, "AD")
    sheet.heights({4: 26} | dict.fromkeys(range(5, 18), 31))
    sheet.field("B5", "Stack", 10, "Stack")
    sheet.field("B6", "Ante", 0, "Ante")
    sheet.allow_numbers("B5:B6", 0, 10_000)
    unless = sheet.needs(blank("Stack"), "Type the stack.")
    for grid, player, part, name in (
        (LEFT_GRID, "small", "push", "Pushes"),
        (RIGHT_GRID, "big", "call", "Calls"),
    ):
        _heading(sheet, grid, f'"The {player} blind {name.lower()}"')
        pictures.range_chart(sheet, grid, f'PUSHFOLD(Stack,"{part}",Ante)', unless, name)
    sheet.output("B13", "Hands pushed", "COMBOS(Pushes)/1326", style.ROUGH_PERCENT, unless)
    sheet.output("B14", "Hands that call", "COMBOS(Calls)/1326", style.ROUGH_PERCENT, unless)
    value = 'PUSHFOLD(Stack,"value",Ante)'
    sheet.output("B15", "Pusher's gain", value, style.number("+0.000;−0.000;0"), unless)
    sheet.put("A16:B16", "The gain is in big blinds a hand.", style.NOTE)
    shares = f'", push "&{percent("B13")}&" of hands, and call with "&{percent("B14")}&"."'
    sheet.formula("A8:B11", f'"At "&Stack&" big blinds"&{shares}', style.VERDICT, unless)
    sheet.check("A3:AD3")


def _blind_game(sheet: Sheet) -> None:
    how_to = (
        "Bob posts a blind of 1. Alice either folds at no cost or raises by the bet, and then Bob "
        "folds or calls. Type one bet to see both players' best strategies, and below it some bets "
        "to compare. Alice's gain is in blinds a hand."
    )
    sheet.introduce("The blind game: how much should Alice bet?", how_to, "AD")
    sheet.heights({4: 26} | dict.fromkeys(range(5, 18), 27) | {18: 8, 19: 50})
    sheet.field("B4", "Show the bet", 2, "ChosenBet")
    sheet.allow_numbers("B4", 0, 10_000)
    unless = sheet.needs(blank("ChosenBet"), "Type a bet to see its strategies.")
    gain = style.number("0.0000")
    sheet.output("B5", "Alice's gain", "BLINDGAME(ChosenBet)", gain, unless)
    sheet.explain("B5", cause_of("BLINDGAME(ChosenBet)"))
    for grid, title, part in (LEFT_GRID, "Alice raises", "bet"), (RIGHT_GRID, "Bob calls", "call"):
        _heading(sheet, grid, f'"{title}"')
        pictures.range_chart(sheet, grid, f'BLINDGAME(ChosenBet,"{part}")', unless)

    sheet.headers("A7", "Bet|Alice's gain")
    bets = [0.25, 0.5, 1, 2, 3, 4, 5, 7, 10, 15]
    sheet.put_each("A8:A17", bets, style.NUMBER_INPUT, "Bets")
    sheet.allow_numbers("A8:A17", 0, 10_000)
    for row in range(8, 18):
        sheet.call(f"B{row}", f"BLINDGAME(A{row})", gain, unless=blank(f"A{row}"))
    pictures.bars_behind(sheet, "B8:B17")
    best = '"Of the bets listed, "&INDEX(Bets,MATCH(MAX(B8:B17),B8:B17,0))&" is the best"'
    verdict = f'{best}&": it gains "&FIXED(MAX(B8:B17),4)&" blinds a hand."'
    sheet.formula("A19:P19", verdict, style.VERDICT, "COUNT(B8:B17)=0")
    fraction = 'SUBSTITUTE(BLINDGAME(ChosenBet,"fraction"),"/"," / ")'
    text = f'"With a bet of "&ChosenBet&", her exact gain is "&{fraction}'
    sheet.formula("R19:AD19", text, style.NOTE | {"font_size": 9}, unless)
    sheet.check("A3:AD3")
