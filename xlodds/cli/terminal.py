"""Printing text that came from a file, which must not be able to drive the terminal."""

import re

import typer

# All but tabs and line breaks. The last ones turn the rest of a line round, figures and all.
_CONTROL_CHARACTERS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One character stands for each, so that a table's columns stay in line."""
    return _CONTROL_CHARACTERS.sub("?", text)


def show(*lines: str, err: bool = False) -> None:
    typer.echo(printable("\n".join(lines)), err=err)
