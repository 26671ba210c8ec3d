"""The sheet Hand of review.xlsx: one player bets three streets, and the other calls two."""

from typing import NamedTuple

from workbooks import pictures, style
from workbooks.book import Book, Value
from workbooks.sheet import Area, Sheet, blank, cause_of, compared, percent

I_BET = 'Bettor="Me"'
FOLDS = "FoldShare"  # how often the villain folds to my river bet, given my cards
SQUARES = [26] * 13
SMALL: style.Style = {"font_size": 9}
INPUT = style.TEXT_INPUT | style.WRAP | SMALL
LABEL = style.LABEL | style.WRAP | SMALL

# Rows of the three columns for the streets. The grids set their height, so an input spans several.
CARDS, BET, THEIR_FILTER, MY_FILTER = 14, 16, 17, 20
POT, MY_COMBOS, THEIR_COMBOS, RANGE_EQUITY, HAND_EQUITY = range(27, 32)


class Street(NamedTuple):
    name: str
    column: str
    grid: str

    @property
    def board(self) -> str:
        return f"B{CARDS}:{self.column}{CARDS}"

    @property
    def is_checked(self) -> str:
        """The condition that its bet is 0 or blank."""
        return f"{self.cell(BET)}=0"

    def cell(self, row: int) -> str:
        return f"{self.column}{row}"


class Ranges(NamedTuple):
    """Formulas for the two players' ranges."""

    mine: str
    theirs: str


FLOP = Street("flop", "B", "F5:R17")
TURN = Street("turn", "C", "T5:AF17")
RIVER = Street("river", "D", "F19:R31")


def hand_sheet(book: Book, my_range: str, their_range: str) -> None:
    sheet = Sheet(book, "Hand", [124, 102, 102, 102, 10, *SQUARES, 12, *SQUARES])
    how_to = (
        "In the yellow cells, list the hands that bet or call, such as top pair+, flush draw:0.5. "
        "Blank means all. Paler hands bet less. Figures are after the call. A bet of 0 is a check."
    )
    sheet.introduce("Review a hand, from the flop to the river", how_to, "AF")
    sheet.heights(dict.fromkeys(range(4, 32), 16) | {4: 22, 18: 22})
    _inputs(sheet, my_range, their_range)
    unready = sheet.needs(blank("MyRange", "TheirRange"), "Type both players' ranges.")
    sheet.needs('OR(AND(B14="",C14<>""),AND(C14="",D14<>""))', "Fill the streets in order.")
    labels = ["Pot before the bet", "My combos", "Villain's combos"]
    sheet.put_each("A27:A31", [*labels, "My range's equity", "My hand's equity"], LABEL)
    sheet.define("MyCombos", f"B{MY_COMBOS}:D{MY_COMBOS}")
    sheet.define("TheirCombos", f"B{THEIR_COMBOS}:D{THEIR_COMBOS}")

    ranges, pot = Ranges("MyRange", "TheirRange"), "StartingPot"
    for dealt, street in enumerate((FLOP, TURN, RIVER), 1):
        undealt = f"OR({unready},COUNTA({street.board})<{dealt})"
        play = _river if street is RIVER else _early_street
        ranges = play(sheet, street, ranges, undealt)
        _figures(sheet, street, ranges, pot, undealt)
        pot = f"{street.cell(POT)}+2*{street.cell(BET)}"
    sheet.explain("AC25:AC31", '"The pot and the bets must be numbers, and my cards a hand."')
    sheet.check("A3:AF3")


def _inputs(sheet: Sheet, my_range: str, their_range: str) -> None:
    sheet.put("A4:A6", "My range", LABEL)
    sheet.put("B4:D6", f"[{my_range}]", INPUT, "MyRange")
    sheet.put("A7:A9", "Villain's range", LABEL)
    sheet.put("B7:D9", f"[{their_range}]", INPUT, "TheirRange")
    sheet.put_each("B10:D10", ["My cards", "Pot on the flop", "Who bets"], LABEL)
    sheet.put("B11:B12", "KcTc", style.TEXT_INPUT, "MyCards")
    sheet.put("C11:C12", 5.5, style.NUMBER_INPUT | style.LEFT, "StartingPot")
    sheet.put("D11:D12", "Villain", style.TEXT_INPUT, "Bettor")
    sheet.drop_down("D11", ["Villain", "Me"])
    sheet.put_each("A13:D13", [None, "Flop", "Turn", "River"], style.HEADER | style.LEFT | SMALL)

    def by_street(top: int, rows: int, name: str, values: list[Value], look: style.Style) -> str:
        for column, value in zip("BCD", values, strict=True):
            sheet.put(str(Area.of(f"{column}{top}:{column}{top + rows - 1}")), value, look)
        sheet.define(name, f"B{top}:D{top}")
        return str(Area.of(f"A{top}:A{top + rows - 1}"))

    cards: list[Value] = ["Kh 9h 4s", " 6d", " 2c"]
    sheet.put(by_street(CARDS, 2, "Cards", cards, style.TEXT_INPUT), "Cards", LABEL)
    amount = style.NUMBER_INPUT | style.LEFT | SMALL
    sheet.put(by_street(BET, 1, "Bets", [2, 7, 18], amount), "Bet", LABEL)
    sheet.allow_numbers(f"B{BET}:D{BET}", 0)
    theirs: list[Value] = [" pair+, gutshot+, air:0.5", " good kicker+, gutshot+, air:0.2"]
    label = by_street(THEIR_FILTER, 3, "TheirFilters", [*theirs, " good kicker+"], INPUT)
    sheet.formula(label, _by_bettor('"Villain calls with"', '"Villain bets with"'), LABEL)
    mine: list[Value] = [" bottom pair+, gutshot+", " middle pair+, open-ended+", " top pair+"]
    label = by_street(MY_FILTER, 3, "MyFilters", mine, INPUT)
    sheet.formula(label, _by_bettor('"I bet with"', '"I call with"'), LABEL)
    sheet.put("A23:A24", "Value on the flop and the turn is", LABEL)
    sheet.put("B23:D24", " middle pair+", INPUT, "ValueHands")
    sheet.put("A25:A26", "River bluffs, besides the bets above", LABEL)
    sheet.put("B25:D26", " missed draw & not pair:0.4", INPUT, "Bluffs")


def _by_bettor(if_i_bet: str, if_the_villain_bets: str) -> str:
    return f"IF({I_BET},{if_i_bet},{if_the_villain_bets})"


def _narrowed(sheet: Sheet, street: Street, hands: str, classes: str, undealt: str) -> str:
    """The working cell that holds the hands of these classes: all, for a blank or with no bet."""
    wanted = f'IF(OR({classes}="",{street.is_checked}),"no made hand+",{classes})'
    kept = f"RANGEFILTER({hands},{street.board},{wanted})"
    sheet.explain(cell := sheet.working(kept, undealt), cause_of(kept))
    return cell


def _both_narrowed(sheet: Sheet, street: Street, before: Ranges, undealt: str) -> Ranges:
    return Ranges(
        _narrowed(sheet, street, before.mine, street.cell(MY_FILTER), undealt),
        _narrowed(sheet, street, before.theirs, street.cell(THEIR_FILTER), undealt),
    )


def _early_street(sheet: Sheet, street: Street, before: Ranges, undealt: str) -> Ranges:
    after = _both_narrowed(sheet, street, before, undealt)
    value = _narrowed(sheet, street, _by_bettor(*after), "ValueHands", undealt)
    bluffs = sheet.working(f'RANGEDIFF({_by_bettor(*after)},{value},"subtract")', undealt)
    _picture(sheet, street, value, bluffs, undealt)
    return after


def _river(sheet: Sheet, street: Street, before: Ranges, undealt: str) -> Ranges:
    """Here the bettor's filter gives only the value bets, and the bluffs are added to them."""
    kept = _both_narrowed(sheet, street, before, undealt)
    bets = sheet.out_of_sight("A4:B4")
    value, bluffs = bets.split(":")
    sheet.formula(value, _by_bettor(*kept), style.TEXT)
    others = f'RANGEDIFF({_by_bettor(*before)},{value},"subtract")'
    bluffing = f"RANGEFILTER({others},{street.board},Bluffs)"
    no_bluffs = f'OR(Bluffs="",{street.is_checked})'
    sheet.formula(bluffs, f'IF({no_bluffs},"none",{bluffing})', style.TEXT, undealt)
    sheet.explain(bluffs, cause_of(bluffing))
    _picture(sheet, street, value, bluffs, undealt)
    betting = f"RANGEJOIN({bets})"
    after = Ranges(
        sheet.working(_by_bettor(betting, kept.mine), undealt),
        sheet.working(_by_bettor(kept.theirs, betting), undealt),
    )
    _decision(sheet, before, after, value, bluffs, undealt)
    return after


def _picture(sheet: Sheet, street: Street, value: str, bluffs: str, undealt: str) -> None:
    grid = Area.of(street.grid)
    heading = grid._replace(top=grid.top - 1, bottom=grid.top - 1).columns
    title = _by_bettor(f'"My {street.name} bet"', f'"Villain\'s {street.name} bet"')
    title = f'IF({street.is_checked},"No {street.name} bet",{title})'
    no_bet = f"OR({undealt},{street.is_checked})"
    sheet.formula(heading(0, 3), title, style.HEADING | SMALL | {"indent": 0, "shrink": True})
    pictures.cards(sheet, heading(4, 6), street.cell(CARDS))
    pictures.split_chart(sheet, street.grid, value, bluffs, street.board, no_bet)
    counts = [f"COMBOS({hands},{street.board})" for hands in (value, bluffs)]
    share = sheet.working(f"{counts[0]}/MAX({'+'.join(counts)},1E-9)", no_bet)
    pictures.key(sheet, heading(7, 9), f'"Value "&{percent(share)}', style.BLUES, no_bet)
    pictures.key(
        sheet, heading(10, 12), f'"Bluffs "&{percent(f"1-{share}")}', style.ORANGES, no_bet
    )


def _figures(sheet: Sheet, street: Street, ranges: Ranges, pot: str, undealt: str) -> None:
    sheet.formula(street.cell(POT), pot, style.AMOUNT | SMALL, undealt)
    for row, hands in zip((MY_COMBOS, THEIR_COMBOS), ranges, strict=True):
        count = f"COMBOS({hands},{street.board})"
        sheet.formula(street.cell(row), count, style.COMBOS | SMALL, undealt)
    # On the river the caller may fold every hand, and then there is no showdown.
    no_mine, no_theirs = (f"{street.cell(row)}=0" for row in (MY_COMBOS, THEIR_COMBOS))
    no_showdown = {
        RANGE_EQUITY: _by_bettor(no_theirs, no_mine),
        HAND_EQUITY: f"AND({I_BET},N({FOLDS})>=1)",
    }
    for row, hero, unless in (
        (RANGE_EQUITY, ranges.mine, undealt),
        (HAND_EQUITY, "MyCards", f'OR({undealt},MyCards="")'),
    ):
        unless = f"OR({unless},{no_showdown[row]})" if street is RIVER else unless
        call = f"EQUITY({hero},{ranges.theirs},{street.board})"
        sheet.call(street.cell(row), call, style.ROUGH_PERCENT | SMALL, unless=unless)


def _decision(
    sheet: Sheet, before: Ranges, after: Ranges, value: str, bluffs: str, no_river: str
) -> None:
    """The price of the river bet, for whichever of us makes it."""
    pot, bet, equity = RIVER.cell(POT), RIVER.cell(BET), RIVER.cell(HAND_EQUITY)
    no_bet = f"OR({no_river},{RIVER.is_checked})"
    no_hand = f'OR({no_bet},MyCards="")'
    not_mine = f"OR({no_hand},NOT({I_BET}))"
    board, seen = RIVER.board, f'B{CARDS}&" "&C{CARDS}&" "&D{CARDS}&" "&MyCards'

    def combos(hands: str, cards_out: str = board) -> str:
        return f"COMBOS({hands},{cards_out})"

    def blocked(hands: str) -> str:
        return f"IF({combos(hands)}=0,0,1-{combos(hands, seen)}/{combos(hands)})"

    folded = f"1-{combos(after.theirs, seen)}/{combos(before.theirs, seen)}"
    sheet.working(folded, not_mine, FOLDS)
    sheet.working(f"CALLEV({equity},{pot}+{bet},{bet})", f"OR({no_hand},{I_BET})", "CallValue")
    when_called = f"N({equity})*({pot}+2*{bet})-{bet}"
    betting = sheet.working(f"{FOLDS}*{pot}+(1-{FOLDS})*({when_called})", not_mine)
    checking = sheet.working(f"{pot}*EQUITY(MyCards,{before.theirs},{board})", not_mine)
    sheet.working(f"{betting}-{checking}", not_mine, "BetValue")

    folding = f'RANGEDIFF({before.theirs},{after.theirs},"subtract")'
    defence = f"{combos(_by_bettor(after.theirs, after.mine))}/"
    defence += combos(_by_bettor(before.theirs, before.mine))
    mix = f'IF({combos(bluffs)}=0,"no bluffs",{combos(value)}/{combos(bluffs)})'
    share, ratio = style.ROUGH_PERCENT, style.number('0.0" : 1"')
    rows = [
        ('"The caller\'s pot odds"', f"POTODDS({pot}+{bet},{bet})", share, no_bet),
        ('"Minimum defence"', f"{pot}/({pot}+{bet})", share, no_bet),
        (_by_bettor('"The villain defends"', '"I defend"'), defence, share, no_bet),
        ('"Value to bluffs"', mix, ratio, no_bet),
        (
            _by_bettor('"Share of the calls that I block"', '"Share of the value that I block"'),
            blocked(_by_bettor(after.theirs, value)),
            share,
            no_hand,
        ),
        (
            _by_bettor('"Share of the folds that I block"', '"Share of the bluffs that I block"'),
            blocked(_by_bettor(folding, bluffs)),
            share,
            no_hand,
        ),
        (
            _by_bettor('"Betting gains, over checking"', '"Calling gains, over folding"'),
            _by_bettor("BetValue", "CallValue"),
            style.GAIN | style.BOLD,
            no_hand,
        ),
    ]
    for row, (label, formula, look, unless) in enumerate(rows, 25):
        sheet.formula(f"T{row}:AB{row}", label, style.TEXT | SMALL)
        sheet.formula(f"AC{row}:AF{row}", formula, look | SMALL, unless)
    sheet.define("RiverOdds", "AC25:AC28")
    sheet.define("Blocked", "AC29:AC30")

    best = f"RANGETOP({before.mine},AC26,{after.theirs},{board})"
    is_best = sheet.working(f"INRANGE(MyCards,{best})>0", f"OR({no_hand},{I_BET})")
    sheet.explain(is_best, cause_of(best))
    choice, wins, needs = compared(equity, "AC25", "Call", "Fold", 0, "%")
    call = (
        f'{choice}&" "&MyCards&" wins "&{wins}'
        f'&" against the river bet, and needs "&{needs}&". It is "'
        f'&IF({is_best},"among","not among")&" the best "&{percent("AC26")}'
        '&" of my range, which minimum defence would call with."'
    )
    choice, with_bet, without = compared(betting, checking, "Bet", "Check", 2)
    bluff = (
        f'{choice}&" Against "&MyCards&" the villain folds "'
        f'&{percent(FOLDS)}&" of the time, and a pure bluff needs "&{percent("1-AC26")}'
        f'&". Betting is worth "&{with_bet}&", and a free showdown "&{without}&"."'
    )
    look = style.VERDICT | {"font_size": 11}
    unpriced = f'IF({no_bet},"There is no river bet to price.","Type your cards to price the bet.")'
    sheet.formula("T18:AF23", f"IF({no_hand},{unpriced},{_by_bettor(bluff, call)})", look, no_river)
