"""The walk through a formula's tree."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from xlodds.errors import quoted
from xlodds.hosts.headless.addresses import Area, Offset, area_between
from xlodds.hosts.headless.contents import Contents, Rows
from xlodds.hosts.headless.errors import UncomputableError
from xlodds.hosts.headless.formulas import arrays, branching, referencing
from xlodds.hosts.headless.formulas.arrays import Operand, Value
from xlodds.hosts.headless.formulas.builtin_calls import call_builtin, operate
from xlodds.hosts.headless.formulas.call_names import our_function
from xlodds.hosts.headless.formulas.clipping import ClippedTooShortError, Clipping
from xlodds.hosts.headless.formulas.library import Library
from xlodds.hosts.headless.formulas.signatures import OPERATORS, check_count
from xlodds.hosts.headless.formulas.syntax import (
    Array,
    Call,
    Constant,
    Node,
    Reference,
    builtin_name,
    parse,
)
from xlodds.hosts.headless.formulas.tables import table_area
from xlodds.sheet import FUNCTIONS
from xlodds.sheet.cells import ErrorCellError, ErrorValue, cells_of

Walked = TypeVar("Walked")

_FORMS = branching.FORMS | referencing.FORMS


@dataclass
class Notes:
    """What came up while one formula was computed."""

    causes: dict[str, None] = field(default_factory=dict)
    names: dict[tuple[int | None, str], Value] = field(default_factory=dict)
    clipping: Clipping = field(default_factory=Clipping)
    met_array: bool = False  # where a single value was expected
    intersected: bool = False

    def causes_of(self, result: Rows) -> tuple[str, ...]:
        has_error = any(isinstance(cell, ErrorValue) for cell in cells_of(result))
        return tuple(self.causes) if has_error else ()


@dataclass(frozen=True)
class Scope:
    contents: Contents
    library: Library
    require: Callable[[Area], None]  # raises unless the cells there are up to date
    home: Area  # the formula's cell, or the extent of a fixed array
    offset: Offset = (0, 0)
    intersects: bool = False  # a plain formula takes from a range the cell in line with its own
    variables: dict[str, Value] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)

    def result(self, text: str) -> Rows:
        result = self.finished(self.operand, parse(text))
        return arrays.as_rows(arrays.mapped(arrays.shown, result))

    def finished(self, walk: Callable[[Node], Walked], node: Node) -> Walked:
        """The way in for a whole formula, which may have to start again."""
        while True:
            try:
                return walk(node)
            except ClippedTooShortError:
                self.notes.names.clear()
            except (RecursionError, MemoryError):
                raise UncomputableError("The formula is circular, too deep or too large.") from None

    def evaluate(self, node: Node) -> Value:
        try:
            match node:
                case Constant():
                    return node.value
                case Reference():
                    return self._look_up(node)
                case Array():
                    rows = [[arrays.first(self.operand(n)) for n in row] for row in node.rows]
                    return arrays.as_operand(rows)
                case Call():
                    return self._call(node)
        except ErrorCellError as error:
            return error.value

    def operand(self, node: Node) -> Operand:
        """An argument where a single value is expected."""
        value = self.evaluate(node)
        if isinstance(value, Area) and self.intersects:
            value = self.intersection(value)
        if isinstance(value, Area):
            value = self.values(value)
        self.notes.met_array |= isinstance(value, list)
        return value

    def whole(self, node: Node) -> Value:
        """An argument where a list is expected. A reference stays one."""
        if self.intersects and isinstance(node, Call):
            return replace(self, intersects=False).evaluate(node)
        return self.evaluate(node)

    def ready(self, area: Area) -> Area:
        """The part of the area that has to be looked at, once its cells are up to date."""
        self.require(area)
        area = self.notes.clipping.clipped(area, self.contents)
        arrays.check_size(area.size)
        return area

    def values(self, area: Area) -> Operand:
        return arrays.as_operand(self.contents.values.rows(self.ready(area)))

    def intersection(self, area: Area) -> Area | ErrorValue:
        if area.size == 1:
            return area
        self.notes.intersected = True
        row = area.top if area.height == 1 else self.home.top
        column = area.left if area.width == 1 else self.home.left
        return area.overlap(Area(area.sheet, row, column, row, column)) or ErrorValue.VALUE

    def with_variable(self, name: str, value: Value) -> "Scope":
        return replace(self, variables=self.variables | {name.casefold(): value})

    def unmoved(self) -> "Scope":
        return replace(self, offset=(0, 0), variables={})

    def _call(self, call: Call) -> Value:
        if call.name in OPERATORS:
            if call.name == "+" and len(call.arguments) == 1:
                return self.evaluate(call.arguments[0])
            return operate(self, call.name, call.arguments)
        if ours := our_function(call.name, self.contents.foreign_links):
            answer = FUNCTIONS[ours](*map(self._block, call.arguments))
            self.notes.causes |= dict.fromkeys(answer.causes)
            # A blank is empty text, as in the other hosts, since a formula's blank shows as 0.
            rows: Rows = [["" if cell is None else cell for cell in row] for row in answer.cells]
            return arrays.as_operand(rows)
        name = builtin_name(call.name)
        if name not in _FORMS:
            return call_builtin(self, name, call.arguments)
        check_count(name, _FORMS[name], len(call.arguments), None)  # None stands for the scope
        return _FORMS[name](self, *call.arguments)

    def _block(self, node: Node) -> Rows:
        if not isinstance(value := self.whole(node), Area):
            return arrays.as_rows(value)
        self.require(value)
        area = self.contents.trimmed(value)
        arrays.check_size(area.size)
        return self.contents.values.rows(area)

    def _look_up(self, reference: Reference) -> Value:
        contents, name = self.contents, reference.text.casefold()
        sheet = self.home.sheet
        if reference.sheet is None:
            if name in self.variables:
                return self.variables[name]
        elif reference.sheet.casefold() in contents.sheet_numbers:
            sheet = contents.sheet_numbers[reference.sheet.casefold()]
        elif set("[:./\\") & set(reference.sheet) and reference.sheet != "[0]":
            raise UncomputableError(f"{quoted(reference.sheet)} is another file or several sheets.")
        elif reference.sheet != "[0]":  # which is this workbook
            return self._error(ErrorValue.REF, f"There is no sheet {quoted(reference.sheet)}.")
        if reference.corners:
            return area_between(sheet, reference.corners, self.offset)
        for key in ((sheet, name), (None, name)):
            if key in contents.names:
                return self._defined(key)
        if area := table_area(contents, reference.text, self.home.corner):
            return area
        cause = (
            f"There is no name {quoted(reference.text)}. If it is text, put it in straight quotes."
        )
        return self._error(ErrorValue.NAME, cause)

    def _defined(self, key: tuple[int | None, str]) -> Value:
        if key not in self.notes.names:
            # A name's relative references are stored as if it were used in A1.
            offset = (self.home.top - 1, self.home.left - 1)
            inner = replace(self, offset=offset, intersects=False, variables={})
            self.notes.names[key] = inner.evaluate(parse(self.contents.names[key]))
        return self.notes.names[key]

    def _error(self, error: ErrorValue, cause: str) -> ErrorValue:
        self.notes.causes[cause] = None
        return error
