"""The tables of SOLVEFLOPS in flops.xlsx, which come from the stored example while it applies."""

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from workbooks import pot_choice, style
from workbooks.flops_example import Example
from workbooks.sheet import Area, Sheet, each_cell, fixed, input_name

MOST_ACTIONS = 5
FIGURES = "Weight", "Reach", "OOP Equity", "OOP EV", "OOP EQR", "IP Equity", "IP EV", "IP EQR"
# One more action than is shown, so that a sheet can say when there are too many.
WIDTH = len(("Flop", "Flops", *FIGURES)) + MOST_ACTIONS + 1


def in_use(label: str) -> str:
    return pot_choice.in_use(input_name(label))


def store(sheet: Sheet, example: Example) -> None:
    """Define the example's rows, their keys, and `IsExample`: whether the inputs are its own."""
    inputs = sheet.out_of_sight(xl_range(3, 0, 2 + len(example.inputs), 0))
    sheet.put_each(inputs, example.inputs.values(), style.TEXT)
    copies = zip(example.inputs, each_cell(inputs), strict=True)
    same = ",".join(f'{in_use(label)}&""={copy}&""' for label, copy in copies)
    sheet.working(f"IF(AND({same}),1,0)", name="IsExample")
    block = Area.of(sheet.out_of_sight(xl_range(3, 0, 2 + len(example.rows), WIDTH)))
    for row, cells in enumerate(example.rows, block.top):
        filled = [cell if cell != "" else None for cell in cells]
        sheet.put_each(xl_range(row, block.left, row, block.left + len(cells) - 1), filled, {})
    sheet.define("ExampleKeys", block.columns(0, 0))
    sheet.define("ExampleRows", block.columns(1, WIDTH))


def stored_rows(key: str) -> str:
    """How many rows the example has for this key, or 0 once an input differs."""
    return f"IsExample*SUMPRODUCT(--(ExampleKeys={key}))"


class Table:
    """A row of titles and then `rows` more, out of sight, and blank past the end of the result.

    `line`, `by` and `plan` are formulas. With a plan, it solves `PlanSpot` and not `Spot`.
    """

    def __init__(
        self,
        sheet: Sheet,
        rows: int,
        line: str = '""',
        by: str = '""',
        plan: str = '""',
        unless: str = "",
        may_be_stored: str = "1",
    ) -> None:
        self.sheet = sheet
        self.titles = ["Flop", *["Flops"] * (by != '""'), *FIGURES]
        spot = "Spot" if plan == '""' else "PlanSpot"
        self.call = f'SOLVEFLOPS({spot},Flops,{line},{by},"header")'
        key = sheet.working(f'{plan}&"|"&{line}&"|"&{by}')
        count = sheet.working(f"{may_be_stored}*{stored_rows(key)}")
        first = sheet.working(f"MATCH({key},ExampleKeys,0)", f"{count}=0")
        self.is_stored = f"{count}>0"
        self._not_solved = f"OR({self.is_stored},{unless})" if unless else self.is_stored

        shape = xl_range(3, 0, 3 + rows, WIDTH - 1)
        solved, self._cells = (Area.of(sheet.out_of_sight(shape)) for _ in range(2))
        down, across = ";".join(_counting(1 + rows)), ",".join(_counting(WIDTH))
        padded = f'IFERROR(INDEX({self.call},{{{down}}},{{{across}}}),"")'
        sheet.array(str(solved), padded, style.TEXT, unless=self._not_solved)
        for place, fresh in zip(self._cells.places(), each_cell(str(solved)), strict=True):
            row, column = place[0] - self._cells.top, place[1] - self._cells.left
            kept = f"INDEX(ExampleRows,{first}+{row},{column + 1})"
            text = f'IF({count}>{row},IF({kept}="","",{kept}),{fresh})'
            sheet.formula(xl_rowcol_to_cell(*place), text, style.TEXT)

    def explain(self) -> None:
        """Have the check line say that it is solving, or why it failed."""
        failure = self.sheet.working(f"LEFT(INDEX({self.call},1,1),0)", self._not_solved)
        self.sheet.explain_solve(failure, self.call)

    def column(self, title: str | int) -> str:
        """The cells under a title, or those of an action, which count from 0."""
        column, cells = self._column_of(title), self._cells
        return fixed(xl_range(cells.top + 1, column, cells.bottom, column))

    def cell(self, title: str | int, row: int = 1) -> str:
        """Row 0 is the title."""
        return fixed(xl_rowcol_to_cell(self._cells.top + row, self._column_of(title)))

    @property
    def actions(self) -> str:
        """The titles of those that a sheet shows."""
        return f"{self.cell(0, 0)}:{self.cell(MOST_ACTIONS - 1, 0)}"

    def _column_of(self, title: str | int) -> int:
        place = len(self.titles) + title if isinstance(title, int) else self.titles.index(title)
        return self._cells.left + place


def _counting(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]
