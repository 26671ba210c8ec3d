"""Formulas as a user types them."""

from xlodds import evaluate


def rows(formula):
    return [list(row) for row in evaluate(formula).cells]


def column(formula):
    return [row[0] for row in rows(formula)]


def value(formula):
    ((cell,),) = rows(formula)
    return cell


def failure(formula):
    """The error value and its cause, as one text."""
    return f"{value(formula)} {evaluate(formula).causes[0]}"
