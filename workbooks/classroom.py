"""classroom.xlsx: exact beside simulated, errors that shrink, random deals, and bots at play."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import Chart, axis
from workbooks.sheet import Area, Sheet, blank, cause_of, percent

BOTS = ("caller", "tight", "equity", "xena", "nash")
MAX_SEED = 9_999


def design(book: Book) -> None:
    _hands(Sheet(book, "Hands", [150, 130, 120, 120, 120, 170, 120, 196]))
    _converging(Sheet(book, "Converging", [124, 130, 92, 100, 104, 104, 14, 458]))
    _deals(Sheet(book, "Deals", [64, 70, *[42] * 7, 40, *[42] * 5, 448]))
    _tournament(Sheet(book, "Tournament", [140, 110, 110, 110, 16, 640]))
    _bots(Sheet(book, "Bots", [180, 140, 20, 100, 90, 80, 516]))


def _seed(sheet: Sheet, cell: str, name: str) -> None:
    sheet.field(cell, "Seed", 1, name)
    sheet.allow_numbers(cell, 0, MAX_SEED, whole=True)


def _hands(sheet: Sheet) -> None:
    how_to = (
        "The exact column counts every hand of 5, 6 or 7 cards, and the simulated column deals "
        "hands at random. Change the seed to get other deals. The simulation is within two "
        "standard errors of the exact figure about 19 times in 20."
    )
    sheet.introduce("How rare is each hand?", how_to, "H")
    sheet.field("B4", "Cards", 5, "HandSize")
    sheet.allow_numbers("B4", 5, 7, whole=True)
    sheet.field("B5", "Hands dealt", 1_000_000, "HandsDealt", style.COUNT_INPUT)
    sheet.allow_numbers("B5", 1, 100_000_000, whole=True)
    _seed(sheet, "B6", "HandsSeed")
    unless = sheet.needs('OR(HandSize="",HandsDealt=0)', "Type the cards and the hands to deal.")
    sheet.headers("A8", "<Category|Count|Exact|Simulated|Std. error|Off by (std. errors)|One in|")
    chance = style.number("0.0000%")
    looks = (
        style.TEXT,
        style.WHOLE,
        chance | style.BOLD,
        chance,
        style.number('"± "0.0000%') | style.MUTED,
    )
    call = 'HANDCOUNTS(HandSize,HandsDealt,"",HandsSeed)'
    sheet.call("A9:E18", call, *looks, unless=unless, name="Categories")
    sheet.fill("F9:F18", "(D{row}-C{row})/E{row}", style.number("+0.0;−0.0;0.0"), unless)
    sheet.fill("G9:G18", "1/C{row}", style.COMBOS, unless)
    pictures.bars(sheet, "H9:H18", "C", full=0.55)
    inside = 'SUMPRODUCT(--(ABS(F9:F18)<=2))&" of the 10 simulated chances are within two '
    sheet.formula("D4:H6", f'{inside}standard errors of the exact ones."', style.VERDICT, unless)
    sheet.heights({7: 10} | dict.fromkeys(range(9, 19), 30))
    sheet.check("A3:H3")


def _converging(sheet: Sheet) -> None:
    how_to = (
        "Type two hands or ranges, and watch a simulation approach the first player's exact "
        "equity. It takes a hundred times as many trials to get one more correct digit. Change "
        "the seed for another run."
    )
    sheet.introduce("How many trials does a simulation need?", how_to, "H")
    sheet.field("B4", "First player", "AhKh", "FirstPlayer")
    sheet.field("B5", "Second player", "QsQd", "SecondPlayer")
    sheet.field("B6", "Board", None, "Board")
    _seed(sheet, "B7", "TrialsSeed")
    unless = sheet.needs(blank("FirstPlayer", "SecondPlayer"), "Type two hands or ranges.")
    sheet.label("B8", "Exact equity")
    exact = 'EQUITY(FirstPlayer,SecondPlayer,Board,"","","exact")'
    chance = style.number("0.000%")
    sheet.call("B8", exact, chance | style.BOLD, unless=unless, name="ExactEquity")

    sheet.heights({10: 40})
    sheet.headers("A10", "Trials|Simulated|Std. error|Difference|−2 std. errors|+2 std. errors")
    trials = [size * 10**power for power in range(2, 7) for size in (1, 3)][:-1]
    sheet.put_each("A11:A19", trials, style.WHOLE)
    for column, show, look in ("B", "equity", chance), ("C", "stderr", style.number('"± "0.000%')):
        call = f'MCEQUITY(FirstPlayer,SecondPlayer,A{{row}},Board,"","{show}",TrialsSeed)'
        sheet.fill(f"{column}11:{column}19", f"INDEX({call},1,1)", look, unless)
    sheet.explain("B11", cause_of('MCEQUITY(FirstPlayer,SecondPlayer,A11,Board,"","",TrialsSeed)'))
    difference = style.number("+0.000%;−0.000%;0.000%")
    sheet.fill("D11:D19", "B{row}-ExactEquity", difference, unless)
    sheet.fill("E11:E19", "-2*C{row}", difference | style.MUTED, unless)
    sheet.fill("F11:F19", "2*C{row}", difference | style.MUTED, unless)

    errors = f'"±"&{percent("2*C13", 2)}&", and a million within ±"&{percent("2*C19", 2)}'
    verdict = f'"19 times in 20, a thousand trials come within "&{errors}&"."'
    sheet.formula("D4:F8", verdict, style.VERDICT, unless)

    across = axis("Trials", "#,##0", log_base=10, min=100, max=1_000_000)
    title = "More trials bring the simulation closer"
    chart = Chart(
        sheet, "H4:H19", "scatter straight", title, across, axis("Simulated minus exact", "0%")
    )
    chart.dots("Difference", "A11:A19", "D11:D19", style.BLUE)
    chart.line("Two standard errors", "A11:A19", "E11:E19", style.ORANGE, "dash")
    chart.line("Two standard errors above", "A11:A19", "F11:F19", style.ORANGE, "dash")
    chart.legend(without=[2])
    sheet.check("A3:H3")


def _deals(sheet: Sheet) -> None:
    how_to = (
        "Set Answers to Hide, find the best five-card hand in each row, and then show the answers. "
        "Change the seed to deal again."
    )
    sheet.introduce("Can you read the hand?", how_to, "P")
    sheet.heights(dict.fromkeys(range(7, 19), 31) | {5: 8})
    _seed(sheet, "B4", "DealSeed")
    sheet.put("C4:D4", "Answers", style.LABEL)
    sheet.put("E4:F4", "Show", style.TEXT_INPUT, "Answers")
    sheet.drop_down("E4", ["Show", "Hide"])
    sheet.headers("A6", "^Deal|||||||||||||||<Hand")
    sheet.put("C6:I6", "Seven cards", style.HEADER | style.CENTRE)
    sheet.put("K6:O6", "Best five", style.HEADER | style.CENTRE)
    sheet.put_each("A7:A18", range(1, 13), style.INDEX)
    dealt = Area.of(sheet.out_of_sight("C7:I18"))
    for row in range(dealt.top, dealt.bottom + 1):
        cells = str(dealt._replace(top=row, bottom=row))
        sheet.array(cells, f'DEAL(7,"",100*DealSeed+A{row + 1})', style.TEXT)
    sheet.explain(str(dealt), '"The seed must be a whole number."')
    seven = "&".join(Area.of(dealt.columns(n, n)).in_each_row for n in range(7))
    hidden = 'Answers="Hide"'
    pictures.cards(sheet, "C7:I18", seven)
    pictures.cards(sheet, "K7:O18", f"BESTFIVE({seven})", hidden)
    sheet.fill("P7:P18", f"HANDNAME({seven})", style.TEXT, hidden)
    sheet.check("A3:P3")


def _tournament(sheet: Sheet) -> None:
    how_to = (
        "Choose the entrants from the bots on the next sheet. The error bars show one standard "
        "error each way. Playing more tournaments makes them shorter."
    )
    sheet.introduce("Which bot wins the most tournaments?", how_to, "F")
    sheet.field("B4", "Tournaments", 100, "Runs", style.COUNT_INPUT)
    sheet.allow_numbers("B4", 1, 2_000, whole=True)
    _seed(sheet, "B5", "RunsSeed")
    sheet.headers("A7", "<Entrant|Won|Std. error|Avg. place")
    sheet.put_each("A8:A13", BOTS, style.TEXT_INPUT, "Entrants")
    sheet.drop_down("A8:A13", BOTS)
    alone = sheet.needs("COUNTA(Entrants)<2", "Choose at least two entrants.")
    looks = style.ROUGH_PERCENT | style.BOLD, style.number('"± "0.0%') | style.MUTED, style.AMOUNT
    call = 'TOURNAMENT(Entrants,Runs,"",RunsSeed)'
    sheet.call("B8:D13", call, *looks, unless=alone, name="Standings")
    most = f'INDEX(Entrants,MATCH(MAX(B8:B13),B8:B13,0))&", with "&{percent("MAX(B8:B13)")}'
    verdict = f'"The most wins go to "&{most}&" of "&Runs&" tournaments."'
    sheet.formula("A15:D17", verdict, style.VERDICT, "COUNT(Standings)=0")
    across, up = axis("", lines=False), axis("Share won", "0%", min=0, major_unit=0.25)
    chart = Chart(sheet, "F4:F19", "column", "Tournaments won", across, up)
    errors = "=Tournament!$C$8:$C$13"
    whiskers = {"type": "custom", "plus_values": errors, "minus_values": errors}
    chart.bars("Won", "A8:A13", "B8:B13", style.SKY, y_error_bars=whiskers)
    sheet.check("A3:F3")


def _bots(sheet: Sheet) -> None:
    how_to = (
        "Type over the example to see what each bot does in that spot. The pot includes the bet "
        "that it faces."
    )
    sheet.introduce("What would each bot do?", how_to, "G")
    sheet.field("B4", "Hand", "Ah7h", "BotHand")
    sheet.field("B5", "Board", None, "BotBoard")
    amounts = {
        "BotPot": ("Pot", 30),
        "BotToCall": ("To call", 10),
        "BotStack": ("Stack", 300),
        "BigBlind": ("Big blind", 20),
        "Players": ("Players dealt in", 2),
        "Behind": ("Still to act", 1),
    }
    for row, (name, (label, value)) in enumerate(amounts.items(), 6):
        sheet.field(f"B{row}", label, value, name)
    sheet.allow_numbers("B6:B11", 0)
    sheet.field("B12", "Raised before the flop", "no", "Raised")
    sheet.drop_down("B12", ["no", "yes"])
    unless = sheet.needs('OR(BotHand="",COUNTA(B6:B11)<6)', "Type the hand and all six numbers.")
    unclear = sheet.needs('AND(Raised<>"yes",Raised<>"no")', "Raised before the flop: yes or no?")

    sheet.heights(dict.fromkeys(range(4, 13), 32))
    sheet.headers("D4", "<Bot|<Does|Chips|<How it plays")
    sheet.put_each("D5:D9", BOTS, style.TEXT | style.BOLD)
    habits = [
        "Checks if it can, and otherwise calls",
        "Raises strong hands before the flop, and otherwise checks or folds",
        "Plays like tight before the flop, then compares equity with pot odds",
        "Goes all in or gives up, by rules of thumb",
        "Goes all in or gives up, by the heads-up push and call charts",
    ]
    sheet.put_each("G5:G9", habits, style.LONG_TEXT | style.MUTED)
    for row in range(5, 10):
        call = f'BOTACTION(D{row},BotHand,BotBoard,{",".join(amounts)},Raised="yes")'
        looks = style.TEXT | style.BOLD | {"font_color": style.BLUE}, style.number("General")
        sheet.call(f"E{row}:F{row}", call, *looks, unless=f"OR({unless},{unclear})")
    sheet.check("A3:G3")
