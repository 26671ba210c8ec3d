"""Filters, which choose hand classes: `top pair+, flush draw:0.5, middle pair & gutshot`."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

import numpy as np

from xlodds.arrays import Booleans, Floats
from xlodds.containers import flat_list
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.games import GAMES, HOLDEM, Game
from xlodds.poker.range_terms import NUMBER
from xlodds.poker.typed_text import plain
from xlodds.study.class_names import WITHIN, class_names
from xlodds.study.hand_classes import LIVE

_OR_BETTER = re.compile(r" or better\b")
_BETWEEN_TERMS = re.compile(r"[,;]|\bor\b")
_WEIGHT = re.compile(rf" ?({NUMBER}) ?(%?) ?", re.ASCII)


class Condition(NamedTuple):
    """A hand is in one of these classes, or if `negated`, in none of them."""

    classes: tuple[str, ...]
    negated: bool

    def met(self, members: Mapping[str, Booleans]) -> Booleans:
        inside = np.any([members[name] for name in self.classes], axis=0)
        return np.asarray(members[LIVE] & ~inside if self.negated else inside)

    def implies(self, other: "Condition") -> bool:
        """Whether the names alone show that."""
        narrow, wide = (other, self) if self.negated else (self, other)
        return self.negated == other.negated and all(
            not set(wide.classes).isdisjoint([name, *WITHIN.get(name, ())])
            for name in narrow.classes
        )


class Term(NamedTuple):
    """A hand that meets all the conditions is kept at `weight`."""

    conditions: list[Condition]
    weight: float

    def lies_within(self, other: "Term") -> bool:
        return all(any(own.implies(need) for own in self.conditions) for need in other.conditions)


class Filter(NamedTuple):
    terms: list[Term]

    def kept(self, members: Mapping[str, Booleans]) -> Floats:
        """The share of each combo that passes: the largest weight of the terms that it meets."""
        kept = np.zeros(1)
        for conditions, weight in self.terms:
            met = np.all([condition.met(members) for condition in conditions], axis=0)
            kept = np.maximum(kept, weight * met)
        return kept

    @property
    def needs_card_order(self) -> bool:
        conditions = (condition for term in self.terms for condition in term.conditions)
        return any(name.startswith("Missed") for each in conditions for name in each.classes)


def read_filter(text: str | Iterable[str], game: Game = HOLDEM) -> Filter:
    """A list of texts is read as if they had commas between them."""
    if not isinstance(text, str):
        text = ",".join(map(str, flat_list(text, "classes", allow_sets=True)))
    typed = _OR_BETTER.sub("+", plain(",".join(text.splitlines())).lower())
    if "and" in typed.split():
        raise UnreadableError(
            '"and" could mean either class or both at once: write a comma for either, & for both.'
        )
    terms = {
        term: _term(term, game) for term in map(str.strip, _BETWEEN_TERMS.split(typed)) if term
    }
    if not terms:
        raise UnreadableError("No class is named: write some, as in top pair+, flush draw:0.5.")
    # In a range the last term wins, so `top pair+, set:0` is likely meant as an exception.
    for (wide, earlier), (narrow, later) in combinations(terms.items(), 2):
        if all(condition.negated for condition in later.conditions):
            raise UnreadableError(
                f"After a comma, {quoted(narrow)} could take hands out or add all the others: "
                f"write {wide} & {narrow} to take them out, or put it first to add."
            )
        if later.weight < earlier.weight and later.lies_within(earlier):
            raise UnreadableError(
                f"{quoted(narrow)} would do nothing, since {quoted(wide)} keeps more of the same "
                "hands: name each class once, or leave one out as in top pair+ & not set."
            )
    return Filter(list(terms.values()))


def _term(text: str, game: Game) -> Term:
    names, weighted, written = text.partition(":")
    needs = [_condition(name.strip(), game) for name in names.split("&")]
    if not weighted:
        return Term(needs, 1.0)
    number = _WEIGHT.fullmatch(written)
    if not number or (weight := float(number[1]) / (100 if number[2] else 1)) > 1:
        raise UnreadableError(
            f"Cannot read the weight in {quoted(text)}: it is from 0 to 1, "
            f"as in {names}:0.5 or {names}:50%."
        )
    return Term(needs, weight)


def _condition(text: str, game: Game) -> Condition:
    return Condition(_classes(text.removeprefix("not "), game), text.startswith("not "))


def _classes(text: str, game: Game) -> tuple[str, ...]:
    name = text.removesuffix("+")
    if not (classes := _named(name, game)):
        raise UnreadableError(f"{quoted(text)} is not a hand class{_advice(name, game)}")
    if name == text:
        return classes
    if or_better := class_names(game).or_better.get(classes[-1]):
        return or_better
    raise UnreadableError(f"{quoted(name)} is neither above nor below other classes: drop the +.")


def _named(name: str, game: Game) -> tuple[str, ...]:
    known = class_names(game).by_name.items()
    return next((classes for each, classes in known if _same(name, each)), ())


def _advice(name: str, game: Game) -> str:
    names = class_names(game)
    choices = f"choose from {', '.join(names.classes).lower()}."
    if other := next((each for each in GAMES.values() if _named(name, each)), None):
        return f" in {game.name}, as it is in {other.name}: {choices}"
    near = get_close_matches(name, names.by_name, n=1, cutoff=0.75)
    return f": did you mean {near[0]}?" if near else f": {choices}"


def _same(typed: str, name: str) -> bool:
    """Spaces, hyphens and a plural make no difference."""
    typed, name = (re.sub(r"[ \-]", "", words) for words in (typed, name))
    return typed in (name, f"{name}s", f"{name}es")
