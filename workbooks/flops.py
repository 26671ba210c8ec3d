"""flops.xlsx: one spot on many flops, by flop and by texture, and the cost of a simple plan."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_col_to_name, xl_range

from workbooks import flops_example, pictures, pot_choice, range_book, style
from workbooks.book import Book
from workbooks.flops_example import ALWAYS_BET, ALWAYS_CHECK, PLANS, SPOT
from workbooks.flops_tables import MOST_ACTIONS, Table, in_use, store, stored_rows
from workbooks.sheet import (
    Area,
    Sheet,
    blank,
    each_cell,
    first_of,
    fixed,
    input_name,
    percent,
    shows_nothing,
)
from xlodds.poker.flops import TEXTURES
from xlodds.study.flop_subsets import SIZES

MOST_FLOPS, MOST_GROUPS = max(SIZES), max(map(len, TEXTURES.values()))
FEWEST_FLOPS = 3  # for a verdict on a group
MOSTLY = 0.65
QUICK_ERROR = 0.004  # in a player's EV, as a share of the pot

BAR = [4] * 50  # narrow cells, which make a stacked bar that stays beside its row
GAP = 18  # LibreOffice cuts a drop-down's arrow to the width of the next column
ACTIONS = [58] * MOST_ACTIONS
# For folding, for checking or calling, and for each size upwards.
COLOURS = style.SKY, "#7CCBA2", "#FBD95B", "#F5914A", "#E77FAE", "#9C8FE0"
BOARD_ORDER, AGGRESSION, FIRST_ACTION = "Board", "Bets or raises", "Checks or folds"
SORTS = BOARD_ORDER, AGGRESSION, FIRST_ACTION, "OOP Equity", "OOP EV", "OOP EQR", "IP EQR", "Reach"

SMALL: style.Style = {"font_size": 10}
HEADER = style.HEADER | style.CENTRE | SMALL
SHARE, EV = style.number("0%") | SMALL, style.AMOUNT | SMALL
LOOKS = {"Flops": style.WHOLE | SMALL, "Weight": style.WHOLE | SMALL, "OOP EV": EV, "IP EV": EV}


def design(book: Book) -> None:
    _flops(Sheet(book, "Flops", [30, 30, 30, 8, *BAR, GAP, *ACTIONS, *[64] * 8], tall=True))
    _textures(Sheet(book, "Textures", [120, *BAR, GAP, *ACTIONS, 170, *[64] * 5]))
    _simplify(Sheet(book, "Simplify", [130, 130, 120, 120, 110, 110, 190, 160]))
    _spot(Sheet(book, "Spot", [130, 150, 130, 130, 130, 20, 90, 100, 100, 100]))
    range_book.book_sheet(book, pot_choice.USE)


def _flops(sheet: Sheet) -> None:
    how_to = (
        "Choose a point in the flop's betting, and an order. A weight is how many flops the row "
        "stands for, Reach is how often play gets here, and EQR is EV ÷ (equity × pot)."
    )
    _start(sheet, "Which flops to bet, and how big", how_to)
    sheet.heights({5: 22, 6: 22, 7: 32} | dict.fromkeys(range(8, 9 + MOST_FLOPS), 22))
    bar, actions, figures = 4, 5 + len(BAR), 5 + len(BAR) + MOST_ACTIONS
    for row, label, value, name in (
        (5, "Line", "start", "Line"),
        (6, "Sort by", AGGRESSION, "Order"),
    ):
        sheet.put(_cells(row, 0, 3), label, style.LABEL)
        sheet.put(_cells(row, bar, len(BAR)), value, style.TEXT_INPUT, name)
    sheet.writer.data_validation("E5", _line_choices(sheet) | {"show_error": False})
    sheet.drop_down("E6", SORTS)
    sheet.working('IF(Line="start","",Line&"")', name="LineSoFar")
    average = Table(sheet, 1, "LineSoFar", '"all"')
    table = Table(sheet, MOST_FLOPS, "LineSoFar")
    _say_what_is_shown(sheet, table)

    titles = table.titles[1:]
    sheet.put("A7:D7", "Flop", HEADER)
    _headers(sheet, 7, bar, table)
    sheet.put_each(_cells(7, figures, len(titles)), titles, HEADER)
    sheet.formula("A8:D8", average.cell("Flop"), style.TEXT | style.BOLD | SMALL)
    columns: list[str | int] = [*range(MOST_ACTIONS), *titles]
    places, names = _sorted_places(sheet, table), sheet.out_of_sight(f"A9:A{8 + MOST_FLOPS}")
    place = places.in_each_row
    sheet.fill(names, f"INDEX({table.column('Flop')},{place})", style.TEXT)
    pictures.cards(sheet, f"A9:C{8 + MOST_FLOPS}", Area.of(names).in_each_row)
    for column, title in enumerate(columns, actions):
        sheet.formula(_cells(8, column), average.cell(title), _look(title) | style.BOLD)
        cells = _cells(9, column, rows=MOST_FLOPS)
        sheet.fill(cells, f"INDEX({table.column(title)},{place})", _look(title))
    _stacked_bars(sheet, _cells(8, bar, len(BAR), 1 + MOST_FLOPS), table)
    sheet.define("FlopNames", names)
    sheet.define("AllFlops", _cells(8, actions, len(columns)))
    sheet.define("ByFlop", _cells(9, actions, len(columns), MOST_FLOPS))

    too_many = f"N({average.cell('Flops')})>{MOST_FLOPS}"
    verdict = f'{_how_often(average)}&IF({too_many},"",{_commonest(sheet, table)})'
    _verdict(sheet, _cells(5, actions, len(columns), 2), verdict, table, "Verdict")
    table.explain()
    average.explain()
    sheet.needs(
        too_many, f"Only the first {MOST_FLOPS} flops are listed. The average has them all."
    )
    sheet.writer.freeze_panes(8, 0)
    _finish(sheet)
    sheet.writer.set_selection("E5")


def _line_choices(sheet: Sheet) -> dict[str, object]:
    """The start, each of OOP's actions, and each bet after his check. Also define who then acts."""
    start, checked = (Table(sheet, 1, line, '"all"') for line in ('""', '"check"'))
    count = sheet.working(f"SUMPRODUCT(--(LEN({start.actions})>0))")
    choices = sheet.out_of_sight(f"A4:A{3 + 2 * MOST_ACTIONS}")
    sheet.put(first_of(choices), "start", style.TEXT)
    for number, cell in enumerate(each_cell(choices)[1:], 1):
        bet = f'IFERROR(INDEX({checked.actions},1,{number + 1}-{count}),"")'
        later = f'IF({shows_nothing(bet)},"","check, "&{bet})'
        text = f"IF({number}<={count},INDEX({start.actions},1,{number}),{later})"
        sheet.formula(cell, text, style.TEXT)
    place = sheet.working(f'IF(Line="",1,IFERROR(MATCH(Line,{choices},0),0))')
    player = f'IF(AND({place}>1,{place}<=1+{count}),"IP","OOP")'
    sheet.working(f'IF({place}=0,"The player to act",{player})', name="ToAct")
    filled = fixed(sheet.working(f"SUMPRODUCT(--(LEN({choices})>0))"))
    return {"validate": "list", "source": f"=OFFSET({fixed(first_of(choices))},0,0,{filled},1)"}


def _sorted_places(sheet: Sheet, table: Table) -> Area:
    """The table's rows in the order that `Order` names: highest first, with ties in list order."""
    rows = f"A9:A{8 + MOST_FLOPS}"
    keys, ranks, places = (sheet.out_of_sight(rows) for _ in range(3))
    cells = zip(each_cell(keys), each_cell(ranks), each_cell(places), strict=True)
    for row, (key, rank, place) in enumerate(cells, 1):
        figures = {AGGRESSION: _aggression(table, row), FIRST_ACTION: table.cell(0, row)}
        text = "0"
        for sort in SORTS[1:]:
            text = f'IF(Order="{sort}",{figures.get(sort) or table.cell(sort, row)},{text})'
        rounded = f"IF({shows_nothing(table.cell('OOP EV', row))},-1E+99,ROUND(N({text}),6))"
        sheet.formula(key, rounded, style.TEXT)
        ties = f"SUMPRODUCT(--({first_of(keys)}:{key}={key}))"
        sheet.formula(rank, f"SUMPRODUCT(--({keys}>{key}))+{ties}", style.TEXT)
        sheet.formula(place, f"MATCH({row},{ranks},0)", style.TEXT)
    return Area.of(places)


def _how_often(average: Table) -> str:
    first, second = (percent(f"N({average.cell(action)})") for action in range(2))
    aggression = percent(_aggression(average, 1))
    facing = f'" folds "&{first}&", calls "&{second}&" and raises "&{aggression}&" of the time."'
    return f'ToAct&IF({_faces_a_bet(average)},{facing}," bets "&{aggression}&" of the time.")'


def _commonest(sheet: Sheet, table: Table) -> str:
    """On how many flops each action is the commonest, of those where play gets here."""
    cells = sheet.out_of_sight(f"A4:A{3 + MOST_FLOPS}")
    for row, cell in enumerate(each_cell(cells), 1):
        shares = _shares(table, row)
        unplayed = f"OR(COUNT({shares})=0,N({table.cell('Reach', row)})=0)"
        sheet.formula(cell, f"MATCH(MAX({shares}),{shares},0)", style.TEXT, unplayed)
    parts = []
    for action in range(MOST_ACTIONS):
        count = sheet.working(f"COUNTIF({cells},{action + 1})")
        parts.append(f'IF({count}=0,"",", "&{table.cell(action, 0)}&" on "&{count})')
    listed = f"MID({'&'.join(parts)},3,999)"
    sentence = f'" Of "&COUNT({cells})&" flops, the commonest action is "&{listed}&"."'
    return f'IF(COUNT({cells})<2,"",{sentence})'


def _textures(sheet: Sheet) -> None:
    how_to = (
        "The flops in groups, after the line on the sheet Flops. A group of fewer than three gets "
        "no verdict: for more flops in each, choose 50 or 100 on the sheet Spot."
    )
    _start(sheet, "Which textures to bet", how_to)
    sheet.heights({5: 22, 6: 22, 7: 32})
    bar, actions, words = 1, 2 + len(BAR), 2 + len(BAR) + MOST_ACTIONS
    sheet.output(_cells(5, bar, len(BAR)), "Line", 'IF(Line="","start",Line)', style.LEFT)
    sheet.field(_cells(6, bar, len(BAR)), "Group by", "high card", "Texture")
    sheet.drop_down("B6", list(TEXTURES))
    no_texture = sheet.needs(blank("Texture"), "Choose how to group the flops.")
    table = Table(sheet, MOST_GROUPS, "LineSoFar", "Texture", unless=no_texture)
    _say_what_is_shown(sheet, table)

    titles = ["Flops", "Reach", "OOP Equity", "OOP EV", "OOP EQR"]
    sheet.put("A7", "Texture", HEADER | style.LEFT)
    _headers(sheet, 7, bar, table)
    sheet.put(_cells(7, words), "Verdict", HEADER | style.LEFT)
    sheet.put_each(_cells(7, words + 1, len(titles)), titles, HEADER)
    columns: dict[int, str | int] = dict(enumerate(titles, words + 1))
    columns |= enumerate(range(MOST_ACTIONS), actions)
    judged = sheet.out_of_sight(f"A8:A{7 + MOST_GROUPS}")
    for number, cell in enumerate(each_cell(judged), 1):
        row, shares = 7 + number, _shares(table, number)
        sheet.formula(_cells(row, 0), table.cell("Flop", number), style.TEXT)
        for column, title in columns.items():
            sheet.formula(_cells(row, column), table.cell(title, number), _look(title))
        too_few, unplayed = _too_few(table, number), f"COUNT({shares})=0"
        verdict = f'IF({too_few},"Too few flops",{_mostly(table, number)})'
        sheet.formula(_cells(row, words), verdict, style.TEXT | SMALL, unplayed)
        figure = f"IF({_faces_a_bet(table)},{table.cell(0, number)},{_aggression(table, number)})"
        sheet.formula(cell, figure, style.TEXT, f"OR({too_few},{unplayed})")
    _stacked_bars(sheet, _cells(8, bar, len(BAR), MOST_GROUPS), table)
    verdicts = _cells(8, words, rows=MOST_GROUPS)
    sheet.highlight(verdicts, f'{first_of(verdicts)}="Too few flops"', style.MUTED)
    sheet.define("TextureNames", _cells(8, 0, rows=MOST_GROUPS))
    sheet.define("ByTexture", _cells(8, actions, MOST_ACTIONS + 1 + len(titles), MOST_GROUPS))

    def group(extreme: str) -> str:
        figure = f"{extreme}({judged})"
        name = f"INDEX({table.column('Flop')},MATCH({figure},{judged},0))"
        return f'{name}&" flops ("&{percent(figure)}&")"'

    acts = f'ToAct&IF({_faces_a_bet(table)}," folds"," bets")'
    ends = f'{acts}&" most on "&{group("MAX")}&" and least on "&{group("MIN")}&"."'
    alike = f'{acts}&" about as often on each texture that has enough flops."'
    differ = f"IF(MAX({judged})-MIN({judged})<0.05,{alike},{ends})"
    verdict = f'IF(COUNT({judged})<2,"There are too few flops to compare textures.",{differ})'
    cells = _cells(5, actions, MOST_ACTIONS + 1 + len(titles), 2)
    _verdict(sheet, cells, verdict, table, "TextureVerdict")
    table.explain()
    _finish(sheet)


def _mostly(table: Table, row: int) -> str:
    shares = _shares(table, row)
    commonest = f"INDEX({table.actions},1,MATCH(MAX({shares}),{shares},0))"
    sizes = f'"Mostly "&IF({_faces_a_bet(table)},"raise","bet")&", in mixed sizes"'
    mixed = f'IF({_aggression(table, row)}>={MOSTLY},{sizes},"Mixed")'
    return f'IF(MAX({shares})>={MOSTLY},"Mostly "&{commonest},{mixed})'


def _simplify(sheet: Sheet) -> None:
    how_to = (
        "The spot is solved again with one player's flop bets made simpler, and the opponent knows "
        f"it. A cost of up to {QUICK_ERROR:.1%} of the pot is within the solver's error."
    )
    _start(sheet, "What a simpler plan costs", how_to)
    sheet.heights({5: 22, 6: 22, 7: 22, 8: 26} | dict.fromkeys(range(9, 10 + MOST_GROUPS), 22))
    sheet.field("B5", "Player", flops_example.PLAYER, "Player")
    sheet.field("B6", "Plan", PLANS[0], "Plan")
    sheet.field("B7", "Group by", "high card", "CostBy")
    sheet.put("C6", "Size", style.LABEL | style.RIGHT)
    sheet.put("D6", flops_example.SIZE, style.TEXT_INPUT, "PlanSize")
    for cell, choices in ("B5", ["OOP", "IP"]), ("B6", PLANS), ("B7", list(TEXTURES)):
        sheet.drop_down(cell, choices)
    known = ",".join(f'Plan="{plan}"' for plan in PLANS)
    missing = [
        sheet.needs(f"NOT(OR({known}))", "Choose a plan."),
        sheet.needs('AND(Player<>"OOP",Player<>"IP")', "Choose OOP or IP as the player."),
        sheet.needs(f'AND(PlanSize="",Plan<>"{ALWAYS_CHECK}")', "Type a size, such as 33%."),
        sheet.needs(blank("CostBy"), "Choose how to group the flops."),
        sheet.needs("NOT(ISNUMBER(PotInUse))", "Type the pot as a number, on the sheet Spot."),
    ]
    unless = sheet.working(f"IF(OR({','.join(missing)}),1,0)") + "=1"
    plan = _define_plan(sheet)
    # A stored table is never compared with one that is freshly solved.
    both = sheet.working(f"""MIN(1,{stored_rows(f'{plan}&"||"&CostBy')})""")

    sheet.headers("A8", "<Texture|Flops|EV as solved|EV of the plan|Cost|Of the pot||<Verdict")
    for top, rows, by in (9, 1, '"all"'), (10, MOST_GROUPS, "CostBy"):
        free, planned = (Table(sheet, rows, '""', by, each, unless, both) for each in ('""', plan))
        for number in range(1, rows + 1):
            _cost_row(sheet, top + number - 1, number, free, planned)
        free.explain()
        planned.explain()
    _say_what_is_shown(sheet, planned)
    last = 9 + MOST_GROUPS
    pictures.bars(sheet, f"G9:G{last}", "F", full=0.1)
    sheet.highlight("A9:F9", "$A$9<>0", style.BOLD)
    sheet.highlight(f"H9:H{last}", 'H9<>"A real cost"', style.MUTED)
    sheet.define("Costs", f"A9:F{last}")
    sheet.define("CostVerdicts", f"H9:H{last}")

    habit = f'IF(Plan="{ALWAYS_BET}","Always betting "&PlanSize,"Betting only "&PlanSize)'
    habit = f'IF(Plan="{ALWAYS_CHECK}","Always checking",{habit})'
    amount = f'Player&" "&FIXED(ABS(E9),2)&", or "&{percent("ABS(F9)", 1)}&" of the pot"'
    within = f'IF({_within_the_error(9)},", which is within the error.",".")'
    no_cost = '" costs "&Player&" nothing that the solver can measure."'
    change = f'IF(F9<0," gains "," costs ")&{amount}&{within}'
    verdict = f"{habit}&IF(AND(F9<0,{_within_the_error(9)}),{no_cost},{change})"
    sheet.formula("E5:H7", verdict, style.VERDICT, "COUNT(F9)=0", "CostVerdict")
    _finish(sheet)


def _define_plan(sheet: Sheet) -> str:
    """Define `PlanSpot`, which is the spot with two more rows. Returns the plan in words."""
    size = sheet.working(f'IF(Plan="{ALWAYS_CHECK}","none",PlanSize)')
    lock = '"Lock"', 'IF(Player="IP","check","")', '""', '"bet"', "1"
    always_bets = [f'IF(Plan="{ALWAYS_BET}",{cell},"")' for cell in lock]
    _define_spot(sheet, "PlanSpot", ('Player&" flop bets"', size), always_bets)
    return sheet.working(f'Player&" "&Plan&" "&{size}')


def _define_spot(sheet: Sheet, name: str, *more: Sequence[str]) -> None:
    """The block that the solver reads, out of sight, with the formulas of any more rows."""
    rows = [(f'"{label}"', f'IF({in_use(label)}="","",{in_use(label)})') for label in SPOT]
    width = max(map(len, [*rows, *more]))
    block = Area.of(sheet.out_of_sight(_cells(4, 0, width, len(rows) + len(more))))
    for row, texts in enumerate([*rows, *more], block.top + 1):
        for column, text in enumerate(texts, block.left):
            sheet.formula(_cells(row, column), text, style.TEXT)
    sheet.define(name, str(block))


def _cost_row(sheet: Sheet, row: int, number: int, free: Table, planned: Table) -> None:
    sheet.formula(f"A{row}", free.cell("Flop", number), style.TEXT)
    sheet.formula(f"B{row}", free.cell("Flops", number), style.WHOLE)
    for column, table in ("C", free), ("D", planned):
        ev = f'IF(Player="IP",{table.cell("IP EV", number)},{table.cell("OOP EV", number)})'
        sheet.formula(f"{column}{row}", ev, style.AMOUNT)
    unknown = f"COUNT(C{row}:D{row})<2"
    sheet.formula(f"E{row}", f"C{row}-D{row}", style.AMOUNT, unknown)
    sheet.formula(f"F{row}", f"E{row}/PotInUse", style.ROUGH_PERCENT, unknown)
    real = f'IF(F{row}>0,"A real cost","A gain")'
    verdict = f'IF({_within_the_error(row)},"Within the error",{real})'
    verdict = f'IF({_too_few(free, number)},"Too few flops",{verdict})'
    sheet.formula(f"H{row}", verdict, style.TEXT, unknown)


def _within_the_error(row: int) -> str:
    """By the cost as it is shown."""
    return f"ROUND(ABS(F{row}),3)<={QUICK_ERROR}"


def _spot(sheet: Sheet) -> None:
    how_to = (
        "Choose a pot, or type your own in the yellow cells. Any change hides the stored example, "
        "and solves every flop in the background. Wide ranges and deep stacks take far longer."
    )
    _start(sheet, "The spot to solve", how_to)
    hints = {
        "Pot": "In chips or big blinds",
        "Stack": "The smaller one, behind",
        "Flop bets": "Such as 33%, 75%, allin, or none. Brackets are optional",
        "Flop raises": "Such as 3x, 60%, allin, or none. Deep stacks need more than allin",
        "Aggressor": "Who raised last before the flop",
        "Donk bets": "Whether OOP may lead into the last player to bet",
        "All-in threshold": "Bets that leave this share of the pot or less go all in",
        "Rake": "Such as 5%",
        "Rake cap": "In chips. Blank is no cap",
        "Flops": "25, 50, 100, or a list such as Ks7d2c, 9h8h4c:2",
    }
    inputs = SPOT | {"Flops": flops_example.FLOPS}
    sheet.heights({6: 36, 7: 36} | dict.fromkeys([5, *range(8, 6 + len(inputs))], 22))
    pot_choice.design(sheet, "B5:C5", "D5:J5", flops_example.POT)
    for row, (label, value) in enumerate(inputs.items(), 6):
        if label in ("OOP", "IP"):
            sheet.field(f"B{row}:E{row}", label, None, label, style.TEXT_INPUT | style.WRAP | SMALL)
            pot_choice.hint(sheet, f"F{row}:J{row}", label)
            continue
        look = style.NUMBER_INPUT | style.LEFT if label in ("Pot", "Stack") else style.TEXT_INPUT
        is_of_pot = label in flops_example.POT._fields
        sheet.field(f"B{row}", label, None if is_of_pot else value, input_name(label), look)
        if is_of_pot:
            pot_choice.hint(sheet, f"C{row}:F{row}", label, hints[label])
        else:
            sheet.put(f"C{row}:F{row}", hints.get(label), style.NOTE | {"text_wrap": False})
        if choices := {"Aggressor": ["OOP", "IP", "none"], "Donk bets": ["yes", "no"]}.get(label):
            sheet.drop_down(f"B{row}", choices)
    sheet.drop_down(f"B{5 + len(inputs)}", list(map(str, SIZES)), only=False)
    _define_spot(sheet, "Spot")

    average = Table(sheet, 1, by='"all"')
    _say_what_is_shown(sheet, average)
    sheet.put("G9:J9", "On the average flop", style.HEADING)
    sheet.headers("G10", "<Player|Equity|EV|EQR")
    for row, player in (11, "OOP"), (12, "IP"):
        sheet.put(f"G{row}", player, style.TEXT)
        for column, figure in zip("HIJ", ("Equity", "EV", "EQR"), strict=True):
            look = style.AMOUNT if figure == "EV" else style.ROUGH_PERCENT
            sheet.formula(f"{column}{row}", average.cell(f"{player} {figure}"), look)
    sheet.define("StartValues", "H11:J12")
    average.explain()
    _finish(sheet)
    store(sheet, flops_example.stored())


def _start(sheet: Sheet, title: str, how_to: str) -> None:
    sheet.introduce(title, how_to, xl_col_to_name(len(sheet.pixels) - 1))
    sheet.heights({4: 22})


def _finish(sheet: Sheet) -> None:
    sheet.check(_cells(3, 0, len(sheet.pixels)))
    sheet.writer.print_area(0, 0, sheet.writer.dim_rowmax, len(sheet.pixels) - 1)


def _say_what_is_shown(sheet: Sheet, table: Table) -> None:
    stored = "A stored example, of a three-bet pot. Change the sheet Spot to solve your own."
    source = f'IF({table.is_stored},"{stored}","The spot on the sheet Spot, by the quick method.")'
    text = f'{source}&" "&PotTitle&"The pot is "&PotInUse&", with "&StackInUse&" behind."'
    cells = _cells(4, 0, len(sheet.pixels))
    sheet.formula(cells, text, style.WARNING, name=f"{sheet.name}Source")
    sheet.highlight(cells, 'LEFT($A$4,3)="The"', style.MUTED)


def _verdict(sheet: Sheet, cells: str, text: str, table: Table, name: str) -> None:
    """For a sheet that shows the actions, whose check line also says if some are left out."""
    too_many = f"There are more than {MOST_ACTIONS} actions here, and the largest are not shown."
    sheet.needs(f"LEN({table.cell(MOST_ACTIONS, 0)})>0", too_many)
    text = f'IF(COUNT({table.column(0)})=0,"Play never gets here.",{text})'
    text = f'IF({shows_nothing(table.cell(0, 0))},"Nobody acts after this line.",{text})'
    sheet.formula(cells, text, style.VERDICT, shows_nothing(table.cell("Flop")), name)


def _headers(sheet: Sheet, row: int, left: int, table: Table) -> None:
    """Over the bars, and over each action in its colour."""
    sheet.put(_cells(row, left, len(BAR) + 1), "Strategy", HEADER)
    for action in range(MOST_ACTIONS):
        cell = _cells(row, left + len(BAR) + 1 + action)
        sheet.formula(cell, table.cell(action, 0), HEADER | {"font_color": style.INK})
        _colour(sheet, cell, f"LEN({cell})>0", action, table)


def _stacked_bars(sheet: Sheet, cells: str, table: Table) -> None:
    """Each cell has the colour of the action that covers its middle. The shares follow a gap."""
    area, corner = Area.of(cells), first_of(cells)
    sheet.put_each(cells, [], {"top": 2, "bottom": 2, "border_color": style.WHITE})
    sheet.writer.hide_row_col_headers()  # the letters of such narrow columns overlap
    middle = f"(COLUMN({corner})-COLUMN({fixed(corner)})+0.5)/{len(BAR)}"
    shares = [f"${xl_col_to_name(area.right + 2 + n)}{area.top + 1}" for n in range(MOST_ACTIONS)]
    for action, share in enumerate(shares):
        _colour(sheet, cells, f"{middle}<SUM({shares[0]}:{share})", action, table)


def _colour(sheet: Sheet, cells: str, condition: str, action: int, table: Table) -> None:
    sheet.highlight(cells, f"AND({_faces_a_bet(table)},{condition})", {"bg_color": COLOURS[action]})
    sheet.highlight(cells, condition, {"bg_color": COLOURS[action + 1]})


def _faces_a_bet(table: Table) -> str:
    return f'{table.cell(0, 0)}&""="fold"'


def _aggression(table: Table, row: int) -> str:
    """How often the player bets or raises."""
    calls = f"IF({_faces_a_bet(table)},N({table.cell(1, row)}),0)"
    return f"MAX(0,1-N({table.cell(0, row)})-{calls})"


def _shares(table: Table, row: int) -> str:
    return f"{table.cell(0, row)}:{table.cell(MOST_ACTIONS - 1, row)}"


def _too_few(table: Table, row: int) -> str:
    return f"N({table.cell('Flops', row)})<{FEWEST_FLOPS}"


def _look(title: str | int) -> style.Style:
    return SHARE if isinstance(title, int) else LOOKS.get(title, style.ROUGH_PERCENT | SMALL)


def _cells(row: int, left: int, columns: int = 1, rows: int = 1) -> str:
    """The row counts from 1, as a sheet shows it, and the column from 0."""
    return str(xl_range(row - 1, left, row + rows - 2, left + columns - 1))
