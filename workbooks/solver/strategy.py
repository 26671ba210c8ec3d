"""The sheet Strategy: the line, the grid, and how the whole range plays."""

from xlsxwriter.utility import xl_col_to_name

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS
from workbooks.sheet import Area, Sheet, each_cell, percent, shows_nothing
from workbooks.solver import colours, common, grid, line
from workbooks.solver.common import (
    AT_THE_LINE,
    EV_UNIT,
    FAILED,
    HAS_OWN_STACKS,
    HAS_PRIZES,
    MOST_ACTIONS,
    NOBODY_ACTS,
    PLAYERS,
    REMARK,
    SMALL,
    counting_down,
    picked,
    two_places,
    who,
)

LEFT_PIXELS, RIGHT_PIXELS = [48, 104, 18], [8, *[CARD_PIXELS] * 5, 60, 66]
NOTE_COLUMN = 32  # where the title ends
TOP, BOTTOM = 6, 5 + grid.ROWS
GRID_END, _, NAME, *_, NAME_END, FIRST_FIGURE, SECOND_FIGURE = (
    xl_col_to_name(len(LEFT_PIXELS + grid.COLUMNS) + place) for place in range(-1, 8)
)


def design(book: Book) -> list[line.LineSoFar]:
    sheet = Sheet(book, "Strategy", LEFT_PIXELS + grid.COLUMNS + RIGHT_PIXELS)
    how_to = (
        "Choose what happens from the drop-downs in the yellow cells, from the top. Change the "
        "pot, the ranges, the board and the sizes on the sheet Spot."
    )
    last = common.start(sheet, "What to do with each hand", how_to, xl_col_to_name(NOTE_COLUMN - 1))
    note = style.TITLE | style.WRAP | SMALL | {"bold": False, "num_format": "@"}
    sheet.put(f"{xl_col_to_name(NOTE_COLUMN)}1:{last}1", None, note, "Note")
    sheet.heights({5: 28} | dict.fromkeys(range(TOP, BOTTOM + 1), grid.ROW_PIXELS))
    sheet.working(f"LEFT(INDEX({AT_THE_LINE},1,1),0)", name="Failure")
    sheet.explain_solve("Failure", AT_THE_LINE)

    sheet.put("A5:B6", "The line", style.HEADING)
    steps = line.design(sheet)
    _state(sheet, steps[-1])
    actions = _actions(sheet)
    _players(sheet)
    _verdict(sheet, steps[-1])
    _show(sheet, actions)
    grid.draw(sheet, f"D{TOP}", actions)
    common.finish(sheet, BOTTOM, "Caution")
    sheet.writer.set_selection(f"B{line.FIRST_ROW + len(line.EXAMPLE)}")
    return steps


def _state(sheet: Sheet, whole: line.LineSoFar) -> None:
    """The names by which every sheet knows where the line has got to."""
    cells = sheet.out_of_sight("A4:D5")
    call = 'IFERROR(SOLVE(Spot,Line,"player","board,pot,stack,pot worth"),"")'
    sheet.array(cells, call, style.TEXT, unless=FAILED)
    board, pot, oop_stack, oop_worth, _, _, ip_stack, ip_worth = each_cell(cells)
    sheet.define("BoardNow", board)
    sheet.define("PotNow", pot)
    sheet.working(whole.next_up, f'OR({FAILED},RIGHT({whole.next_up})<>"P")', "ToAct")
    sheet.working(f'IF(ToAct="OOP",{oop_worth},{ip_worth})', name="WorthNow")
    at_first = 'IFERROR(SUM(SOLVE(Spot,"","player","stack")*{1;-1}),0)'
    sheet.working(f"N({oop_stack})-N({ip_stack})-{at_first}", FAILED, "StackGap")
    pictures.cards(sheet, f"{NAME}5:{NAME_END}5", f"IF(LEN({board})=0,Board,{board})")

    players = '&" against "&'.join(who(f'"{player}"') for player in PLAYERS)
    flop = '" on "&SUBSTITUTE(SUBSTITUTE(Board,"[",""),"]","")&", pot "&PotInUse'
    stacks = f'IF({HAS_OWN_STACKS},", stacks "&OOPStack&" and "&IPStack,", stack "&StackInUse)'
    prizes = f'IF({HAS_PRIZES},". Prizes: "&Prizes&IF(Others="","",". Others: "&Others),"")&"."'
    sheet.working(f"PotTitle&{players}&{flop}&{stacks}&{prizes}", name="StartInWords")
    pot_now = f'IF(ISNUMBER({pot}),", the pot is "&{two_places(pot)},"")'
    after = f'IF({whole.text}="",""," After "&{whole.text}&{pot_now}&".")'
    sheet.working(f"StartInWords&{after}", name="SpotInWords")


def _actions(sheet: Sheet) -> str:
    """Returns the cells of their names."""
    table = Area.of(sheet.out_of_sight(f"A4:C{4 + MOST_ACTIONS}"))
    call = picked("SOLVE(Spot,Line)", counting_down(MOST_ACTIONS + 1), 3)
    sheet.array(str(table), call, style.TEXT, unless=NOBODY_ACTS)
    too_many = f"There are more than {MOST_ACTIONS} actions here, and the largest are not shown."
    sheet.needs(f"ISNUMBER({each_cell(str(table))[-1]})", too_many)
    shown = table._replace(bottom=table.bottom - 1)
    actions, frequencies, amounts = (shown.columns(n, n) for n in range(3))
    sheet.define("Actions", actions)
    sheet.define("Frequencies", frequencies)
    colours.define(sheet, actions, amounts, "ActionColours")
    # OOP has put nothing in on this street if all that he must call is the gap between their bets.
    is_all_to_call = f"ABS(N({each_cell(amounts)[1]})-N(StackGap))<0.000001*N(PotNow)"
    has_checked = f'AND(ToAct="OOP",LEFT({each_cell(actions)[0]})="f",{is_all_to_call})'
    sheet.working(f'IF({has_checked},"check-raise","raise")', name="RaiseWord")

    sheet.put(f"{NAME}{TOP}:{NAME_END}{TOP}", "Action", style.HEADER | style.LEFT | SMALL)
    sheet.put_each(_figures(TOP), ["Chips", "Played"], style.HEADER | style.RIGHT | SMALL)
    rows = zip(*map(each_cell, (actions, frequencies, amounts)), strict=True)
    for number, (action, frequency, amount) in enumerate(rows, 1):
        row = TOP + 2 * number - 1
        name = f"{NAME}{row}:{NAME_END}{row + 1}"
        words = f'SUBSTITUTE({action},"raise",RaiseWord)'
        sheet.formula(name, words, style.TEXT | style.BOLD)
        colours.paint(sheet, name, number)
        sheet.formula(_tall(FIRST_FIGURE, row), amount, style.number("#,##0.00;;"))
        sheet.formula(_tall(SECOND_FIGURE, row), frequency, style.ROUGH_PERCENT | style.BOLD)
    return actions


def _players(sheet: Sheet) -> None:
    row = TOP + 2 * MOST_ACTIONS + 1
    header = f'IF({HAS_PRIZES},"In prize money","Player")'
    sheet.formula(f"{NAME}{row}:{NAME_END}{row}", header, style.HEADER | style.LEFT | SMALL)
    sheet.put_each(_figures(row), ["EV", "Equity"], style.HEADER | style.RIGHT | SMALL)
    for down, player in enumerate(PLAYERS, 1):
        cells = f"{NAME}{row + down}:{NAME_END}{row + down}"
        sheet.formula(cells, who(f'"{player}"'), style.TEXT | SMALL)
    sheet.array(
        f"{FIRST_FIGURE}{row + 1}:{SECOND_FIGURE}{row + 2}",
        'IFERROR(SOLVE(Spot,Line,"player","ev equity"),"")',
        style.AMOUNT | SMALL,
        style.ROUGH_PERCENT | SMALL,
        unless=FAILED,
        name="Values",
    )
    split = "Each hand is split among its actions, to the nearest 10%."
    filled = (
        " It is half filled if only part of it gets here, and pale too if little does. A hand "
        "with a grey name is not in the range, or hardly."
    )
    key = f'IF({grid.SHOWS_A_MEASURE},"Each hand has a bar for its figure.","{split}")&"{filled}"'
    sheet.formula(f"{NAME}{row + 4}:{SECOND_FIGURE}{BOTTOM - 2}", key, REMARK)
    method = 'IFERROR(INDEX(SOLVE(Spot,Line,"player","method"),1,1)&"","")'
    sheet.working(method, FAILED, "MethodUsed")
    words = 'IF(MethodUsed="quick","The flop is solved by the quick method.","Solved in full.")'
    cells = f"{NAME}{BOTTOM - 1}:{SECOND_FIGURE}{BOTTOM}"
    sheet.formula(cells, words, style.NOTE, shows_nothing("MethodUsed"))


def _verdict(sheet: Sheet, whole: line.LineSoFar) -> None:
    most = "MAX(Frequencies)"
    action = f"INDEX(Actions,MATCH({most},Frequencies,0))"
    commonest = f'". The commonest action is "&{action}&" ("&{percent(most)}&" of hands)."'
    acts = f'ToAct&" is to act"&IF(COUNT(Frequencies)=0,", but never gets here.",{commonest})'
    ended = f'IF({whole.next_up}="Card","Choose the next card.","The hand is over.")'
    unknown = f'OR({FAILED},{whole.next_up}="",AND(LEN(ToAct)>0,LEN(INDEX(Actions,1))=0))'
    sheet.working(f"IF({NOBODY_ACTS},{ended},{acts})", unknown, "Verdict")

    last = "INDEX(Actions,MAX(1,SUMPRODUCT(--(LEN(Actions)>0))))"
    wagers = 'IF(LEFT(INDEX(Actions,1))="f",RaiseWord&"s","bets")'
    usual = f'"how often it "&IF(LEFT({last})="c",{last}&"s",{wagers})'
    measure = f'IF(Show="EV","its EV in "&{EV_UNIT},"its "&LOWER(Show))'
    one = '"how often it chooses "&SUBSTITUTE(Show,"raise",RaiseWord)'
    figure = f'IF(OR(Show="",Show="strategy"),{usual},IF({grid.SHOWS_A_MEASURE},{measure},{one}))'
    heading = f'{who("ToAct")}&" is to act. Under each hand is "&{figure}&"."'
    look = style.VERDICT | {"text_wrap": False, "shrink": True}
    sheet.formula(f"D5:{GRID_END}5", f"IF(COUNT(Frequencies)=0,Verdict,{heading})", look)


def _show(sheet: Sheet, actions: str) -> None:
    row = line.FIRST_ROW + line.STEPS + 1
    sheet.put(f"A{row}:B{row + 1}", "The grid shows", style.HEADING)
    sheet.put(f"B{row + 2}", grid.MEASURES[0], style.TEXT_INPUT | SMALL, "Show")
    choices = sheet.out_of_sight(f"A4:A{3 + len(grid.MEASURES) + MOST_ACTIONS}")
    texts = [*(f'"{each}"' for each in grid.MEASURES), *(f'{a}&""' for a in each_cell(actions))]
    for cell, text in zip(each_cell(choices), texts, strict=True):
        sheet.formula(cell, text, style.TEXT)
    rule = {"validate": "list", "source": f"={line.filled_part(sheet, choices)}"}
    sheet.writer.data_validation(f"B{row + 2}", rule)
    is_stale = f'AND(LEN(ToAct)>0,Show<>"",ISERROR(MATCH(Show,{choices},0)))'
    sheet.needs(is_stale, "The grid is to show an action that there is not here: choose again.")


def _figures(row: int) -> str:
    return f"{FIRST_FIGURE}{row}:{SECOND_FIGURE}{row}"


def _tall(column: str, row: int) -> str:
    return f"{column}{row}:{column}{row + 1}"
