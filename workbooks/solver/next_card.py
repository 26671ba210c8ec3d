"""The sheet Next card: whom each card helps, and how often it is then bet."""

from itertools import product

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Area, Sheet, each_cell
from workbooks.solver import common
from workbooks.solver.colours import COLOURS
from workbooks.solver.common import EV_UNIT, FAILED, HINT, counting_down, picked
from workbooks.solver.line import LineSoFar
from xlodds.poker.cards import ACES_FIRST

MOST_CARDS = 49


def design(book: Book, steps: list[LineSoFar]) -> None:
    sheet = Sheet(book, "Next card", [36, *[78] * 13])
    how_to = (
        "Each card that could come where a street last ended in the line on the sheet Strategy. If "
        "none has ended yet, this shows check, check."
    )
    sheet.introduce("Whom does the next card help?", how_to, "N")
    sheet.heights(
        {4: 24, 5: 28, 6: 34, 12: 40} | dict.fromkeys([*range(8, 12), *range(14, 18)], 34)
    )
    common.await_the_line(sheet)
    sheet.put("A4:C4", "Solve every turn", style.LABEL)
    sheet.put("D4", "no", style.TEXT_INPUT, "SolveTurns")
    sheet.drop_down("D4", ["yes", "no"])
    sheet.put("E4:N4", "After a quick flop, the 49 turns take far longer than the flop did", HINT)

    latest = '"check, check"'
    for step in steps:
        latest = f'IF(Strategy!{step.next_up}="Card",Strategy!{step.text},{latest})'
    line = sheet.working(latest)
    state = sheet.out_of_sight("A4:B4")
    call = picked(f'SOLVE(Spot,{line},"player","next method")', "1", 2)
    sheet.array(state, call, style.TEXT, unless=FAILED)
    next_up, method = each_cell(state)
    no_card = f'{next_up}&""<>"Card"'
    cards = _column(sheet, f'SOLVE(Spot,{line},"card","card")', no_card)
    sheet.define("NextCards", cards)

    is_flop = f"LEN({each_cell(cards)[-1]})>0"
    waits = sheet.working(f'IF(AND({method}&""="quick",{is_flop},SolveTurns<>"yes"),1,0)')
    call = f'SOLVE(Spot,{line},"card","oop ev")'
    solved = sheet.working(f"LEFT(INDEX({call},1,1),0)", f"OR({no_card},{waits}=1)")
    sheet.explain_solve(solved, call)
    unless = f"OR({no_card},{waits}=1,ISERROR({solved}))"
    shown = f'StartInWords&" After "&{line}&"."'
    verdict = f'IF({waits}=1,"Choose yes above to see each turn after "&{line}&".",{shown})'
    sheet.formula("A5:N5", verdict, style.VERDICT | {"text_wrap": False, "shrink": True}, no_card)

    evs = _column(sheet, call, unless)
    heading = f'"OOP\'s EV in "&{EV_UNIT}&": blue helps OOP, and orange helps IP"'
    cells = _grid(sheet, "A6", heading, cards, evs, "{}", "0.00")
    sheet.define("CardEVs", cells)
    scale = {"min_color": style.APRICOT, "mid_color": style.WHITE, "max_color": style.SKY}
    sheet.writer.conditional_format(cells, {"type": "3_color_scale"} | scale)

    checks = _column(sheet, f'SOLVE(Spot,{line},"card","check")', unless)
    bettor = sheet.working(picked(f'SOLVE(Spot,{line},"card","player")', "1"), no_card)
    forced = "OOP can only check. How often IP then bets"
    heading = f'IF({bettor}&""="IP","{forced}","How often OOP then bets")'
    cells = _grid(sheet, "A12", heading, cards, checks, "1-{}", "0%")
    sheet.define("CardBets", cells)
    limits = {"min_type": "num", "max_type": "num", "max_value": 1}
    shades = {"min_color": style.WHITE, "max_color": COLOURS[4][0]}
    sheet.writer.conditional_format(cells, {"type": "2_color_scale"} | limits | shades)
    sheet.needs(f'{next_up}&""="End"', "No card comes after the river.")
    common.finish(sheet, 17)


def _column(sheet: Sheet, call: str, unless: str) -> str:
    cells = sheet.out_of_sight(f"A4:A{3 + MOST_CARDS}")
    sheet.array(cells, picked(call, counting_down(MOST_CARDS)), style.TEXT, unless=unless)
    return cells


def _grid(
    sheet: Sheet, corner: str, heading: str, cards: str, values: str, figure: str, pattern: str
) -> str:
    """`heading` is a formula, and `figure` makes what is shown from a card's value."""
    cells = pictures.grid(sheet, corner, "", "♠♥♦♣")
    sheet.formula(corner, heading, style.HEADING | {"indent": 0})
    pictures.colour_suits(sheet, str(Area.of(cells)._replace(left=0, right=0)))
    look = style.SQUARE | {"font_size": 11, "num_format": pattern}
    for cell, (suit, rank) in zip(each_cell(cells), product("shdc", ACES_FIRST), strict=True):
        found = f'INDEX({values},MATCH("{rank}{suit}",{cards},0))'
        sheet.formula(cell, f'IFERROR(IF(ISNUMBER({found}),{figure.format(found)},""),"")', look)
    return cells
