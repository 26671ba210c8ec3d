"""The line: a drop-down for each step, and a warning if a solver would hardly ever take it."""

from typing import NamedTuple

from workbooks import style
from workbooks.sheet import Sheet, each_cell, first_of, fixed, percent
from workbooks.solver.common import MOST_ACTIONS, SMALL, counting_down, picked

FIRST_ROW, STEPS = 7, 14
EXAMPLE = "check", "bet 33%"
RARELY = 0.02


class LineSoFar(NamedTuple):
    """Working cells about the line as it is before one of its steps."""

    text: str
    next_up: str
    reach: str


def design(sheet: Sheet) -> list[LineSoFar]:
    """The last of those returned is the whole line."""
    rows = range(FIRST_ROW, FIRST_ROW + STEPS)
    sheet.put_each(f"B{rows[0]}:B{rows[-1]}", EXAMPLE, style.TEXT_INPUT | SMALL, "Line")
    steps = []
    for row in rows:
        steps.append(step := _before(sheet, row, f'B{row - 1}=""' if row > FIRST_ROW else ""))
        sheet.formula(f"A{row}", step.next_up, style.LABEL | SMALL, f'{step.next_up}="End"')
        _drop_down(sheet, f"B{row}", step)
    steps.append(_before(sheet, rows.stop))
    _caution(sheet, steps)
    return steps


def _before(sheet: Sheet, row: int, is_unreached: str = "") -> LineSoFar:
    typed = "&".join(f'IF(B{each}="","",", "&TRIM(B{each}))' for each in range(FIRST_ROW, row))
    text = sheet.working(f"MID({typed},3,999)" if typed else '""')
    cells = sheet.out_of_sight("A4:B4")
    call = f'SOLVE(Spot,{text},"player","next reach")'
    sheet.array(cells, picked(call, "1", 2), style.TEXT, unless=is_unreached)
    next_up, reach = each_cell(cells)
    return LineSoFar(text, sheet.working(f'{next_up}&""'), reach)


def _drop_down(sheet: Sheet, cell: str, step: LineSoFar) -> None:
    """The legal actions, or else the cards. Short forms such as b75 may be typed too."""
    choices = sheet.out_of_sight(f"A4:A{3 + MOST_ACTIONS}")
    actions = picked(f'SOLVE(Spot,{step.text},"action","action")', counting_down(MOST_ACTIONS))
    sheet.array(choices, actions, style.TEXT, unless=f'RIGHT({step.next_up})<>"P"')
    source = f'=IF({fixed(step.next_up)}="Card",NextCards,{filled_part(sheet, choices)})'
    sheet.writer.data_validation(cell, {"validate": "list", "source": source, "show_error": False})


def filled_part(sheet: Sheet, column: str) -> str:
    """The source of a drop-down that leaves out the blanks at the end."""
    count = sheet.working(f"MAX(1,SUMPRODUCT(--(LEN({column})>0)))")
    return f"OFFSET({fixed(first_of(column))},0,0,{fixed(count)},1)"


def _caution(sheet: Sheet, steps: list[LineSoFar]) -> None:
    """It names the first step that is rare. A long line of usual steps is no cause for doubt."""
    rare = '""'
    for number in reversed(range(STEPS)):
        step, typed = steps[number], f"B{FIRST_ROW + number}"
        share = sheet.working(f"IFERROR({steps[number + 1].reach}/{step.reach},1)")
        words = f'{step.next_up}&" chooses "&{typed}&" "&{percent(share, 1)}&" of the time. "'
        rare = sheet.working(f'IF(AND({share}<{RARELY},RIGHT({step.next_up})="P"),{words},{rare})')
    note = 'IFERROR(INDEX(SOLVE(Spot,Line,"player","note"),1,1)&"","")'
    text = sheet.working(f'IF({rare}="","","A solver hardly ever takes this line: "&{rare})&{note}')
    sheet.working(f'IF(LEN({text})=0,"OK",{text})', name="Caution")
