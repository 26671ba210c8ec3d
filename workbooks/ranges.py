"""ranges.xlsx: paint an opponent's range, and study one spot against it from every side."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.omaha_flop import omaha_sheet
from workbooks.pictures import CARD_PIXELS, Chart, axis
from workbooks.sheet import Area, Sheet, blank, cause_of, first_of, percent, shows_nothing
from xlodds import range_grid
from xlodds.poker.hands import CLASS_NAMES

PAINTED = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,65s:0.5,54s:0.5,ATo+,KJo+,KTo:0.5,QJo:0.5"
GRAPH_STEPS = 40
NUTS = 0.8  # the equity from which the graph's verdict counts a hand as very strong
RIVER = 'IFERROR(COMBOS("random",Board)=47*46/2,FALSE)'  # five cards, however they are written
SHARE, COMBOS = style.number('0.0%;;"–"'), style.number('#,##0.0;;"–"')


def design(book: Book) -> None:
    _paint(Sheet(book, "Paint", [110, 170, *[CARD_PIXELS] * 5, 16, *[51] * 13]))
    _hits(Sheet(book, "Hits", [124, 74, 62, 110, 14, 124, 74, 76, 14, *[35] * 13]))
    _beats_me(Sheet(book, "Beats me", [232, 110, 18, *[59] * 13]))
    _next_card(Sheet(book, "Next card", [260, 18, 44, *[62] * 13]))
    _graph(Sheet(book, "Graph", [100, 76, 72, 86, 72, 18, *[54] * 13]))
    omaha_sheet(book)


def _paint(sheet: Sheet) -> None:
    how_to = (
        "Paint on the grid: type x on a hand to put it in the range, 0.5 to put in half of it, and "
        "0 to take it out. Or type a range in the yellow cell. The next four sheets study this "
        "range, against the hand and the board that you type here."
    )
    sheet.introduce("Paint the villain's range", how_to, "U")
    sheet.heights({4: 26} | dict.fromkeys(range(5, 18), 31))
    sheet.put("A4:G4", "The spot", style.HEADING)
    sheet.field("B5", "My hand", "AhQh", "MyHand")
    sheet.field("B6", "Board", "Js 9h 4h", "Board")
    sheet.field("B7", "Dead", None, "Dead")
    pictures.cards(sheet, "C5:G7", "B{row}")
    sheet.put("A8:G8", "The villain's range", style.HEADING)
    sheet.field("B9:G9", "Or type it", None, "Typed")
    sheet.field("B10:G10", "Remove", None, "TakeOut")

    # A cell's format shows its hand's name whatever is typed in it, but only if something is.
    canvas = "I5:U17"
    weights = range_grid(PAINTED).flatten().tolist()
    for place, hand, weight in zip(Area.of(canvas).places(), CLASS_NAMES, weights, strict=True):
        look = style.PAINT | {"num_format": ";".join([f'"{hand}"'] * 4)}
        sheet.put(str(Area(*place, *place)), "x" if weight == 1 else weight, look)
    sheet.define("Painting", canvas)
    marks = '=OR(I5="x",AND(ISNUMBER(I5),I5>=0,I5<=1))'
    advice = "Type x, 0, or a weight such as 0.5."
    rule = {"validate": "custom", "value": marks, "error_message": advice}
    sheet.writer.data_validation(canvas, rule)

    unpainted = 'AND(Typed="",COUNTA(Painting)=COUNTIF(Painting,0))'
    sheet.needs(unpainted, "Paint a range, or type one.")
    calls = "RANGEDIFF(Painting,TakeOut)", "RANGEDIFF(Typed,TakeOut)"
    either = 'IF(Typed="",{},{})'.format
    sheet.working(either(*calls), unpainted, "Villain")
    sheet.explain("Villain", either(*map(cause_of, calls)))
    in_use = sheet.out_of_sight(canvas)
    sheet.array(in_use, "RANGEGRID(Villain)", style.SQUARE, unless=unpainted)
    pictures.shade(sheet, canvas, f"N({first_of(in_use)})", style.BLUES)
    heading = either('"Type x, 0.5 or 0 on a hand"', '"The typed range: clear it to paint again"')
    sheet.formula("I4:O4", heading, style.HEADING | {"indent": 0})
    pictures.shade_key(sheet, "P4:U4", style.BLUES)

    combos = sheet.working("COMBOS(Villain)", unpainted, "VillainCombos")
    size = f'"The range holds "&ROUND({combos},1)&" combos: "&{percent(f"{combos}/1326", 1)}'
    sheet.formula("A12:G12", f'{size}&" of all hands"', style.VERDICT, unpainted)
    sheet.field("B13", "Look up", "KT", "Sought")
    found = f'{percent("INRANGE(Sought,Villain)")}&" of it is in the range"'
    sheet.formula("C13:G13", found, style.NOTE, blank("Villain", "Sought"))
    sheet.explain("C13", cause_of("INRANGE(Sought,Villain)"))
    sheet.field("B14", "Copy it for", "flopzilla", "Dialect")
    sheet.drop_down("B14", ["standard", "wizard", "flopzilla", "oracle", "equilab"])
    text = style.NOTE | {"font_size": 9, "valign": "top"}
    sheet.formula("A15:G17", "RANGETEXT(Villain,Dialect)", text, unpainted)
    sheet.explain("A15", cause_of("RANGETEXT(Villain,Dialect)"))
    spot = 'COMBOS("random",MyHand&" "&Board&" "&Dead)'
    sheet.explain(sheet.working(spot), cause_of(spot))
    sheet.check("A3:U3")


def _study(sheet: Sheet, title: str, how_to: str, spot: str, shows_hand: bool = True) -> str:
    """Start a sheet about the spot on Paint, which it draws in the 13 cells `spot`.

    Returns the condition that there is no range.
    """
    last_column = spot.partition(":")[2].rstrip("4")
    sheet.introduce(title, f"{how_to} Change the spot on the sheet Paint.", last_column)
    sheet.heights({4: 28})
    part = Area.of(spot).columns
    label = style.MUTED | style.RIGHT | {"font_size": 10, "shrink": True}
    if shows_hand:
        sheet.put(part(0, 1), "My hand", label)
        pictures.cards(sheet, part(2, 3), "MyHand")
    sheet.put(part(4, 5), "Board", label)
    pictures.cards(sheet, part(6, 10), "Board")
    sheet.formula(part(11, 12), '"Dead: "&Dead', label, blank("Dead"))
    sheet.explain("Villain", 'MID(PaintCheck,LEN("Error: ")+1,999)')
    return sheet.needs(blank("Villain"), "Paint a range on the sheet Paint.")


def _hits(sheet: Sheet) -> None:
    how_to = (
        "In the yellow cell, list the kinds of hand that continue: + is 'or better', & is 'both', "
        "and :0.5 is 'half of the time'. Combos that the known cards block are left out."
    )
    no_range = _study(sheet, "What does the villain's range hit?", how_to, "J4:V4")
    sheet.heights(dict.fromkeys(range(5, 26), 20))
    no_board = sheet.needs(blank("Board"), "Type a flop on the sheet Paint.")
    unless, seen = f"OR({no_range},{no_board})", 'MyHand&" "&Dead'
    sheet.headers("A5", "<Now|Combos|Share|")
    hits = f"RANGEHITS(Villain,Board,{seen})"
    sheet.call("A6:C25", hits, style.TEXT, COMBOS, SHARE, unless=unless, name="Holdings")
    pictures.bars(sheet, "D6:D25", "C", full=0.6)
    sheet.highlight("A20:C25", "NOT(ISERROR(A20))", {"italic": True, "font_color": style.BLUE})
    draws = "The rows in blue are draws. A hand can have a draw as well as a made hand."
    sheet.put("F23:H25", draws, style.NOTE)

    sheet.headers("F5", "<By the river|Chance|")
    final = f"FINALHANDS(Villain,Board,{seen})"
    sheet.call("F6:G15", final, style.TEXT, style.number('0.00%;;"–"'), unless=no_range)
    pictures.bars(sheet, "H6:H15", "G", full=0.6)

    sheet.put("J5:V5", "The hands that continue against my bet", style.HEADER | style.LEFT)
    kinds = "middle pair+, flush draw, gutshot:0.5"
    sheet.put("J6:V7", kinds, style.TEXT_INPUT | style.WRAP, "GoesOn")
    unless = f"OR({unless},{blank('GoesOn')})"
    continuing = "RANGEFILTER(Villain,Board,GoesOn)"
    sheet.working(continuing, unless, "Continuing")
    sheet.explain("Continuing", cause_of(continuing))
    folding = 'RANGEDIFF(Villain,Continuing,"subtract")'
    pictures.split_chart(sheet, "J8:V20", "Continuing", folding, "Board", unless)

    kept = sheet.working(f"COMBOS(Continuing,{seen})/SUM(B6:B19)", unless, "ShareContinuing")
    pictures.key(sheet, "J21:O21", f'"Continues: "&{percent(kept)}', style.BLUES, unless)
    pictures.key(sheet, "Q21:V21", f'"Folds: "&{percent(f"1-{kept}")}', style.ORANGES, unless)
    call = "EQUITY(MyHand,Continuing,Board,Dead)"
    called = sheet.working(call, f'OR({unless},MyHand="",{kept}=0)')
    sheet.explain(called, cause_of(call))
    folds = f'"The villain folds "&{percent(f"1-{kept}")}&" of the time."'
    then = f'IF(COUNT({called})," When called, I have "&{percent(called, 1)}&" equity.","")'
    sheet.formula("J23:V25", f"{folds}&{then}", style.VERDICT, unless)
    sheet.check("A3:V3")


def _beats_me(sheet: Sheet) -> None:
    how_to = "The grid gives the equity of each of the villain's hands against mine."
    no_range = _study(sheet, "Which hands beat mine?", how_to, "D4:P4")
    sheet.heights({5: 6} | dict.fromkeys(range(6, 19), 32))
    no_hand = sheet.needs(blank("MyHand"), "Type your hand on the sheet Paint.")
    unless = f"OR({no_range},{no_hand})"
    equities = sheet.out_of_sight(grid := "D6:P18")
    call = "EQUITYGRID(MyHand,Board,Dead,Villain)"
    sheet.call(equities, call, style.SQUARE, unless=unless, name="TheirEquities")
    pictures.figure_chart(sheet, grid, equities)
    their = first_of(equities)
    for shades, lead in (style.ORANGES, f"({their}-0.5)"), (style.BLUES, f"(0.5-{their})"):
        pictures.shade(sheet, grid, lead, shades, levels=(0.35, 0.15))
    pictures.key(sheet, "A16:B16", '"Orange hands are favourites against mine"', style.ORANGES)
    pictures.key(sheet, "A17:B17", '"My hand is the favourite against blue ones"', style.BLUES)

    labels = ["My equity", "Method", "Share that is the favourite", "Best hand in the range"]
    sheet.put_each("A11:A14", labels, style.TEXT)
    overall = 'EQUITY(MyHand,Villain,Board,Dead,"{}")'.format
    sheet.call("B11", overall("equity"), style.PERCENT | style.BOLD, unless=unless, name="MyEquity")
    sheet.call("B12", overall("method"), style.WORD, unless=unless)
    each = 'COMBOEQUITY(Villain,MyHand,Board,Dead,"{}")'.format
    ahead = f"SUMPRODUCT(({each('equity')}>0.5)*{each('chance')})"
    sheet.array("B13", ahead, style.PERCENT, unless=unless, name="ShareAhead")
    # On the river every hand that beats mine has the same equity, so the scores decide.
    scores = f'SHOWDOWN(Board,{each("hand")},"score")'
    best = sheet.working(f"IF({RIVER},MATCH(MAX({scores}),{scores},0),1)", unless)
    sheet.array("B14", f"INDEX({each('hand')},{best},1)", style.WORD, unless=unless)

    mine = f'"I have "&{percent("MyEquity", 1)}&" equity against the range. "'
    beaten = f'{percent("ShareAhead")}&" of its hands are favourites against mine."'
    sheet.formula("A6:B9", f"{mine}&{beaten}", style.VERDICT, unless)
    sheet.check("A3:P3")


def _next_card(sheet: Sheet) -> None:
    how_to = "My equity against the range, for each card that could come next."
    no_range = _study(sheet, "Which cards do I want to see?", how_to, "D4:P4")
    sheet.heights({5: 6} | dict.fromkeys([*range(8, 12), *range(14, 18)], 38) | {12: 30})
    no_cards = sheet.needs(
        blank("MyHand", "Board"), "Type your hand and a flop on the sheet Paint."
    )
    river = sheet.needs(RIVER, "The board is complete: no card is to come.")
    unless = f"OR({no_range},{no_cards},{river})"
    suits = list(style.SUIT_COLOURS)
    look = style.SQUARE_PERCENT | {"font_size": 12}
    cells = pictures.grid(sheet, "C6", "My equity after that card", suits)
    call = "NEXTCARD(MyHand,Villain,Board,Dead)"
    sheet.call(cells, call, look, unless=unless, name="NextEquities")
    pictures.heat(sheet, cells)
    changes = pictures.grid(sheet, "C12", "The change from now, in points: blue cards help", suits)
    change = f'IF({shows_nothing(cells)},"",100*({cells}-MyEquity))'
    sheet.array(changes, change, look | {"num_format": "+0;−0;0"}, unless=unless)
    pictures.heat(sheet, changes, low=-40, high=40)
    pictures.colour_suits(sheet, "C8:C17")

    helps = f'COUNTIF({changes},">0.000001")&" of the "&COUNT({cells})&" cards help me. "'
    now = f'"My equity is "&{percent("MyEquity")}&" now, and will be from "'
    spread = f'{percent(f"MIN({cells})")}&" to "&{percent(f"MAX({cells})")}&"."'
    sheet.formula("A7:A11", f"{helps}&{now}&{spread}", style.VERDICT, unless)
    sheet.check("A3:P3")


def _graph(sheet: Sheet) -> None:
    how_to = (
        "Type your whole range in the yellow cell. Each line runs from a range's best hand to its "
        "worst. The line that is higher at the left has the nut advantage, and the one that is "
        "higher overall has the range advantage."
    )
    no_range = _study(sheet, "Whose range is stronger?", how_to, "G4:S4", shows_hand=False)
    sheet.heights({5: 8, 9: 8})
    sheet.field("B4:E4", "My range", "TT+, AJs+, A5s-A4s, KQs, 76s, AQo+", "MyRange")
    unless = f"OR({no_range},{sheet.needs(blank('MyRange'), 'Type your range.')})"
    sheet.headers("A10", "Place|<Mine|Equity|<Villain's|Equity")
    sheet.put_each("A11:A21", [tenth / 10 for tenth in range(11)], style.number("0%") | style.MUTED)
    column = f"A11:A{11 + GRAPH_STEPS}"
    places = sheet.out_of_sight(column)
    sheet.put_each(places, [step / GRAPH_STEPS for step in range(GRAPH_STEPS + 1)], style.PERCENT)
    across = axis("Place in the range, best hands first", "0%", min=0, max=1, major_unit=0.1)
    up = axis("Equity against the other range", "0%", min=0, max=1)
    chart = Chart(sheet, "G6:S21", "scatter straight", "Equity, hand by hand", across, up)
    sides = [
        ("My range", "MyRange", "Villain", "B", "C", style.BLUE),
        ("The villain's", "Villain", "MyRange", "D", "E", style.ORANGE),
    ]
    strong = []
    for name, own, other, hand_column, equity_column, colour in sides:
        each = f'COMBOEQUITY({own},{other},Board,Dead,"{{}}")'.format
        hands, equities = sheet.out_of_sight(column), sheet.out_of_sight(column)
        # Sampled at fixed places, a list of any length fills the same cells.
        starts = f"ROUND({each('cumulative')}-{each('weight')}/SUM({each('weight')}),9)"
        sheet.array(hands, f"LOOKUP({places},{starts},{each('hand')})", style.TEXT, unless=unless)
        sheet.explain(first_of(hands), cause_of(each("hand")))
        # As LibreOffice 7.4 opens a file, it draws no first line for an array of ours.
        equity = f"EQUITY({Area.of(hands).in_each_row},{other},Board,Dead)"
        sheet.fill(equities, equity, style.PERCENT, unless)
        chart.line(name, places, equities, colour)
        tenth = f"1+({{row}}-11)*{GRAPH_STEPS // 10}"
        sheet.fill(f"{hand_column}11:{hand_column}21", f"INDEX({hands},{tenth})", style.TEXT)
        sheet.fill(f"{equity_column}11:{equity_column}21", f"INDEX({equities},{tenth})", SHARE)
        share = sheet.working(f"SUMPRODUCT(({each('equity')}>{NUTS})*{each('chance')})", unless)
        strong.append(percent(share))
    chart.legend()
    mine = f'"My range has "&{percent("EQUITY(MyRange,Villain,Board,Dead)", 1)}&" equity. "'
    nuts = '"Hands with over {:.0%} make up "&{}&" of it, and "&{}&" of the villain\'s."'
    sheet.formula("A6:E8", f"{mine}&{nuts.format(NUTS, *strong)}", style.VERDICT, unless)
    sheet.check("A3:S3")
