"""A line: what has happened since the spot, such as `check, bet 75%, call, 2c` or `x b75 c 2c`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xlodds.containers import flat_list
from xlodds.errors import ImpossibleDealError, UnreadableError, quoted
from xlodds.poker.cards import RANK_PATTERN, Cards, card_text, read_card
from xlodds.poker.streets import RIVER
from xlodds.solvers.postflop.sizes import (
    ALL_IN_WORDS,
    FRACTION,
    NUMBER,
    PLAYERS,
    Size,
    plain_fractions,
    read_fraction,
)
from xlodds.solvers.postflop.tree import Move, Node, Tree

LineLike = str | Iterable[str]

Path = tuple[int, ...]
"""A line as numbers: at a decision the place of a move, and where a street has ended a card."""

ANY_CARD = -1
ROUNDING = 0.02  # the most by which a typed number may miss, as a share

_GAP = r"[ ,;:/|>→\-\[\]()]*"
_STEP = re.compile(
    rf"(?P<step>(?P<card>{RANK_PATTERN}[cdhs]|\*)"
    r"|(?P<check>checks?|x)|(?P<call>calls?|c)|(?P<fold>folds?|f)"
    rf"|(?:(?:bets?|raises?)(?: to)? ?\(?|[br](?!aise))?(?P<allin>{ALL_IN_WORDS}|a\b)"
    r"|(?:(?P<bet>bets?|b)|(?P<raise>raises?|r)|(?=[\d.$€£e]))(?P<to> to)? ?"
    r"(?:(?P<streets>[1-3]?)e\b|(?P<pot>pot)"
    rf"|(?P<money>[$€£])?(?P<number>{FRACTION}(?![\d.cdhs])|{NUMBER})"
    rf" ?(?P<unit>bb|chips|[%x×]?)(?: ?pot)?)?){_GAP}",
    re.IGNORECASE,
)


class Point(NamedTuple):
    """A node of the betting tree, and the way to it."""

    node: Node
    dealt: Cards = ()
    steps: tuple[str, ...] = ()
    path: Path = ()

    def after(self, step: int) -> "Point":
        """After a move, by its place, or where a street has ended, a card."""
        node, path = self.node, (*self.path, step)
        if node.kind != "next card":
            return Point(
                node.children[step], self.dealt, (*self.steps, node.moves[step].name), path
            )
        name = "*" if step == ANY_CARD else card_text(step)
        return Point(node.children[0], (*self.dealt, step), (*self.steps, name), path)

    @property
    def where(self) -> str:
        """The start of a sentence."""
        return f"After {', '.join(self.steps)}," if self.steps else "At the start,"

    @property
    def next_up(self) -> str:
        """The player to act, "Card" where a street has ended, or "End" where the hand has."""
        if self.node.kind == "decision":
            return PLAYERS[self.node.player]
        return "Card" if self.node.kind == "next card" else "End"

    @property
    def what_is_next(self) -> str:
        node = self.node
        if node.kind == "next card":
            return f"the street has ended, and the line needs the {node.street.next.word} card"
        if node.kind != "decision":
            return "the hand is over"
        *others, last = (
            f"{move.name} ({move.chips:.4g} chips)" if move.is_aggressive else move.name
            for move in node.moves
        )
        choices = f"{', '.join(others)} or {last}" if others else f"only {last}"
        return f"{PLAYERS[node.player]} can {choices}"


def follow(tree: Tree, board: Cards, line: LineLike, any_card: bool = False) -> Point:
    """With `any_card`, a card may be a star."""
    point = Point(tree.root)
    for step in list(_steps(line)):
        if not (step["card"] and point.node.kind == "next card"):
            point = point.after(_only(point, step, _moves_meant(tree, point, step)))
        elif step["card"] == "*":
            if not any_card:
                raise UnreadableError("Only a lock's line may have * for any card: name the card.")
            point = point.after(ANY_CARD)
        elif (card := read_card(step["card"].capitalize())) in board + point.dealt:
            raise ImpossibleDealError(f"{card_text(card)} is on the board already.")
        else:
            point = point.after(card)
    return point


def read_moves(tree: Tree, point: Point, action: str, several: bool = False) -> list[int]:
    """The one move that an action names. With `several`, a bare `bet` or `raise` is every size."""
    steps = list(_steps(action))
    if len(steps) != 1:
        raise UnreadableError(f"Name one action. {point.where} {point.what_is_next}.")
    (step,) = steps
    meant = _moves_meant(tree, point, step)
    return meant if several and meant and not step["number"] else [_only(point, step, meant)]


def _steps(line: LineLike) -> Iterator[re.Match[str]]:
    if not isinstance(line, str):
        line = ",".join(str(step) for step in flat_list(line, "line") if step is not None)
    text = re.sub(f"^{_GAP}", "", plain_fractions(line))
    position = len("r:0:") if text.lower().startswith("r:0") else 0
    while position < len(text):
        step = _STEP.match(text, position)
        if not step or not step["step"]:
            start = max(text.rfind(gap, 0, position) for gap in " ,") + 1
            raise UnreadableError(
                f"Cannot read {quoted(text[start:].split(',')[0])} as an action or a card: "
                "write a line as in check, bet 75%, call, 2c."
            )
        yield step
        position = step.end()


def _only(point: Point, step: re.Match[str], meant: list[int]) -> int:
    if len(meant) == 1:
        return meant[0]
    if meant:
        names = " or ".join(point.node.moves[move].name for move in meant)
        raise UnreadableError(f"{point.where} {quoted(step['step'])} could be {names}: say which.")
    raise UnreadableError(
        f"{quoted(step['step'])} is not in the tree. {point.where} {point.what_is_next}."
    )


def _moves_meant(tree: Tree, point: Point, step: re.Match[str]) -> list[int]:
    node, is_pio = point.node, ":" in step.string
    verbs = {verb for verb in ("fold", "check", "call", "bet", "raise") if step[verb]}
    if is_pio and step["call"]:
        verbs.add("check")
    elif step["number"] and (is_pio or step["raise"] in ("r", "R")):  # one letter serves for both
        verbs |= {"bet", "raise"}
    moves = {
        place: move
        for place, move in enumerate(node.moves)
        if (move.verb in verbs if verbs else move.is_aggressive and not step["card"])
    }
    if step["allin"]:
        return [place for place, move in moves.items() if move.name == "allin"]
    if step["streets"] is not None:
        left = RIVER - node.street + 1
        streets = min(int(step["streets"] or left), left)
        alike = {Size("e", count) for count in range(4) if min(count or left, left) == streets}
        return [place for place, move in moves.items() if alike.intersection(move.sizes)]
    if not step["number"] and not step["pot"]:
        return list(moves)
    typed, unit = ("100", "%") if step["pot"] else (step["number"], step["unit"].lower())
    if step["number"] and not unit and step.string[step.end("number") :].startswith(("c", "C")):
        _check_not_chips(typed, moves.values())
    names = f" {typed}{unit}", f" {typed} {unit}"
    if named := [place for place, move in moves.items() if move.name.endswith(names)]:
        return named
    if "/" in typed:
        number, places, units = 100 * read_fraction(typed), 0, ["%"]
    else:
        number, places = float(typed), len(typed.partition(".")[2])
        is_first_bet = step["raise"] and not any(node.bets)
        in_chips = step["to"] or step["money"] or is_pio or is_first_bet
        units = [unit.replace("×", "x")] if unit else ["chips"] if in_chips else ["%", "chips"]
    # A number fits if it is the true one, rounded or cut to as many places as were typed.
    slack = min(0.999 * 10**-places, ROUNDING * number)
    if is_pio and units == ["chips"]:  # Pio counts those of every street
        number -= node.earlier
    meant = set()
    for each in units:
        misses = [
            (abs(amount - number), place)
            for place, move in moves.items()
            for amount in _amounts(tree, node, move, each)
            if "/" in typed or amount - number > -0.501 * 10**-places
        ]
        if misses and min(misses)[0] <= slack:
            meant.add(min(misses)[1])
    return sorted(meant)


def _check_not_chips(typed: str, moves: Iterable[Move]) -> None:
    if any(Size("chips", read_fraction(typed)) in move.sizes for move in moves):
        raise UnreadableError(
            f"In a line, {typed}c could be a size, or a size and then a call: "
            f"write {typed} chips, with a comma before any call."
        )


def _amounts(tree: Tree, node: Node, move: Move, unit: str) -> list[float]:
    """What a bet or raise comes to in a unit, and the sizes in that unit that became it."""
    faced = node.bets[1 - node.player]
    amounts = [size.number for size in move.sizes if size.unit == unit]
    if unit == "%":
        pot_once_called = tree.pot_at(node) + faced - node.bets[node.player]
        return [100 * (move.chips - faced) / pot_once_called, *amounts]
    if unit == "x":
        return [move.chips / faced, *amounts] if faced else []
    return [move.chips]
