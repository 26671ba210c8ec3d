"""Random six-handed hold'em hands in PokerStars' layout, with the nets that they should give.

The money is counted in whole cents and the showdown is judged by eval7, with no code of xlodds.
"""

import warnings
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

with warnings.catch_warnings(action="ignore"):  # it calls pyparsing by deprecated names
    import eval7

SMALL_BLIND, BIG_BLIND, MAX_RAKE = 25, 50, 200  # cents
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
STREETS = {"FLOP": 3, "TURN": 4, "RIVER": 5}
FIRST_ID, FIRST_TIME = 250_000_000_000, datetime(2025, 3, 1, 19)


def dealt_hands(
    count: int, seed: int = 0, all_in_chance: float = 0.02, timidity: float = 0
) -> Iterator["Deal"]:
    """All play alike, but that with the chance `timidity` the hero folds to a c-bet at once."""
    source = Random(seed)
    return (Deal(number, source, all_in_chance, timidity) for number in range(count))


def dollars(cents: int) -> str:
    return f"${cents / 100:.2f}".removesuffix(".00")


class Deal:
    """The players are listed from the small blind to the button."""

    def __init__(self, number: int, source: Random, all_in_chance: float, timidity: float) -> None:
        self._source, self._all_in_chance, self._timidity = source, all_in_chance, timidity
        self._bettors: dict[int, list[str]] = {dealt: [] for dealt in (0, *STREETS.values())}
        self.players = ["Hero", *(f"Player {n}" for n in source.sample(range(500), 5))]
        source.shuffle(self.players)
        self.stacks = {player: source.randint(2000, 8000) for player in self.players}
        cards = source.sample(DECK, 17)
        self.board = cards[12:]
        self.cards = {p: cards[2 * seat : 2 * seat + 2] for seat, p in enumerate(self.players)}
        self.live = list(self.players)
        self.paid, self.won = dict.fromkeys(self.players, 0), dict.fromkeys(self.players, 0)
        self.rake = self.dealt = 0

        time = FIRST_TIME + timedelta(seconds=20 * number)
        self.lines = [
            f"PokerStars Hand #{FIRST_ID + number}:  Hold'em No Limit ($0.25/$0.50 USD) - "
            f"{time:%Y/%m/%d %H:%M:%S} ET",
            "Table 'Vega II' 6-max Seat #6 is the button",
        ]
        for seat, player in enumerate(self.players, 1):
            self.lines.append(f"Seat {seat}: {player} ({dollars(self.stacks[player])} in chips)")
        self._play()
        self._pay_out()
        self._summarize()

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n\n\n\n"

    def _play(self) -> None:
        small, big, *others = self.players
        self.paid[small], self.paid[big] = SMALL_BLIND, BIG_BLIND
        self.lines += [
            f"{small}: posts small blind {dollars(SMALL_BLIND)}",
            f"{big}: posts big blind {dollars(BIG_BLIND)}",
            "*** HOLE CARDS ***",
            f"Dealt to Hero [{' '.join(self.cards['Hero'])}]",
        ]
        self._bet([*others, small, big], 0)
        for street, count in STREETS.items():
            if len(self.live) > 1:
                parts = self.board[: self.dealt], self.board[self.dealt : count]
                shown = " ".join(f"[{' '.join(part)}]" for part in parts if part)
                self.lines.append(f"*** {street} *** {shown}")
                self.dealt = count
                self._bet(self.players, max(self.paid.values()))

    def _bet(self, order: list[str], earlier: int) -> None:
        """One street. `earlier` is what each player with chips paid on the streets before it."""
        waiting = list(order)
        while waiting and len(self.live) > 1:
            player = waiting.pop(0)
            able = [p for p in self.live if self.paid[p] < self.stacks[p]]
            most = max(self.paid.values())
            has_choice = player in able and (len(able) > 1 or self.paid[player] < most)
            if has_choice and self._act(player, most, earlier, len(able) > 1):
                self._bettors[self.dealt].append(player)
                seat = order.index(player)
                waiting = order[seat + 1 :] + order[:seat]
        *_, second, first = sorted(self.players, key=self.paid.__getitem__)
        if uncalled := self.paid[first] - self.paid[second]:
            self.lines.append(f"Uncalled bet ({dollars(uncalled)}) returned to {first}")
            self.paid[first] -= uncalled
            self.stacks[first] = self.paid[first]  # nobody is left to bet against

    def _act(self, player: str, most: int, earlier: int, may_raise: bool) -> bool:
        """Returns whether the player bet or raised."""
        paid, stack, choice = self.paid[player], self.stacks[player], self._source.random()
        faces_cbet = self.dealt == 3 and paid < most and self._bettors[3] == self._bettors[0][-1:]
        if player == "Hero" and faces_cbet and self._timidity:
            choice = 1 if self._source.random() < self._timidity else choice
        if may_raise and stack > most and choice < (0.16 if paid < most else 0.4):
            size = max(sum(self.paid.values()), 2 * (most - earlier))
            total = stack if choice < self._all_in_chance else min(stack, most + size)
            words = f"raises {dollars(total - most)} to" if most > earlier else "bets"
            words += f" {dollars(total - earlier)}"
        elif paid == most:
            total, words = paid, "checks"
        elif choice < (0.45 if self.dealt else 0.3):
            total = min(stack, most)
            words = f"calls {dollars(total - paid)}"
        else:
            total, words = paid, "folds"
            self.live.remove(player)
        self.paid[player] = total
        self.lines.append(f"{player}: {words}" + " and is all-in" * (total == stack))
        return total > most

    def _pay_out(self) -> None:
        if len(self.live) > 1:
            self.lines.append("*** SHOW DOWN ***")
            self.lines += [f"{p}: shows [{' '.join(self.cards[p])}] (a hand)" for p in self.live]
        if self.dealt:
            self.rake = min(MAX_RAKE, sum(self.paid.values()) // 20)
        floor, rake = 0, self.rake
        for level in sorted({self.paid[player] for player in self.live}):
            pot = sum(min(paid, level) - min(paid, floor) for paid in self.paid.values()) - rake
            values = {p: self._value(p) for p in self.live if self.paid[p] >= level}
            winners = [player for player in values if values[player] == max(values.values())]
            for place, winner in enumerate(winners):
                share = (pot + place) // len(winners)
                self.won[winner] += share
                self.lines.append(f"{winner} collected {dollars(share)} from pot")
            floor, rake = level, 0

    def _value(self, player: str) -> int:
        return int(eval7.evaluate([eval7.Card(card) for card in self.cards[player] + self.board]))

    def _summarize(self) -> None:
        pot = dollars(sum(self.paid.values()))
        self.lines += ["*** SUMMARY ***", f"Total pot {pot} | Rake {dollars(self.rake)}"]
        if self.dealt:
            self.lines.append(f"Board [{' '.join(self.board[: self.dealt])}]")
        for seat, player in enumerate(self.players, 1):
            ending = "lost" if player in self.live else "folded before Flop (didn't bet)"
            if self.won[player]:
                ending = f"collected ({dollars(self.won[player])})"
            self.lines.append(f"Seat {seat}: {player} {ending}")
