"""Tournament summaries: the small files in which a site gives the buy-in, place and prize."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from xlodds.errors import quoted
from xlodds.histories.games import game_name
from xlodds.histories.names import NO_HERO, seat_of
from xlodds.histories.record import PLAY_MONEY, ZERO, HandError, cut_off
from xlodds.histories.sites.text import (
    AMOUNT,
    first_group,
    pattern,
    read_amount,
    read_currency,
    read_time,
    tidy_lines,
)
from xlodds.histories.sites.tournaments import buys_a_bounty

PLAY = "play"  # the currency of a tournament for play money
MIXED = "mixed"  # the game of a tournament that has several
SPIN_ENTRANTS = 3  # whose prize pool is drawn by lot


@dataclass(frozen=True, slots=True)
class PlayedTournament:
    site: str
    tournament_id: str
    currency: str  # such as "USD", or "play"
    buy_in: Decimal  # all that the hero paid, with fees, rebuys, add-ons and re-entries
    entrants: int
    place: int
    prize: Decimal  # all that the summary says the hero received, with tickets and bounties
    hero: str | None = None
    name: str = ""
    game: str | None = None
    time: datetime | None = None  # of the start, as the site printed it
    knockout: bool = False
    bounties_left_out: bool = False  # it had bounties, and the summary does not give those won
    rebuys_left_out: bool = False  # it seems to have had them, and the hero's are not printed
    rebuys: Decimal = ZERO  # the part of the buy-in for rebuys, add-ons and re-entries
    file: str = field(default="", compare=False)

    @property
    def profit(self) -> Decimal:
        return self.prize - self.buy_in

    def is_of(self, player: str) -> bool:
        return bool(seat_of(player, [self.hero or ""], self.site))


class Summary(NamedTuple):
    """Reading it for a hero, if one is named, gives the result or raises `HandError`."""

    tournament_id: str
    read: Callable[[str | None], PlayedTournament]


_SUM = pattern(
    rf"(?i)(?P<before>ticket |bounty )?(?P<amount>{AMOUNT})"
    r"(?P<after> ticket| entry)?(?: (?-i:[A-Z]{3})| (?:play )?chips)?"
)
_MIXED = pattern(r"(?i)\bmixed\b|\b[NP]LH/[NP]LO\b")
_TITLE = pattern(r"#\d+, (.*)")
_BUY_IN = pattern(r"^Buy-[Ii]n ?: (.+)")
_ENTRANTS = pattern(r"^(\d{1,9}) [Pp]layers$")
_STARTED = pattern(r"^Tournament started (.*)")
_PLACE = pattern(r"^You finished (?:the tournament )?in (\d{1,9})[a-z]{2}")

_STARS_POOL = pattern(r"^Total Prize Pool: {amount}")
_STARS_ROW = pattern(r"^(\d{1,9}): (.+?)(?: \[\d+\])? \((?:[^()\n]|\([^()\n]*\))*\),(.*)")
_STARS_SHARE = pattern(r"\([\d.,]+ ?%\)")
_STARS_ENDING = pattern(r"(?:\n|\D\.|\.\d\d\.|\),|%\)|>)\Z")
_STARS_AWARD = pattern(r"\bAn? (?:[A-Z]{3} )?{amount} award has been credited")
_STARS_ADDRESSEE = pattern(r"^Dear (.+),$")
_STARS_REBUYS = pattern(r"^You made .* for a total of (?:[A-Z]{3} )?{amount}")
_STARS_BOUNTIES = pattern(r"^You collected \d+ bount\w+ for a total of (?:[A-Z]{3} )?{amount}")
_STARS_FREEROLL = pattern(r"^(Freeroll)$")
_STARS_TARGET = pattern(r"^Target Tournament #\d+ Buy-In: (.+)")
_GG_ROW = pattern(r"^(\d{1,9})\w\w : (.+?), (.*)")
_GG_ENTRY = pattern(r"Entry(?=[^\s.+])")  # as in "$0 Entry$7.02", a seat and some bounties
_GG_TOTAL = pattern(r"received a total of (.*)\.$")
_GG_REENTRIES = pattern(r"^You (?:made|have re-entered) (\d{1,9}) (?:re-entr|time)")
_GG_ADVANCED = pattern(r" advanced to .* chips\.$")
_WINAMAX_TITLE = pattern(r" : (.*)\(\d+\)")
_WINAMAX_QUALIFIER = pattern(r"(?i)\b(?:sat|qualif|day 1)")
_WINAMAX_GAME = pattern(r":([a-z][\w-]*)[,\]]")
_WINAMAX_OPEN_ENDED = range(2021, 2026)  # the years when a summary may end with no blank line
_888_RESULT = pattern(r"^(.+) finished (\d{1,9})/(\d{1,9})(?: and won (.*))?\n")


def split(text: str) -> Iterator[Summary]:
    """A file may hold several, and each runs from its header to the next."""
    headers = [(found, read) for header, read in _READERS for found in header.finditer(text)]
    headers.sort(key=lambda header: header[0].start())
    bounds = pairwise([*(found.start() for found, _ in headers), len(text)])
    for (found, read), (start, end) in zip(headers, bounds, strict=True):
        # The readers must see how it ends: within a line, after one, or after a blank one.
        whole = text[start:end]
        space = whole[len(whole.rstrip()) :].replace("\r\n", "\n").replace("\r", "\n")
        ending = "\n" * min(space.count("\n"), 2)
        yield Summary(found[1], partial(read, found[1], tidy_lines(whole) + ending))


class _Finish(NamedTuple):
    place: int
    player: str | None
    result: str


def _finish_of(hero: str | None, own_place: int, rows: list[_Finish], owner: str | None) -> _Finish:
    """Players can tie for a place, and one who enters again has several."""
    names = [row.player for row in rows if row.player]
    found = (seat_of(name or "", names, "pokerstars") for name in (hero, owner))
    if named := next(filter(None, found), None):
        entries = [row for row in rows if row.player == named]
        return next((row for row in entries if row.place == own_place), entries[0])
    tied = [row for row in rows if row.place == own_place]
    if not own_place or len(tied) > 1:
        raise HandError(NO_HERO)
    return tied[0] if tied else _Finish(own_place, owner, "")


def _pokerstars(tournament_id: str, text: str, hero: str | None) -> PlayedTournament:
    """The summary lists everyone, and most often says which place was the hero's."""
    costs = first_group(_STARS_FREEROLL, text) or _required(_BUY_IN, text)
    entrants = int(_required(_ENTRANTS, text))
    own_place = int(first_group(_PLACE, text) or 0)
    rows = [_Finish(int(place), name, result) for place, name, result in _STARS_ROW.findall(text)]
    lacks_rows = not own_place and len(rows) < entrants
    lacks_award = not rows and text.rstrip().endswith("place.")
    if lacks_rows or lacks_award or not _STARS_ENDING.search(text):
        raise cut_off()
    place, player, result = _finish_of(hero, own_place, rows, first_group(_STARS_ADDRESSEE, text))
    if "still playing" in result:
        raise HandError("Not finished: the player was still in the tournament")
    if "qualified" in result:
        prize = _total(_required(_STARS_TARGET, text))
    elif result.strip():
        prize = _total(_STARS_SHARE.sub("", result))
    else:
        prize = read_amount(first_group(_STARS_AWARD, text) or "0")
    rebuys = first_group(_STARS_REBUYS, text) if place == own_place else None
    bounties = first_group(_STARS_BOUNTIES, text) if place == own_place else None
    if place == own_place and not rebuys and sum(row.player == player for row in rows) > 1:
        raise cut_off()  # before the line that gives the cost of the re-entries

    # A progressive knockout shows only in a prize pool that is far short of the buy-ins.
    stake, *fees = _amounts(costs)
    pool = first_group(_STARS_POOL, text)
    short_pool = (
        pool is not None
        and entrants > SPIN_ENTRANTS
        and 4 * read_amount(pool) < 3 * stake * entrants
    )
    large_pool = entrants > SPIN_ENTRANTS and 0 < stake * entrants < read_amount(pool or "0")
    had_rebuys = large_pool or bool(_STARS_REBUYS.search(text))
    knockout = len(fees) > 1 or short_pool or bool(_STARS_BOUNTIES.search(text))
    title = _required(_TITLE, text)
    return PlayedTournament(
        "pokerstars",
        tournament_id,
        _currency(costs if stake else f"{costs} {pool}"),
        _total(costs) + read_amount(rebuys or "0"),
        entrants,
        place,
        prize + read_amount(bounties or "0"),
        player,
        title,
        _game(title),
        _started(text),
        knockout=knockout,
        bounties_left_out=knockout and not bounties,
        rebuys_left_out=had_rebuys and not rebuys,
        rebuys=read_amount(rebuys or "0"),
    )


def _ggpoker(tournament_id: str, text: str, hero: str | None) -> PlayedTournament:
    costs, title = _required(_BUY_IN, text), _required(_TITLE, text)
    if not (row := _GG_ROW.search(text)) or not _PLACE.search(text):
        raise cut_off()
    total = first_group(_GG_TOTAL, text)
    prize = _GG_ENTRY.sub("Entry + ", total or row[3])
    has_whole_total = total and (text.endswith("\n") or total == row[3])
    if not (has_whole_total or "You finished in" in text or _GG_ADVANCED.search(text)):
        raise cut_off()
    name, _, game = title.rpartition(", ")
    rebuys = _total(costs) * int(first_group(_GG_REENTRIES, text) or 0)
    return PlayedTournament(
        "ggpoker",
        tournament_id,
        _one_currency(costs, prize),
        _total(costs) + rebuys,
        int(_required(_ENTRANTS, text)),
        int(row[1]),
        _total(prize),
        row[2],
        name,
        _game(game),
        _started(text),
        knockout=buys_a_bounty(costs),
        rebuys=rebuys,
    )


def _winamax(tournament_id: str, text: str, hero: str | None) -> PlayedTournament:
    def value(label: str) -> str | None:
        return first_group(pattern(f"^{label} (.+)"), text)

    if text.rpartition("\n")[2].startswith("Y"):  # as "You finished" and "You won" do
        raise cut_off()
    costs, prize = _required(_BUY_IN, text), value("You won") or "0"
    buy_in = _total(costs)
    entrants, place = int(_total(value("Registered players :") or "")), int(_required(_PLACE, text))
    games = set(_WINAMAX_GAME.findall(value("Levels") or ""))
    for extra in "Rebuy", "Addon":
        if times := _total(value(f"Your {extra.lower()}s :") or "0"):
            buy_in += times * _total(value(f"{extra} cost :") or "")
    played = PlayedTournament(
        "winamax",
        tournament_id,
        _one_currency(costs, prize) if buy_in else _currency(f"{costs} {value('Prizepool :')}"),
        buy_in,
        entrants,
        place,
        _total(prize),
        value("Player :"),
        _required(_WINAMAX_TITLE, text),
        MIXED if len(games) > 1 else _game("".join(games).replace("-", " ")),
        _started(text),
        knockout=buys_a_bounty(costs) or value("Type :") == "knockout",
        rebuys=buy_in - _total(costs),
    )
    if not (value("You won") or text.endswith("\n\n")) and _lacks_its_prize(played):
        raise cut_off()
    return played


def _lacks_its_prize(played: PlayedTournament) -> bool:
    """Of a Winamax summary that stops at the place, with no blank line after it.

    A whole one has that line, but for some years in which only a place that is paid tells.
    """
    if played.time and played.time.year not in _WINAMAX_OPEN_ENDED:
        return True
    pays_few = not played.buy_in or _WINAMAX_QUALIFIER.search(played.name)
    paid = 1 if pays_few else played.entrants // (6 if played.knockout else 10)
    return played.place <= max(paid, 1)


def _888(tournament_id: str, text: str, hero: str | None) -> PlayedTournament:
    if not (result := _888_RESULT.search(text)):
        raise cut_off()
    player, place, entrants, prize = result.groups("$0")
    if int(place) > int(entrants):
        raise cut_off()
    costs = _required(_BUY_IN, text)
    buy_in = _total(costs)
    for extra in "Rebuy", "Add-On":
        if times := first_group(pattern(rf" performed (\d{{1,9}}) {extra.lower()}"), text):
            buy_in += int(times) * _total(_required(pattern(f"^{extra}: (.+)"), text))
    currency = _one_currency(costs, prize)
    finish = int(entrants), int(place), _total(prize), player
    rebuys = buy_in - _total(costs)
    return PlayedTournament("888", tournament_id, currency, buy_in, *finish, rebuys=rebuys)


def _required(wanted: re.Pattern[str], text: str) -> str:
    if found := first_group(wanted, text):
        return found
    raise HandError("A tournament summary that is cut off, or in an unknown language or layout")


def _amounts(text: str) -> list[Decimal]:
    """One for each part of a sum such as "$5/$0.50" or "12€ + Bounty 3€"."""
    if text.strip().lower().startswith("free"):
        return [ZERO]
    amounts = []
    for part in re.split("[+/]", text):
        # A ticket's name may hold any number, so its value must stand alone, with a currency.
        found = _SUM.fullmatch(part.strip())
        if not found or ((found["before"] or found["after"]) and _currency(part) == PLAY):
            raise HandError(f"A tournament summary with no amount in {quoted(text)}")
        amounts.append(read_amount(found["amount"]))
    return amounts


def _total(text: str) -> Decimal:
    return sum(_amounts(text), ZERO)


def _currency(text: str) -> str:
    return PLAY if (currency := read_currency(text)) == PLAY_MONEY else currency


def _one_currency(costs: str, prize: str) -> str:
    if not _total(costs):
        return _currency(prize)
    if _total(prize) and _currency(prize) != _currency(costs):
        raise HandError("A tournament whose prize is in another currency than its buy-in")
    return _currency(costs)


def _game(words: str) -> str | None:
    if _MIXED.search(words):
        return MIXED
    with suppress(HandError):
        return game_name(words)
    return None


def _started(text: str) -> datetime | None:
    return read_time(first_group(_STARTED, text) or "")


_READERS = [
    (pattern(r"PokerStars Tournament #(\d+), "), _pokerstars),
    (pattern(r"Tournament #(\d+), .{0,300}\n\s*Buy-in: "), _ggpoker),
    (pattern(r"Winamax Poker - Tournament summary : .{0,300}\((\d+)\)"), _winamax),
    (pattern(r"\*\*\*\*\* [^*\n]*Tournament Summary \*\*\*\*\*\s+Tournament ID: (\d+)"), _888),
]
