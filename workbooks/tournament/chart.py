"""The sheet Chart: one spot hand by hand, beside the words that say which spot it is."""

from workbooks import pictures, style
from workbooks.book import Book
from workbooks.sheet import Sheet, blank, each_cell, first_of
from workbooks.tournament.calls import WAITING, chart_call, needs_a_table
from xlodds.solvers.tournament.captions import THE_RAISES

GRID = "F4:R16"
NO_BREAK = "\N{NO-BREAK SPACE}"
ROOMY = 600  # characters: a shorter caption has room for blank lines
SMALL = {"font_size": 9}


def design(book: Book) -> None:
    sheet = Sheet(book, "Chart", [50, 90, 76, 174, 10, *[56] * 13])
    how_to = "Type a seat of the sheet Table, and those already all in, such as CO or 1,3."
    sheet.introduce("Which hands are played, and what do they gain?", how_to, "R")
    sheet.field("B4", "Seat", "BTN", "ChosenSeat")
    sheet.field("D4", "Against", None, "Against")
    needs_a_table(sheet)
    unless = f"OR({WAITING},{sheet.needs(blank('ChosenSeat'), 'Type a seat.')})"

    frequencies, gains, errors = (sheet.out_of_sight(GRID) for _ in range(3))
    look = style.SQUARE
    for cells, show, name in (frequencies, "frequency", "Frequencies"), (gains, "gain", "Gains"):
        sheet.array(cells, chart_call(show), look, unless=unless, name=name)
        sheet.explain_solve(cells, chart_call(show))
    sheet.array(errors, chart_call("stderr"), look, unless=unless)
    _hands_and_gains(sheet, gains, errors)
    pictures.shade(sheet, GRID, f"N({first_of(frequencies)})", style.BLUES)
    pictures.shade_key(sheet, "F17:K17")

    _caption(sheet, unless)
    sheet.field("B15:D17", "Note", None, "Note", style.TEXT_INPUT | style.WRAP | SMALL)
    sheet.heights(dict.fromkeys(range(4, 17), 33) | {17: 26})
    sheet.needs(
        f'AND(COUNT(Gains)=0,ISERROR(FIND("{THE_RAISES}",Verdict)))',
        "No gains: the seat has no choice in this spot, or the cards cannot fall so.",
    )
    sheet.writer.freeze_panes(3, 0)
    sheet.check("A3:R3")


def _caption(sheet: Sheet, unless: str) -> None:
    lines = sheet.out_of_sight("A4:A9")
    sheet.array(lines, chart_call("caption"), style.TEXT, unless=unless)
    spot, blinds, stacks, prizes, bounties, fixed = each_cell(lines)
    sheet.formula("A5:D7", _by_sentence(spot), style.VERDICT | {"font_size": 11}, name="Verdict")
    gap = sheet.working(f"REPT(CHAR(10),IF(SUMPRODUCT(LEN({lines}))<{ROOMY},2,1))")
    prizes, bounties = _wrapping_at(";", prizes), _wrapping_at(",", _by_sentence(bounties))
    table = blinds, _wrapping_at(",", stacks), prizes, bounties, fixed
    text = "&".join(f'IF(LEN({line})=0,"",{gap}&{line})' for line in table)
    look = style.LEFT | style.WRAP | SMALL | {"valign": "top"}
    sheet.formula("A8:D14", f"MID({text},2,2000)", look, name="Setting")


def _by_sentence(line: str) -> str:
    return f'SUBSTITUTE({line},". ","."&CHAR(10))'


def _wrapping_at(mark: str, line: str) -> str:
    """With no-break spaces elsewhere, so that a seat stays on one line with its stack."""
    return f'SUBSTITUTE(SUBSTITUTE({line}," ","{NO_BREAK}"),"{mark}{NO_BREAK}","{mark} ")'


def _hands_and_gains(sheet: Sheet, gains: str, errors: str) -> None:
    no_gains = "COUNT(Gains)=0"
    largest = "MAX(Gains,-MIN(Gains))"
    places = sheet.working(f"IF({largest}>=1000,0,IF({largest}>=1,2,4))", unless=no_gains)
    pictures.hands_over_numbers(
        sheet, GRID, gains, lambda gain: f'IF({gain}<0,"−","+")&FIXED(ABS({gain}),{places})'
    )
    unit = 'IF(COUNTA(Prizes)=0,"chips","prize money")'
    key = f'"Figures: the gain over folding, in "&{unit}&", ± "&FIXED(AVERAGE({errors}),{places}+1)'
    sheet.formula("L17:R17", key, style.NOTE | SMALL, unless=no_gains)
