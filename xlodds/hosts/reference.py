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
    "boards": "Ranges on a board",
    "breakdowns": "Equity by hand and by card",
    "prices": "Calling and shoving",
    "all_ins": "All-ins and prizes",
    "heads_up": "Heads-up push and fold",
    "tournaments": "Tournament push and fold",
    "postflop": "The postflop solver",
    "many_flops": "The solver over many flops",
    "play": "Play",
}
ROWS_SHOWN, COLUMNS_SHOWN = 4, 6

INTRODUCTION = """\
# Function reference

<!-- Made by `python -m xlodds.hosts.reference docs/functions.md`. Edit the declarations. -->

## Which function do I want?

Six functions compute equity. If you are not sure, use `TABLEEQUITY`, which takes any table.

| You have | You want | Use |
|---|---|---|
| Hands and ranges | A row of odds for each seat | [TABLEEQUITY](#tableequity) |
| Hands and ranges | Only your own equity, in one cell | [EQUITY](#equity) |
| Known hands only | Exact odds, with an error only on a bad row | [HANDEQUITY](#handequity) |
| Ranges | A Monte Carlo simulation with a set number of trials | [MCEQUITY](#mcequity) |
| Your hand and a list of opponents | Your odds against each of them alone | [HEADSUP](#headsup) |
| Two starting hands, such as AKs and QQ | Preflop odds as exact fractions | [MATCHUP](#matchup) |

To break equity down, use [EQUITYGRID](#equitygrid) (by starting hand), [COMBOEQUITY](#comboequity)
(by combo) or [NEXTCARD](#nextcard) (by the next card). On the river, [SHOWDOWN](#showdown) names
each hand and the winner.

## Rules for every function

[Notation](notation.md) explains how to write cards and ranges.

- **Probabilities** are numbers from 0 to 1. Win + Tie + Loss is 1. Tie is the chance of sharing the
  pot. Equity counts 1/n of a pot that is split n ways, so the equities at a table add up to 1.
- **Rows.** The result has one row for each input row, in the same order, and an empty seat gives a
  blank row. In Excel 365 the result spills. Elsewhere, select the cells first and enter the formula
  with Ctrl+Shift+Enter.
- **`show`** picks columns by name, such as `"equity"`, `"win,tie"` or `"all"`. Add the word
  `header` for a row of titles. Functions that may simulate also offer `stderr`, `trials` and
  `method`.
- **Defaults.** An `[argument]` in brackets is optional. If it is blank or left out, it takes its
  default. So does a `trials` of 0.
- **Results repeat.** The same inputs give exactly the same result every time you recalculate, on
  any number of threads. A new release may change simulated digits, within their standard error.
- **Errors** are real error values: `#VALUE!` for input that cannot be read, `#N/A` for a deal that
  cannot happen, and `#NUM!` for a number past its [limit](methods.md#limits). An error in an input
  cell is passed on. `ODDSCHECK` and `ODDSERRORS` explain the cause in words.

## All functions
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
        f"{function.purpose} {function.games.note}".strip(),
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
