"""Functions taken from IronCalc, which is closer to Excel in their edge cases, and faster."""

import re
from functools import partial

import ironcalc

from xlodds.hosts.headless.addresses import CellAddress
from xlodds.hosts.headless.contents import UncomputableError
from xlodds.hosts.headless.formulas.context import Context
from xlodds.hosts.headless.formulas.library import (
    BUILTINS,
    OMITTED,
    Array,
    CellError,
    Empty,
    Function,
    Kind,
    Reference,
    Value,
    implemented_by,
    nodes,
)
from xlodds.sheet.cells import ERRORS_BY_TEXT

_FAMILIES = ("database", "distributions", "engineering")  # modules of pyOpenVBA
_BETTER_IN_PYOPENVBA = re.compile("BESSEL|CONFIDENCE.T|GAMMA.?INV|IM")
_OTHERS = """CUMIPMT CUMPRINC DB DDB DOLLARDE DOLLARFR EFFECT FV GCD IPMT LCM MIRR NOMINAL NPER PMT
    PPMT PROB PV REGEXEXTRACT REGEXREPLACE REGEXTEST SYD XIRR XNPV"""
_ONLY_IN_IRONCALC = {"ODDFPRICE": 4, "ODDFYIELD": 4, "ODDLPRICE": 3, "ODDLYIELD": 3}
_DATE_ARGUMENTS = {"ACCRINT": 3, "DAYS360": 2, "TBILLEQ": 2, "TBILLPRICE": 2, "TBILLYIELD": 2}
_DATE_ARGUMENTS |= _ONLY_IN_IRONCALC
_USES_BETA = re.compile(r"BETA|(NEG|CRIT)?BINOM|[FT]\.?(DIST|INV)")
_INVERSE = re.compile("(BETA|CHI|CHISQ|F|T).?INV")

DAYS_1900_TO_1904 = 1462
ZERO_CELSIUS = 273.15
_RESULT, _ARGUMENTS = 0, 1  # sheets


def _accurately(name: str, context: Context, *arguments: Value) -> Value:
    """IronCalc's beta function fails for large counts, and its inverses in the tails."""
    if not _USES_BETA.match(name) or not any(type(n) is float and n > 2e4 for n in arguments):
        rough = _call(name, context, *arguments)
        if not _INVERSE.match(name) or type(rough) is not float or 0.01 < abs(rough) < 1e4:
            return rough
    if "BINOM" not in name:
        return BUILTINS[name].implementation(context, *arguments)
    if isinstance(rough := _call(name, context, *arguments), CellError):
        return rough
    from scipy.stats import binom, nbinom  # slow to import

    match name, [context.number(each) for each in arguments]:
        case "BINOM.DIST" | "BINOMDIST", [wins, trials, chance, is_sum] if is_sum:
            return float(binom.cdf(wins, int(trials), chance))
        case "BINOM.DIST.RANGE", [trials, chance, least, most] if most > least:
            low, high = (binom.cdf(end, int(trials), chance) for end in (int(least) - 1, most))
            return float(high - low)
        case "BINOM.INV" | "CRITBINOM", [trials, chance, level]:
            return float(binom.ppf(level, int(trials), chance))
        case "NEGBINOM.DIST", [losses, wins, chance, is_sum] if is_sum:
            return float(nbinom.cdf(losses, int(wins), chance))
    return rough


def _convert(context: Context, number: Value, old_unit: Value, new_unit: Value) -> Value:
    """Converting to Celsius, IronCalc puts its zero at 273.5 kelvins."""
    if context.text(new_unit) not in ("C", "cel"):
        return _call("CONVERT", context, number, old_unit, new_unit)
    kelvins = _call("CONVERT", context, number, old_unit, "K")
    return kelvins - ZERO_CELSIUS if type(kelvins) is float else kelvins


def _call(name: str, context: Context, *arguments: Value) -> Value:
    """Each call has a workbook of its own, which takes a few microseconds to make."""
    model = ironcalc.create("call")
    model.add_sheet("Arguments")
    texts, top = [], 1
    try:
        for number, value in enumerate(arguments):
            if context.epoch_1904 and number < _DATE_ARGUMENTS.get(name, 0):
                value = context.number(value) + DAYS_1900_TO_1904
            if value is OMITTED:
                texts.append("")
            elif isinstance(value, Reference | Array | Empty):
                array = context.array_of(value)
                _write(model, array, top)
                area = CellAddress(_ARGUMENTS, top, 1).area(array.height, array.width)
                texts.append(f"Arguments!{area}")
                top += array.height
            elif isinstance(value, str):
                texts.append(nodes.render(nodes.Text(value)))
            else:
                texts.append(str(value).upper())
        model.update_cell_with_formula(_RESULT, 1, 1, f"={name}({','.join(texts)})")
        model.evaluate()
    except BaseException as error:
        # A panic in Rust arrives as an exception that is not even an Exception.
        if not isinstance(error, ironcalc.WorkbookError) and "pyo3" not in type(error).__module__:
            raise
        raise UncomputableError(f"{name} fails on these arguments.") from None
    _, height, _, width = model.get_sheet_dimensions(_RESULT)
    rows = [[_read(model, name, r + 1, c + 1) for c in range(width)] for r in range(height)]
    return rows[0][0] if height == width == 1 else Array(rows)


def _write(model: ironcalc.Model, array: Value, top: int) -> None:
    for row, cells in enumerate(array.rows, top):
        for column, cell in enumerate(cells, 1):
            if isinstance(cell, float):
                model.update_cell_with_number(_ARGUMENTS, row, column, cell)
            elif isinstance(cell, str):
                model.update_cell_with_text(_ARGUMENTS, row, column, cell)
            elif not isinstance(cell, Empty):
                model.set_user_input(_ARGUMENTS, row, column, str(cell).upper())


def _read(model: ironcalc.Model, name: str, row: int, column: int) -> Value:
    value = model.get_cell_value(_RESULT, row, column)
    if model.get_cell_type(_RESULT, row, column) != ironcalc.CellType.ErrorValue:
        return value + 0.0 if isinstance(value, float) else value  # Excel has no negative zero
    if value not in ERRORS_BY_TEXT:  # one of IronCalc's own, such as #N/IMPL!
        raise UncomputableError(f"{name} needs a spreadsheet program for these arguments.")
    return CellError(value)


FUNCTIONS = {
    name: implemented_by(name, partial(_accurately, name))
    for name, each in BUILTINS.items()
    if name in {*_OTHERS.split(), *_DATE_ARGUMENTS}
    or each.implementation.__module__.endswith(_FAMILIES)
    if not _BETTER_IN_PYOPENVBA.match(name)
} | {name: Function(name, partial(_call, name), (Kind.VALUE,), 7, 9) for name in _ONLY_IN_IRONCALC}
FUNCTIONS["CONVERT"] = implemented_by("CONVERT", _convert)
