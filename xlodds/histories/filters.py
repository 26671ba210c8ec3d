"""Which hands and tournaments to keep, from the words that a player would type."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from xlodds.errors import UnreadableError, quoted
from xlodds.histories.games import is_fixed_limit
from xlodds.histories.hands import PlayedHand
from xlodds.histories.names import likeliest_heroes, seat_of
from xlodds.histories.record import TOURNAMENT_CHIPS
from xlodds.histories.summaries import PlayedTournament

EXAMPLES_SHOWN = 12

_BETTING = {"plnl": "plnl", "nl": "nl", "nolimit": "nl", "pl": "pl", "potlimit": "pl"}
_BETTING |= {"fl": "fl", "fixedlimit": "fl", "limit": "fl", "l": "fl"}
_ANY_BETTING = "|".join(_BETTING)
_GAME = re.compile(
    rf"(?P<betting>{_ANY_BETTING})?"
    r"(?:(?P<holdem>(?:texas)?holdem|he?)|(?P<shortdeck>shortdeck(?:holdem)?|6\+(?:holdem)?)"
    r"|(?:(?P<cards>[456])card)?(?:omaha|o)(?P<number>[456])?(?P<hilo>hilo|hl|8)?)"
    rf"(?P<betting_last>{_ANY_BETTING})?"
)
_NUMBER = r"[$€£₮]?(\d{1,9}(?:[.,]\d{1,3})?|\.\d\d?)[$€£₮]?"
_BLINDS = re.compile(rf"(?:{_NUMBER}[/-])?{_NUMBER}")
_BUY_IN = re.compile(r"(nl|plo?)(\d{1,9})|(\d{1,9})(nl|plo?)")
_BUY_IN_GAMES = {"nl": "nl-holdem", "pl": "pl-", "plo": "pl-omaha"}
_TIME = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?")


class Stakes(NamedTuple):
    limit_big_blind: Decimal
    big_blind: Decimal
    game: str = ""  # how the game's name starts

    def match(self, hand: PlayedHand) -> bool:
        big_blind = self.limit_big_blind if is_fixed_limit(hand.game) else self.big_blind
        return hand.big_blind == big_blind and hand.game.startswith(self.game)


@dataclass(frozen=True)
class Filters:
    game: re.Pattern[str] | None = None
    stakes: Stakes | None = None
    since: datetime | None = None
    until: datetime | None = None
    tournaments: bool | None = None  # False for cash games only
    player: str | None = None

    def apply(
        self, hands: Sequence[PlayedHand], tournaments: Sequence[PlayedTournament]
    ) -> tuple[list[PlayedHand], list[PlayedTournament]]:
        """It is an error to keep nothing, and the message says what there was to choose from."""
        tournaments = _completed(tournaments, hands)
        if self.player is not None:
            hands, tournaments = _seen_by(self.player, hands, tournaments)
        kept = list(filter(self._keeps_hand, hands)), list(filter(self._keeps_result, tournaments))
        if not any(kept):
            raise UnreadableError(
                f"Nothing is left by the filters. {_contents(hands, tournaments)}"
            )
        return kept

    def _keeps_hand(self, hand: PlayedHand) -> bool:
        in_tournament = hand.currency == TOURNAMENT_CHIPS
        if self.stakes and (in_tournament or not self.stakes.match(hand)):
            return False
        return self.tournaments in (None, in_tournament) and self._keeps(hand.game, hand.time)

    def _keeps_result(self, played: PlayedTournament) -> bool:
        cash_only = self.stakes or self.tournaments is False
        return not cash_only and self._keeps(played.game, played.time)

    def _keeps(self, game: str | None, time: datetime | None) -> bool:
        return bool(
            (not self.game or (game and self.game.fullmatch(game)))
            and (not self.since or (time and time >= self.since))
            and (not self.until or (time and time <= self.until))
        )


def read_filters(
    game: str | None,
    stakes: str | None,
    since: str | None,
    until: str | None,
    cash: bool,
    tournaments: bool,
    player: str | None,
) -> Filters:
    if cash and tournaments:
        raise UnreadableError("Give --cash or --tournaments, or neither of them to keep both.")
    if stakes is not None and tournaments:
        raise UnreadableError("--stakes picks cash games, so it cannot go with --tournaments.")
    filters = Filters(
        None if game is None else _read_game(game),
        None if stakes is None else _read_stakes(stakes),
        None if since is None else _read_time("--since", since, (0, 0, 0)),
        None if until is None else _read_time("--until", until, (23, 59, 59)),
        tournaments if cash or tournaments else None,
        player,
    )
    if filters.since and filters.until and filters.since > filters.until:
        raise UnreadableError(f"--since {since} is later than --until {until}.")
    return filters


def _read_game(typed: str) -> re.Pattern[str]:
    """The pattern of the games' names. With no betting given, any will do.

    >>> [_read_game(typed).pattern for typed in ("NLHE", "PLO-5 hi/lo", "Hold'em")]
    ['nl-holdem', 'pl-omaha5-hilo', '[a-z]+-holdem']
    """
    if not (found := _GAME.fullmatch(re.sub(r"[\s'’/_-]", "", typed.lower()))):
        raise UnreadableError(
            f"--game {quoted(typed)} is not a game that we know: give one such as "
            "holdem, nl-holdem, fl-holdem, plo, plo5, plo8 or short-deck."
        )
    betting = _BETTING.get(found["betting"] or found["betting_last"], "[a-z]+")
    if found["holdem"] or found["shortdeck"]:
        return re.compile(f"{betting}-{'holdem' if found['holdem'] else 'shortdeck'}")
    cards = (found["cards"] or found["number"] or "4").replace("4", "")
    return re.compile(f"{betting}-omaha{cards}{'-hilo' * bool(found['hilo'])}")


def _read_stakes(typed: str) -> Stakes:
    """Fixed limit is named by its two bets, of which the first is the big blind.

    >>> [str(_read_stakes(typed)[1]) for typed in ("$0.25/$0.50", "0,5", "NL50", "500/1,000")]
    ['0.50', '0.5', '0.5', '1000']
    """
    text = "".join(typed.lower().split())
    if buy_in := _BUY_IN.fullmatch(text):
        big_blind = Decimal(buy_in[2] or buy_in[3]) / 100
        return Stakes(big_blind, big_blind, _BUY_IN_GAMES[buy_in[1] or buy_in[4]])
    if not (blinds := _BLINDS.fullmatch(text)):
        raise UnreadableError(
            f"--stakes {quoted(typed)} cannot be read: give the blinds, as in 0.25/0.50, "
            "the big blind, as in 0.50, or a name such as NL50."
        )
    numbers = (re.sub(r",(?=\d{3})", "", n).replace(",", ".") for n in blinds.groups(blinds[2]))
    first, second = map(Decimal, numbers)
    return Stakes(first, second)


def _read_time(option: str, typed: str, default_clock: tuple[int, int, int]) -> datetime:
    if found := _TIME.fullmatch(typed.strip()):
        parts = zip(found.groups(), (0, 0, 0, *default_clock), strict=True)
        year, month, day, hour, minute, second = (int(part or default) for part, default in parts)
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    raise UnreadableError(
        f"{option} {quoted(typed)} is not a date: put the year first, as in 2025-03-31 "
        'or "2025-03-31 21:00".'
    )


def _completed(
    tournaments: Iterable[PlayedTournament], hands: Sequence[PlayedHand]
) -> list[PlayedTournament]:
    """A summary that gives no game or date takes them from its first hand."""
    first = {(h.site, h.tournament_id): h for h in reversed(hands) if h.tournament_id}
    return [
        replace(played, game=played.game or hand.game, time=played.time or hand.time)
        if (hand := first.get((played.site, played.tournament_id)))
        else played
        for played in tournaments
    ]


def _seen_by(
    player: str, hands: Sequence[PlayedHand], tournaments: Sequence[PlayedTournament]
) -> tuple[list[PlayedHand], list[PlayedTournament]]:
    seats = ((hand, seat_of(player, hand.positions, hand.site)) for hand in hands)
    own_hands = [replace(hand, hero=seat) for hand, seat in seats if seat]
    own_results = [played for played in tournaments if played.is_of(player)]
    if not own_hands and not own_results:
        heroes = sorted({quoted(played.hero) for played in tournaments if played.hero})
        names = (
            likeliest_heroes(h.net for h in hands)
            if hands
            else _listed("The summaries name", heroes)
        )
        raise UnreadableError(f"Nobody is called {quoted(player)}. {names}.")
    return own_hands, own_results


def _contents(hands: Sequence[PlayedHand], tournaments: Sequence[PlayedTournament]) -> str:
    def kind(hand: PlayedHand) -> str:
        if hand.currency == TOURNAMENT_CHIPS:
            return f"{hand.game} tournaments"
        return f"{hand.game} with a big blind of {hand.big_blind.normalize():f}"

    kinds = Counter(map(kind, hands))
    kinds.update(f"{played.game or 'undescribed'} tournaments" for played in tournaments)
    played: list[PlayedHand | PlayedTournament] = [*hands, *tournaments]
    times = [each.time for each in played if each.time]
    span = f"From {min(times):%Y-%m-%d} to {max(times):%Y-%m-%d}" if times else "With no dates"
    return _listed(f"{span}, the files hold", [name for name, _ in kinds.most_common()]) + "."


def _listed(opening: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - EXAMPLES_SHOWN} more" if len(names) > EXAMPLES_SHOWN else ""
    return f"{opening} {', '.join(names[:EXAMPLES_SHOWN]) or 'nobody'}{more}"
