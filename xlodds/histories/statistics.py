"""The trackers' statistics: how often each player did a thing, of the chances to do it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from xlodds.histories.moves import BET, BIG_BLIND, CALL, CHECK, CHOICES, FOLD, POST, RAISE, Move
from xlodds.poker.positions import BLINDS
from xlodds.poker.streets import FLOP, PREFLOP, RIVER, TURN

Counts = int
"""The times and chances of every statistic, packed side by side in one integer. Adding two of these
adds all their counters at once (SIMD within a register), so `sum` gives a total."""

_COUNTER_BITS = 32


class Statistic(NamedTuple):
    title: str
    habit: str  # as in "You ... 30% of the time"


PREFLOP_STATISTICS = {
    "vpip": Statistic("VPIP", "put money in by choice before the flop"),
    "pfr": Statistic("PFR", "raise before the flop"),
    "three_bet": Statistic("3-bet", "re-raise a first raise"),
    "open": Statistic("Open", "raise when everyone has folded to you"),
    "limp": Statistic("Limp", "limp when everyone has folded to you"),
    "steal": Statistic("Steal", "try to steal the blinds"),
    "fold_to_steal": Statistic("Fold to steal", "fold your blind to a steal"),
    "fold_to_three_bet": Statistic("Fold to 3-bet", "fold to a 3-bet after raising"),
    "four_bet": Statistic("4-bet", "4-bet when your raise is 3-bet"),
}
POSTFLOP_STATISTICS = {
    "cbet": Statistic("C-bet", "c-bet the flop"),
    "turn_cbet": Statistic("Turn c-bet", "bet the turn after your c-bet is called"),
    "river_cbet": Statistic("River c-bet", "bet the river after two c-bets are called"),
    "fold_to_cbet": Statistic("Fold to c-bet", "fold to a c-bet"),
    "raise_cbet": Statistic("Raise c-bet", "raise a c-bet"),
    "fold_to_turn_cbet": Statistic("Fold to turn c-bet", "fold to a second c-bet, on the turn,"),
    "fold_to_river_bet": Statistic("Fold to river bet", "fold to a bet on the river"),
    "donk_bet": Statistic("Donk bet", "bet the flop into the preflop raiser"),
    "check_raise": Statistic("Check-raise", "raise when you check the flop and face a bet"),
    "aggression": Statistic("Aggression", "bet or raise after the flop, rather than call or fold,"),
    "wwsf": Statistic("WWSF", "win when you see the flop"),
    "wtsd": Statistic("WTSD", "go to showdown when you see the flop"),
    "wsd": Statistic("W$SD", "win at showdown"),
}
STATISTICS = PREFLOP_STATISTICS | POSTFLOP_STATISTICS
MAIN_STATISTICS = ("vpip", "pfr", "three_bet", "wtsd", "wsd")
STEALING_POSITIONS = ("CO", "BTN", "SB")

_CBETS = {FLOP: "cbet", TURN: "turn_cbet", RIVER: "river_cbet"}
_FOLDS_TO_CBETS = {FLOP: "fold_to_cbet", TURN: "fold_to_turn_cbet"}
_SHIFTS = {key: 2 * _COUNTER_BITS * place for place, key in enumerate(STATISTICS)}


class Frequency(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None


def counts_of(key: str, times: int, chances: int) -> Counts:
    return (times << _COUNTER_BITS | chances) << _SHIFTS[key]


# What one chance adds to the counts: first if it is passed up, and then if it is taken.
_CHANCE = {key: (counts_of(key, 0, 1), counts_of(key, 1, 1)) for key in STATISTICS}


def frequency(counts: Counts, key: str) -> Frequency:
    pair = counts >> _SHIFTS[key] & (1 << 2 * _COUNTER_BITS) - 1
    return Frequency(*divmod(pair, 1 << _COUNTER_BITS))


def frequencies(counts: Counts) -> dict[str, Frequency]:
    """The statistics that had any chance."""
    return {key: found for key in STATISTICS if (found := frequency(counts, key)).chances}


def count(
    moves: Sequence[Move], positions: Sequence[str], flop_dealt: bool, winners: Collection[int]
) -> list[Counts]:
    """Each seat's counts in one hand. A seat that was not dealt in has no position."""
    counts = [0] * len(positions)
    choices = [move for move in moves if move.action in CHOICES]
    preflop = [move for move in choices if move.street == PREFLOP]
    folded = {move.seat for move in preflop if move.action == FOLD}
    stayed = [seat for seat, position in enumerate(positions) if position and seat not in folded]

    if preflop or any(move.action in (BIG_BLIND, POST) for move in moves):  # not in a bomb pot
        _count_entries(counts, preflop, positions, stayed)
    raiser = _count_preflop(counts, preflop, positions)
    if flop_dealt:
        postflop = choices[len(preflop) :]
        _count_postflop(counts, postflop)
        if raiser is not None:
            all_in = any(move.all_in and move.seat == raiser for move in preflop)
            _count_cbets(counts, postflop, raiser, yet_to_act=not all_in)
        live = set(stayed).difference(move.seat for move in postflop if move.action == FOLD)
        for seat in stayed:
            showdown = seat in live and len(live) > 1
            counts[seat] += _CHANCE["wwsf"][seat in winners] + _CHANCE["wtsd"][showdown]
            if showdown:
                counts[seat] += _CHANCE["wsd"][seat in winners]
    return counts


def _count_entries(
    counts: list[Counts], preflop: list[Move], positions: Sequence[str], stayed: list[int]
) -> None:
    raised = {move.seat for move in preflop if move.action == RAISE}
    entered = raised.union(move.seat for move in preflop if move.action == CALL)
    walk = len(stayed) == 1 and all(move.seat != stayed[0] for move in preflop)
    for seat, position in enumerate(positions):
        if position and not (walk and seat == stayed[0]):
            counts[seat] += _CHANCE["vpip"][seat in entered] + _CHANCE["pfr"][seat in raised]


def _count_preflop(
    counts: list[Counts], preflop: list[Move], positions: Sequence[str]
) -> int | None:
    """Returns the seat that made the last raise."""
    raisers: list[int] = []
    folded_to, stealing = True, False
    for _, seat, action, _, _, could_raise in preflop:
        position, raised, folded = positions[seat], action == RAISE, action == FOLD
        could_raise = could_raise or raised
        if folded_to and position != "BB":
            counts[seat] += _CHANCE["limp"][action == CALL]
            if could_raise:
                counts[seat] += _CHANCE["open"][raised]
                if position in STEALING_POSITIONS:
                    counts[seat] += _CHANCE["steal"][raised]
        if stealing and position in BLINDS:
            counts[seat] += _CHANCE["fold_to_steal"][folded]
        if len(raisers) == 1 and could_raise:
            counts[seat] += _CHANCE["three_bet"][raised]
        if len(raisers) == 2 and seat == raisers[0]:
            counts[seat] += _CHANCE["fold_to_three_bet"][folded]
            if could_raise:
                counts[seat] += _CHANCE["four_bet"][raised]
        if not folded:
            stealing = folded_to and raised and position in STEALING_POSITIONS
            folded_to = False
        if raised:
            raisers.append(seat)
    return raisers[-1] if raisers else None


def _count_postflop(counts: list[Counts], postflop: list[Move]) -> None:
    checked: set[int] = set()
    river_bets = 0  # with the raises
    for street, seat, action, _, _, could_raise in postflop:
        aggressive = action in (BET, RAISE)
        if action != CHECK:
            counts[seat] += _CHANCE["aggression"][aggressive]
        if street == FLOP:
            if action == CHECK:
                checked.add(seat)
            elif seat in checked:
                checked.remove(seat)
                if could_raise or aggressive:
                    counts[seat] += _CHANCE["check_raise"][aggressive]
        elif street == RIVER:
            if river_bets == 1:
                counts[seat] += _CHANCE["fold_to_river_bet"][action == FOLD]
            river_bets += aggressive


def _count_cbets(counts: list[Counts], postflop: list[Move], raiser: int, yet_to_act: bool) -> None:
    """Follows the last raiser before the flop, for as long as he alone bets on every street."""
    now, has_bet = FLOP, False
    for street, seat, action, _, _, could_raise in postflop:
        if street != now:
            if not has_bet:
                return
            now, has_bet = street, False
        aggressive = action in (BET, RAISE)
        if has_bet and street in _FOLDS_TO_CBETS:
            counts[seat] += _CHANCE[_FOLDS_TO_CBETS[street]][action == FOLD]
        if could_raise or aggressive:
            if seat == raiser:
                counts[seat] += _CHANCE[_CBETS[street]][aggressive]
            elif yet_to_act:
                counts[seat] += _CHANCE["donk_bet"][aggressive]
            elif has_bet and street == FLOP:
                counts[seat] += _CHANCE["raise_cbet"][aggressive]
        if seat == raiser:
            yet_to_act, has_bet = False, aggressive
        elif aggressive:
            return
