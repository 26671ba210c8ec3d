"""A range's text into weights: terms in a row, each with a weight in any tool's dialect."""

import re

import numpy as np

from xlodds import limits
from xlodds.arrays import Floats
from xlodds.errors import UnreadableError, quoted
from xlodds.poker.cards import CARD_PATTERN, NAME_THE_GAME, RANK_PATTERN, read_rank
from xlodds.poker.games import Game
from xlodds.poker.hands import COMBOS
from xlodds.poker.range_terms import (
    NUMBER,
    TERM_END,
    Combos,
    combos_in_deck,
    match_term,
    usual_term,
)
from xlodds.poker.typed_text import plain_symbols

MAX_WEIGHT = 1.01  # solvers round upward, so up to this much reads as 1


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_USUAL_WEIGHT = _pattern(r" ?(0\.\d+|1)")
_BARE_NUMBER = _pattern(r"[\d.]+")
_TWO_RANKS = _pattern(f"({RANK_PATTERN})({RANK_PATTERN})")
_GAP = _pattern(r"[ ,;|]+|or\b")
OMAHA_HAND = _pattern(
    rf"(?<![a-z\d]){CARD_PATTERN}([\s,;|/\-\[\]()]*){CARD_PATTERN}(?:\1{CARD_PATTERN}){{2,}}"
)
_FILE_TAG = _pattern(r"#[\w ]+# ?")
_SUIT_WORD = _pattern(r"(?<=[02-9TJQKAx])(\+?)[ -]?(?:(s)uited|(o)ff(?:[ -]?suit(?:ed)?)?)\b")
_SIZE_LABEL = _pattern(r"(\d+(?:\.(\d+))?) ?%(?:[,:] ?| |(?=\())([^,;|]+|\(.+\))")
_LINE_OF_ITS_OWN = _pattern(r"[^%]*%[,:]?\s*[\r\n]")
_GROUP_WEIGHT = _pattern(rf"(?:({NUMBER}) ?%( ?)|(0?\.\d+|[01]\.?0*) ?)\(")
_BUT_NOT = _pattern(r" ?! ?")
_TAG = _pattern(rf"\[(/?)({NUMBER})\]")
_PREFIX = _pattern(rf"({NUMBER}) ?: ?(?!{NUMBER} ?%)")
_WEIGHT = _pattern(rf" ?([:@]) ?({NUMBER}(?:e-\d+)?)( ?%)?{TERM_END}")
_COMMA_WEIGHT = _pattern(r" ?(:) ?(0,\d+|1,0\d*)(?=[ ,;|}\[\])]|$)")
_COMMA_PERCENT = _pattern(r"\d+,\d\d? ?%")
_COMMA_PERCENT_WEIGHT = _pattern(rf" ?([:@]) ?({_COMMA_PERCENT.pattern})")
_BRACKETED_PERCENT = _pattern(rf" ?[(\[{{] ?({NUMBER}) ?% ?[)\]}}]")
_SPACED_PERCENT = _pattern(rf" ({NUMBER}) ?%(?! ?[-:@])")
_WORD = _pattern(r".[^ ,;|]*")


def parse_usual_list(text: str) -> Floats | None:
    """A shortcut for the way that most ranges are written: `77+,AJs+,KhQh:0.5`."""
    if len(text) > limits.MAX_CHARACTERS:
        return None
    weights = np.zeros(len(COMBOS))
    for term in text.split(","):
        name, colon, weight = term.strip(" ").partition(":")
        combos = usual_term(name)
        if combos is None or (colon and not _USUAL_WEIGHT.fullmatch(weight)):
            return None
        weights[combos] = float(weight) if colon else 1.0
    return weights


def parse_range(text: str, game: Game) -> Floats:
    """A weight for each combo, in hold'em or short deck."""
    text = plain_symbols(text)
    _check_not_omaha(text)
    stands_alone = bool(_LINE_OF_ITS_OWN.match(text))
    text = " ".join(text.split())
    if _BARE_NUMBER.fullmatch(text):
        check_bare_number(text)
    if tag := _FILE_TAG.match(text):  # PioSOLVER's #Range0#
        text = text[tag.end() :]
    text = _SUIT_WORD.sub(r"\2\3\1", text)
    labelled = _labelled_range(text, game, stands_alone)
    return _Parser(text, game).read() if labelled is None else labelled


def _check_not_omaha(text: str) -> None:
    """Four or more single cards, with the same separator throughout, are not two-card hands."""
    if found := OMAHA_HAND.search(text):
        raise UnreadableError(
            f"{quoted(found[0])} is an Omaha hand, not a hold'em range. "
            "For two hold'em hands, write them as AhAs,KhKs.",
            NAME_THE_GAME,
        )


def _labelled_range(text: str, game: Game, stands_alone: bool) -> Floats | None:
    """A line from a push chart starts with the range's own size: `10.3%, 55+ ATs+ AJo+`.

    A whole percentage often equals the size of other hands by chance. So it is a label only if it
    shares their line, and they include aces and kings, as every range in a push chart does.
    """
    label = _SIZE_LABEL.fullmatch(text)
    if not label:
        return None
    parser = _Parser(label[3], game)
    try:
        weights = parser.read()
    except UnreadableError:  # such as 5% - 15%
        return None
    size = 100 * weights[combos_in_deck(game)].mean()
    gap, rounding = abs(size - float(label[1])), 0.5 / 10 ** len(label[2] or "")
    is_group = text[label.start(3) - 1] == "%"  # as in eval7's weight, 80%(AKs)
    is_list = parser.terms > 1 or (label[3].startswith("(") and not is_group)
    if not is_list or gap > rounding + 1e-9:
        return None
    if not label[2] and (stands_alone or not weights[usual_term("KK+")].all()):
        return None
    if is_group:
        raise UnreadableError(
            f"{label[1]}% could be the size of {quoted(label[3])} or its weight: leave it out, "
            f"or write the weight as {float(label[1]) / 100:g}(AK)."
        )
    return weights


def check_bare_number(text: str) -> None:
    """Digits alone are a hand only as hands are written, higher card first."""
    ranks = _TWO_RANKS.fullmatch(text)
    if not ranks:
        advice = f"{float(text) * 100:g}%" if re.fullmatch(r"0?\.\d+", text) else f"{text}%"
        raise UnreadableError(f"{quoted(text)} is not a hand: for the best hands, write {advice}.")
    if read_rank(ranks[1]) < read_rank(ranks[2]):
        raise UnreadableError(
            f"{quoted(text)} could be a share of all hands or one hand: "
            f"write {text}% or {ranks[2]}{ranks[1]}."
        )


class _Parser:
    """One pass over the text, keeping the weights that brackets and braces have put in force."""

    def __init__(self, text: str, game: Game) -> None:
        self.text, self.game = text, game
        self.position = 0
        self.weights = np.zeros(len(COMBOS))
        self.tag: str | None = None  # inside [50] ... [/50]
        self.prefix: float | None = None  # inside braces
        self.groups: list[float | None] = []  # for each open round bracket, the weight before it
        self.terms = 0

    def read(self) -> Floats:
        while self.position < len(self.text):
            if not (self._take(_GAP) or self._read_tag() or self._read_bracket()):
                self._read_term()
                self.terms += 1
        if any(weight is not None for weight in self.groups):
            raise UnreadableError(f"A bracket in {quoted(self.text)} is not closed: add a ).")
        if self.tag is not None:
            raise UnreadableError(f"[{self.tag}] starts a weight: end it with [/{self.tag}].")
        if not self.terms:
            raise UnreadableError(f"{quoted(self.text)} names no hand: for any hand, write random.")
        return self.weights

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def _read_tag(self) -> bool:
        tag = self._take(_TAG)
        if not tag:
            return False
        closes, percent = tag.groups()
        if not closes and self.tag is None:
            self.tag = percent
        elif closes and self.tag is not None and float(percent) == float(self.tag):
            self.tag = None
        else:
            raise UnreadableError(f"{tag[0]} has no partner: write a weight as [50]AK,AQ[/50].")
        return True

    def _read_bracket(self) -> bool:
        mark = self.text[self.position]
        if mark in "{}[]":
            self.prefix = {"{": 1.0, "}": None}.get(mark, self.prefix)
            self.position += 1
            return True
        if mark in "()":
            self.groups = [*self.groups, None] if mark == "(" else self.groups[:-1]
            self.position += 1
            return True
        if group := self._take(_GROUP_WEIGHT):
            if group[2]:
                raise UnreadableError(
                    f"{quoted(group[0])} could be a weight or the best hands: for a weight leave "
                    f"out the space, as in {group[1]}%(AK), and otherwise add a comma."
                )
            self.groups.append(checked_weight(group[0], float(group[3] or float(group[1]) / 100)))
            return True
        prefix = _PREFIX.match(self.text, self.position)
        if self.prefix is not None and prefix and match_term(self.text, prefix.end()):
            self.prefix = checked_weight(prefix[0], float(prefix[1]) / 100)
            self.position = prefix.end()
            return True
        return False

    def _read_term(self) -> None:
        start = self.position
        if doubt := self._take(_COMMA_PERCENT):
            raise UnreadableError(_comma_doubt("", doubt[0]))
        if self._take(_BUT_NOT):  # on its own, it takes hands out of everything so far
            if not self.terms:
                self.weights[:] = 1
            self.weights[self._read_excluded()] = 0
            return
        combos = self._read_combos()
        while self._take(_BUT_NOT):
            excluded = self._read_excluded()
            if not np.isin(excluded, combos).any() and self.weights[excluded].any():
                raise UnreadableError(
                    f"In {quoted(self.text[start : self.position])}, the ! takes nothing out. "
                    "To take hands out of the whole range, put a comma before it."
                )
            combos = np.setdiff1d(combos, excluded)
        self.weights[combos] = self._read_weight(self.text[start : self.position])
        if self.text.startswith((":", "@"), self.position):
            raise self._unreadable(start)

    def _read_combos(self) -> Combos:
        term = match_term(self.text, self.position, self.game)
        if not term:
            raise self._unreadable(self.position)
        start, (combos, self.position) = self.position, term
        if self.game.ranking and len(combos) and not combos_in_deck(self.game)[combos].any():
            raise UnreadableError(
                f"{quoted(self.text[start : self.position])} is not in a short deck, "
                "which runs from sixes to aces."
            )
        return combos

    def _read_excluded(self) -> Combos:
        """What follows a `!`: one term, or several in round brackets."""
        if not self.text.startswith("(", self.position):
            return self._read_combos()
        self.position += 1
        excluded = [self._read_combos()]
        while self._take(_GAP):
            excluded.append(self._read_combos())
        if not self.text.startswith(")", self.position):
            raise self._unreadable(self.position)
        self.position += 1
        return np.concatenate(excluded)

    def _read_weight(self, term: str) -> float:
        if doubt := self._take(_COMMA_PERCENT_WEIGHT) or self._take(_COMMA_WEIGHT):
            raise UnreadableError(_comma_doubt(term + doubt[1], doubt[2]))
        if doubt := self._take(_BRACKETED_PERCENT) or self._take(_SPACED_PERCENT):
            raise UnreadableError(
                f"{quoted(term + doubt[0])} could be a weight, the best hands or a remark: "
                f"write {term}:{doubt[1]}%, or {term}; {doubt[1]}%, or just {term}."
            )
        tag = None if self.tag is None else checked_weight(f"[{self.tag}]", float(self.tag) / 100)
        shared = [weight for weight in (tag, self.prefix, *self.groups) if weight not in (None, 1)]
        if len(shared) > 1:
            raise UnreadableError(f"{quoted(term)} has the weights of two groups: keep just one.")
        own = self._take(_WEIGHT)
        if not own:
            return shared[0] if shared else 1.0
        written, number = term + own[0], float(own[2])
        if shared:
            raise UnreadableError(f"{quoted(written)} has its group's weight too: keep just one.")
        if own[1] == "@" or own[3]:
            return checked_weight(written, number / 100)
        if MAX_WEIGHT < number <= 100:
            raise UnreadableError(
                f"{quoted(written)} weighs more than 1: "
                f"write {written}% or {term}:{number / 100:g}."
            )
        return checked_weight(written, number)

    def _unreadable(self, start: int) -> UnreadableError:
        word = found[0] if (found := _WORD.match(self.text, start)) else ""
        where = "" if word == self.text else f" in {quoted(self.text)}"
        return UnreadableError(
            f"Cannot read {quoted(word)}{where}: write hands as AhKh, AKs, QQ+, TT-77 or 15%, "
            "a weight as AK:0.5, and commas between them."
        )


def checked_weight(written: str, weight: float) -> float:
    if weight > MAX_WEIGHT:
        raise UnreadableError(f"{quoted(written)} weighs more than 100%.")
    return weight


def _comma_doubt(term: str, number: str) -> str:
    return (
        f"The comma in {quoted(term + number)} could be a decimal point or separate two hands: "
        f"write {term}{number.replace(',', '.')} or {term}{number.replace(',', ', ')}."
    )
