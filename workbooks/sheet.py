"""A sheet of a sample: its inputs, its results, and the line that says what is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product, repeat
from math import ceil
from typing import NamedTuple

from xlsxwriter.utility import (
    xl_cell_to_rowcol,
    xl_col_to_name,
    xl_range,
    xl_range_abs,
    xl_rowcol_to_cell,
)

from workbooks import style
from workbooks.book import Book, Value
from workbooks.style import Style
from xlodds.sheet import FUNCTIONS

ROW_PIXELS = 24
NOTE_LETTER_PIXELS, NOTE_LINE_PIXELS = 6.3, 16
A4 = 9
NO_ADD_IN = "The xlodds add-in is not loaded. Run: xlodds install"
SOLVING = "Solving"  # how the cause of a pending call starts


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, cells: str) -> "Area":
        first, _, last = cells.partition(":")
        return cls(*xl_cell_to_rowcol(first), *xl_cell_to_rowcol(last or first))

    def places(self) -> Iterator[tuple[int, int]]:
        return product(range(self.top, self.bottom + 1), range(self.left, self.right + 1))

    def columns(self, first: int, last: int) -> str:
        """Some of its columns, which count from 0."""
        return str(self._replace(left=self.left + first, right=self.left + last))

    @property
    def in_each_row(self) -> str:
        """Its first column, as `Sheet.fill` refers to it."""
        return f"{xl_col_to_name(self.left)}{{row}}"

    def __str__(self) -> str:
        return str(xl_range(*self))


def first_of(cells: str) -> str:
    return cells.partition(":")[0]


def input_name(label: str) -> str:
    """The label in one word, such as AllInThreshold."""
    return "".join(word[0].upper() + word[1:] for word in label.replace("-", " ").split())


def percent(number: str, places: int = 0) -> str:
    """A share as text. Unlike TEXT's patterns, FIXED works in every language."""
    return f'FIXED(100*({number}),{places})&"%"'


class Comparison(NamedTuple):
    """Formulas for the parts of a verdict: the choice, and the two figures that decide it."""

    choice: str
    first: str
    second: str


def compared(
    first: str, second: str, action: str, alternative: str, places: int, unit: str = ""
) -> Comparison:
    """The action if `first` is the greater. A `unit` of % shows shares as percentages.

    Close figures get up to two more decimal places, so that the reader sees which is greater. If
    they still look the same, it is a toss-up.
    """
    one, other = (f"100*{figure}" if unit == "%" else figure for figure in (first, second))

    def alike(extra: int) -> str:
        return f"ROUND({one},{places + extra})=ROUND({other},{places + extra})"

    shown = f"{places}+IF({alike(2)},0,IF(NOT({alike(0)}),0,IF({alike(1)},2,1)))"
    choice = f'IF({alike(2)},"It is a toss-up.",IF({one}>{other},"{action}.","{alternative}."))'
    return Comparison(choice, *(f'FIXED({figure},{shown})&"{unit}"' for figure in (one, other)))


def blank(*inputs: str) -> str:
    """The condition that any of these cells is empty."""
    tests = [f'{cell}=""' for cell in inputs]
    return f"OR({','.join(tests)})" if len(tests) > 1 else tests[0]


def shows_nothing(cells: str) -> str:
    """The same for a result. In LibreOffice, text from an add-in equals no other text."""
    return f"LEN({cells})=0"


def cause_of(call: str) -> str:
    """Why a call of one of our functions fails. ODDSERRORS repeats it, and reports on it alone."""
    name, _, arguments = call.partition("(")
    if name not in FUNCTIONS:
        raise ValueError(f"{call} is not a call of a worksheet function.")
    return f'INDEX(ODDSERRORS("","cause","{name}",{arguments},1,1)'


def has_error(cells: str) -> str:
    return f"SUMPRODUCT(--ISERROR({cells}))>0" if ":" in cells else f"ISERROR({cells})"


class Sheet:
    """Formulas are given without `=`. Where the condition `unless` holds, a result is blank.

    AutoComplete would finish a typed JJ+ as a JJ+, AK in the same column. So an example range that
    begins with another range is written in brackets. An example filter comes after a space, and so
    does text that starts with a digit in a column of amounts.
    """

    def __init__(self, book: Book, name: str, pixels: Sequence[int], tall: bool = False) -> None:
        self.book, self.name, self.pixels = book, name, pixels
        self.writer = book.writer.add_worksheet(name)
        self._errors: list[tuple[str, str]] = []
        self._hints: list[tuple[str, str]] = []
        self._arrays: list[Area] = []
        self._has_input = self._has_solve = False
        self._free_column = len(pixels) + 1
        self._row_pixels: dict[int, int] = {}
        for column, width in enumerate(pixels):
            self.writer.set_column_pixels(column, column, width)
        self.writer.set_default_row(ROW_PIXELS * 0.75)
        self.writer.hide_gridlines(2)
        self.writer.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.writer.set_paper(A4)
        self.writer.set_margins(0.5, 0.5, 0.5, 0.5)
        self.writer.fit_to_pages(1, 0 if tall else 1)
        if not tall:
            self.writer.set_landscape()

    def introduce(self, title: str, how_to: str, last_column: str, title_end: str = "") -> None:
        """The first two rows. The third is for `check`. The title may end in an earlier column."""
        self.put(f"A1:{title_end or last_column}1", title, style.TITLE)
        self.put(f"A2:{last_column}2", how_to, style.NOTE)
        width = sum(self.pixels[: Area.of(f"{last_column}1").left + 1])
        lines = ceil(len(how_to) * NOTE_LETTER_PIXELS / width)
        self.heights({1: 34, 2: 4 + lines * NOTE_LINE_PIXELS, 3: 30})

    def heights(self, pixels_by_row: dict[int, int]) -> None:
        self._row_pixels |= pixels_by_row
        for row, pixels in pixels_by_row.items():
            self.writer.set_row_pixels(row - 1, pixels)

    def size_of(self, cells: str) -> tuple[int, int]:
        """Width and height in pixels, with the heights that have been set so far."""
        area = Area.of(cells)
        rows = range(area.top + 1, area.bottom + 2)
        height = sum(self._row_pixels.get(row, ROW_PIXELS) for row in rows)
        return sum(self.pixels[area.left : area.right + 1]), height

    def out_of_sight(self, like: str = "A4") -> str:
        """New working cells, in hidden columns, with the rows and the shape of the cells `like`."""
        area = Area.of(like)
        left, right = self._free_column, self._free_column + area.right - area.left
        self._free_column = right + 1
        self.writer.set_column(left, right, None, None, {"hidden": True})
        return str(area._replace(left=left, right=right))

    def plottable(self, cells: str) -> str:
        """These cells, or a plain copy: LibreOffice may open a chart of an array as empty."""
        places = list(Area.of(cells).places())
        if not any(places[0] in array.places() for array in self._arrays):
            return cells
        copy = self.out_of_sight(cells)
        for place, source in zip(Area.of(copy).places(), places, strict=True):
            self._formula(*place, xl_rowcol_to_cell(*source), style.TEXT)
        return copy

    def working(self, text: str, unless: str = "", name: str = "") -> str:
        """One step of a calculation, kept out of sight. Returns its cell."""
        self.array(cell := self.out_of_sight(), text, style.TEXT, unless=unless, name=name)
        return cell

    def define(self, name: str, cells: str) -> None:
        self.book.writer.define_name(name, f"='{self.name}'!{xl_range_abs(*Area.of(cells))}")

    def put(self, cells: str, value: Value, look: Style, name: str = "") -> None:
        """One constant, in a cell or merged across several."""
        self._constant(*self._merged(cells, look, name), value, look)

    def put_each(self, cells: str, values: Iterable[Value], look: Style, name: str = "") -> None:
        """A constant in each cell, row by row, and then blanks."""
        for place, value in zip(Area.of(cells).places(), chain(values, repeat(None)), strict=False):
            self._constant(*place, value, look)
        if name:
            self.define(name, cells)

    def headers(self, first: str, titles: str) -> None:
        """Titles separated by |. Start one with < to align it left, or with ^ to centre it."""
        row, left = xl_cell_to_rowcol(first)
        for column, title in enumerate(titles.split("|"), left):
            side = {"<": style.LEFT, "^": style.CENTRE}.get(title[:1], style.RIGHT)
            self._constant(row, column, title.lstrip("<^") or None, style.HEADER | side)

    def field(
        self, cells: str, label: str, value: Value, name: str, look: Style | None = None
    ) -> None:
        """An input, with its label in the cell before it."""
        self.label(cells, label)
        usual = style.NUMBER_INPUT if isinstance(value, int | float) else style.TEXT_INPUT
        self.put(cells, value, look or usual, name)

    def output(self, cells: str, label: str, text: str, look: Style, unless: str = "") -> None:
        """A formula, with its label in the cell before it."""
        self.label(cells, label)
        self.formula(cells, text, look, unless)

    def label(self, cells: str, label: str) -> None:
        area = Area.of(cells)
        self._constant(area.top, area.left - 1, label, style.LABEL)

    def allow_numbers(
        self, cells: str, minimum: float, maximum: float = 1e9, whole: bool = False
    ) -> None:
        kind = "whole number" if whole else "number"
        rule = {"validate": "integer" if whole else "decimal", "criteria": "between"}
        message = f"Type a {kind} from {minimum:,} to {maximum:,.0f}."
        limits = {"minimum": minimum, "maximum": maximum, "error_message": message}
        self.writer.data_validation(cells, rule | limits)

    def drop_down(self, cells: str, choices: Sequence[str], only: bool = True) -> None:
        """Unless these are the `only` choices, any text may be typed, and `check` judges it."""
        rule = {"validate": "list", "source": list(choices), "show_error": only}
        self.writer.data_validation(cells, rule)

    def formula(self, cells: str, text: str, look: Style, unless: str = "", name: str = "") -> None:
        """One value, in a cell or merged across several."""
        self._formula(*self._merged(cells, look, name), _guarded(text, unless), look)

    def fill(self, cells: str, text: str, look: Style, unless: str = "") -> None:
        """A formula in each cell, with its row's number for `{row}` and one less for `{above}`."""
        for row, column in Area.of(cells).places():
            self._formula(row, column, _guarded(text, unless).format(row=row + 1, above=row), look)

    def array(self, cells: str, text: str, *looks: Style, unless: str = "", name: str = "") -> None:
        """An array formula at its full extent. The last style is used for all further columns."""
        area = Area.of(cells)
        self._arrays.append(area)
        first = self.book.format(looks[0]), self._stored(area.top, area.left)
        self.writer.write_array_formula(*area, f"{{={_guarded(text, unless)}}}", *first)
        for row, column in list(area.places())[1:]:
            width = area.right - area.left + 1
            place = column - area.left + (row - area.top) * width * (len(looks) > width)
            look = looks[min(place, len(looks) - 1)]
            self._constant(row, column, self._stored(row, column), look)
        if name:
            self.define(name, cells)

    def call(self, cells: str, call: str, *looks: Style, unless: str = "", name: str = "") -> None:
        """The result of one of our functions, whose errors `check` explains."""
        self.array(cells, call, *looks, unless=unless, name=name)
        self.explain(cells, cause_of(call))

    def explain(self, cells: str, cause: str) -> None:
        """Give the formula for the cause of an error in these cells. Explain inputs first."""
        self._errors.append((has_error(cells), f'"Error: "&{cause}'))

    def explain_solve(self, cells: str, call: str) -> None:
        """The same for a call that may still be solving. Its arguments must hold no error."""
        failed = has_error(cells)
        cause = self.working(f'IFERROR({cause_of(call)},"{SOLVING}...")', f"NOT({failed})")
        self._errors.append((failed, f'IF({_is_solving(cause)},"","Error: ")&{cause}'))
        self._has_solve = True

    def needs(self, missing: str, hint: str) -> str:
        """Have `check` give a hint while an input is missing. Returns the condition."""
        self._hints.append((missing, f'"{hint}"'))
        return missing

    def check(self, cells: str, otherwise: str = '"OK"') -> None:
        """The cause of the first error, or else what to type next, or else an unseen OK.

        The error values themselves are blanked out, since one cause says more than all of them.
        """
        text = otherwise
        no_add_in = "ISERROR(POTODDS(1,1))", f'"{NO_ADD_IN}"'
        for condition, message in reversed([no_add_in, *self._errors, *self._hints]):
            text = f"IF({condition},{message},{text})"
        self.formula(cells, text, style.CHECK, name=f"{self.name.title().replace(' ', '')}Check")
        line = xl_range_abs(*Area.of(cells)[:2] * 2)
        if self._has_solve:
            self.highlight(cells, _is_solving(line), style.NOTICE)
        self.highlight(cells, f'{line}&""<>"OK"', style.ALARM)
        # With no add-in, LibreOffice keeps the stored OK but loses the stored values of arrays.
        if self._arrays:
            notice = style.ALARM | {"num_format": f';;;"{NO_ADD_IN}"'}
            self.highlight(cells, f"ISERROR({xl_range_abs(*self._arrays[0][:2] * 2)})", notice)
        top = Area.of(cells).bottom + 1
        below = str(Area(top, 0, max(top, self.writer.dim_rowmax), len(self.pixels) - 1))
        unseen: Style = {"font_color": style.WHITE, "bg_color": style.WHITE}
        self.highlight(below, f"ISERROR({first_of(below)})", unseen)

    def highlight(self, cells: str, condition: str, look: Style) -> None:
        """`condition` is written for the first cell. The earliest rule that holds wins."""
        rule = {"type": "formula", "criteria": f"={condition}", "stop_if_true": True}
        self.writer.conditional_format(cells, rule | {"format": self.book.writer.add_format(look)})

    def _merged(self, cells: str, look: Style, name: str) -> tuple[int, int]:
        if ":" in cells:
            self.writer.merge_range(cells, "", self.book.format(look))
        if name:
            self.define(name, first_of(cells))
        return Area.of(cells)[:2]

    def _constant(self, row: int, column: int, value: Value, look: Style) -> None:
        write = self.writer.write_string if isinstance(value, str) else self.writer.write
        write(row, column, value, self.book.format(look))
        if look.get("bg_color") == style.CREAM and not self._has_input:
            self.writer.set_selection(row, column, row, column)  # so the cursor starts there
            self._has_input = True

    def _formula(self, row: int, column: int, text: str, look: Style) -> None:
        stored = self._stored(row, column)
        self.writer.write_formula(row, column, f"={text}", self.book.format(look), stored)

    def _stored(self, row: int, column: int) -> str | float | bool:
        """Numbers keep the 16 digits that XlsxWriter gives a constant."""
        value = self.book.values.get((self.name, row, column))
        if isinstance(value, str | bool):
            return value
        return "" if value is None else float(f"{value:.16g}")


def _is_solving(cause: str) -> str:
    return f'LEFT({cause},{len(SOLVING)})="{SOLVING}"'


def fixed(cells: str) -> str:
    """With dollar signs."""
    return str(xl_range_abs(*Area.of(cells)))


def each_cell(cells: str) -> list[str]:
    """Row by row."""
    return [xl_rowcol_to_cell(*place) for place in Area.of(cells).places()]


def _guarded(text: str, unless: str) -> str:
    return f'IF({unless},"",{text})' if unless else text
