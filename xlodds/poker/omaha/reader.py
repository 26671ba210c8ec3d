"""Reading an Omaha range, in ProPokerTools' generic notation, by recursive descent.

range  = term ["@" weight] {"," term ["@" weight]}
term   = ["!"] factor {(":" | "!") factor}
factor = ("(" term {"," term} ")" | percentage | pattern | "$" word) {"$" word}
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from xlodds import limits
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.cards import CARD_PATTERN, read_cards
from xlodds.poker.games import Game
from xlodds.poker.omaha import hand_sets, patterns, spellings
from xlodds.poker.omaha.hand_sets import HandSet
from xlodds.poker.omaha.matching import DryRun, Matcher
from xlodds.poker.omaha.ranges import OmahaRange, Term, WrittenRange
from xlodds.poker.range_parser import check_bare_number, checked_weight
from xlodds.poker.range_terms import NUMBER, PERCENTAGE, percentages
from xlodds.poker.typed_text import plain_symbols

MAX_DEPTH = 20


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_END = r"(?=[,:!@)$]|$)"
_SEPARATOR = _pattern(r"\s*(?:[,;|\n]|\bor\b)[\s,;|]*")
_SPACED_OPERATOR = _pattern(r" ?([:!@-]) ?|(\() | ([)%+])")
_TINY = rf"{NUMBER}e-\d+"
_WEIGHT = _pattern(rf"(?:@({_TINY}|{NUMBER})%?|:({_TINY}|[01]|[01]?\.\d+))(?=,|$)")
_PERCENT_WEIGHT = _pattern(rf":({NUMBER})%")
_COMMA_WEIGHT = _pattern(r":[01],\d+(?=,|$)|\d+,\d\d?%")
_TENS = _pattern(r"(?<![@.\d])(?<!e-)\d*10\d*(?![\d.]*(?:%|-[\d.]+%|e-))")  # not in a number
_PERCENTAGE = _pattern(PERCENTAGE + _END)
_ANY = _pattern(rf"(random|any|none){_END}")
_WORD = _pattern(r"\$\w+")
_PATTERN = r"(?:\[[^\]]*\]|[^,:!@()$+\[-])+"
_PATTERNS = _pattern(rf"({_PATTERN})(?:-({_PATTERN})|([+-]))?")


@lru_cache(maxsize=16)
def read_omaha_range(text: str, game: Game) -> OmahaRange:
    """Where terms overlap, the last one wins."""
    return read_weighted_terms([(text, 1.0)], game)


def read_weighted_terms(rows: Sequence[tuple[str, float]], game: Game) -> OmahaRange:
    """One range from several texts, each with a weight that multiplies its own."""
    texts = [(_normalized(text, game.hole_cards), scale) for text, scale in rows]

    def terms(matcher: Matcher) -> Iterator[Term]:
        for text, scale in texts:
            for hands, weight in _Reader(text, matcher).weighted_terms():
                yield hands, weight * scale

    weights = [weight for _, weight in terms(DryRun(game))]  # which finds every mistake too
    name = ",".join(text if scale == 1 else f"{text}@{100 * scale:g}" for text, scale in rows)
    return WrittenRange(
        game.hole_cards, " ".join(name.split()), weights, lambda: terms(Matcher(game))
    )


def _normalized(text: str, size: int) -> str:
    """With each whole hand's cards joined, commas between terms, and no spaces."""
    text = _with_hands_joined(plain_symbols(text, limits.MAX_OMAHA_CHARACTERS).strip(), size)
    if doubt := _COMMA_WEIGHT.search(text):
        raise UnreadableError(
            f"The comma in {quoted(doubt[0])} could be a decimal point or separate two hands: "
            "write a point, or add a space after the comma."
        )
    text = " ".join(_SEPARATOR.sub(",", text).split()).strip(",")
    text = re.sub(r"([(!:]),", r"\1", _SPACED_OPERATOR.sub(r"\1\2\3", text))
    text = _pattern(r"\btop ").sub("", text)
    if " " in text:
        raise UnreadableError(
            f'A space in {quoted(text)} could mean "or" or "and": write a comma or a colon.'
        )
    if re.fullmatch(r"\d\d?|\d*\.\d*", text) and text not in list("23456789"):
        check_bare_number(text)
    text = _TENS.sub(lambda digits: digits[0].replace("10", "T"), text)
    return spellings.with_rank_groups_listed(text)


def _with_hands_joined(text: str, size: int) -> str:
    """`As Ah Ks Kh` becomes `AsAhKsKh`, and a space between two whole hands becomes a comma."""
    depth = counted = 0

    def joined(cards: re.Match[str]) -> str:
        nonlocal depth, counted
        since, counted = text[counted : cards.start()], cards.start()
        depth += since.count("(") - since.count(")")
        is_list = depth > 0 and "," in cards[1] and not cards[0].startswith("[")  # KK:(As,Ah,Ad,Ac)
        return cards[0] if is_list else "," + re.sub(r"\W", "", cards[0])

    start, whole = r"(?<![a-z\d*\[])", rf"(?:{CARD_PATTERN}){{{size}}}"
    spaced = rf"{CARD_PATTERN}([ ,-]+){CARD_PATTERN}(?:\1{CARD_PATTERN}){{{size - 2}}}"
    text = _pattern(rf"{start}\[?{spaced}\]?").sub(joined, text)
    return _pattern(rf"{start}({whole})[ \t]+(?={whole})").sub(r"\1,", text)


class _Reader:
    def __init__(self, text: str, matcher: Matcher) -> None:
        self.text, self.matcher, self.size = text, matcher, matcher.size
        self.position = self.depth = 0
        self.whole_hand = _pattern(rf"(?:{CARD_PATTERN}){{{self.size}}}(?=,|$|{_WEIGHT.pattern})")
        self.bracketed = self.bare = ""  # an example of each way to write a whole hand's ranks

    def weighted_terms(self) -> Iterator[Term]:
        """A single hand comes as its index, which keeps a long exported list quick."""
        if not self.text:
            raise UnreadableError("The text names no hand: for any hand, write random.")
        while True:
            start, hand = self.position, self._take(self.whole_hand)
            hands = hand_sets.hand_index(read_cards(hand[0])) if hand else self._term()
            own = self._take(_WEIGHT)
            weight = 1.0 if not own else float(own[2] or float(own[1]) / 100)
            yield hands, min(checked_weight(self.text[start : self.position], weight), 1.0)
            if not self._skip(","):
                break
            if self.text.startswith("!", self.position):
                raise UnreadableError(
                    f"In {quoted(self.text)}, a ! after a comma could take hands out or add all "
                    "the others: write (AA,KK)!AAA to take them out, or AA,*!KK to add."
                )
        if self.position < len(self.text):
            raise self._unreadable()
        if self.bracketed and self.bare:
            raise UnreadableError(
                f"Beside {quoted(self.bracketed)}, {quoted(self.bare)} could be rainbow or any "
                f"suits: write {self.bare}r or {self.bare}:*."
            )

    def _term(self) -> HandSet:
        start = self.position
        starts_with_not = self.text.startswith("!", start)
        hands = self.matcher.every_hand() if starts_with_not else self._factor()
        while not _WEIGHT.match(self.text, self.position):
            if doubt := self._take(_PERCENT_WEIGHT):
                term = self.text[start : doubt.start()]
                raise UnreadableError(
                    f"{quoted(term + doubt[0])} could be a weight or those among the best hands: "
                    f"write {term}@{doubt[1]} or {doubt[1]}%:{term}."
                )
            if self._skip(":"):
                hands = hands & self._factor()
            elif self._skip("!"):
                hands = hands & ~self._factor()
            else:
                break
        term = self.text[start : self.position]
        if re.fullmatch(rf"{spellings.RANK}{{{self.size}}}", term, re.IGNORECASE):
            self.bare = term
        return hands

    def _factor(self) -> HandSet:
        hands = self._primary()
        while word := self._take(_WORD):
            hands = hands & self._expanded(spellings.meaning_of(word[0], self.size))
        return hands

    def _primary(self) -> HandSet:
        if _WORD.match(self.text, self.position):
            return self.matcher.every_hand()
        if word := self._take(_ANY):
            return self.matcher.every_hand() * np.uint8(word[1].lower() != "none")
        if percentage := self._take(_PERCENTAGE):
            return self.matcher.best(*percentages(percentage))
        groups = spellings.SUITED_GROUPS.match(self.text, self.position)
        if groups and (generic := spellings.suited_groups(groups[0], self.size)):
            self.position, self.bracketed = groups.end(), groups[0]
            return self.matcher.matching([self._pattern(generic)])
        if self._skip("("):
            return self._group()
        found = self._take(_PATTERNS)
        if not found:
            raise self._unreadable()
        before = self.text[max(found.start() - 20, 0) : found.start()]
        spellings.check_not_a_word(found[0], before, self.size)
        first, word_text = self._spelled(found[1])
        choices = [first]
        if found[2] or found[3]:
            last, last_word = self._spelled(found[2]) if found[2] else (found[3], word_text)
            if last_word != word_text:
                raise UnreadableError(f"Both ends of {quoted(found[0])} need the same suits.")
            choices = patterns.ladder(found[0], first, last)
        hands = self.matcher.matching(choices)
        return hands & self._expanded(word_text) if word_text else hands

    def _spelled(self, text: str) -> tuple[patterns.Pattern, str]:
        """The pattern, and the word such as `$ds` that its ending stands for, if any."""
        generic, dollar, word = spellings.generic_spelling(text, self.size).partition("$")
        self._pattern(generic)  # checks its length, with the wildcards
        return self._pattern(generic.rstrip("*") or "*"), dollar + word

    def _group(self) -> HandSet:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LimitError(f"Brackets may be nested at most {MAX_DEPTH} deep.")
        hands = self._term()
        while self._skip(","):
            hands = hands | self._term()
        if not self._skip(")"):
            raise self._unreadable()
        self.depth -= 1
        return hands

    def _pattern(self, text: str) -> patterns.Pattern:
        pattern = patterns.read_pattern(text)
        if len(pattern) > self.size:
            raise UnreadableError(
                f"{quoted(text)} has {len(pattern)} cards, but a hand in "
                f"{self.matcher.game.name} has {self.size}."
            )
        return pattern

    def _expanded(self, text: str) -> HandSet:
        return _Reader(text, self.matcher)._term()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def _skip(self, mark: str) -> bool:
        found = self.text.startswith(mark, self.position)
        self.position += found
        return found

    def _unreadable(self) -> UnreadableError:
        rest = self.text[self.position :]
        return UnreadableError(
            f"Cannot read {quoted(rest) if rest else 'the end'} in {quoted(self.text)}: "
            "check its brackets, and write a weight last, as in AA@50."
        )
