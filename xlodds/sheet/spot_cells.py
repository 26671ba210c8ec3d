"""A postflop spot, read from a block of labelled cells."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from itertools import dropwhile
from typing import Any

from xlodds.containers import is_blank
from xlodds.errors import OddsError, UnreadableError, blaming, quoted
from xlodds.poker.amounts import Amount
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.poker.typed_text import plain
from xlodds.sheet import range_cells, readers
from xlodds.sheet.cells import Block, as_text, cells_of, filled_cells, holds_nothing
from xlodds.sheet.descriptions import Games, advise_on_omaha
from xlodds.solvers.postflop.reader import read_spot
from xlodds.solvers.postflop.sizes import PLAYERS, read_place
from xlodds.solvers.postflop.spot import PostflopSpot


def _as_typed(block: Block) -> float | str:
    """Text stays text, since it may have a unit, and 5% is surer than the 0.05 of a cell."""
    cell = readers.one_cell(block)
    return cell if isinstance(cell, str) else readers.number(block)


def _listed(block: Block) -> list[float | str] | float | str:
    """One cell, which may hold a list, or a row of them."""
    cells = [_as_typed([[cell]]) for cell in cells_of(block)]
    return cells[0] if len(cells) == 1 else cells


def _prizes(block: Block) -> list[Amount] | Amount:
    """A cell makes one number of 500,300. With its commas back, that is refused as doubtful."""
    if len(filled := filled_cells(block)) > 1:  # a blank between prizes stands for a place
        return [readers.amount_in(cell) for cell in dropwhile(is_blank, cells_of(block))]
    listed = _as_typed([filled])
    return f"{listed:,.0f}" if isinstance(listed, float) and listed.is_integer() else listed


# Each label, with the argument of `read_spot` that it gives and how its cells are read.
_LABELS: dict[str, tuple[str, Callable[[Block], object]]] = {
    "OOP": ("oop", range_cells.one_range),
    "IP": ("ip", range_cells.one_range),
    "Board": ("board", readers.card_texts),
    "Pot": ("pot", _as_typed),
    "Stack": ("stack", _as_typed),
    "OOP stack": ("oop_stack", _as_typed),
    "IP stack": ("ip_stack", _as_typed),
    "Prizes": ("prizes", _prizes),
    "Others": ("others", _listed),
    "Raise cap": ("raise_cap", _as_typed),
    "Aggressor": ("aggressor", readers.text),
    "Method": ("method", readers.text),
    "Locked player": ("locked_player", readers.text),
    "All-in threshold": ("all_in_threshold", _as_typed),
    "Rake": ("rake", _as_typed),
    "Rake cap": ("rake_cap", _as_typed),
    "Accuracy": ("accuracy", _as_typed),
    "Watch": ("watch", range_cells.one_range),
}
_NEEDED = list(_LABELS)[:4]
_OWN_STACKS = ["OOP stack", "IP stack"]
_SIZE_LABELS = [
    label[0].upper() + label[1:]
    for player in ("", *PLAYERS)
    for street in ("", *POSTFLOP_STREETS)
    for kind in ("bets", "raises", "donk bets")
    if not (player == "IP" and kind == "donk bets")
    if (label := " ".join(filter(None, [player, street, kind])))
]


def spot(block: Block) -> PostflopSpot:
    return read_spot(**_arguments(block))


def spot_for_any_flop(block: Block) -> PostflopSpot:
    """Its Board is ignored, and its method is quick unless it says otherwise."""
    arguments = _arguments(block, ignored="Board")
    arguments.setdefault("method", "quick")
    return read_spot(board=None, **arguments)


def _arguments(block: Block, ignored: str = "") -> dict[str, Any]:
    """Labels are in the first column, and each one's value is in the cells to its right."""
    if len(block[0]) < 2:
        raise UnreadableError(
            "Give a block with labels such as OOP and Pot, and values beside them."
        )
    arguments: dict[str, Any] = {"bets": {}, "raises": {}, "donk_bets": {}, "locks": []}
    seen = {ignored}
    for first, *values in block:
        if holds_nothing(first):
            if filled := [cell for cell in values if not holds_nothing(cell)]:
                raise UnreadableError(f"{quoted(as_text(filled[0]))} has no label to its left.")
            continue
        label = _known(as_text(first))
        if label == ignored or not filled_cells([values]):
            continue
        if label in seen and label != "Lock":
            raise UnreadableError(f"{label} is given twice.")
        seen.add(label)
        try:
            with blaming(label):
                _read_row(label, [values], arguments)
        except OddsError as error:
            advise_on_omaha(error, "The solver", Games.HOLDEM, values if label in PLAYERS else [])
            raise
    stacks = _OWN_STACKS if seen.intersection(_OWN_STACKS) else ["Stack"]
    if missing := [label for label in _NEEDED + stacks if label not in seen]:
        raise UnreadableError(f"The spot needs a value for {', '.join(missing)}.")
    if stacks is _OWN_STACKS:
        if "Stack" in seen:
            raise UnreadableError("OOP stack and IP stack take the place of Stack: leave it blank.")
        arguments["stack"] = arguments.pop("oop_stack"), arguments.pop("ip_stack")
    return arguments


def line(block: Block) -> str:
    """In one cell, or a step in each."""
    return ",".join(as_text(cell) for cell in cells_of(block) if not holds_nothing(cell))


def _read_row(label: str, values: Block, arguments: dict[str, Any]) -> None:
    if label in _LABELS:
        name, read = _LABELS[label]
        arguments[name] = read(values if label == "Prizes" else [filled_cells(values)])
    elif label == "Lock":
        arguments["locks"].append(_lock(values))
    else:
        where, kind = _place_and_kind(label)
        arguments[kind.replace(" ", "_")][where] = [as_text(cell) for cell in filled_cells(values)]


def _lock(values: Block) -> tuple[object, ...]:
    (cells,) = values
    if len(cells) < 4 or filled_cells([cells[4:]]) or is_blank(cells[2]):
        raise UnreadableError("Give four cells: a line, hands, an action and its frequency.")
    after, hands, action, frequency = ([[cell]] for cell in cells[:4])
    return (
        line(after),
        range_cells.one_range(hands)
        if isinstance(cells[1], float) and cells[1]
        else readers.text(hands),
        readers.text(action),
        readers.number(frequency) if filled_cells(frequency) else None,
    )


def _known(typed: str) -> str:
    """The label as we spell it."""
    where, kind = _place_and_kind(typed)
    if place := read_place(where):  # the street and the player may come in either order
        typed = " ".join([*sorted(place, key=lambda word: word in POSTFLOP_STREETS), kind])
    if (letters := _letters(typed)) in _BY_LETTERS:
        return _BY_LETTERS[letters]
    (nearest,) = get_close_matches(letters, _BY_LETTERS, n=1, cutoff=0)
    raise UnreadableError(
        f"{quoted(typed)} is not a label of a spot: did you mean {_BY_LETTERS[nearest]}?"
    )


def _place_and_kind(label: str) -> tuple[str, str]:
    *words, last = plain(label).lower().rstrip(": ").split(" ")
    return " ".join(word for word in words if word != "donk"), "donk " * ("donk" in words) + last


def _letters(label: str) -> str:
    return re.sub(r"[ _\-:]", "", plain(label).lower())


_BY_LETTERS = {_letters(label): label for label in [*_LABELS, "Lock", *_SIZE_LABELS]}
_BY_LETTERS |= {_letters(f"{player} range"): player for player in PLAYERS}
_BY_LETTERS |= {"effectivestack": "Stack", "payouts": "Prizes", "otherstacks": "Others"}
