"""A hand as it is imported: everybody's result, and how the hero played it."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from xlodds.histories.betting import Betting
from xlodds.histories.ledger import Ledger, settle
from xlodds.histories.luck import AllIn, adjust
from xlodds.histories.record import PREFLOP, ZERO, Record
from xlodds.poker.cards import cards_text
from xlodds.poker.positions import tracker_position


class Play(NamedTuple):
    """The hero's part in a hand."""

    position: str
    rake: Decimal  # the hero's share, in proportion to the chips put in
    walk: bool  # everyone folded to the hero's big blind
    vpip: bool
    pfr: bool
    three_bet_chance: bool
    three_bet: bool
    saw_flop: bool
    showdown: bool
    won_showdown: bool


@dataclass(frozen=True, slots=True)
class PlayedHand:
    site: str
    hand_id: str
    game: str
    hero: str | None
    big_blind: Decimal
    board: str  # the first, if the hand was run twice
    pot: Decimal  # before rake, without uncalled bets
    rake: Decimal  # all that the site kept
    net: dict[str, Decimal]  # for every seat
    adjusted: dict[str, Decimal]  # the same, all-in adjusted
    time: datetime | None  # as the site printed it
    table: str
    currency: str  # such as "USD", "play money" or "tournament chips"
    shown: dict[str, str]  # all the hole cards that are known
    all_in: AllIn | None
    play: Play | None  # None if the hero is not known, or was not dealt in
    file: str = field(compare=False)
    before_rake: bool = False  # the site printed no rake, and the winnings still hold it


def played_hand(file: str, site: str, hand_id: str, record: Record, hero: str | None) -> PlayedHand:
    if hero and record.unclaimed_cards and hero not in record.cards:
        record.show(hero, record.unclaimed_cards)
    betting = Betting(record)
    ledger = settle(record, betting)
    adjusted, all_in = adjust(site, record, betting, ledger)
    return PlayedHand(
        site=site,
        hand_id=hand_id,
        game=record.game,
        hero=hero,
        big_blind=betting.big_blind,
        board=cards_text(record.boards[0]) if record.boards else "",
        pot=ledger.pot,
        rake=ledger.rake,
        net=ledger.net,
        adjusted=adjusted,
        time=record.time,
        table=record.table,
        currency=record.currency,
        shown={player: cards_text(cards) for player, cards in record.cards.items()},
        all_in=all_in,
        play=_play(hero, record, betting, ledger) if hero and hero in betting.paid else None,
        file=file,
        before_rake=record.hides_rake and not ledger.rake,
    )


def _play(hero: str, record: Record, betting: Betting, ledger: Ledger) -> Play:
    live = betting.live
    showdown = len(live) > 1 and hero in live
    return Play(
        position=_position(hero, betting),
        rake=ledger.paid[hero] and ledger.rake * ledger.paid[hero] / ledger.pot,
        walk=live == [hero] and hero not in betting.deciders,
        vpip=hero in betting.entered,
        pfr=hero in betting.raisers,
        three_bet_chance=hero in betting.could_three_bet or betting.raisers[1:2] == [hero],
        three_bet=betting.raisers[1:2] == [hero],
        saw_flop=bool(record.boards) and betting.folded.get(hero) != PREFLOP,
        showdown=showdown,
        won_showdown=showdown and ledger.won.get(hero, ZERO) > 0,
    )


def _position(hero: str, betting: Betting) -> str:
    """Counted from the blinds among those dealt in, so a dead button or an empty seat is no bar."""
    players = [player for player in betting.stacks if player in betting.paid]
    small, big = betting.small_blind_player, betting.big_blind_player
    if small and not big:  # the ante took the big blind's last chips
        big = players[(players.index(small) + 1) % len(players)]
    if hero == big:
        return "BB"
    if hero == small and len(players) > 2:
        return "SB"
    first = players.index(big or [*betting.deciders, hero][0])
    clockwise = players[first:] + players[:first]
    others = [player for player in clockwise if player == hero or player not in (small, big)]
    return tracker_position(others.index(hero), len(others))
