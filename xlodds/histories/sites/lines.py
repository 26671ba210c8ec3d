"""The reader of lines that start with a player's name. A site supplies a table of its phrases."""

import re
import sys
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from xlodds.histories.record import ZERO, Entry, HandError, Kind, Record, credit, cut_off, damaged
from xlodds.histories.sites.text import pattern, read_amount, read_cards
from xlodds.poker.cards import Cards


class Event(Enum):
    """A line about a player that is not a bet."""

    DEALT = auto()  # the hero's own cards
    SHOW = auto()
    COLLECT = auto()
    RETURN = auto()
    CASH_OUT = auto()
    PAY_FOR_CASH_OUT = auto()


Phrases = Mapping[str, Kind | Event]
"""Patterns for what follows a name, with an {amount} or a group of `cards`, tried in order."""

STREET = r"\*\*\* (?:FIRST |SECOND |THIRD )?(?:FLOP|TURN|RIVER)(?: \d)? \*\*\*:?([^{]*)"
SHOWS = r"shows \[(?P<cards>.*?)\]"

_DEALT = pattern(r"\nDealt to (.+) \[(.+[, ].+)\]$")  # one card is a draw for the button
_UNCALLED = pattern(r"\nUncalled bet (?:\(|of ){amount}\)? returned to (?P<player>.+)")
_SUMMARY_CARDS = pattern(r"\nSeat (\d+): .* (?:mucked|showed) \[(.*?)\]")
_FOREIGN_HEADING = pattern(
    r"^\*\*\* (?!ANTE|HOLE|PRE|FLOP|TURN|RIVER|SHOW|RUN|FIRST|SECOND|THIRD).+ \*\*\*"
)


class Grammar:
    """Names may hold any characters, so the seats are read first, and lines matched against them.

    Any other line, such as chat, is passed over. If it moved money, the hand will not balance.
    """

    def __init__(self, seat: str, phrases: Phrases, street: str = STREET) -> None:
        self._seat = pattern(seat)  # with the groups: number, name, stack
        self._street = pattern(street)
        self._phrases = [(pattern(source), meaning) for source, meaning in phrases.items()]
        self._phrase = lru_cache(maxsize=1 << 14)(self._read_phrase)

    def read(self, record: Record, body: str) -> dict[str, str]:
        """Fill in the record from all that comes before a hand's summary. Returns seat: player."""
        seats = self._read_seats(record, body)
        for player, cards in _DEALT.findall(body):
            record.show(player, read_cards(cards))
        if len(record.cards) == 1:
            [record.hero] = record.cards
        self._read_lines(record, body)
        for amount, player in _UNCALLED.findall(body):
            credit(record.returned, player, read_amount(amount))
        if not record.entries:
            raise HandError("Unknown language or layout: none of the actions can be read")
        return seats

    def _read_seats(self, record: Record, body: str) -> dict[str, str]:
        seats = {}
        for number, name, stack in self._seat.findall(body):
            if name in record.stacks:
                raise damaged("a player has two seats")
            player = seats[number] = sys.intern(name)
            record.stacks[player] = read_amount(stack)
        return seats

    def _read_lines(self, record: Record, body: str) -> None:
        longest_first = tuple(sorted(record.stacks, key=len, reverse=True))
        street = record.street
        for line in body.split("\n"):
            names = longest_first if line.startswith(longest_first) else ()
            for player in filter(line.startswith, names):
                if phrase := self._phrase(line[len(player) :]):
                    meaning, amount, cards = phrase
                    if isinstance(meaning, Kind):
                        record.entries.append(Entry(street, player, meaning, amount))
                    else:
                        self._note(record, player, meaning, amount, cards)
                    break
            else:
                if dealt := self._street.match(line):
                    record.deal(read_cards(dealt[1]))
                    street = record.street

    def _read_phrase(self, words: str) -> tuple[Kind | Event, Decimal, Cards] | None:
        for phrase, meaning in self._phrases:
            if found := phrase.match(words):
                parts = found.groupdict()
                amount = read_amount(parts["amount"]) if "amount" in parts else ZERO
                return meaning, amount, read_cards(parts.get("cards", ""))
        return None

    @staticmethod
    def _note(record: Record, player: str, event: Event, amount: Decimal, cards: Cards) -> None:
        match event:
            case Event.COLLECT:
                credit(record.collected, player, amount)
            case Event.DEALT:
                record.hero = player
                record.show(player, cards)
            case Event.SHOW:
                record.show(player, cards)
            case Event.RETURN:
                credit(record.returned, player, amount)
            case Event.CASH_OUT:
                credit(record.cash_outs, player, amount)
            case Event.PAY_FOR_CASH_OUT:
                credit(record.cash_outs, player, -amount)


def seat_clockwise(record: Record, seats: dict[str, str]) -> None:
    """For a site that lists its seats in any order."""
    players = (seats[number] for number in sorted(seats, key=lambda number: number.zfill(3)))
    record.stacks = {player: record.stacks[player] for player in players}


def split_summary(text: str, marker: str = "\n*** SUMMARY ***") -> tuple[str, str]:
    body, found, summary = text.partition(marker)
    if not found:
        if _FOREIGN_HEADING.search(text):
            raise HandError("Unknown language: have the site write its hand histories in English")
        raise cut_off()
    return body, summary


def check_last_line(record: Record, text: str, wins: str, unfinished: re.Pattern[str]) -> None:
    """Where no rake is printed, winnings that are cut short would pass for a larger one.

    `wins` is the words between a winner's name and the amount.
    """
    last = text.rpartition("\n")[2]
    if unfinished.search(last) or any((name + wins).startswith(last) for name in record.stacks):
        raise cut_off()


def read_totals(totals: re.Pattern[str], summary: str) -> re.Match[str]:
    if found := totals.search(summary):
        return found
    raise cut_off()


def read_summary_cards(record: Record, seats: dict[str, str], summary: str) -> None:
    """Cards that were mucked at the showdown, and at PPPoker all, are given only in the summary."""
    if "ed [" in summary:
        for number, cards in _SUMMARY_CARDS.findall(summary):
            record.show(seats.get(number, ""), read_cards(cards))
