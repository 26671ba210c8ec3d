"""Open Hand History, the trackers' JSON format. Each hand is parsed alone, in case one is cut."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from xlodds.errors import quoted
from xlodds.histories.betting import Betting
from xlodds.histories.games import game_name
from xlodds.histories.ledger import settle
from xlodds.histories.record import (
    TOURNAMENT_CHIPS,
    ZERO,
    Entry,
    HandError,
    Kind,
    Record,
    credit,
    damaged,
)
from xlodds.histories.sites.text import Excerpt, Site, read_cards, read_time
from xlodds.histories.sites.tournaments import is_knockout_title
from xlodds.poker.amounts import MAX_AMOUNT
from xlodds.poker.cards import Cards
from xlodds.poker.streets import POSTFLOP_STREETS, RIVER, TURN

_KINDS = {
    "Post Ante": Kind.ANTE,
    "Post SB": Kind.SMALL_BLIND,
    "Post BB": Kind.BIG_BLIND,
    "Post Dead": Kind.DEAD_BLIND,
    "Post Extra Blind": Kind.POST,
    "Straddle": Kind.STRADDLE,
    "Fold": Kind.FOLD,
    "Check": Kind.CHECK,
    "Bet": Kind.PUT_IN,
    "Call": Kind.PUT_IN,
    "Raise": Kind.PUT_IN,
}
_NO_BETS = (
    *("Dealt Cards", "Shows Cards", "Mucks Cards"),
    *("Sits Down", "Stands Up", "Added Chips"),
    "Payout",  # in an example of the specification's, where it moves no money
)
_HAND = re.compile(r'"ohh"\s*:\s*(?=\{)')
_DECODER = json.JSONDecoder(parse_float=Decimal)


def split(text: str) -> list[Excerpt]:
    excerpts = []
    for hand in _HAND.split(text)[1:]:
        hand_id = _peek("game_number", hand)
        origin = _peek("network_name", hand) + " " + _peek("site_name", hand)
        started = "" if hand_id else _peek("start_date_utc", hand) + _peek("table_name", hand)
        excerpts.append(Excerpt("ohh", hand_id, partial(_read, hand), started, origin))
    return excerpts


def _peek(field: str, hand: str) -> str:
    found = re.search(rf'"{field}"\s*:\s*(?:"([^"]*)|(\d+))', hand)
    return found[1] or found[2] or "" if found else ""


def _read(text: str) -> Record:
    try:
        record = _record_of(_DECODER.raw_decode(text)[0])
    except HandError:
        raise
    except json.JSONDecodeError:
        raise damaged("its JSON is broken or cut off") from None
    except KeyError as error:
        raise damaged(f"it lacks {quoted(error.args[0])}") from None
    except (TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise damaged("a field holds the wrong kind of value") from None
    readings = (replace(record, entries=entries) for entries in _readings(record.entries))
    return next(filter(_balances, readings), record)


def _readings(entries: list[Entry]) -> Iterator[list[Entry]]:
    """An amount is the chips added. Some writers give the total for a straddle, or for any bet."""
    live: dict[str, Decimal] = {}
    as_specified = []
    for entry in entries:
        if entry.kind in (Kind.SMALL_BLIND, Kind.BIG_BLIND, Kind.POST, Kind.STRADDLE):
            credit(live, entry.player, entry.amount)
        is_straddle = entry.kind is Kind.STRADDLE
        as_specified.append(entry._replace(amount=live[entry.player]) if is_straddle else entry)
    yield as_specified
    yield entries
    yield [e._replace(kind=Kind.PUT_IN_TO) if e.kind is Kind.PUT_IN else e for e in entries]


def _balances(record: Record) -> bool:
    try:
        settle(record, Betting(record))
    except HandError:
        return False
    return True


def _record_of(hand: dict[str, Any]) -> Record:
    tournament = hand.get("tournament_info") or {}
    record = Record(
        game=game_name(f"{hand['game_type']} {hand['bet_limit']['bet_type']}"),
        capped=bool(hand["bet_limit"].get("bet_cap")),
        time=read_time(hand.get("start_date_utc") or ""),
        currency=TOURNAMENT_CHIPS if hand.get("tournament") or tournament else _currency(hand),
        big_blind=_amount(hand, "big_blind_amount") or None,
        table=str(hand.get("table_name") or ""),
        tournament_id=str(tournament.get("tournament_number") or "") or None,
    )
    if record.currency == TOURNAMENT_CHIPS:
        record.multi_table = tournament.get("type") == "MTT"
        record.knockout = (
            any(_amount(player, "player_bounty") for player in hand["players"])
            or bool(_amount(tournament, "bounty_fee_amount") or hand.get("tournament_bounties"))
            or is_knockout_title(f"{tournament.get('flags')} {tournament.get('name')}")
        )
    names = {}
    for player in sorted(hand["players"], key=lambda player: int(player["seat"])):
        name = names[player["id"]] = sys.intern(_name(player, hand.get("hero_player_id")))
        if name in record.stacks:
            raise damaged("a player has two seats")
        record.stacks[name] = _amount(player, "starting_stack")
        _show(record, name, player)
    record.hero = names.get(hand.get("hero_player_id"))
    for betting_round in hand["rounds"]:
        if cards := read_cards(_card_words(betting_round)):
            _deal(record, cards, str(betting_round.get("street")).lower())
        for action in betting_round.get("actions") or ():
            _read_action(record, names, action)
    _read_pots(record, names, hand["pots"])
    return record


def _name(player: dict[str, Any], hero_id: object) -> str:
    """At an anonymous table, the others go by their seats."""
    name = str(player.get("name") or "").encode(errors="replace").decode()
    if name.strip().lower() not in ("", "anonymous"):
        return name
    return "Hero" if player["id"] == hero_id else f"Anonymous in seat {int(player['seat'])}"


def _deal(record: Record, cards: Cards, round_name: str) -> None:
    """A later run may repeat the turn or the river, with only its new card."""
    street = POSTFLOP_STREETS.get(round_name)
    if len(cards) == 1 and street in (TURN, RIVER) and record.boards:
        waiting = (board for board in record.boards if len(board) == street - 1)
        cards = next(waiting, record.boards[0][: street - 1]) + cards
    record.deal(cards)


def _read_action(record: Record, names: dict[object, str], action: dict[str, Any]) -> None:
    word, amount = action["action"], _amount(action, "amount")
    if word in ("Add to Pot", "Added To Pot"):
        record.cash_drop += amount
    elif word in _KINDS:
        record.entries.append(
            Entry(record.street, names[action["player_id"]], _KINDS[word], amount)
        )
    elif word not in _NO_BETS:
        raise HandError(f"An action that we do not know: {quoted(word)}")
    if action.get("cards"):
        _show(record, names[action["player_id"]], action)


def _read_pots(record: Record, names: dict[object, str], pots: list[dict[str, Any]]) -> None:
    record.pot = sum((_amount(pot, "amount") for pot in pots), ZERO)
    record.rake = sum((_amount(pot, fee) for pot in pots for fee in ("rake", "jackpot")), ZERO)
    for win in (win for pot in pots for win in pot["player_wins"]):
        if _amount(win, "cashout_amount"):
            raise HandError("A cash-out, which we cannot read in this format")
        player = names[win["player_id"]]
        credit(record.collected, player, _amount(win, "win_amount"))
        if record.currency != TOURNAMENT_CHIPS:  # to which money must not be added
            credit(record.side_payments, player, _amount(win, "bonus_amount"))


def _show(record: Record, player: str, holder: dict[str, Any]) -> None:
    if cards := read_cards(_card_words(holder)):
        record.show(player, cards)


def _card_words(holder: dict[str, Any]) -> str:
    cards = holder.get("cards") or ""
    return cards if isinstance(cards, str) else " ".join(cards)


def _amount(holder: dict[str, Any], field: str) -> Decimal:
    """Rounded, as a writer that adds in floating point prints 0.30000000000000004."""
    amount = Decimal(holder.get(field) or 0)
    if not 0 <= amount < MAX_AMOUNT:
        raise damaged(f"{quoted(amount)} is not an amount")
    return min(amount, round(amount, 8), key=lambda spelling: len(str(spelling)))


def _currency(hand: dict[str, Any]) -> str:
    code = str(hand.get("currency"))
    return code if re.fullmatch("[A-Z]{3,4}", code) else f"{hand['site_name']} chips"


SITE = Site("Open Hand History", lambda player: not player.startswith("Anonymous in seat "))
