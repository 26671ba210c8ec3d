"""A record's entries, played through: who did what, what each put in, and who was left."""

from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from xlodds.histories.games import is_fixed_limit
from xlodds.histories.record import CHOSEN, ZERO, Entry, HandError, Kind, Record, credit, damaged
from xlodds.poker.raises import is_reopened
from xlodds.poker.streets import FLOP, PREFLOP, Street

CHOICES = FOLD, CHECK, CALL, BET, RAISE = "fold", "check", "call", "bet", "raise"
ANTE, SMALL_BLIND, BIG_BLIND, DEAD_BLIND = "ante", "small blind", "big blind", "dead blind"
POST, STRADDLE, RETURN = "post", "straddle", "return"
DEAD_MONEY = ANTE, DEAD_BLIND  # which does not count towards a call

_FOLD, _PUT_IN, _PUT_IN_TO, _CHECK, _ALL_IN = CHOSEN
_SMALL_BLIND, _BIG_BLIND = Kind.SMALL_BLIND, Kind.BIG_BLIND
_UNEVEN_BLINDS = {Decimal("0.02"): Decimal("0.05"), Decimal("0.10"): Decimal("0.25")}


class Move(NamedTuple):
    """An action, in the same words whatever the site."""

    street: Street
    seat: int  # the player's place in the record's stacks
    action: str
    amount: Decimal  # the chips added, which for an uncalled bet's return is negative
    all_in: bool
    could_raise: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        return shared_move, tuple(self)


@lru_cache(maxsize=1 << 16)
def shared_move(*fields: Any) -> Move:
    """Most moves recur in hand after hand, and sharing them saves much of an import's memory."""
    return Move(*fields)


class Betting:
    """Sites word calls and raises in many ways, so they are told apart here, by their size."""

    def __init__(self, record: Record) -> None:
        entries = _once_dealt_in(record.entries)
        self.stacks = record.stacks
        self.big_blind = record.big_blind or _posted_big_blind(record)
        self.moves: list[Move] = []
        self.paid = {entry.player: ZERO for entry in entries}  # by all who were dealt in
        self.dead: dict[str, Decimal] = {}  # the part of `paid` that nobody has to call
        self.antes: dict[str, Decimal] = {}  # a part of `dead`
        self.folded: set[str] = set()
        self.all_in: set[str] = set()
        self.last_street = record.first_street  # the last on which two players could still bet
        self.seats = {player: seat for seat, player in enumerate(self.stacks)}
        if not self.paid.keys() <= self.seats.keys():
            raise damaged("a player acts who is not in the hand")

        self._street = PREFLOP
        self._in_front = dict.fromkeys(self.paid, ZERO)  # each player's bet on this street
        self._reach = {player: self.stacks[player] for player in self.paid}  # the most it can be
        self._to_match = self.big_blind  # even if the big blind is all in for less
        self._rounding = record.rounding
        self._fixed_limit = is_fixed_limit(record.game)
        self._min_bet, self._largest_raise = self.big_blind, ZERO
        self._answered: dict[str, Decimal] = {}  # the bet that each last met, since a full raise
        self._posted: set[tuple[str, Kind]] = set()
        self._small_blind_posted = self._big_blind_posted = False
        self._last_to_act = ""
        for street, player, kind, amount in entries:
            if street != self._street:
                self._start(street)
            if player in self.folded:
                raise damaged("a player acts who is not in the hand")
            if kind in CHOSEN:
                self._choose(player, kind, amount)
            else:
                self._post(player, kind, amount)
        self.live = [player for player in self.paid if player not in self.folded]

    def _start(self, street: Street) -> None:
        if street < self._street:
            raise damaged("the streets are out of order")
        # A lost call would pass for a smaller rake, at a site that does not print its rake.
        most = max(self._in_front.values())
        with_chips = self._reach.keys() - self.all_in
        if any(self._in_front[player] < most for player in with_chips):
            raise damaged("a player neither calls nor folds")
        if len(with_chips) > 1:
            self.last_street = street
        self._street, self._to_match, self._last_to_act = street, ZERO, ""
        self._min_bet = self.big_blind * (2 if self._fixed_limit and street > FLOP else 1)
        self._largest_raise, self._answered = ZERO, {}
        self._in_front = dict.fromkeys(self._reach, ZERO)
        self._reach = {player: self.stacks[player] - self.paid[player] for player in self._reach}

    def _post(self, player: str, kind: Kind, amount: Decimal) -> None:
        if (player, kind) in self._posted and kind is not Kind.STRADDLE:
            raise damaged("a player posts twice")
        self._posted.add((player, kind))
        if kind is _BIG_BLIND and not self._big_blind_posted:
            self._big_blind_posted = True
            self._pay(player, BIG_BLIND, amount)
        elif kind is _SMALL_BLIND and not self._small_blind_posted:
            self._small_blind_posted = True
            self._pay(player, SMALL_BLIND, amount)
        elif kind is Kind.ANTE:
            credit(self.antes, player, amount)
            self._pay(player, ANTE, amount)
        elif kind in (Kind.DEAD_BLIND, Kind.SMALL_BLIND):  # a second small blind is a missed one
            self._pay(player, DEAD_BLIND, amount)
        elif kind is Kind.BOTH_BLINDS:
            if amount > self.big_blind:
                self._pay(player, DEAD_BLIND, amount - self.big_blind)
            self._pay(player, POST, min(amount, self.big_blind))
        elif kind in (Kind.STRADDLE, Kind.POST_TO):
            action = STRADDLE if kind is Kind.STRADDLE else POST
            self._pay(player, action, amount - self._in_front[player])
            self._largest_raise = self._to_match
        else:
            self._pay(player, POST, amount)

    def _choose(self, player: str, kind: Kind, amount: Decimal) -> None:
        if amount and player == self._last_to_act:
            raise damaged("a player bets twice in a row")
        self._last_to_act = player
        could_raise = self._can_raise(player)
        if kind is _FOLD:
            self.folded.add(player)
            del self._reach[player]
            self.moves.append(
                shared_move(self._street, self.seats[player], FOLD, ZERO, False, could_raise)
            )
            return
        if kind is _PUT_IN_TO:
            amount -= self._in_front[player]
        elif kind is _ALL_IN:
            self.all_in.add(player)
        if self._rounding and amount:
            amount = self._unrounded(player, amount)
        if kind is _CHECK or not amount:
            self._pay(player, CHECK, ZERO, could_raise)
        elif self._in_front[player] + amount > self._to_match:
            before = self._to_match
            self._pay(player, RAISE if before else BET, amount, could_raise)
            self._largest_raise = max(self._largest_raise, self._to_match - before)
            if player not in self.all_in:
                self._answered.clear()
        else:
            self._pay(player, CALL, amount, could_raise)
        self._answered[player] = self._to_match

    def _unrounded(self, player: str, amount: Decimal) -> Decimal:
        """An amount that is all but an all-in, or a call, is one."""
        meant = (total - self._in_front[player] for total in (self._reach[player], self._to_match))
        return next((each for each in meant if abs(each - amount) <= self._rounding), amount)

    def _pay(self, player: str, action: str, amount: Decimal, could_raise: bool = False) -> None:
        if amount:
            paid = self.paid[player] = self.paid[player] + amount
            if amount < ZERO or paid > self.stacks[player]:
                raise damaged("a bet does not fit the player's stack")
            if action in DEAD_MONEY:
                credit(self.dead, player, amount)
                self._reach[player] -= amount
            else:
                in_front = self._in_front[player] = self._in_front[player] + amount
                if in_front > self._to_match:
                    self._to_match = in_front
        if self.paid[player] == self.stacks[player]:
            self.all_in.add(player)
        seat, all_in = self.seats[player], player in self.all_in
        self.moves.append(shared_move(self._street, seat, action, amount, all_in, could_raise))

    def _can_raise(self, player: str) -> bool:
        """A raise takes more chips than a call, and an opponent who could call it."""
        if player in self._answered:
            raised_by = self._to_match - self._answered[player]
            if not is_reopened(raised_by, self._largest_raise, self._min_bet, self._fixed_limit):
                return False
        if self._reach[player] > self._to_match:
            for other, reach in self._reach.items():
                if other != player and reach > self._to_match:
                    return True
        return False


def _once_dealt_in(entries: list[Entry]) -> list[Entry]:
    """A player who folds before the big blind is posted has declined it, and gets no cards."""
    for place, entry in enumerate(entries):
        if entry.kind is _BIG_BLIND:
            return [early for early in entries[:place] if early.kind is not _FOLD] + entries[place:]
    return entries


def _posted_big_blind(record: Record) -> Decimal:
    """The big blind that was posted or, if that was short, the one that the small blind implies.

    With no blinds at all, it is the ante.
    """
    small = big = ante = ZERO
    chips = dict(record.stacks)
    for _, player, kind, amount in record.entries:
        if kind is Kind.ANTE:
            ante = max(ante, amount)
            credit(chips, player, -amount)
        elif kind is Kind.SMALL_BLIND:
            small = small or amount
        elif kind is Kind.BIG_BLIND:
            if amount and amount != chips.get(player):
                return amount
            big = max(big, amount)
    if not (small or big or ante):
        raise HandError("No blind is stated or posted")
    return max(big, _UNEVEN_BLINDS.get(small, 2 * small)) or ante
