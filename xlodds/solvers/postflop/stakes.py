"""Reading what a spot is played for: the pot, the stacks, and any rake or prizes."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from xlodds.containers import flat_list, is_container, one_or_more
from xlodds.errors import LimitError, UnreadableError, quoted
from xlodds.poker.amounts import CHIPS_PREFIX, MOST_BIG_BLINDS, Amount, amount_text, read_amount
from xlodds.poker.prizes import PrizesLike, read_prizes
from xlodds.poker.stack_units import Term, check_no_unit_is_lost, check_others_beside_pot
from xlodds.poker.stacks import Others, each_stack, read_terms
from xlodds.poker.typed_text import plain
from xlodds.solvers.postflop.payoffs import ChipPayoffs, Payoffs, PrizePayoffs
from xlodds.solvers.postflop.shares import RAKE
from xlodds.solvers.postflop.sizes import PLAYERS
from xlodds.study.icm import place_prizes

StackLike = float | str | Iterable[float | str]
"""The smaller stack, or OOP's and IP's."""

DEEPEST_STACK = 1000  # pots
WIDEST_SWING = 2500  # the same limit with prizes: an all-in's worth, as a multiple of the pot's
LEAST_WORTH = 1e-9  # of the first prize. Below it, the pot's worth is much of it rounding

_WORD_OF_UNIT = re.compile(r" ?(?:(?P<bb>bbs?|big blinds?)|(?P<chips>chips?))$")
_CURRENCY = re.compile(r"[^\w .,+\-%]")


class Stakes(NamedTuple):
    pot: float
    stacks: tuple[float, float]
    payoffs: Payoffs


def read_stakes(
    pot: float | str,
    stack: StackLike,
    rake: float | str,
    rake_cap: float | str | None,
    prizes: PrizesLike | None,
    others: Others,
) -> Stakes:
    amounts = _Amounts()
    pot, stacks = amounts.above_zero("The pot", pot), _stacks(stack, amounts)
    cap = math.inf if is_none(rake_cap) else amounts.read("The rake cap", rake_cap)
    if min(stacks) > DEEPEST_STACK * pot:
        raise LimitError(f"The stack can be at most {DEEPEST_STACK:,} times the pot.")
    chips = ChipPayoffs(RAKE.read(rake), cap)
    paid = () if is_none(prizes) else read_prizes(prizes)
    field = amounts.others(others) if any(paid) and not is_none(others) else ()
    amounts.check_bare_numbers(pot)
    if not any(paid):
        return Stakes(pot, stacks, chips)
    if chips.rake:
        raise UnreadableError("A tournament's pots are not raked: give a rake or prizes, not both.")
    if not is_container(stack):
        raise UnreadableError(
            "With prizes it matters who has more chips: give OOP stack and IP stack in place of "
            "Stack, or in Python stack=(oop, ip)."
        )
    if (largest := max(*stacks, *field)) > DEEPEST_STACK * pot:
        raise LimitError(
            f"A stack of {amount_text(largest)} is over {DEEPEST_STACK:,} times the pot: "
            "give the pot and all the stacks in one unit."
        )
    payoffs = PrizePayoffs(stacks, pot, field, _prizes_left(paid, len(field)))
    _check_worth_playing_for(payoffs)
    return Stakes(pot, stacks, payoffs)


def is_none(given: object) -> bool:
    """Whether a setting is left out, or says that there is none."""
    if isinstance(given, str):
        return plain(given).lower() in ("none", "no cap", "")
    return given is None


class _Amounts:
    """Reads amounts that must be in one unit. A bare number fits any, if its size does."""

    def __init__(self) -> None:
        self._units: dict[str, str] = {}
        self._in_the_hand: list[Term] = []  # the pot and the two stacks
        self._others: list[Term] = []
        self._largest_bare = self._largest_with_unit = 0.0

    def read(self, name: str, given: Amount) -> float:
        if not isinstance(given, str):
            return self._noted(read_amount(name, given), "")
        return self._noted(read_amount(name, _WORD_OF_UNIT.sub("", plain(given).lower())), given)

    def _noted(self, amount: float, typed: str) -> float:
        units = _units_in(typed)
        for unit in units:
            self._units.setdefault(unit, typed)
        if len(self._units) > 1:
            first, second, *_ = map(quoted, self._units.values())
            raise UnreadableError(f"{first} and {second} are in different units: give all in one.")
        if units:
            self._largest_with_unit = max(self._largest_with_unit, amount)
        else:
            self._largest_bare = max(self._largest_bare, amount)
        return amount

    def check_bare_numbers(self, pot: float) -> None:
        most = max(MOST_BIG_BLINDS, 2 * self._largest_with_unit)
        if "bb" in self._units and self._largest_bare > most:
            raise UnreadableError(
                f"{amount_text(self._largest_bare)} and {quoted(self._units['bb'])} seem to be in "
                "different units: give all in chips, or write bb after each."
            )
        terms = self._in_the_hand + self._others
        check_no_unit_is_lost([term for term in terms if not _units_in(term.typed)])
        check_others_beside_pot(self._others, pot)

    def above_zero(self, name: str, given: float | str) -> float:
        if not (amount := self.read(name, given)):
            raise LimitError(f"{name} must be more than 0.")
        self._in_the_hand.append(Term(1, amount, plain(str(given)).lower()))
        return amount

    def others(self, given: Others) -> tuple[float, ...]:
        """A lobby may list them in big blinds while a bare pot is in chips, so it must say."""
        cells = one_or_more(given, "others")
        if "bb" not in self._units and any("bb" in str(cell).lower() for cell in cells):
            raise UnreadableError(
                "Others are in big blinds. If the pot and the stacks are too, write the pot as in "
                "5.5bb, and if not, give Others in chips."
            )
        terms = read_terms(cells, big_blind=1)
        for term in terms:
            self._noted(term.stack, term.typed)
        self._others = terms
        return each_stack(terms, len(PLAYERS))


def _units_in(typed: str) -> list[str]:
    text = plain(typed).lower()
    units = [str(word.lastgroup)] if (word := _WORD_OF_UNIT.search(text)) else []
    return units + (["chips"] if CHIPS_PREFIX.match(text) else _CURRENCY.findall(text)[:1])


def _stacks(given: Any, amounts: _Amounts) -> tuple[float, float]:
    if not is_container(given):
        stack = amounts.above_zero("The stack", given)
        return stack, stack
    if len(both := flat_list(given, "stack")) != len(PLAYERS):
        raise UnreadableError(
            f"stack must be one amount, or OOP's and IP's, not a list of {len(both)}."
        )
    return amounts.above_zero("OOP's stack", both[0]), amounts.above_zero("IP's stack", both[1])


def _prizes_left(paid: tuple[float, ...], others: int) -> tuple[float, ...]:
    if not others and any(paid[len(PLAYERS) :]):
        raise UnreadableError(
            "The prizes pay more than two places, but there are no other players: give their "
            "stacks as Others. If only these two are left, give only the first two prizes."
        )
    prizes = tuple(place_prizes(paid, len(PLAYERS) + others).tolist())
    if prizes[0] == prizes[-1]:
        raise LimitError(
            f"All {len(prizes):,} players who are left are paid the same, so there is nothing to "
            "play for. Give every other stack as Others, or to count chips, no prizes."
        )
    return prizes


def _check_worth_playing_for(payoffs: PrizePayoffs) -> None:
    """In a satellite, a large stack may have its seat whatever becomes of the pot."""
    pot, stack = payoffs.pot, min(payoffs.stacks)
    for player, name in enumerate(PLAYERS):
        worth = payoffs.pot_worth(pot, 0, player)
        swing = payoffs.pot_worth(pot + 2 * stack, stack, player)
        if worth < max(LEAST_WORTH * payoffs.prizes[0], swing / WIDEST_SWING):
            raise LimitError(
                f"The pot is worth next to nothing to {name}, whose prize is as good as settled "
                "without it, so there is no play to solve for."
            )
