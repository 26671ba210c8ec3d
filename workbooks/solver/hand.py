"""The sheet Hand: one starting hand or combo, suit by suit, with the verdict in words."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.pictures import CARD_PIXELS
from workbooks.sheet import Area, Sheet, cause_of, each_cell, percent, shows_nothing
from workbooks.solver import colours, common
from workbooks.solver.common import (
    EV_UNIT,
    FAINTEST,
    HINT,
    MOST_ACTIONS,
    NOBODY_ACTS,
    SMALL,
    counting_across,
    counting_down,
    picked,
    two_places,
    who,
)
from xlodds.poker.cards import ACES_FIRST, cards_text
from xlodds.poker.hands import CLASS_NAMES, COMBOS, COMBOS_OF_CLASS

EXAMPLE = "QJs"
MOST_COMBOS = 12
APART = 0.25  # suits matter if two of them take an action with frequencies this far apart
WHOLE, FIRST, LAST = 9, 10, 9 + MOST_COMBOS  # the rows of the starting hand and of its combos
FREQUENCIES, EVS = "F{0}:L{1}", "N{0}:T{1}"
BY_COMBO = 'SOLVE(Spot,Line,"combo","{}")'


def design(book: Book) -> None:
    actions = [63] * MOST_ACTIONS
    sheet = Sheet(book, "Hand", [CARD_PIXELS, CARD_PIXELS, 58, 56, 54, *actions, 8, *actions])
    how_to = (
        "How one hand plays after the line on the sheet Strategy. On a quick flop, a combo's EVs "
        "are good to a few percent of the pot."
    )
    common.start(sheet, "One hand", how_to)
    sheet.heights({5: 26, 6: 44, 7: 22, 8: 32} | dict.fromkeys(range(WHOLE, LAST + 1), 22))
    common.await_the_line(sheet)
    sheet.put("A5:B5", "Hand", style.LABEL)
    sheet.put("C5:D5", EXAMPLE, style.TEXT_INPUT, "Hand")
    sheet.put("E5:L5", "A starting hand such as A5s or 88, or a combo such as AhKh", HINT)

    sheet.put("F7:L7", "How often it takes each action", style.HEADING | {"indent": 0})
    sheet.formula("N7:T7", f'"The EV of each action, in "&{EV_UNIT}', style.HEADING | {"indent": 0})
    sheet.put_each(
        "A8:E8", [None, None, "Weight", "Equity", "EV"], style.HEADER | style.RIGHT | SMALL
    )
    for columns in FREQUENCIES, EVS:
        colours.action_headers(sheet, columns.format(8, 8))

    row, column, name = _starting_hand(sheet)
    unless = f"OR({NOBODY_ACTS},{shows_nothing(name)})"
    _whole(sheet, row, column, name, unless)
    combos = _combos(sheet, row, column, unless)
    _verdict(sheet, name, combos, unless)
    sheet.define("HandFrequencies", cells := FREQUENCIES.format(WHOLE, LAST))
    sheet.define("HandEVs", EVS.format(WHOLE, LAST))
    pictures.bars_behind(sheet, cells)
    is_best = f"AND(ISNUMBER(N{FIRST}),N{FIRST}=MAX($N{FIRST}:$T{FIRST}))"
    sheet.highlight(EVS.format(FIRST, LAST), is_best, style.LEADER)
    common.finish(sheet, LAST, "Caution")


def _starting_hand(sheet: Sheet) -> tuple[str, str, str]:
    """Its row and column in a grid, and its name, which is blank unless there is just one."""
    grid, empty = sheet.out_of_sight("A4:M16"), sheet.needs('Hand=""', "Type a hand.")
    sheet.array(grid, 'IF(Hand="",0,RANGEGRID(Hand))', style.TEXT)
    sheet.explain(grid, cause_of("RANGEGRID(Hand)"))
    count = sheet.working(f"IFERROR(SUMPRODUCT(--({grid}>0)),0)")
    sheet.needs(f"{count}<>1", "Give just one hand, such as AKs, AKo or AhKh.")
    row, column = (
        sheet.working(f"SUMPRODUCT(({grid}>0)*{places})", f"OR({empty},{count}<>1)")
        for places in (counting_down(13), counting_across(13))
    )
    kind = f'IF({row}<{column},"s",IF({row}>{column},"o",""))'
    ranks = "&".join(_rank(pick, row, column) for pick in ("MIN", "MAX"))
    return row, column, sheet.working(f"{ranks}&{kind}", shows_nothing(row))


def _rank(pick: str, row: str, column: str) -> str:
    return f'MID("{ACES_FIRST}",{pick}({row},{column}),1)'


def _whole(sheet: Sheet, row: str, column: str, name: str, unless: str) -> None:
    """From the same grids as the sheet Strategy, so that the two agree."""

    def put(cell: str, grid: str, pattern: str, action: str = "") -> None:
        look = style.number(pattern) | style.BOLD | SMALL
        skip = f'OR({unless},{action}="")' if action else unless
        sheet.array(cell, f'IFERROR(INDEX({grid},{row},{column}),"")', look, unless=skip)

    sheet.formula(f"A{WHOLE}:B{WHOLE}", name, style.TEXT | style.BOLD)
    put(f"C{WHOLE}", "HandWeights", "0%")
    put(f"D{WHOLE}", 'SOLVEGRID(Spot,Line,"","equity")', "0%")
    put(f"E{WHOLE}", 'SOLVEGRID(Spot,Line,"","ev")', "0.00")
    for columns, show, pattern in (FREQUENCIES, "frequency", "0%"), (EVS, "ev", "0.00"):
        headers, cells = (each_cell(columns.format(each, each)) for each in (8, WHOLE))
        for action, cell in zip(headers, cells, strict=True):
            put(cell, f'SOLVEGRID(Spot,Line,{action},"{show}")', pattern, action)


def _combos(sheet: Sheet, row: str, column: str, unless: str) -> str:
    """Returns the cells of their names. Those that the player cannot hold have no figures."""
    pair, suited, offsuit = map(_suits, ("AA", "AKs", "AKo"))
    suits = sheet.working(f'IF({row}={column},"{pair}",IF({row}<{column},"{suited}","{offsuit}"))')
    high, low = (_rank(pick, row, column) for pick in ("MIN", "MAX"))
    combos, places = (sheet.out_of_sight(f"A{FIRST}:A{LAST}") for _ in range(2))
    for number, cell in enumerate(each_cell(combos)):
        text = f"{high}&MID({suits},{2 * number + 1},1)&{low}&MID({suits},{2 * number + 2},1)"
        sheet.formula(cell, text, style.TEXT, f"OR({unless},LEN({suits})<={2 * number})")
    found = f'IFERROR(MATCH({combos},{BY_COMBO.format("hand")}&"",0),"")'
    sheet.array(places, found, style.TEXT, unless=unless)
    pictures.cards(sheet, f"A{FIRST}:B{LAST}", combos.partition(str(FIRST))[0] + "{row}")

    share, amount = style.number("0%") | SMALL, style.AMOUNT | SMALL
    for cells, show, count, looks in (
        ("C{0}:E{1}", "weight equity ev", 3, (share, share, amount)),
        (FREQUENCIES, "frequencies", MOST_ACTIONS, (share,)),
        (EVS, "evs", MOST_ACTIONS, (amount,)),
    ):
        table = picked(BY_COMBO.format(show), places, count)
        sheet.array(cells.format(FIRST, LAST), table, *looks, unless=unless)
    return combos


def _suits(name: str) -> str:
    """Two letters for each combo of a starting hand, in the order of the solver's table."""
    combos = COMBOS_OF_CLASS[CLASS_NAMES.index(name)][::-1]
    return "".join(cards_text(COMBOS[combo])[1::2] for combo in combos)


def _verdict(sheet: Sheet, name: str, combos: str, unless: str) -> None:
    """It is about the combo, if one is named. It waits for any figures that are still pending.

    Only a combo's verdict has EVs: a mean over suits can favour an action that most rightly avoid.
    """
    typed = sheet.working('RANGETEXT(Hand)&""', unless)
    place = sheet.working(f"1+SUMPRODUCT(({combos}={typed})*{counting_down(MOST_COMBOS)})", unless)
    hand = f"IF({place}=1,{name},INDEX({combos},{place}-1))"
    weight = f"N(INDEX(C{WHOLE}:C{LAST},{place}))"
    shares, parts, spreads = [], [], []
    for number in range(1, MOST_ACTIONS + 1):
        shares.append(share := f"N(INDEX(HandFrequencies,{place},{number}))")
        action = f'SUBSTITUTE(INDEX(Actions,{number}),"raise",RaiseWord)'
        ev = f"INDEX(HandEVs,{place},{number})"
        suits = Area.of(FREQUENCIES.format(FIRST, LAST)).columns(number - 1, number - 1)
        spreads.append(f"MAX({suits})-MIN({suits})")
        worth = f'IF(AND({place}>1,ISNUMBER({ev}))," (EV "&{two_places(ev)}&")","")'
        words = f'"; "&{action}&", "&{percent(share)}&" of the time"&{worth}'
        parts.append(f'IF({share}<0.005,"",{words})')
    mix = sheet.working(f"MID({'&'.join(parts)},3,999)", unless)
    rare = f'IF({weight}<{FAINTEST}*MAX(HandWeights)," It hardly ever gets here.","")'
    differ = f'IF(AND({place}=1,MAX({",".join(spreads)})>{APART})," Its suits matter.","")'
    sentence = f'{who("ToAct")}&" with "&{hand}&": "&{mix}&"."&{differ}&{rare}'
    plays = f'IF({"+".join(shares)}<0.999,"",{sentence})'
    is_absent = f"OR(N(C{WHOLE})=0,AND(COUNT(C{FIRST}:C{LAST})>0,{weight}=0))"
    absent = f'{hand}&" is not in the range of "&{who("ToAct")}&" here."&{_if_held(place)}'
    answer = f'IF({shows_nothing(name)},"",IF({is_absent},{absent},{plays}))'
    verdict = f"IF(MAX(HandWeights)=0,Verdict,{answer})"
    sheet.formula("A6:T6", verdict, style.VERDICT, name="HandVerdict")


def _if_held(place: str) -> str:
    """A combo that the spot watches has EVs though it has no weight."""
    evs = f"INDEX(HandEVs,{place},0)"
    best = f'SUBSTITUTE(INDEX(Actions,MATCH(MAX({evs}),{evs},0)),"raise",RaiseWord)'
    words = f'" If he holds it anyway, "&{best}&" is best (EV "&{two_places(f"MAX({evs})")}&")."'
    return f'IF(AND({place}>1,COUNT({evs})>0),{words},"")'
