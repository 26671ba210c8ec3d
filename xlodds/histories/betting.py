"""A record's entries, played through: who did what, what each put in, and who was left."""

from decimal import Decimal

from xlodds.histories.games import is_fixed_limit
from xlodds.histories.moves import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    DEAD_MONEY,
    FOLD,
    POST,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Chips,
    Move,
    shared_move,
)
from xlodds.histories.record import CHOSEN, ZERO, Entry, HandError, Kind, Record, credit, damaged
from xlodds.poker.raises import is_reopened
from xlodds.poker.streets import FLOP, Street

_FOLD, _PUT_IN, _PUT_IN_TO, _CHECK, _ALL_IN = CHOSEN
_SMALL_BLIND, _BIG_BLIND = Kind.SMALL_BLIND, Kind.BIG_BLIND
_UNEVEN_BLINDS = {Decimal("0.02"): Decimal("0.05"), Decimal("0.10"): Decimal("0.25")}


class Betting:
    """Sites word calls and raises in many ways, so they are told apart here, by their size."""

    def __init__(self, record: Record) -> None:
        entries = _once_dealt_in(record.entries)
        self.big_blind = record.big_blind or _posted_big_blind(record)
        self.moves: list[Move] = []
        self.paid = {entry.player: ZERO for entry in entries}  # by all who were dealt in
        self.dead: dict[str, Decimal] = {}  # the part of `paid` that nobody has to call
        self.antes: dict[str, Decimal] = {}  # a part of `dead`
        self.all_in: set[str] = set()
        self.last_street = record.first_street  # the last on which two players could still bet
        self.seats = {player: seat for seat, player in enumerate(record.stacks)}
        if not self.paid.keys() <= self.seats.keys():
            raise damaged("a player acts who is not in the hand")

        self._chips = chips = Chips(record.stacks.values(), self.big_blind, record.cash_drop)
        self._live = {player: self.seats[player] for player in self.paid}
        self._rounding = record.rounding
        self._fixed_limit = is_fixed_limit(record.game)
        self._min_bet, self._largest_raise = self.big_blind, ZERO
        self._answered: dict[str, Decimal] = {}  # the bet that each last met, since a full raise
        self._posted: set[tuple[str, Kind]] = set()
        self._small_blind_posted = self._big_blind_posted = False
        self._last_to_act = ""
        for street, player, kind, amount in entries:
            if street != chips.street:
                self._start(street)
            if (seat := self._live.get(player)) is None:
                raise damaged("a player acts who is not in the hand")
            if kind in CHOSEN:
                self._choose(player, seat, kind, amount)
            else:
                self._post(player, seat, kind, amount)
        self.live = list(self._live)

    def _start(self, street: Street) -> None:
        chips = self._chips
        if street < chips.street:
            raise damaged("the streets are out of order")
        # A lost call would pass for a smaller rake, at a site that does not print its rake.
        bets = [chips.in_front[seat] for p, seat in self._live.items() if p not in self.all_in]
        if bets and min(bets) < max(chips.in_front):
            raise damaged("a player neither calls nor folds")
        if len(bets) > 1:
            self.last_street = street
        chips.start(street)
        self._min_bet = self.big_blind * (2 if self._fixed_limit and street > FLOP else 1)
        self._largest_raise, self._answered, self._last_to_act = ZERO, {}, ""

    def _post(self, player: str, seat: int, kind: Kind, amount: Decimal) -> None:
        if (player, kind) in self._posted and kind is not Kind.STRADDLE:
            raise damaged("a player posts twice")
        self._posted.add((player, kind))
        if kind is _BIG_BLIND and not self._big_blind_posted:
            self._big_blind_posted = True
            self._pay(player, seat, BIG_BLIND, amount)
        elif kind is _SMALL_BLIND and not self._small_blind_posted:
            self._small_blind_posted = True
            self._pay(player, seat, SMALL_BLIND, amount)
        elif kind is Kind.ANTE:
            credit(self.antes, player, amount)
            self._pay(player, seat, ANTE, amount)
        elif kind in (Kind.DEAD_BLIND, Kind.SMALL_BLIND):  # a second small blind is a missed one
            self._pay(player, seat, DEAD_BLIND, amount)
        elif kind is Kind.BOTH_BLINDS:
            if amount > self.big_blind:
                self._pay(player, seat, DEAD_BLIND, amount - self.big_blind)
            self._pay(player, seat, POST, min(amount, self.big_blind))
        elif kind in (Kind.STRADDLE, Kind.POST_TO):
            action = STRADDLE if kind is Kind.STRADDLE else POST
            self._pay(player, seat, action, amount - self._chips.in_front[seat])
            self._largest_raise = self._chips.to_match
        else:
            self._pay(player, seat, POST, amount)

    def _choose(self, player: str, seat: int, kind: Kind, amount: Decimal) -> None:
        if amount and player == self._last_to_act:
            raise damaged("a player bets twice in a row")
        self._last_to_act = player
        chips, could_raise = self._chips, self._can_raise(player, seat)
        if kind is _FOLD:
            del self._live[player]
            self.moves.append(shared_move(chips.street, seat, FOLD, ZERO, False, could_raise))
            return
        in_front, to_match = chips.in_front[seat], chips.to_match
        if kind is _PUT_IN_TO:
            amount -= in_front
        elif kind is _ALL_IN:
            self.all_in.add(player)
        if self._rounding and amount:  # what is all but an all-in, or a call, is one
            meant = chips.behind[seat], to_match - in_front
            amount = next((each for each in meant if abs(each - amount) <= self._rounding), amount)
        if kind is _CHECK or not amount:
            self._pay(player, seat, CHECK, ZERO, could_raise)
        elif in_front + amount > to_match:
            self._pay(player, seat, RAISE if to_match else BET, amount, could_raise)
            self._largest_raise = max(self._largest_raise, chips.to_match - to_match)
            if player not in self.all_in:
                self._answered.clear()
        else:
            self._pay(player, seat, CALL, amount, could_raise)
        self._answered[player] = chips.to_match

    def _pay(
        self, player: str, seat: int, action: str, amount: Decimal, could_raise: bool = False
    ) -> None:
        chips = self._chips
        if amount:
            if not ZERO < amount <= chips.behind[seat]:
                raise damaged("a bet does not fit the player's stack")
            chips.put_in(seat, action, amount)
            self.paid[player] += amount
            if action in DEAD_MONEY:
                credit(self.dead, player, amount)
        if not chips.behind[seat]:
            self.all_in.add(player)
        all_in = player in self.all_in
        self.moves.append(shared_move(chips.street, seat, action, amount, all_in, could_raise))

    def _can_raise(self, player: str, seat: int) -> bool:
        """A raise takes more chips than a call, and an opponent who could call it."""
        chips = self._chips
        if player in self._answered:
            raised_by = chips.to_match - self._answered[player]
            if not is_reopened(raised_by, self._largest_raise, self._min_bet, self._fixed_limit):
                return False
        if chips.reach(seat) > chips.to_match:
            for other in self._live.values():
                if other != seat and chips.reach(other) > chips.to_match:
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
