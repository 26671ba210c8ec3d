"""solver.xlsx: a solved turn, a line to walk through it, hand classes and the next card."""

from itertools import product
from typing import NamedTuple

from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from workbooks import pictures, style
from workbooks.book import Book, Value
from workbooks.pictures import CARD_PIXELS
from workbooks.sheet import Area, Sheet, cause_of, first_of, percent, shows_nothing
from xlodds.poker.cards import ACES_FIRST
from xlodds.poker.starter_ranges import STARTER_RANGES
from xlodds.study.hand_classes import DRAWS, MADE_HANDS

OOP = f"[{STARTER_RANGES['Big blind calls the button']}]"
IP = f"[{STARTER_RANGES['Button opens']}]"
SIZES = {"Flop": ("33%", "allin"), "Turn": ("(33%, 75%)", "3x"), "River": ("75%", "allin")}
LOCKS: list[Value] = [
    *("check, bet 75%", "not top pair+", "fold", 0.9),
    *("check, bet 75%", "not top pair+", "call", 0.1),
]
STEPS, MOST_ACTIONS = 14, 7

# For folding, for checking or calling, and for each size upwards: a strong shade and a pale one.
COLOURS = [
    ("#9AA5B1", "#D9DEE4"),
    (style.SKY, "#C5E1F3"),
    ("#F7C948", "#FCEBB6"),
    ("#F08C2E", "#F9CFA6"),
    ("#E0604A", "#F3BDB3"),
    ("#C76BA3", "#E8C3DA"),
    ("#9B86D0", "#D7CFEC"),
    ("#4DBFA0", "#B8E5D9"),
]
MIXED = 0.75  # a hand whose commonest action is rarer than this is pale

PLAYERS = 'SOLVE(Spot,Line,"player")'
FAILED = "ISERROR(Failure)"
NOBODY_ACTS = shows_nothing("ToAct")


class LineSoFar(NamedTuple):
    """Working cells about the line as it is before one of its steps."""

    text: str
    street_ended: str


def design(book: Book) -> None:
    squares = [24, *[48] * 13]
    strategy = Sheet(book, "Strategy", [52, 104, 8, *squares, 8, *[CARD_PIXELS] * 5, 62, 70])
    steps = _strategy(strategy)
    _spot(Sheet(book, "Spot", [130, 150, 130, 90, 84, 20, 70, *[90] * 3, 170]))
    _classes(Sheet(book, "Hand classes", [150, 80, 80, 80, 12, *[100] * MOST_ACTIONS]))
    _next_card(Sheet(book, "Next card", [36, *[78] * 13]), steps)


def _strategy(sheet: Sheet) -> list[LineSoFar]:
    how_to = (
        "Choose what happens from the drop-downs in the yellow cells, from the top. Each hand has "
        "the colour of its commonest action, and says how often it takes it. It is pale if it "
        "often takes another. Change the ranges, the board and the sizes on the sheet Spot."
    )
    sheet.introduce("What to do with each hand", how_to, "Y")
    sheet.heights({4: 28, 5: 20} | dict.fromkeys(range(6, 19), 30))
    sheet.working(f"LEFT(INDEX({PLAYERS},1,1),0)", name="Failure")
    sheet.explain("Failure", cause_of(PLAYERS))
    sheet.working('IFERROR(INDEX(SOLVE(Spot,Line,"action","player"),1,1),"")', name="ToAct")
    steps = _line(sheet)

    dealt = "&".join(f'IF(A{row}="Card"," "&B{row},"")' for row in range(5, 5 + STEPS))
    pictures.cards(sheet, "S4:W4", sheet.working(f"Board&{dealt}", name="BoardNow"))
    sheet.put("S6:W6", "Action", style.HEADER | style.LEFT)
    sheet.headers("X6", "Chips|Played")
    sheet.define("Actions", "S7:S13")
    sheet.define("Frequencies", "Y7:Y13")
    for number, row in enumerate(range(7, 7 + MOST_ACTIONS), 1):
        call = f'INDEX(SOLVE(Spot,Line,"action","{{}}"),{number},1)'
        name = f'IFERROR({call.format("action")},"")'
        sheet.formula(f"S{row}:W{row}", name, style.TEXT | style.BOLD, NOBODY_ACTS)
        chips, share = style.number("#,##0.00;;"), style.ROUGH_PERCENT | style.BOLD
        sheet.formula(f"X{row}", call.format("chips"), chips, shows_nothing(f"S{row}"))
        sheet.formula(f"Y{row}", call.format("frequency"), share, shows_nothing(f"S{row}"))
    # The first colour is for folding, so without a fold the actions start at the second.
    skip = _fixed(sheet.working('IF(LEFT(S7,1)="f",0,1)'))
    for number, (strong, _) in enumerate(COLOURS):
        sheet.highlight("S7:W13", f"AND(LEN($S7)>0,ROW()-7+{skip}={number})", {"bg_color": strong})
    _grid(sheet, skip)

    sheet.put("S15:W15", "Player", style.HEADER | style.LEFT)
    sheet.headers("X15", "EV|Equity")
    sheet.put("S16:W16", "OOP", style.TEXT)
    sheet.put("S17:W17", "IP", style.TEXT)
    call = 'SOLVE(Spot,Line,"player","ev equity")'
    sheet.array("X16:Y17", call, style.AMOUNT, style.ROUGH_PERCENT, unless=FAILED, name="Values")

    most = "MAX(Frequencies)"
    action = f"INDEX(Actions,MATCH({most},Frequencies,0))"
    commonest = f'". The commonest action is "&{action}&" ("&{percent(most)}&" of hands)."'
    acts = f'ToAct&" is to act"&IF(COUNT(Frequencies)=0,", but never gets here.",{commonest})'
    ended = f'IF({steps[-1].street_ended},"Choose the next card.","The hand is over.")'
    verdict = f"IF({NOBODY_ACTS},{ended},{acts})"
    sheet.formula("D4:Q4", verdict, style.VERDICT, FAILED, name="Verdict")
    one_more = f'INDEX(SOLVE(Spot,Line,"action","chips"),{MOST_ACTIONS + 1},1)'
    too_many = f"There are more than {MOST_ACTIONS} actions here, and the largest are not shown."
    sheet.needs(f"ISNUMBER({one_more})", too_many)
    sheet.check("A3:Y3")
    sheet.writer.set_selection("B6")
    return steps


def _line(sheet: Sheet) -> list[LineSoFar]:
    """Each step has a drop-down of the actions that are legal there, or else of the cards."""
    sheet.put("A4:B4", "The line", style.HEADING)
    sheet.put_each(f"B5:B{4 + STEPS}", ["check"], style.TEXT_INPUT, "Line")
    steps = []
    for row in range(5, 6 + STEPS):
        typed = "&".join(f'IF(B{each}="","",", "&B{each})' for each in range(5, row))
        text = sheet.working(f"MID({typed},3,999)" if typed else '""')
        too_far = f'B{row - 1}=""' if 5 < row < 5 + STEPS else ""
        next_up = sheet.working(f'IFERROR({_next_up(text)},"")', unless=too_far)
        ended = sheet.working(f'IF({next_up}="Card",1,0)')
        steps.append(LineSoFar(text, ended))
        if row == 5 + STEPS:
            break
        sheet.formula(f"A{row}", next_up, style.LABEL, f'{next_up}="End"')
        choices = sheet.out_of_sight(f"A4:A{3 + MOST_ACTIONS}")
        before = f"A{row}"
        for number, place in enumerate(Area.of(choices).places(), 1):
            action = f'IFERROR(INDEX(SOLVE(Spot,{text},"action","action"),{number},1),"")'
            sheet.formula(
                cell := xl_rowcol_to_cell(*place), action, style.TEXT, shows_nothing(before)
            )
            before = cell
        count = _fixed(sheet.working(f"MAX(1,SUMPRODUCT(--(LEN({choices})>0)))"))
        actions = f"OFFSET({_fixed(first_of(choices))},0,0,{count},1)"
        source = f"=IF({_fixed(ended)}=1,NextCards,{actions})"
        # Short forms such as b75 are welcome too.
        sheet.writer.data_validation(
            f"B{row}", {"validate": "list", "source": source, "show_error": False}
        )
    return steps


def _grid(sheet: Sheet, skip: str) -> None:
    cells = "E6:Q18"
    sheet.put_each("D5:Q5", [None, *ACES_FIRST], style.HEADER | style.CENTRE)
    sheet.put_each("D6:D18", ACES_FIRST, style.HEADER | style.CENTRE)
    grids = [sheet.out_of_sight(cells) for _ in range(MOST_ACTIONS)]
    for row, grid in enumerate(grids, 7):
        sheet.array(
            grid, f"SOLVEGRID(Spot,Line,S{row})", style.SQUARE, unless=shows_nothing(f"S{row}")
        )
    tops, colours = sheet.out_of_sight(cells), sheet.out_of_sight(cells)
    blocks = (Area.of(each).places() for each in (tops, colours, *grids))
    for places in zip(*blocks, strict=True):
        top, colour, *shares = (xl_rowcol_to_cell(*place) for place in places)
        listed = ",".join(shares)
        sheet.formula(top, f"MAX({listed})", style.SQUARE, f"COUNT({listed})=0")
        first = str(len(shares) - 1)
        for number, share in reversed(list(enumerate(shares[:-1]))):
            first = f"IF(N({share})={top},{number},{first})"
        sheet.formula(colour, f"{skip}+{first}", style.SQUARE, shows_nothing(top))
    pictures.figure_chart(sheet, cells, tops)
    for number, (strong, pale) in enumerate(COLOURS):
        chosen = f"ISNUMBER({first_of(colours)}),{first_of(colours)}={number}"
        for test, colour in (f">={MIXED}", strong), (">0", pale):
            look: style.Style = {"bg_color": colour, "font_color": style.INK}
            sheet.highlight(cells, f"AND({chosen},{first_of(tops)}{test})", look)


def _spot(sheet: Sheet) -> None:
    how_to = (
        "Type over the yellow cells. OOP acts first on every street. Each change solves the spot "
        "again. If a flop would take minutes, a message here says how to solve it outside."
    )
    sheet.introduce("The spot to solve", how_to, "K")
    sheet.heights({4: 44, 5: 44} | dict.fromkeys(range(6, 25), 19))
    long_text = style.TEXT_INPUT | style.WRAP | {"font_size": 10}
    sheet.field("B4:E4", "OOP", OOP, "OOP", long_text)
    sheet.field("B5:E5", "IP", IP, "IP", long_text)
    fields: list[tuple[str, str | float | None]] = [
        ("Board", "Qs 8s 3d 4h"),
        ("Pot", 10),
        ("Stack", 30),
    ]
    for street, sizes in SIZES.items():
        fields += zip([f"{street} bets", f"{street} raises"], sizes, strict=True)
    fields += [("Donk bets", "yes"), ("All-in threshold", None), ("Rake", None)]
    fields += [("Rake cap", None), ("Accuracy", None)]
    hints = {
        "Board": "Three to five cards",
        "Stack": "The smaller one, behind",
        "Flop bets": "Such as 33%, 75%, allin, or none",
        "Turn bets": "Brackets are optional",
        "Flop raises": "Such as 3x, 60%, allin, or none",
        "All-in threshold": "Bets that leave this little go all in, such as 20%",
        "Rake": "Such as 5%",
        "Rake cap": "In chips. Blank is no cap",
        "Accuracy": "Blank is 0.5% of the pot, or 0.05% on the river",
    }
    for row, (label, value) in enumerate(fields, 6):
        name = label.title().replace(" ", "").replace("-", "")
        number = style.NUMBER_INPUT | style.LEFT if isinstance(value, int) else None
        sheet.field(f"B{row}", label, value, name, number)
        sheet.put(f"C{row}:F{row}", hints.get(label), style.NOTE | {"text_wrap": False})
    sheet.drop_down("B15", ["yes", "no"])

    sheet.headers("A20", "|<After the line|<These hands|<Take|How often")
    sheet.put_each("A21:A24", ["Lock"] * 4, style.LABEL)
    for row, start in zip(range(21, 25), range(0, 16, 4), strict=True):
        lock = LOCKS[start : start + 4]
        sheet.put_each(f"B{row}:D{row}", lock[:3], style.TEXT_INPUT)
        sheet.put_each(
            f"E{row}", lock[3:], style.NUMBER_INPUT | style.number("0%") | {"bg_color": style.CREAM}
        )
    sheet.define("Locks", "B21:E24")
    sheet.put("G20:I20", "Exploit a player", style.HEADING)
    sheet.put("G21:H21", "Use the locks", style.LABEL)
    sheet.put("I21", "no", style.TEXT_INPUT, "UseLocks")
    sheet.drop_down("I21", ["yes", "no"])
    lesson = (
        "These locks make OOP fold too often to a large bet. Choose yes, and see on the sheet "
        "Strategy how IP bluffs more."
    )
    sheet.put("G22:K24", lesson, style.NOTE | {"valign": "top"})

    # The solver reads a copy of the block, which has the locks only while they are in use.
    copy = sheet.out_of_sight("A4:E24")
    for place, (row, column) in zip(
        Area.of(copy).places(), Area.of("A4:E24").places(), strict=True
    ):
        typed = xl_rowcol_to_cell(row, column)
        if row > 19:
            sheet.formula(
                xl_rowcol_to_cell(*place), typed, style.TEXT, f'OR({typed}="",UseLocks<>"yes")'
            )
        elif row < 19 and column < 2:
            sheet.formula(xl_rowcol_to_cell(*place), typed, style.TEXT, f'{typed}=""')
    sheet.define("Spot", copy)

    sheet.put("G5:J5", "At the start", style.HEADING | {"valign": "bottom"})
    sheet.headers("G6", "<Player|EV|Equity|Deviation")
    looks = style.TEXT, style.AMOUNT | style.BOLD, style.ROUGH_PERCENT, style.number("0.000")
    sheet.call("G7:J8", 'SOLVE(Spot,"","player")', *looks, name="StartValues")
    explained = (
        "EV is in chips. Deviation is what a player would gain by knowing the other's strategy "
        "and playing the best reply: the smaller, the more exact the solve."
    )
    sheet.put("G9:K11", explained, style.NOTE | {"valign": "top"})
    sheet.put("G13:J13", "The ranges after the line, to copy", style.HEADING)
    sheet.put(
        "G16:K17",
        "Only the start of each shows. Copy the cell to get it whole.",
        style.NOTE | {"valign": "top"},
    )
    for row, player in (14, "OOP"), (15, "IP"):
        sheet.put(f"G{row}", player, style.LABEL)
        hands = f'SOLVERANGE(Spot,Line,"{player}")'
        one_line = style.TEXT | style.MUTED | {"align": "fill", "indent": 0}
        sheet.formula(f"H{row}:K{row}", hands, one_line, FAILED, f"{player}Range")
    sheet.explain("Failure", cause_of(PLAYERS))
    sheet.check("A3:K3")
    sheet.writer.set_selection("B6")


def _classes(sheet: Sheet) -> None:
    how_to = (
        "How each kind of hand plays after the line on the sheet Strategy. A draw counts among the "
        "made hands too."
    )
    sheet.introduce("What to do with each class of hand", how_to, "L")
    last = 5 + len(MADE_HANDS + DRAWS)
    sheet.heights({4: 28, 5: 24} | dict.fromkeys(range(6, last + 1), 20))
    sheet.formula("A4:L4", '"On "&BoardNow&": "&Verdict', style.VERDICT, FAILED)
    sheet.headers("A5", "<Class|Combos|Equity|EV|")
    looks = style.TEXT, style.number("0.0;;"), style.ROUGH_PERCENT, style.AMOUNT
    call = 'SOLVE(Spot,Line,"class","class weight equity ev")'
    sheet.array(f"A6:D{last}", call, *looks, unless=NOBODY_ACTS, name="Classes")
    for number, column in enumerate("FGHIJKL", 1):
        sheet.formula(f"{column}5", f'INDEX(Actions,{number})&""', style.HEADER | style.RIGHT)
        cells, call = f"{column}6:{column}{last}", f'SOLVE(Spot,Line,"class",{column}5)'
        sheet.array(cells, call, style.number("0%"), unless=shows_nothing(f"{column}5"))
    sheet.define("ClassFrequencies", cells := f"F6:L{last}")
    pictures.bars_behind(sheet, cells)
    sheet.highlight(f"A6:A{last}", "N($B6)=0", {"font_color": "#9AA5B1"})
    sheet.explain("Failure", cause_of(PLAYERS))
    sheet.check("A3:L3")


def _next_card(sheet: Sheet, steps: list[LineSoFar]) -> None:
    how_to = (
        "Each card that could come after the line on the sheet Strategy. If no street has ended "
        "there yet, this shows check, check."
    )
    sheet.introduce("Whom does the next card help?", how_to, "N")
    latest = '"check, check"'
    for text, ended in steps:
        latest = f"IF(Strategy!{ended},Strategy!{text},{latest})"
    line = sheet.working(latest)
    none_to_come = f'IFERROR({_next_up(line)},"")<>"Card"'
    unless = f"{sheet.working(f'IF({none_to_come},1,0)')}=1"
    sheet.heights({4: 28, 5: 34, 11: 44} | dict.fromkeys([*range(7, 11), *range(13, 17)], 36))
    sheet.formula("A4:N4", f'"On "&Board&", after "&{line}', style.VERDICT, unless)

    columns = {}
    for title in "card", "oop ev", "check":
        # LibreOffice matches an add-in's text only once it is joined to other text.
        # A turn has 48 cards after it and a flop 49, and an array must not outrun its result.
        call = f'SOLVE(Spot,{line},"card","{title}")' + '&""' * (title == "card")
        columns[title] = cells = sheet.out_of_sight("A4:A52")
        area = Area.of(cells)
        first, last = area._replace(bottom=area.bottom - 1), area._replace(top=area.bottom)
        sheet.array(str(first), f'IFERROR({call},"")', style.TEXT, unless=unless)
        sheet.array(str(last), f'IFERROR(INDEX({call},49,1),"")', style.TEXT, unless=unless)
    sheet.define("NextCards", columns["card"])
    grids = [
        ("A5", "OOP's EV in chips: blue helps OOP, and orange helps IP", "oop ev", "{}", "0.00"),
        ("A11", "How often OOP then bets", "check", "1-{}", "0%"),
    ]
    for corner, heading, title, figure, pattern in grids:
        cells = pictures.grid(sheet, corner, heading, "♠♥♦♣")
        pictures.colour_suits(sheet, str(Area.of(cells)._replace(left=0, right=0)))
        look = style.SQUARE | {"font_size": 11, "num_format": pattern}
        for place, (suit, rank) in zip(
            Area.of(cells).places(), product("shdc", ACES_FIRST), strict=True
        ):
            found = f'INDEX({columns[title]},MATCH("{rank}{suit}",{columns["card"]},0))'
            value = f'IFERROR(IF(ISNUMBER({found}),{figure.format(found)},""),"")'
            sheet.formula(xl_rowcol_to_cell(*place), value, look)
        sheet.define("CardEVs" if title == "oop ev" else "CardBets", cells)
    scale = {"min_color": style.APRICOT, "mid_color": style.WHITE, "max_color": style.SKY}
    sheet.writer.conditional_format("B7:N10", {"type": "3_color_scale"} | scale)
    scale = {
        "min_color": style.WHITE,
        "max_color": COLOURS[7][0],
        "min_type": "num",
        "max_type": "num",
    }
    sheet.writer.conditional_format("B13:N16", {"type": "2_color_scale", "max_value": 1} | scale)
    sheet.explain("Failure", cause_of(PLAYERS))
    sheet.needs(unless, "No card comes after the river.")
    sheet.check("A3:N3")


def _next_up(line: str) -> str:
    return f'INDEX(SOLVE(Spot,{line},"player","next"),1,1)&""'


def _fixed(cells: str) -> str:
    return str(xl_range_abs(*Area.of(cells)))
