"""Names and function calls: ours, the built-in ones, and those that LAMBDA defines."""

import re
from functools import lru_cache

from xlodds.errors import OddsError, quoted
from xlodds.hosts.headless.addresses import Area, Offset
from xlodds.hosts.headless.contents import Rows, UncomputableError
from xlodds.hosts.headless.formulas.context import (
    Book,
    ClippedTooShortError,
    Context,
    RangeCache,
    area_of,
    check_size,
)
from xlodds.hosts.headless.formulas.filling_down import parse_filled_down
from xlodds.hosts.headless.formulas.library import (
    Array,
    CellError,
    ExcelError,
    Function,
    Kind,
    Node,
    Reference,
    UnsupportedFormulaError,
    Value,
    from_cell,
    nodes,
    to_cell,
    values,
)
from xlodds.hosts.headless.formulas.text import check_count, moved, our_function, parse
from xlodds.hosts.headless.formulas.workarounds import BUILTINS
from xlodds.sheet import FUNCTIONS
from xlodds.sheet.cells import ErrorValue, cells_of

_MAKE_REFERENCES = ("OFFSET", "INDIRECT")
_TAKES_EACH_REFERENCE = re.compile(r"SUBTOTAL|COUNTBLANK|\w+IFS?")

_our_function = lru_cache(maxsize=256)(our_function)


class _ArrayOfReferences(Array):  # type: ignore[misc]
    """What OFFSET or INDIRECT gives for an array. It reads as the first cell of each reference."""

    def __init__(self, context: Context, references: Value) -> None:
        super().__init__(context.for_each(context.top_left, [references]).rows)
        self.references = references


class Evaluator(Context):
    def __init__(self, book: Book, ranges: RangeCache, home: Area, is_array: bool = True) -> None:
        super().__init__(book, ranges, home, is_array)
        self._name_values: dict[tuple[int | None, str], Value] = {}

    def result(self, text: str, offset: Offset = (0, 0)) -> Rows:
        """What the formula shows, after being copied by `offset`. A blank shows as 0."""
        rows = self.run(moved(text, offset))
        assert isinstance(rows, list)
        return [[0.0 if cell is None else cell for cell in row] for row in rows]

    def causes_of(self, result: Rows) -> tuple[str, ...]:
        has_error = any(isinstance(cell, ErrorValue) for cell in cells_of(result))
        return tuple(self.book.causes) if has_error else ()

    def run(self, text: str, keep_reference: bool = False) -> Area | Rows:
        while True:
            try:
                value = self.formula(parse_filled_down(text, self.book.contents.foreign_links))
                if keep_reference and isinstance(value, Reference):
                    return area_of(value)
                return _as_rows(self.operand(value))
            except ClippedTooShortError:
                self._name_values.clear()
            except (RecursionError, MemoryError):
                raise UncomputableError("The formula is circular, too deep or too large.") from None
            except UnsupportedFormulaError as error:
                raise UncomputableError(f"A spreadsheet program is needed for {error}.") from None

    def apply(self, function: Value, args: list[Value]) -> Value:
        with self.array_mode():
            return self.counted(super().apply(function, args))

    def _invoke(self, target: Value, arguments: tuple[Node, ...]) -> Value:
        if not isinstance(target, values.Lambda):
            return target if isinstance(target, CellError) else values.VALUE
        return self.apply(target, list(map(self.evaluate_array, arguments)))

    def _name(self, node: Node) -> Value:
        contents, name, prefix = self.book.contents, node.name.casefold(), node.prefix
        if prefix is None and any(node.name.upper() in scope.values for scope in self.scopes):
            return super()._name(node)  # LET or LAMBDA has bound it
        is_here = prefix is None or (prefix.book, prefix.sheet) == ("0", None)  # [0] is this file
        if isinstance(sheets := [self.sheet] if is_here else self._sheets(prefix), CellError):
            return sheets
        for key in (int(sheets[0]), name), (None, name):
            if key in contents.names:
                return self._defined_name(key)
        if name in contents.tables:
            return self.evaluate(parse(f"{node.name}[]"))
        if node.name.upper().removeprefix("_XLETA.") in BUILTINS:
            raise UncomputableError(
                f"{quoted(node.name)} is a function. To pass it, wrap it as in LAMBDA(x,SUM(x))."
            )
        cause = f"There is no name {quoted(node.name)}. If it is text, put it in straight quotes."
        self.book.causes[cause] = None
        return values.NAME

    def _defined_name(self, key: tuple[int | None, str]) -> Value:
        if key not in self._name_values:
            contents = self.book.contents
            # A name's relative references are stored as if it were used in A1.
            text = moved(contents.names[key], (self.row - 1, self.column - 1))
            scopes, self.scopes = self.scopes, []
            try:
                self._name_values[key] = self.evaluate_array(parse(text, contents.foreign_links))
            finally:
                self.scopes = scopes
        return self._name_values[key]

    def _call(self, node: Node) -> Value:
        try:
            if builtin := BUILTINS.get(node.function):
                check_count(builtin.name, len(node.args))
                return self.counted(self._call_builtin(builtin, node.args))
            if ours := _our_function(node.name):
                return self._call_ours(ours, node.args)
        except ExcelError as error:
            return error.error
        name = node.name.casefold()
        is_defined = any(
            (sheet, name) in self.book.contents.names for sheet in (self.home.sheet, None)
        )
        if is_defined or any(node.name.upper() in scope.values for scope in self.scopes):
            return self._invoke(self._name(nodes.NameReference(node.name)), node.args)
        raise UncomputableError(
            f"The function {quoted(node.function)} is unknown, or needs a spreadsheet program."
        )

    def _call_ours(self, name: str, arguments: tuple[Node, ...]) -> Value:
        answer = FUNCTIONS[name](*map(self._block, arguments))
        self.book.causes |= dict.fromkeys(answer.causes)
        # A blank is empty text, as in the other hosts, since a formula's blank shows as 0.
        rows = [["" if cell is None else from_cell(cell) for cell in row] for row in answer.cells]
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else Array(rows)

    def _block(self, node: Node) -> Rows:
        if not isinstance(value := self.evaluate_array(node), Reference):
            return _as_rows(value)
        self.book.require(area := area_of(value))
        area = self.book.contents.trimmed(area)
        check_size(area.size)
        return self.book.contents.values.rows(area)

    def _call_builtin(self, builtin: Function, argument_nodes: tuple[Node, ...]) -> Value:
        """Given an array where it takes a single value, a function is called for each element."""
        arguments, arrays = [], {}
        for number, node in enumerate(argument_nodes):
            kind = builtin.kind(number)
            if kind is Kind.LAZY:
                value = node
            elif kind is Kind.VALUE:
                if isinstance(value := self.operand(self.evaluate(node)), Array):
                    arrays[number] = value
            elif isinstance(value := self.evaluate_array(node), _ArrayOfReferences):
                if not _TAKES_EACH_REFERENCE.fullmatch(builtin.name):
                    raise UncomputableError(f"{builtin.name} is given an array of references.")
                arrays[number] = value.references
            elif kind is Kind.REFERENCE:
                area_of(value)
            arguments.append(value)

        def call(*elements: Value) -> Value:
            for number, element in zip(arrays, elements, strict=True):
                arguments[number] = element
            try:
                return builtin.implementation(self, *arguments)
            except OddsError:
                raise
            except OverflowError:
                return values.NUM
            except (ArithmeticError, IndexError, ValueError) as error:
                raise UncomputableError(f"{builtin.name} fails on these arguments.") from error

        if not arrays:
            return call()
        if builtin.name in _MAKE_REFERENCES:
            return _ArrayOfReferences(self, self.for_each(call, list(arrays.values())))
        return self.for_each(lambda *each: self.top_left(call(*each)), list(arrays.values()))


def _as_rows(value: Value) -> Rows:
    rows = value.rows if isinstance(value, Array) else [[value]]
    return [list(map(to_cell, row)) for row in rows]
