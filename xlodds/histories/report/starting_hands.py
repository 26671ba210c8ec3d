"""The Opens and Starting hands sheets: hold'em hands in the usual 13 × 13 grid."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from xlodds import palette
from xlodds.histories.games import variant_of
from xlodds.histories.pools import Pool
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Sheet, Style, Value
from xlodds.histories.statistics import Frequency, frequency
from xlodds.histories.totals import Result, grouped
from xlodds.poker.cards import ACES_FIRST
from xlodds.poker.hands import CLASS_NAMES, hand_class
from xlodds.poker.positions import TRACKER_POSITIONS

SIDE = len(ACES_FIRST)

_SQUARE: Style = {"align": "center", "font_size": 9, "shrink": True}
_RANK = style.HEADER | {"align": "center"}
# From never to always.
_SHADES = palette.WHITE, palette.PALE_BLUE, "#B7DAF1", "#92C6E9", palette.SKY
_starting_hand = cache(hand_class)


def write_starting_hands(sheet: Sheet, currencies: Mapping[str, Sequence[Result]]) -> None:
    _start_page(sheet, "Starting hands")
    for currency, results in currencies.items():
        if dealt := _by_starting_hand(results):
            won = {
                name: float(sum(r.for_totals(r.net) for r in group))
                for name, group in dealt.items()
            }
            _add_grid(sheet, f"Winnings: {currency}", won, lambda _: style.GAIN)
            _colour_grid(sheet, max(map(abs, won.values())) or 1)
            times = {name: len(group) for name, group in dealt.items()}
            _add_grid(sheet, f"Times dealt: {currency}", times, lambda _: style.COUNT)


def write_opens(sheet: Sheet, pools: Sequence[Pool]) -> None:
    _start_page(
        sheet,
        "Opens",
        "How often you raised with each hand when everyone had folded to you: 3/4 is three times "
        "in four. The bluer, the more often.",
    )
    for pool in pools:
        chances = (result for result in pool.results if frequency(result.counts, "open").chances)
        positions = grouped(chances, lambda result: result.position)
        for position in filter(positions.__contains__, TRACKER_POSITIONS):
            _add_opens(sheet, f"{pool.title}, {position}", positions[position])


def _add_opens(sheet: Sheet, title: str, results: Sequence[Result]) -> None:
    def opened(group: Sequence[Result]) -> Frequency:
        return frequency(sum(result.counts for result in group), "open")

    def shade(name: str) -> Style:
        times, chances = opens[name]
        return {"bg_color": _SHADES[math.ceil((len(_SHADES) - 1) * times / chances)]}

    if opens := {name: opened(group) for name, group in _by_starting_hand(results).items()}:
        in_all = opened(results)
        heading = f"{title}: {in_all.share:.0%} of {style.counted(in_all.chances, 'chance')}"
        if unseen := in_all.chances - sum(chances for _, chances in opens.values()):
            heading += f", in {unseen:,} of which the cards are not known"
        squares = {name: f"{name}  {times}/{chances}" for name, (times, chances) in opens.items()}
        _add_grid(sheet, heading, squares, shade)


def _start_page(sheet: Sheet, title: str, *notes: str) -> None:
    columns = [Column("", 4, _RANK), *[Column("", 11, _SQUARE)] * SIDE]
    layout = "Hold'em only. Suited hands are above the diagonal of pairs."
    sheet.start_page(columns, title, layout, *notes)


def _by_starting_hand(results: Sequence[Result]) -> dict[str, list[Result]]:
    holdem = (r for r in results if variant_of(r.hand.game) == "holdem" and len(r.cards) == 4)
    return grouped(holdem, lambda result: _starting_hand(result.cards))


def _add_grid(
    sheet: Sheet, heading: str, values: Mapping[str, Value], look_of: Callable[[str], Style]
) -> None:
    """A hand that was never dealt shows its name, in grey."""
    sheet.add_heading(heading)
    sheet.add_row(ACES_FIRST, sheet.formats([_RANK] * SIDE), start=1)
    for row, rank in enumerate(ACES_FIRST):
        names = CLASS_NAMES[SIDE * row : SIDE * (row + 1)]
        looks = (
            _SQUARE
            | {"border": 1, "border_color": palette.RULE, "bold": column == row}
            | (look_of(name) if name in values else {"font_color": palette.PALE_GREY})
            for column, name in enumerate(names)
        )
        squares = (values.get(name, name) for name in names)
        sheet.add_row([rank, *squares], sheet.formats([_RANK, *looks]))


def _colour_grid(sheet: Sheet, largest: float) -> None:
    """Losses are orange and wins blue, which stay distinct to colour-blind readers."""
    ends = (
        ("min", -largest, palette.APRICOT),
        ("mid", 0, palette.WHITE),
        ("max", largest, palette.SKY),
    )
    scale: Style = {"type": "3_color_scale"}
    for end, value, colour in ends:
        scale |= {f"{end}_type": "num", f"{end}_value": value, f"{end}_color": colour}
    sheet.cells.conditional_format(sheet.row - SIDE, 1, sheet.row - 1, SIDE, scale)
