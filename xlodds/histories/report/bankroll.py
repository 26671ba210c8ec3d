"""The Bankroll sheet. Its formulas use only functions that every spreadsheet has."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from xlodds import palette
from xlodds.histories.bankroll import Z_95, Sample, bankroll, chance_above_zero, future_spread
from xlodds.histories.report import sheet as style
from xlodds.histories.report.sheet import Column, Formula, Sheet, Style, Value

RISK = 0.05

_UNKNOWN, _TOO_FEW, _NO_BANKROLL = "–", "Too few", "Infinite"
_COLUMNS = [
    Column("", 36, style.TEXT),
    *(Column("", width, style.RIGHT) for width in (15, 15, 20, 18)),
    Column("", 56, style.NOTE),
]
_INPUT: Style = {"bg_color": palette.CREAM, "border": 1, "border_color": palette.STRAW}
_VERDICT = style.HEADER | style.LEFT | {"font_size": 11}
_CHANCE: Style = {"num_format": '[>0.999]"over 99.9%";[<0.001]"under 0.1%";0.0%'}
_RISK: Style = {"num_format": "0.0##%"}
_WHOLE_GAIN: Style = {"num_format": "+#,##0;−#,##0;0"}


class _Kind(NamedTuple):
    """What differs between cash games and tournaments."""

    noun: str
    units: str
    unit: str
    rate: str
    spread: str
    usual_spread: str
    rate_style: Style
    stderr_style: Style
    ahead: int  # how many to look ahead
    most_lost: int | None  # in one, in units


_CASH = _Kind(
    noun="hands",
    units="Big blinds",
    unit="Big blind",
    rate="Win rate, bb/100",
    spread="Standard deviation, bb/100",
    usual_spread="About 100 is usual in no-limit hold'em.",
    rate_style=style.ROUGH_GAIN,
    stderr_style=style.STDERR,
    ahead=10_000,
    most_lost=None,
)
_TOURNAMENTS = _Kind(
    noun="tournaments",
    units="Buy-ins",
    unit="Average buy-in",
    rate="ROI",
    spread="Standard deviation, buy-ins",
    usual_spread="About 1.5 with 9 entrants, and 7 with 1,000.",
    rate_style=style.ROI,
    stderr_style=style.PERCENT_STDERR,
    ahead=1000,
    most_lost=1,
)


class _Cells(NamedTuple):
    """The addresses of a game's figures and inputs, which are in this order down column B."""

    played: str
    rate: str
    spread: str
    stderr: str
    winner: str
    unit: str
    risk: str
    ahead: str


def write_bankroll(
    sheet: Sheet, cash: Sequence[Sample], tournaments: Sequence[Sample], warnings: Sequence[str]
) -> None:
    sheet.start_page(
        _COLUMNS,
        "Bankroll",
        "Type in the cream cells. The figures suppose that your game and stakes stay the same, "
        "and that you withdraw nothing.",
    )
    for warning in filter(None, warnings):
        sheet.add_line(warning, style.WARNING)
    left_out = []
    for kind, samples in (_CASH, cash), (_TOURNAMENTS, tournaments):
        for sample in samples:
            if sample.is_enough or sample is samples[0]:
                _add_game(sheet, kind, sample)
            else:
                left_out.append(f"{sample.title} ({sample.played:,})")
    if left_out:
        sheet.row += 1
        sheet.add_line(f"Too few were played to tell anything: {'; '.join(left_out)}.", style.NOTE)


def _add_game(sheet: Sheet, kind: _Kind, sample: Sample) -> None:
    sheet.add_heading(sample.title)
    first = sheet.row + 3  # as a spreadsheet counts, and below the verdict and the header
    at = _Cells(*(f"B{first + place}" for place in range(len(_Cells._fields))))
    sheet.add_across(_verdict(kind, sample, at), _VERDICT, 40)
    _add_header(sheet, "Your results", "", "What if", "")
    _add_figures(sheet, kind, sample, at)
    units = kind.units, sample.currency
    _add_header(sheet, *units, *(f"What if: {unit}" for unit in units))
    _add_outlook(sheet, kind, sample, at)


def _too_few(sample: Sample, at: _Cells) -> str:
    return f"OR({at.played}<{sample.needed},{at.spread}<=0)"


def _verdict(kind: _Kind, sample: Sample, at: _Cells) -> Formula:
    too_few = (
        f"Too few {kind.noun} to tell anything: it takes {sample.needed:,}, with some wins, to "
        "measure your spread. To plan, type a rate and a standard deviation under What if."
    )
    unsure = (
        f"Too few {kind.noun} to tell whether you are a winner: your rate is within two standard "
        "errors of zero. Do not stake a bankroll on it."
    )
    winner = "You are very likely a winner in this game."
    loser = "You are very likely losing in this game, and no bankroll outlasts that."
    if not sample.is_enough:
        value = too_few
    elif abs(sample.rate) <= Z_95 * sample.stderr:
        value = unsure
    else:
        value = winner if sample.rate > 0 else loser
    return Formula(
        f'IF({_too_few(sample, at)},"{too_few}",IF(ABS({at.rate})<={Z_95}*{at.stderr},"{unsure}",'
        f'IF({at.rate}>0,"{winner}","{loser}")))',
        value,
    )


def _add_figures(sheet: Sheet, kind: _Kind, sample: Sample, at: _Cells) -> None:
    def add(label: str, value: Value, look: Style, note: str = "") -> None:
        _add_row(sheet, label, [value, None, None, None], [look, {}, {}, {}], note)

    def add_pair(label: str, own: Value, supposed: Value, look: Style, note: str) -> None:
        _add_row(sheet, label, [own, None, supposed, None], [look, {}, look | _INPUT, {}], note)

    def measured(formula: str, value: float | None) -> Formula:
        text = f'IF({_too_few(sample, at)},"{_TOO_FEW}",{formula})'
        return Formula(text, _TOO_FEW if value is None else value)

    stderr = sample.stderr if sample.is_enough else None
    add(f"{kind.noun.capitalize()} played", sample.played, style.COUNT)
    add_pair(kind.rate, sample.rate, None, kind.rate_style, "Type the rate that you believe in.")
    spread = sample.spread if sample.is_enough else None
    add_pair(kind.spread, sample.spread or None, spread, style.ROUGH_AMOUNT, kind.usual_spread)
    add(
        "Standard error",
        measured(f"{at.spread}/SQRT({at.played}/{sample.per})", stderr),
        kind.stderr_style,
        "Your true rate is probably within two of these of the one shown.",
    )
    add(
        "Chance that you are a winner",
        measured(
            f"NORMSDIST({at.rate}/{at.stderr})", stderr and chance_above_zero(sample.rate, stderr)
        ),
        _CHANCE,
        "By these results alone.",
    )
    add(f"{kind.unit}, {sample.currency}", sample.unit, style.AMOUNT | _INPUT)
    add("Risk of ruin", RISK, _RISK | _INPUT, "The chance of ever losing the bankroll.")
    add(f"Next {kind.noun}", kind.ahead, style.COUNT | _INPUT)

    above_zero = {"criteria": ">", "value": 0, "error_message": "Type a number above 0."}
    rules = dict.fromkeys([at.unit, at.ahead, _what_if(at.spread)], above_zero)
    rules[_what_if(at.rate)] = {"criteria": "between", "minimum": -1000, "maximum": 1000} | {
        "error_message": "Type the rate as a number, with no unit."
    }
    rules[at.risk] = {"criteria": "between", "minimum": 1e-9, "maximum": 0.99} | {
        "error_message": "Type a chance above 0% and up to 99%, such as 5%."
    }
    for cell, rule in rules.items():
        sheet.cells.data_validation(cell, {"validate": "decimal"} | rule)


def _add_outlook(sheet: Sheet, kind: _Kind, sample: Sample, at: _Cells) -> None:
    """Each answer from the results, and from a supposed rate, which has no standard error."""
    rate, spread = _what_if(at.rate), _what_if(at.spread)
    no_supposition = f"OR(NOT(ISNUMBER({rate})),N({spread})<=0)"
    own = _formulas(kind, sample, at, at.rate, at.spread, at.stderr)
    supposed = _formulas(kind, sample, at, rate, spread, None)
    values = _values(kind, sample) if sample.is_enough else [_TOO_FEW] * len(own)
    rows = [
        (
            "Bankroll, if the rate is right",
            style.COUNT,
            "Too small if you have run well. Infinite for a losing rate.",
        ),
        ("Bankroll, at the low end of your rate", style.COUNT, "Two standard errors lower."),
        (f"Next {kind.noun}: expected", _WHOLE_GAIN, ""),
        (f"Next {kind.noun}: from", _WHOLE_GAIN, "You end in this range 19 times in 20."),
        (
            f"Next {kind.noun}: to",
            _WHOLE_GAIN,
            "For your results, it allows for the error in your rate.",
        ),
        (f"Next {kind.noun}: chance of a profit", _CHANCE, ""),
    ]
    for (label, look, note), mine, what_if, value in zip(rows, own, supposed, values, strict=True):
        answers = (
            Formula(f'IF({_too_few(sample, at)},"{_TOO_FEW}",{mine})', value),
            what_if and Formula(f'IF({no_supposition},"{_UNKNOWN}",{what_if})', _UNKNOWN),
        )
        pairs = (
            (answer, _in_money(answer, f"{column}{sheet.row + 1}", at, sample))
            if answer and look is not _CHANCE
            else (answer, None)
            for column, answer in zip("BD", answers, strict=True)
        )
        money = style.GAIN if look is _WHOLE_GAIN else style.AMOUNT
        _add_row(sheet, label, list(chain(*pairs)), [look, money] * 2, note)


def _formulas(
    kind: _Kind, sample: Sample, at: _Cells, rate: str, spread: str, stderr: str | None
) -> list[str]:
    def needed(rate: str) -> str:
        amount = f'IF({rate}>0,-LN({at.risk})*{spread}^2/(2*{rate}),"{_NO_BANKROLL}")'
        return f'IF(AND(N({at.risk})>0,N({at.risk})<1),{amount},"{_UNKNOWN}")'

    periods = f"{at.ahead}/{sample.per}"
    mean = f"{rate}*{periods}"
    deviation = f"SQRT({spread}^2*{periods}" + (f"+({stderr}*{periods})^2)" if stderr else ")")
    low = f"{mean}-{Z_95}*{deviation}"
    if kind.most_lost:
        low = f"MAX({low},-{kind.most_lost}*{at.ahead})"
    future = mean, low, f"{mean}+{Z_95}*{deviation}", f"NORMSDIST({mean}/{deviation})"
    return [
        needed(rate),
        needed(f"({rate}-{Z_95}*{stderr})") if stderr else "",
        *(f'IF(N({at.ahead})>0,{formula},"{_UNKNOWN}")' for formula in future),
    ]


def _values(kind: _Kind, sample: Sample) -> Sequence[str | float]:
    """What `_formulas` come to for the player's own results, with the inputs as they start."""
    periods = kind.ahead / sample.per
    mean, deviation = sample.rate * periods, future_spread(sample.spread, sample.stderr, periods)
    low = mean - Z_95 * deviation
    if kind.most_lost:
        low = max(low, -kind.most_lost * kind.ahead)
    return [
        bankroll(sample.rate, sample.spread, RISK) or _NO_BANKROLL,
        bankroll(sample.rate - Z_95 * sample.stderr, sample.spread, RISK) or _NO_BANKROLL,
        *(mean, low, mean + Z_95 * deviation, chance_above_zero(mean, deviation)),
    ]


def _in_money(answer: Formula, cell: str, at: _Cells, sample: Sample) -> Formula:
    return Formula(
        f'IF(AND(ISNUMBER({cell}),N({at.unit})>0),{cell}*{at.unit},"{_UNKNOWN}")',
        _UNKNOWN if isinstance(answer.value, str) else answer.value * sample.unit,
    )


def _what_if(cell: str) -> str:
    return cell.replace("B", "D")


def _add_header(sheet: Sheet, *titles: str) -> None:
    looks = [style.HEADER | style.RIGHT | {"text_wrap": False, "shrink": True}] * len(_COLUMNS)
    sheet.add_row(["", *titles, ""], sheet.formats(looks))


def _add_row(
    sheet: Sheet, label: str, values: Sequence[Value], looks: Sequence[Style], note: str
) -> None:
    styles = style.TEXT, *(style.RIGHT | look for look in looks), style.NOTE
    sheet.add_row([label, *values, note], sheet.formats(style.CELL | look for look in styles))
