"""The sheet Compare: the spot beside itself with other sizes, with the locks, or in chips."""

from workbooks import style
from workbooks.book import Book
from workbooks.sheet import Sheet, each_cell, percent
from workbooks.solver import block, common, sizes
from workbooks.solver.common import (
    EV_UNIT,
    HAS_PRIZES,
    HINT,
    MOST_ACTIONS,
    OF_THE_POT,
    PLAYERS,
    SMALL,
    counting_down,
    ev_in_words,
    picked,
    two_places,
    who,
)
from workbooks.solver.sizes import PLACES, Place

EXAMPLE = {"OOPFlopBets": "(33%)"}
SIZES, LOCKS, CHIPS, NOTHING = "other sizes", "the locks", "chips", "nothing"
BY_SIZES, BY_LOCKS, BY_CHIPS = (f'CompareWith="{each}"' for each in (SIZES, LOCKS, CHIPS))
IS_OFF = f"NOT(OR({BY_SIZES},{BY_LOCKS},AND({BY_CHIPS},{HAS_PRIZES})))"
QUICK_ERROR = 0.004  # of the pot, in a player's EV
COARSEST_ACCURACY = 0.1


def design(book: Book) -> None:
    sheet = Sheet(book, "Compare", [120, 130, *sizes.PIXELS])
    how_to = (
        "To see what simplifying costs a player, change only his sizes below. A blank keeps those "
        "of the sheet Spot. Or see what exploiting the locks gains, or how prizes change "
        "the play."
    )
    sheet.introduce("What does it cost, or gain?", how_to, "K")
    sheet.heights(
        {4: 20, 5: 44, 6: 6, 11: 6, 12: 34} | dict.fromkeys([*range(7, 11), *range(13, 25)], 20)
    )
    sheet.formula("A4:K4", "StartInWords", HINT | style.BOLD)
    sheet.field("B7", "Compare with", SIZES, "CompareWith")
    sheet.drop_down("B7", [SIZES, LOCKS, CHIPS, NOTHING])
    sizes.table(sheet, "C7", EXAMPLE, "Other")

    kept = f'AND(UseLocks="yes",NOT({BY_LOCKS}))'
    block.define(sheet, "FirstSpot", kept, in_chips=BY_CHIPS)
    block.define(sheet, "SecondSpot", f'OR(UseLocks="yes",{BY_LOCKS})', _other_sizes)
    # The second solve waits for the first, which the other sheets may be waiting for too.
    first = _values(sheet, "FirstSpot", IS_OFF)
    second = _values(sheet, "SecondSpot", f"NOT(ISNUMBER({first[0]}))")
    unless = f"COUNT({first[0]},{second[0]})<2"
    changes = _changes(sheet)
    _players(sheet, first, second, changes, unless)
    _verdict(sheet, first, second, changes, unless)
    _actions(sheet, unless)
    common.finish(sheet, 24)


def _other_sizes(place: Place) -> str:
    """Other sizes for both players also replace a player's own on the sheet Spot."""
    own, both = f"Other{place.name}", f"Other{place.for_both.name}"
    return f'IF(AND({BY_SIZES},{own}&{both}<>""),IF({own}="","",{own}),{place.name}&"")'


def _values(sheet: Sheet, spot: str, unless: str) -> list[str]:
    """OOP's EV, deviation and what the pot is worth to him, and then IP's."""
    cells, call = sheet.out_of_sight("A4:C5"), f'SOLVE({spot},"","player","ev,deviation,pot worth")'
    sheet.array(cells, call, style.TEXT, unless=unless)
    sheet.explain_solve(cells, call)
    return each_cell(cells)


def _changes(sheet: Sheet) -> str:
    """Such as: OOP flop bets 33% in place of 33%, 75%."""
    parts = []
    for place in PLACES:
        usual = f'IF({place.name}="",{place.for_both.name},{place.name})'
        was = f'IF({usual}="",""," in place of "&{usual})'
        parts.append(f'IF(Other{place.name}="","","; {place.label} "&Other{place.name}&{was})')
    text = f'SUBSTITUTE(SUBSTITUTE(MID({"&".join(parts)},3,999),"(",""),")","")'
    changes = sheet.working(f'IF({BY_LOCKS},"the locks",IF({BY_CHIPS},"the prizes",{text}))')
    sheet.needs(f"AND({BY_CHIPS},NOT({HAS_PRIZES}))", "Type the prizes on the sheet Spot.")
    sheet.needs(f'AND({BY_SIZES},{changes}="")', "Type some other sizes below.")
    sheet.needs(f"AND({BY_LOCKS},COUNTA(Locks)=0)", "Type a lock on the sheet Locks.")
    return changes


def _players(sheet: Sheet, first: list[str], second: list[str], changes: str, unless: str) -> None:
    header = style.HEADER | style.CENTRE | SMALL
    title = f'"EV at the start"&IF({BY_CHIPS},"",", in "&{EV_UNIT})'
    sheet.formula("A12:B12", title, style.HEADER | style.LEFT | SMALL)
    before = f'IF({BY_LOCKS},"Without the locks","As on the sheet Spot")'
    sheet.formula("C12:E12", f'IF({BY_CHIPS},"Playing for chips",{before})', header)
    after = f'IF({BY_CHIPS},"Playing for prize money","With "&{changes})'
    sheet.formula("F12:H12", after, header, unless)
    sheet.formula("I12", '"Difference"', header | style.RIGHT, BY_CHIPS)
    share = f'IF({BY_CHIPS},"Change in share",IF({HAS_PRIZES},"Of the pot\'s worth","Of the pot"))'
    sheet.formula("J12", share, header | style.RIGHT)
    amount = style.AMOUNT | style.CENTRE
    for row, player, place in zip((13, 14), PLAYERS, (0, 3), strict=True):
        sheet.formula(f"A{row}:B{row}", who(f'"{player}"'), style.TEXT)
        sheet.formula(f"C{row}:E{row}", first[place], amount, unless)
        sheet.formula(f"F{row}:H{row}", second[place], amount, unless)
        sheet.formula(
            f"I{row}", f"F{row}-C{row}", style.GAIN | style.BOLD, f"OR({unless},{BY_CHIPS})"
        )
        change = f"{_share(second, place)}-{_share(first, place)}"
        sheet.formula(f"J{row}", change, style.number("+0.0%;−0.0%;0.0%"), unless)
    sheet.define("Differences", "I13:I14")


def _share(values: list[str], place: int) -> str:
    """Of what the pot is worth to the player. Only so do chips and prize money compare."""
    return f"{values[place]}/{values[place + 2]}"


def _verdict(sheet: Sheet, first: list[str], second: list[str], changes: str, unless: str) -> None:
    in_chips, with_prizes = (
        [percent(_share(values, place), 1) for place in (0, 3)] for values in (first, second)
    )
    oop, ip = (who(f'"{player}"') for player in PLAYERS)
    shares = (
        f'"With the prizes, "&{oop}&" gets "&{with_prizes[0]}&" of what the pot is worth to '
        f'him, and "&{ip}&" gets "&{with_prizes[1]}&". In chips they get "&{in_chips[0]}&'
        f'" and "&{in_chips[1]}&". See below how the play differs."'
    )
    gap = _gap(sheet, first, second, f"OR({unless},{BY_CHIPS})")
    verdict = f'IF({BY_CHIPS},{shares},"With "&{changes}&": "&{gap})'
    off = '"Choose what to compare the spot with."'
    text = f'IF({IS_OFF},{off},IF(OR({unless},{changes}=""),"",{verdict}))'
    sheet.formula("A5:K5", text, style.VERDICT, name="CompareVerdict")


def _gap(sheet: Sheet, first: list[str], second: list[str], unless: str) -> str:
    """A full solve's EVs are within its larger deviation of the truth. A quick one has none.

    With prizes the game is not zero-sum, so a deviation is only a guide to the error.
    """
    gap = sheet.working(f"IF({BY_LOCKS},MAX(Differences),MIN(Differences))", unless)
    player = sheet.working(f'IF({gap}=I13,"OOP","IP")', unless)
    pot = sheet.working(f'IF({player}="OOP",{first[2]},{first[5]})', unless)
    asked = f'IFERROR(VALUE(SUBSTITUTE(LOWER(Accuracy),"pot","")),{COARSEST_ACCURACY})'
    quick = f'{pot}*IF(Accuracy="",{QUICK_ERROR},MAX({QUICK_ERROR},{asked}))'
    errors = (
        f"IF(ISNUMBER({each[1]}),MAX({each[1]},{each[4]}),{quick})" for each in (first, second)
    )
    margin = sheet.working("+".join(errors), unless, "CompareError")
    size = f"ABS({gap})"
    amount = f'{ev_in_words(size)}&" a hand, or "&{percent(f"{size}/{pot}", 1)}&{OF_THE_POT}'
    error = f'"error of "&IF({HAS_PRIZES},"roughly ","up to ")&{two_places(margin)}&"."'
    clear = (
        f'{who(player)}&IF({gap}<0," loses "," gains ")&{amount}&". The solves have an "&{error}'
    )
    within = f'"The gap of "&{ev_in_words(size)}&" is within the solves\' "&{error}'
    return f'IF({size}>{margin},{clear},"it is too close to call. "&{within})'


def _actions(sheet: Sheet, unless: str) -> None:
    sheet.heights({15: 6, 16: 22})
    sheet.put("A16:B16", "The actions after the line", style.HEADER | style.LEFT | SMALL)
    sheet.put("A17:B17", None, style.TEXT_INPUT, "CompareLine")
    sheet.put("A18:B19", "Such as check, bet 33%. Blank is the start", common.REMARK)
    for spot, (name, name_end, share) in ("FirstSpot", "CDE"), ("SecondSpot", "FGH"):
        call = f'SOLVE({spot},CompareLine,"action","action frequency player")'
        failure = sheet.working(f"LEFT(INDEX({call},1,1),0)", unless)
        sheet.explain_solve(failure, call)
        table = sheet.out_of_sight(f"A4:C{3 + MOST_ACTIONS}")
        skip = f"OR({unless},ISERROR({failure}))"
        sheet.array(table, picked(call, counting_down(MOST_ACTIONS), 3), style.TEXT, unless=skip)
        cells = each_cell(table)
        header = style.HEADER | SMALL
        sheet.formula(f"{name}16:{name_end}16", f'{cells[2]}&" chooses"', header | style.LEFT, skip)
        sheet.put(f"{share}16", "Played", header | style.RIGHT)
        for row, action, frequency in zip(range(17, 24), cells[::3], cells[1::3], strict=True):
            sheet.formula(f"{name}{row}:{name_end}{row}", action, style.TEXT)
            sheet.formula(f"{share}{row}", frequency, style.ROUGH_PERCENT)
