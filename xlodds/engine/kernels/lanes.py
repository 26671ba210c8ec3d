"""Lanes: a SIMD vector of 32 numbers, which one instruction works on at once.

numba does not vectorise the evaluator by itself, so this gives it LLVM's vector type, which LLVM
lowers for any processor. Lanes hold unsigned integers, floats, or the truth values that comparing
gives. A plain number that meets lanes is broadcast to all of them.

`select`, `popcount`, `join` and `reverse_bits` take plain integers too. Code written with those and
the operators therefore serves lanes, scalars and a GPU from one source.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model, type_callable

LANES = 32
WIDE_LANES = 256  # for bytes: enough registers at once that no instruction waits for another
EVERY_LANE = (1 << LANES) - 1

Lanes: TypeAlias = Any
"""Lanes, or one plain number."""

_Decorator = Callable[[Callable[..., Any]], Callable[..., Lanes]]
intrinsic: _Decorator = extending.intrinsic
lower_builtin: Callable[..., _Decorator] = extending.lower_builtin


def select(condition: Lanes, if_true: Lanes, if_false: Lanes) -> Lanes:
    return if_true if condition else if_false


def popcount(value: Lanes) -> Lanes:
    return int(value).bit_count()


def join(high: Lanes, low: Lanes) -> Lanes:
    """Two 16-bit halves as one 32-bit number."""
    return high << 16 | low


def reverse_bits(value: Lanes) -> Lanes:
    """A 16-bit number, mirrored."""
    return int(f"{value:016b}"[::-1], 2)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, count: int = LANES) -> None:
        self.element, self.count = element, count
        super().__init__(f"lanes({element}, {count})")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        element = manager.lookup(lanes.element).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


_TRUTHS, _SHORTS, _WORDS = map(LanesType, (types.boolean, types.uint16, types.uint32))


def _first_lanes(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, LanesType)), None)


def shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(picks))(picks))


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if not isinstance(wanted, LanesType):
        return context.cast(builder, value, given, wanted)
    vector = context.get_value_type(wanted)
    if not isinstance(given, LanesType):
        element = context.cast(builder, value, given, wanted.element)
        first = builder.insert_element(vector(None), element, ir.IntType(32)(0))
        return shuffle(builder, first, first, [0] * wanted.count)
    if given == wanted:
        return value
    if isinstance(wanted.element, types.Float):
        return builder.uitofp(value, vector)
    widens = vector.element.width > value.type.element.width
    return builder.zext(value, vector) if widens else builder.trunc(value, vector)


def _define_operator(function: Any, emit: Callable[..., Any], compares: bool = False) -> None:
    def typer(left: Any, right: Any) -> Any:
        lanes = _first_lanes(left, right)
        return LanesType(types.boolean, lanes.count) if lanes and compares else lanes

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = _first_lanes(*signature.args)
        operands = zip(values, signature.args, strict=True)
        return emit(builder, *(_convert(context, builder, *given, lanes) for given in operands))

    type_callable(function)(lambda _: typer)
    for kinds in (LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType):
        lower_builtin(function, *kinds)(lower)


def _arithmetic(on_integers: str, on_floats: str) -> Callable[..., Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        whole = isinstance(left.type.element, ir.IntType)
        return getattr(builder, on_integers if whole else on_floats)(left, right)

    return emit


def _comparison(symbol: str) -> Callable[..., Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        whole = isinstance(left.type.element, ir.IntType)
        return (builder.icmp_unsigned if whole else builder.fcmp_ordered)(symbol, left, right)

    return emit


for _name, _emit in {
    "add": _arithmetic("add", "fadd"),
    "sub": _arithmetic("sub", "fsub"),
    "mul": _arithmetic("mul", "fmul"),
    "truediv": ir.IRBuilder.fdiv,
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    _define_operator(getattr(operator, f"__{_name}__"), _emit)
    _define_operator(getattr(operator, f"__i{_name}__"), _emit)
for _name, _symbol in {"eq": "==", "ne": "!=", "gt": ">", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), _comparison(_symbol), compares=True)


def _selected_type(condition: Any, if_true: Any, if_false: Any) -> Any:
    return _first_lanes(if_true, if_false) or (_SHORTS if condition == _TRUTHS else types.int64)


type_callable(select)(lambda _: _selected_type)


@lower_builtin(select, types.Any, types.Any, types.Any)
def _lower_select(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    choices = zip(values[1:], signature.args[1:], strict=True)
    wanted = signature.return_type
    return builder.select(values[0], *(_convert(context, builder, *c, wanted) for c in choices))


type_callable(popcount)(lambda _: lambda value: _first_lanes(value) or types.int64)


@lower_builtin(popcount, types.Any)
def _lower_popcount(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = _convert(context, builder, values[0], signature.args[0], signature.return_type)
    return _call_llvm(builder, "ctpop", value)


type_callable(reverse_bits)(lambda _: lambda value: _SHORTS if value == _SHORTS else None)


@lower_builtin(reverse_bits, LanesType)
def _lower_reverse_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _call_llvm(builder, "bitreverse", values[0])


def _call_llvm(builder: Any, name: str, value: Any) -> Any:
    kind = value.type
    suffix = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else kind
    function = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(kind, [kind]), f"llvm.{name}.{suffix}"
    )
    return builder.call(function, [value])


type_callable(join)(lambda _: lambda high, low: _WORDS if _first_lanes(high) else types.int64)


@lower_builtin(join, types.Any, types.Any)
def _lower_join(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if signature.return_type != _WORDS:
        return builder.or_(builder.shl(values[0], values[0].type(16)), values[1])
    interleaved = [lane + half for lane in range(LANES) for half in (LANES, 0)]
    halves = shuffle(builder, values[0], values[1], interleaved)
    return builder.bitcast(halves, context.get_value_type(_WORDS))


def address(context: Any, builder: Any, row: Any, values: Any, lanes: LanesType) -> Any:
    data = context.make_array(row)(context, builder, values[0]).data
    vector = context.get_value_type(lanes)
    return builder.bitcast(builder.gep(data, [values[1]]), vector.as_pointer())


def loader(row: Any, lanes: LanesType) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(address(context, builder, row, values, lanes), align=1)

    return lanes(row, types.intp), emit


def _like(value: Any, element: Any) -> LanesType:
    return LanesType(element, value.count if isinstance(value, LanesType) else LANES)


@intrinsic
def load(_: Any, row: Any, start: Any) -> Any:
    """Lanes from `row[start : start + LANES]`. The row is contiguous and long enough."""
    return loader(row, LanesType(row.dtype))


def loading(count: int) -> Callable[..., Lanes]:
    """A `load` for another number of lanes."""
    return intrinsic(lambda _, row, start: loader(row, LanesType(row.dtype, count)))


load_4, load_8, load_16, load_wide = map(loading, (4, 8, 16, WIDE_LANES))
load_line = loading(2 * LANES)  # a cache line of bytes: one register with AVX-512, two with AVX2


@intrinsic
def store(_: Any, row: Any, start: Any, value: Any) -> Any:
    lanes = _like(value, row.dtype)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        vector = _convert(context, builder, values[2], value, lanes)
        builder.store(vector, address(context, builder, row, values, lanes), align=1)

    return types.none(row, types.intp, value), emit


@intrinsic
def as_lanes(_: Any, value: Any, element: Any) -> Any:
    """A number, or integer lanes, as lanes of a numpy type."""
    wanted = _like(value, element.dtype)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _convert(context, builder, values[0], value, wanted)

    return wanted(value, element), emit


@intrinsic
def as_bits(_: Any, truths: Any) -> Any:
    """Truth values as one integer, with bit n for lane n."""

    def emit(_context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))

    return types.int64(truths), emit


@intrinsic
def as_truths(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        narrow = builder.trunc(values[0], ir.IntType(LANES))
        return builder.bitcast(narrow, context.get_value_type(_TRUTHS))

    return _TRUTHS(types.int64), emit


@intrinsic
def total(_: Any, lanes: Any, chosen: Any) -> Any:
    """The sum of the floats in the lanes whose bits are in `chosen`, in one fixed order."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        bits = builder.trunc(values[1], ir.IntType(LANES))
        if not isinstance(lanes, LanesType):
            return builder.fmul(values[0], builder.uitofp(builder.ctpop(bits), values[0].type))
        truths = builder.bitcast(bits, context.get_value_type(_TRUTHS))
        sums = builder.select(truths, values[0], values[0].type(None))
        while half := sums.type.count // 2:
            halves = (list(range(start, start + half)) for start in (0, half))
            sums = builder.fadd(*(shuffle(builder, sums, sums, picks) for picks in halves))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float64(lanes, types.int64), emit
