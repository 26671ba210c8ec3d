"""iPoker, which writes a session as XML. Each game is parsed alone, in case the file is cut."""

import html
import re
from functools import partial
from xml.etree.ElementTree import Element, ParseError, fromstring

from xlodds.errors import quoted
from xlodds.histories.games import game_name
from xlodds.histories.record import (
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    ZERO,
    Entry,
    HandError,
    Kind,
    Record,
    cut_off,
    damaged,
)
from xlodds.histories.sites.text import (
    Excerpt,
    first_group,
    read_amount,
    read_big_blind,
    read_cards,
    read_currency,
    read_time,
)
from xlodds.histories.sites.tournaments import is_knockout_title
from xlodds.poker.cards import Cards
from xlodds.poker.streets import FLOP, PREFLOP, RIVER, TURN

_KINDS = {
    "0": Kind.FOLD,
    "1": Kind.SMALL_BLIND,
    "2": Kind.BIG_BLIND,
    "3": Kind.PUT_IN,
    "4": Kind.CHECK,
    "5": Kind.PUT_IN,
    "7": Kind.ALL_IN,
    "15": Kind.ANTE,
    "23": Kind.PUT_IN_TO,
}
_SITTING_OUT = ("8", "9")
_DISCONNECTED = "DP"  # disconnect protection: all in for the chips already in the pot
_STREETS = {"0": PREFLOP, "1": PREFLOP, "2": FLOP, "3": TURN, "4": RIVER}
_BY_HOLE_CARDS = {2: "Holdem", 4: "Omaha", 5: "5 Card Omaha", 6: "6 Card Omaha"}

_SESSION = re.compile("<session|<root>")
_GAME = re.compile(r'(?=<game gamecode=")')
_GAME_CODE = re.compile(r'<game gamecode="(\d*)')
_LAST_NUMBER = re.compile(r", (\d+)$")
_SETTING = re.compile(r"<(\w+)>([^<]*)</")


def split(text: str) -> list[Excerpt]:
    excerpts = []
    for session in _SESSION.split(text)[1:]:
        header, *games = _GAME.split(session)
        settings = {name: html.unescape(value) for name, value in _SETTING.findall(header)}
        for game in games:
            hand_id = _GAME_CODE.findall(game)[0]
            excerpts.append(Excerpt("ipoker", hand_id, partial(_read, settings, game)))
    return excerpts


def _read(settings: dict[str, str], text: str) -> Record:
    xml, end, _ = text.partition("</game>")
    if not end:
        raise cut_off()
    try:
        game = fromstring(xml + end)
    except ParseError:
        raise damaged("its XML is broken") from None
    record = _record_from_settings(settings, game)
    for seat in sorted(game.iter("player"), key=lambda seat: seat.get("seat", "").zfill(3)):
        player = seat.get("name", "")
        record.stacks[player] = read_amount(seat.get("chips", ""))
        if won := read_amount(seat.get("win", "")):
            record.collected[player] = won
    if settings.get("nickname") in record.stacks:
        record.hero = settings["nickname"]
    for betting_round in sorted(game.iter("round"), key=_number):
        _read_round(record, betting_round)
    return record


def _record_from_settings(settings: dict[str, str], game: Element) -> Record:
    description = settings.get("gametype", "")
    name = game_name(_with_variant(description, game))
    tournament = "tournamentname" in settings or "tournamentcode" in settings
    currency = settings.get("tablecurrency") or read_currency(description)
    if settings.get("mode", "real") != "real":
        currency = PLAY_MONEY
    return Record(
        game=name,
        time=read_time(game.findtext("general/startdate", "")),
        currency=TOURNAMENT_CHIPS if tournament else currency,
        big_blind=read_big_blind(description, name) if "/" in description else None,
        table=settings.get("tablename", ""),
        tournament_id=_tournament_id(settings) if tournament else None,
        # A Twister's buy-in has three parts, and no bounty.
        knockout=is_knockout_title(settings.get("tournamentname", "")),
        trips_beat_a_straight=True,
        uncalled_in_winnings={"true": False, "false": True}.get(
            settings.get("uncalled_bet_enabled", "")
        ),
    )


def _tournament_id(settings: dict[str, str]) -> str | None:
    """Older clients give it only after the table's name."""
    return settings.get("tournamentcode") or first_group(
        _LAST_NUMBER, settings.get("tablename", "")
    )


def _with_variant(description: str, game: Element) -> str:
    """Some clients give only the betting and the stakes, as in "PL €2/€4"."""
    pocket = game.findtext("round/cards[@type='Pocket']", "").split()
    if re.match(r"(?:NL|PL|L)\b", description):
        return f"{_BY_HOLE_CARDS.get(len(pocket), '')} {description}"
    return description


def _read_round(record: Record, betting_round: Element) -> None:
    street = _STREETS.get(betting_round.get("no", ""))
    for cards in betting_round.iter("cards"):
        if cards.get("type") != "Pocket":
            record.deal(_read_cards(cards))
        elif known := _read_cards(cards):
            record.show(cards.get("player", ""), known)
    for action in sorted(betting_round.iter("action"), key=_number):
        code, amount = action.get("type", ""), action.get("sum", "")
        if code in _SITTING_OUT:
            continue
        if code not in _KINDS:
            raise HandError(f"An action that we do not know: type {quoted(code)}")
        if street != record.street:
            raise damaged("there is betting on a street that was not dealt")
        chips = ZERO if amount == _DISCONNECTED else read_amount(amount)
        record.entries.append(Entry(record.street, action.get("player", ""), _KINDS[code], chips))


def _read_cards(cards: Element) -> Cards:
    """The suit comes first, as in "HQ D10", and X is unknown."""
    words = (cards.text or "").split()
    return read_cards(" ".join(word[1:].upper() + word[0].lower() for word in words))


def _number(element: Element) -> str:
    """Elements are not in the order of play."""
    return element.get("no", "").zfill(6)
