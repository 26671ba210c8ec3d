"""Spots as blocks of cells, and the solver's worksheet functions on them."""

from xlodds.sheet import FUNCTIONS

TOY = {"OOP": "AA,33", "IP": "KK", "Board": "Qs9d7c4h2s", "Pot": 10, "Stack": 100}


def block(labels, *locks):
    rows = [*map(list, labels.items()), *(["Lock", *lock] for lock in locks)]
    return padded(rows)


def padded(rows):
    return [[*row, *[None] * (5 - len(row))] for row in rows]


def call(name, *arguments):
    answer = FUNCTIONS[name](*arguments)
    assert not answer.causes
    return [list(row) for row in answer.cells]


def table(spot, line="", by="action", show=""):
    """By the first column, and then by title."""
    titles, *rows = call("SOLVE", spot, line, by, f"{show} header")
    return {row[0]: dict(zip(titles[1:], row[1:], strict=True)) for row in rows}


def frequencies(spot, line=""):
    return {action: row["Frequency"] for action, row in table(spot, line).items()}


def failure(name, *arguments):
    """The error value and its cause, as one text."""
    answer = FUNCTIONS[name](*arguments)
    return f"{answer.cells[0][0]} {answer.causes[0]}"
