"""The sheet Drill: twenty hands dealt from the range at the line, and what each answer loses."""

from xlsxwriter.utility import xl_col_to_name

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS
from workbooks.sheet import Area, Sheet, each_cell, fixed, percent
from workbooks.solver import common, line
from workbooks.solver.common import (
    MOST_ACTIONS,
    NOBODY_ACTS,
    OF_THE_POT,
    REMARK,
    SMALL,
    ev_in_words,
    picked,
    who,
)

HANDS, FIRST = 20, 7
LAST = FIRST + HANDS - 1
MOST_COMBOS = 49 * 48 // 2
BY_COMBO = 'SOLVE(Spot,Line,"combo","{}")'
NO_RANGE = f"OR({NOBODY_ACTS},COUNT(Frequencies)=0)"

# An answer is good if the solver gives it this often, and close if it loses this little of the pot.
OFTEN, LITTLE = 0.1, 0.02
# Park and Miller's generator. RAND would deal again after every answer.
MODULUS, MULTIPLIER, SEED_MULTIPLIER = 2**31 - 1, 48271, 1103515245


def design(book: Book) -> None:
    sheet = Sheet(
        book, "Drill", [36, *[CARD_PIXELS] * 2, 130, 110, 76, 480, 20, *[CARD_PIXELS] * 5]
    )
    how_to = (
        "Choose an action for each hand, which is dealt from the range after the line on the sheet "
        "Strategy. For new hands, clear your answers and change the deal."
    )
    common.start(sheet, "Drill", how_to)
    sheet.heights({5: 28, 6: 22} | dict.fromkeys(range(FIRST, LAST + 1), 19))
    common.await_the_line(sheet)
    sheet.headers("A6", "|||<Your action|<Result|EV lost|<The solver")
    sheet.put_each(f"A{FIRST}:A{LAST}", range(1, HANDS + 1), style.INDEX | SMALL)
    sheet.put_each(f"D{FIRST}:D{LAST}", [], style.TEXT_INPUT | SMALL, "Answers")
    choices = sheet.out_of_sight(f"A4:A{3 + MOST_ACTIONS}")
    sheet.array(choices, 'Actions&""', style.TEXT)
    rule = {"validate": "list", "source": f"={line.filled_part(sheet, choices)}"}
    sheet.writer.data_validation(f"D{FIRST}:D{LAST}", rule)
    pictures.cards(sheet, "I5:M5", "BoardNow")
    sheet.put(f"I{FIRST}:J{FIRST}", "Deal", style.LABEL)
    sheet.put(f"K{FIRST}:M{FIRST}", 1, style.NUMBER_INPUT | SMALL, "DrillSeed")
    sheet.allow_numbers(f"K{FIRST}", 1, 999_999, whole=True)
    rules = (
        f"An answer is good if the solver gives it {OFTEN:.0%} of the time or more. It is close if "
        f"it loses at most {LITTLE:.0%} of the pot. Both score. A good answer may show a small "
        "loss, which is the error of the solve."
    )
    sheet.put(f"I{FIRST + 2}:M{FIRST + 11}", rules, REMARK)

    places = _deal(sheet)
    hands = _table(sheet, places, "hand", 1)
    sheet.define("DrillHands", str(hands))
    pictures.cards(sheet, f"B{FIRST}:C{LAST}", hands.in_each_row)
    _mark(
        sheet,
        choices,
        *(_table(sheet, places, each, MOST_ACTIONS) for each in ("frequencies", "evs")),
    )
    _score(sheet)
    common.finish(sheet, LAST, "Caution")


def _deal(sheet: Sheet) -> str:
    """Rows of the table by combo, each drawn in proportion to its weight."""
    weights, before = (Area.of(sheet.out_of_sight(f"A5:A{4 + MOST_COMBOS}")) for _ in range(2))
    every_row = f"ROW({before})-{before.top}"
    sheet.array(
        str(weights), picked(BY_COMBO.format("weight"), every_row), style.TEXT, unless=NO_RANGE
    )
    sheet.fill(str(before), f"N({_above(before)})+N({_above(weights)})", style.TEXT)
    total = sheet.working(f"SUM({weights})")

    numbers, places = (Area.of(sheet.out_of_sight(f"A{FIRST}:A{LAST}")) for _ in range(2))
    seed = _above(numbers).format(above=FIRST - 1)
    sheet.formula(seed, f"MOD(MAX(1,DrillSeed)*{SEED_MULTIPLIER},{MODULUS})", style.TEXT)
    sheet.fill(str(numbers), f"MOD({_above(numbers)}*{MULTIPLIER},{MODULUS})", style.TEXT)
    drawn = f"MATCH({total}*{numbers.in_each_row}/{MODULUS},{fixed(str(before))},1)"
    sheet.fill(str(places), drawn, style.TEXT, f"{total}=0")
    return str(places)


def _above(column: Area) -> str:
    return f"{xl_col_to_name(column.left)}{{above}}"


def _table(sheet: Sheet, places: str, show: str, columns: int) -> Area:
    cells = sheet.out_of_sight(str(Area(FIRST - 1, 0, LAST - 1, columns - 1)))
    sheet.array(cells, picked(BY_COMBO.format(show), places, columns), style.TEXT, unless=NO_RANGE)
    return Area.of(cells)


def _mark(sheet: Sheet, choices: str, frequencies: Area, evs: Area) -> None:
    for row in range(FIRST, LAST + 1):
        shares, values = (
            str(each._replace(top=row - 1, bottom=row - 1)) for each in (frequencies, evs)
        )
        chosen, loss = f"MATCH(D{row},{choices},0)", f"F{row}"
        unanswered = f'OR(D{row}="",COUNT({values})=0,COUNT({shares})=0)'
        lost = f'IFERROR(MAX({values})-INDEX({values},1,{chosen}),"")'
        sheet.formula(loss, lost, style.AMOUNT | SMALL, unanswered)
        unusual = f'IF({loss}<={LITTLE}*WorthNow,"Close","Mistake")'
        grade = f'IF(INDEX({shares},1,{chosen})>={OFTEN},"Good",{unusual})'
        result = f'IF(ISNUMBER({loss}),{grade},"Not legal here")'
        sheet.formula(f"E{row}", result, style.TEXT | SMALL, unanswered)
        mix = "&".join(
            f'IF(N({share})<0.005,"","; "&{action}&", "&{percent(share)})'
            for action, share in zip(each_cell(choices), each_cell(shares), strict=True)
        )
        look = style.TEXT | SMALL | style.MUTED
        sheet.formula(f"G{row}", f"MID({mix},3,999)", look, f"NOT(ISNUMBER({loss}))")
    sheet.define("Losses", f"F{FIRST}:F{LAST}")
    sheet.highlight(f"E{FIRST}:F{LAST}", f'$E{FIRST}="Mistake"', style.ALARM)
    sheet.highlight(f"E{FIRST}:F{LAST}", f'$E{FIRST}="Good"', style.LEADER)


def _score(sheet: Sheet) -> None:
    answered = "COUNT(Losses)"
    right = f'{answered}-COUNTIF(E{FIRST}:E{LAST},"Mistake")'
    lost = f'{ev_in_words("SUM(Losses)")}&", or "&{percent(f"SUM(Losses)/{answered}/WorthNow", 1)}'
    score = f'"Score: "&({right})&" of "&{answered}&". You lost "&{lost}&{OF_THE_POT}&" a hand."'
    prompt = f'"You are "&{who("ToAct")}&". What do you do with each hand?"'
    verdict = f"IF({NO_RANGE},Verdict,IF({answered}=0,{prompt},{score}))"
    sheet.formula("A5:G5", verdict, style.VERDICT, name="Score")
