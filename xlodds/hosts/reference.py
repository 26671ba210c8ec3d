"""The function reference, made from the registry with every example computed.

`python -m xlodds.hosts.reference docs/functions.md` writes it.
"""

import sys
from pathlib import Path

from xlodds.display import text_table
from xlodds.hosts.headless import evaluate
from xlodds.sheet import FUNCTIONS, Cell, WorksheetFunction

GROUPS = {
    "odds": "Odds",
    "preflop": "Starting hands",
    "hands": "Hands",
    "notation": "Range text",
    "ranges": "Ranges",
    "decisions": "Decisions",
    "play": "Play",
}
ROWS_SHOWN, COLUMNS_SHOWN = 4, 6

INTRODUCTION = """\
# Function reference

<!-- Made by `python -m xlodds.hosts.reference docs/functions.md`. Edit the declarations. -->

These rules hold for every function. [Notation](notation.md) says how to write the inputs.

- **Probabilities** are fractions from 0 to 1. Win + Tie + Loss is 1. Tie is the chance of sharing
  the pot, and Equity counts 1/n of an n-way split, so a table's equities sum to 1.
- **Rows.** A result has a row for each input row, in order, and a blank seat gives a blank row. It
  spills in Excel 365; elsewhere select the cells first and enter it with Ctrl+Shift+Enter.
- **`show`** picks columns by name: `"equity"`, `"win,tie"`, `"all"`. The word `header` adds a row
  of titles. Functions that may simulate also offer `stderr`, `trials` and `method`.
- **Defaults.** A blank or omitted `[argument]` takes its default, and so does 0 for `trials`.
- **Repeatable.** The same inputs give the same result to the last bit, on every recalculation,
  host and thread count. Between releases, simulated digits may move within their standard error.
- **Errors** are real error values: `#VALUE!` for unreadable input, `#N/A` for a deal that cannot
  happen, `#NUM!` for a number past its [limit](methods.md#limits). An error in an input cell is
  passed on. `ODDSCHECK` and `ODDSERRORS` give the cause in words.
"""


def reference_page() -> str:
    groups: dict[str, list[WorksheetFunction]] = {title: [] for title in GROUPS.values()}
    for function in FUNCTIONS.values():
        groups[GROUPS[function.group]].append(function)
    index = [
        f"| {title} | {', '.join(f'[{f.name}](#{f.name.lower()})' for f in functions)} |"
        for title, functions in groups.items()
    ]
    parts = [INTRODUCTION, "\n".join(["| Group | Functions |", "|---|---|", *index, ""])]
    for title, functions in groups.items():
        parts += [f"## {title}\n", *map(_entry, functions)]
    return "\n".join(parts)


def _entry(function: WorksheetFunction) -> str:
    names = (f"[{p.name}]" if p.optional else p.name for p in function.parameters)
    paragraphs = [
        f"### {function.name}",
        f"`{function.name}({', '.join(names)})`",
        function.summary,
        function.details,
        "\n".join(f"- `{parameter.name}`: {parameter.help}" for parameter in function.parameters),
        "\n".join(["```", function.example, *_result_lines(function), "```"]),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _result_lines(function: WorksheetFunction) -> list[str]:
    if not function.remembered:  # its result depends on what was called before
        return []
    cells = evaluate(function.example).cells
    first, *rest = ([_shown(cell) for cell in row[:COLUMNS_SHOWN]] for row in cells[:ROWS_SHOWN])
    lines = text_table(first, rest).splitlines()
    if len(cells) > ROWS_SHOWN or len(cells[0]) > COLUMNS_SHOWN:
        lines.append(f"... {len(cells)} rows by {len(cells[0])} columns in all")
    return ["", *lines]


def _shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6g}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell or "")


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference_page(), "utf-8", newline="\n")
