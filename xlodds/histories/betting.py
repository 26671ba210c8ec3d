"""A record's actions, played through: what each player put in, and who was left at the end."""

from decimal import Decimal

from xlodds.histories.record import PREFLOP, ZERO, HandError, Kind, Record, credit, damaged

_CHOICES = (Kind.FOLD, Kind.PUT_IN, Kind.PUT_IN_TO, Kind.CHECK, Kind.ALL_IN)
_FOLD, _PUT_IN, _PUT_IN_TO, _CHECK, _ALL_IN = _CHOICES
_UNEVEN_BLINDS = {Decimal("0.02"): Decimal("0.05"), Decimal("0.10"): Decimal("0.25")}


class Betting:
    """Sites word calls and raises in many ways, so they are told apart here, by their size."""

    def __init__(self, record: Record) -> None:
        self.stacks = record.stacks
        self.big_blind = record.big_blind or _posted_big_blind(record)
        self.paid: dict[str, Decimal] = {}  # by every player who was dealt in
        self.dead: dict[str, Decimal] = {}  # the part of `paid` that nobody has to call
        self.antes: dict[str, Decimal] = {}  # a part of `dead`
        self.folded: dict[str, int] = {}  # with the street
        self.all_in: set[str] = set()
        self.last_street = record.first_street  # the last on which two players could still bet

        # Before the flop.
        self.small_blind_player: str | None = None
        self.big_blind_player: str | None = None
        self.deciders: list[str] = []  # in the order in which they had a choice
        self.entered: set[str] = set()  # called or raised
        self.raisers: list[str] = []
        self.could_three_bet: set[str] = set()

        self._street = PREFLOP
        self._in_front: dict[str, Decimal] = {}  # each player's bet on this street
        self._to_match = self.big_blind  # even if the big blind is all in for less
        self._posted: set[tuple[str, Kind]] = set()
        self._last_to_act = ""
        for street, player, kind, amount in record.actions:
            if street != self._street:
                self._start(street)
            if player not in self.stacks or player in self.folded:
                raise damaged("a player acts who is not in the hand")
            if kind in _CHOICES:
                self._choose(player, kind, amount)
            else:
                self._post(player, kind, amount)

    @property
    def live(self) -> list[str]:
        return [player for player in self.paid if player not in self.folded]

    def _start(self, street: int) -> None:
        if street < self._street:
            raise damaged("the streets are out of order")
        # A lost call would pass for a smaller rake, at a site that does not print its rake.
        most = max(self._in_front.values(), default=ZERO)
        with_chips = set(self.live) - self.all_in
        if any(self._in_front.get(player, ZERO) < most for player in with_chips):
            raise damaged("a player neither calls nor folds")
        if len(with_chips) > 1:
            self.last_street = street
        self._street, self._in_front, self._to_match = street, {}, ZERO
        self._last_to_act = ""

    def _post(self, player: str, kind: Kind, amount: Decimal) -> None:
        if (player, kind) in self._posted and kind is not Kind.STRADDLE:
            raise damaged("a player posts twice")
        self._posted.add((player, kind))
        live = amount
        if kind is Kind.BIG_BLIND:
            self.big_blind_player = self.big_blind_player or player
        elif kind is Kind.SMALL_BLIND and not self.small_blind_player:
            self.small_blind_player = player
        elif kind is Kind.BOTH_BLINDS:
            live = min(amount, self.big_blind)
        elif kind in (Kind.STRADDLE, Kind.POST_TO):
            live = amount = amount - self._in_front.get(player, ZERO)
        elif kind is not Kind.POST:  # a second small blind is one that was missed, and is dead
            live = ZERO
        if kind is Kind.ANTE:
            credit(self.antes, player, amount)
        if live != amount:
            credit(self.dead, player, amount - live)
        self._pay(player, amount, live)

    def _choose(self, player: str, kind: Kind, amount: Decimal) -> None:
        preflop, to_match = self._street == PREFLOP, self._to_match
        if amount and player == self._last_to_act:
            raise damaged("a player bets twice in a row")
        self._last_to_act = player
        if preflop:
            self.deciders.append(player)
            if len(self.raisers) == 1 and self._can_raise(player):
                self.could_three_bet.add(player)
        if kind is _FOLD or kind is _CHECK:
            self.paid.setdefault(player, ZERO)
            if kind is _FOLD:
                self.folded[player] = self._street
            return
        if kind is _PUT_IN_TO:
            amount -= self._in_front.get(player, ZERO)
        elif kind is _ALL_IN:
            self.all_in.add(player)
        self._pay(player, amount, amount)
        if preflop and amount:
            self.entered.add(player)
            if self._to_match > to_match:
                self.raisers.append(player)

    def _pay(self, player: str, amount: Decimal, live: Decimal) -> None:
        paid = self.paid[player] = self.paid.get(player, ZERO) + amount
        in_front = self._in_front[player] = self._in_front.get(player, ZERO) + live
        if in_front > self._to_match:
            self._to_match = in_front
        stack = self.stacks[player]
        if amount < 0 or paid > stack:
            raise damaged("a bet does not fit the player's stack")
        if paid == stack:
            self.all_in.add(player)

    def _can_raise(self, player: str) -> bool:
        """A raise takes more chips than a call, and an opponent who could call it."""
        return self._covers(player) and any(
            other != player and other not in self.folded and self._covers(other)
            for other in self.stacks
        )

    def _covers(self, player: str) -> bool:
        return self.stacks[player] - self.dead.get(player, ZERO) > self._to_match


def _posted_big_blind(record: Record) -> Decimal:
    """The big blind that was posted or, if that was short, the one that the small blind implies.

    With no blinds at all, it is the ante.
    """
    small = big = ante = ZERO
    chips = dict(record.stacks)
    for _, player, kind, amount in record.actions:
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
