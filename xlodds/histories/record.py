"""The one record that every site's text is turned into: seats, actions and cards.

A record holds what the site printed. Adding it up, and checking it, is the ledger's job.
"""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from xlodds.errors import UnreadableError
from xlodds.poker.cards import Cards
from xlodds.poker.streets import FLOP, PREFLOP, RIVER, Street

ZERO = Decimal(0)
UNKNOWN_STACK = Decimal("Infinity")  # which any bet fits

TOURNAMENT_CHIPS = "tournament chips"
PLAY_MONEY = "play money"


class HandError(UnreadableError):
    """A hand that is skipped. The message is the reason that the user sees."""


def cut_off() -> HandError:
    return HandError("Cut off before its end")


def damaged(sign: str) -> HandError:
    return HandError(f"Damaged: {sign}")


class Kind(Enum):
    """What a player did, and what its amount means."""

    ANTE = auto()
    DEAD_BLIND = auto()  # goes to the pot, but does not count towards a call
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    BOTH_BLINDS = auto()  # one sum, of which a big blind is live
    POST = auto()  # any other live blind
    POST_TO = auto()  # the same, given as the player's total for the street
    STRADDLE = auto()  # the player's total for the street
    FOLD = auto()
    CHECK = auto()
    PUT_IN = auto()  # a bet, call or raise, given as the chips added
    PUT_IN_TO = auto()  # the same, given as the player's total for the street
    ALL_IN = auto()  # the chips added

    __hash__ = object.__hash__  # an enum's own is slow


CHOSEN = Kind.FOLD, Kind.PUT_IN, Kind.PUT_IN_TO, Kind.CHECK, Kind.ALL_IN  # rather than forced


class Entry(NamedTuple):
    """An action, as the site worded it."""

    street: Street
    player: str
    kind: Kind
    amount: Decimal


@dataclass(slots=True)
class Record:
    game: str  # as in "nl-holdem" or "pl-omaha5-hilo"
    time: datetime | None  # as printed, in whatever zone the site used
    currency: str
    big_blind: Decimal | None = None  # None where only the posted blinds tell
    table: str = ""
    tournament_id: str | None = None
    multi_table: bool = False  # the hand shows that its tournament has other tables
    knockout: bool = False  # the hand shows that its tournament has bounties
    capped: bool = False  # the table limits what a player may put into one pot
    all_in_or_fold: bool = False  # a game in which there is no other choice
    trips_beat_a_straight: bool = False  # in short deck; no history says so, but its site does
    hero: str | None = None
    stacks: dict[str, Decimal] = field(default_factory=dict)  # every seat, clockwise
    entries: list[Entry] = field(default_factory=list)
    cards: dict[str, Cards] = field(default_factory=dict)  # the hole cards that are known
    unclaimed_cards: Cards = ()  # the hero's, where the site does not say who that is
    boards: list[Cards] = field(default_factory=list)  # one for each run
    double_board: bool = False  # two boards with betting between, unlike a hand run twice
    first_street: Street = PREFLOP  # the flop, in a game that deals it before anybody acts

    paid: dict[str, Decimal] = field(default_factory=dict)  # where the site adds up the bets
    collected: dict[str, Decimal] = field(default_factory=dict)
    returned: dict[str, Decimal] = field(default_factory=dict)  # uncalled bets, where stated
    # Whether the site leaves an uncalled bet inside the winnings, for a hand that would balance
    # either way. None if that is not known.
    uncalled_in_winnings: bool | None = False
    cash_outs: dict[str, Decimal] = field(default_factory=dict)  # from the house, or to it if < 0
    side_payments: dict[str, Decimal] = field(default_factory=dict)  # 7-2 bounties and bonuses
    cash_drop: Decimal = ZERO  # what the house added to the pot
    pot: Decimal | None = None  # before deductions, where the site prints that
    rake: Decimal | None = None  # all deductions, where the site prints them
    unlisted_fees: Decimal = ZERO  # the most that the site may take beyond `rake`
    rounding: Decimal = ZERO  # how far out the amounts may be, where the site rounds large ones
    hides_rake: bool = False  # the site may have taken a rake out of the winnings that it prints

    @property
    def street(self) -> Street:
        if not self.boards:
            return PREFLOP
        if not FLOP <= len(self.boards[0]) <= RIVER:
            raise damaged("a board has the wrong number of cards")
        return Street(len(self.boards[0]))

    def deal(self, cards: Cards) -> None:
        """Add to the board, given one new card, or a run so far in any order and then its next."""
        runs, so_far = list(map(set, self.boards)), set(cards[:-1])
        if len(cards) == 1 and self.boards:
            self.boards[-1] += cards
        elif so_far in runs:
            self.boards[runs.index(so_far)] += cards[-1:]
        elif len(cards) == FLOP or (self.boards and FLOP < len(cards) <= RIVER):
            self.boards.append(cards)
        else:
            raise damaged("the flop does not have three cards")

    def show(self, player: str, cards: Cards) -> None:
        """Add to what is known of a hand, which may be shown a card at a time."""
        if player not in self.stacks:
            raise damaged("a player with no seat has cards")
        self.cards[player] = tuple(dict.fromkeys(self.cards.get(player, ()) + cards))


def credit(amounts: dict[str, Decimal], player: str, amount: Decimal) -> None:
    amounts[player] = amounts.get(player, ZERO) + amount
