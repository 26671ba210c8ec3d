"""One hand as text: the seats, and on each street the pot, the equities and every action."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from xlodds.display import text_table
from xlodds.engine.questions.odds import equity
from xlodds.histories.course import Step, steps
from xlodds.histories.games import game_title, rules_of
from xlodds.histories.hands import PlayedHand
from xlodds.histories.moves import BET, CALL, CHOICES, FOLD, RAISE, RETURN, STRADDLE
from xlodds.histories.record import UNKNOWN_STACK
from xlodds.histories.sites import SITES
from xlodds.poker.streets import FLOP, PREFLOP, STREETS, Street


def replay(hand: PlayedHand) -> str:
    course = list(steps(hand))
    parts = [_heading(hand), _seats(hand)]
    for street in STREETS:
        if street <= len(hand.board) // 2:
            parts.append("\n".join(_street(hand, street, course)))
    return "\n\n".join([*parts, _results(hand)])


def _heading(hand: PlayedHand) -> str:
    facts = [
        f"{SITES[hand.site].title} hand {hand.hand_id}",
        game_title(hand.game),
        f"big blind {_chips(hand.big_blind)} ({hand.currency})",
        f"{hand.time:%Y-%m-%d %H:%M}" if hand.time else "no date",
    ]
    return ", ".join(facts)


def _seats(hand: PlayedHand) -> str:
    stacks = dict(zip(hand.net, hand.seat_stacks, strict=True))
    rows = (
        [
            player + " (you)" * (player == hand.hero),
            position,
            _chips(stacks[player]),
            _chips(stacks[player] / hand.big_blind, ",.1f"),
            hand.shown.get(player),
        ]
        for player, position in hand.positions.items()
    )
    return text_table(["Player", "Position", "Stack", "In bb", "Cards"], rows)


def _street(hand: PlayedHand, street: Street, course: Sequence[Step]) -> Iterator[str]:
    played = [step for step in course if step.move.street == street]
    board = " ".join(hand.board[2 * card : 2 * card + 2] for card in range(street))
    pot = _chips(played[0].pot if played else hand.pot)
    yield f"{street.word.capitalize()}" + (f" {board}, pot {pot}" if board else "")
    yield from _equities(hand, street)
    if played:
        header = ["Action", "Pot", "Stack", "To call", "Pot odds"]
        yield text_table(header, (_action(hand, step) for step in played))


def _action(hand: PlayedHand, step: Step) -> list[str | None]:
    """The pot and the player's stack are those after the action."""
    _, seat, action, amount, all_in, _ = step.move
    if action == RETURN:
        words = f"takes back {_chips(-amount)}"
    elif action in (RAISE, BET) and all_in:
        words = f"shoves {_chips(step.total)}"
    elif action in (RAISE, STRADDLE):
        words = f"{action}s to {_chips(step.total)}"
    elif action in CHOICES:
        words = f"{action}s" + (f" {_chips(amount)}" if amount else "")
    else:
        words = f"posts {action} {_chips(amount)}".replace("posts post", "posts")
    if all_in and action not in (RAISE, BET):
        words += ", all in"
    facing_a_bet = action in CHOICES and step.to_call > 0
    return [
        f"{hand.seat_positions[seat]:3} {list(hand.net)[seat]} {words}",
        _chips(step.pot + amount),
        _chips(step.behind[seat] - amount),
        _chips(step.to_call) if facing_a_bet else None,
        f"{step.pot_odds:.1%}" if facing_a_bet else None,
    ]


def _equities(hand: PlayedHand, street: Street) -> Iterator[str]:
    """Among those who start the street or, before the flop, those who contest the pot."""
    if hand.double_board:
        if street == PREFLOP:
            yield "The hand had two boards. The first is shown, with no equities."
        return
    actions = [
        (a.player, a.action, m.street) for a, m in zip(hand.actions, hand.moves, strict=True)
    ]
    folded = {p for p, action, on in actions if action == FOLD and on < max(street, FLOP)}
    contenders = [player for player in hand.positions if player not in folded]
    if len(contenders) == 1:
        entered = {player for player, action, _ in actions if action in (CALL, RAISE)}
        contenders = [p for p in hand.positions if p in entered or p in contenders]
    if len(contenders) > 1 and (line := _equity_line(hand, street, contenders, contenders)):
        yield f"Equity: {line}"
    if street == PREFLOP:
        for player in hand.positions:
            if player not in contenders and (
                line := _equity_line(hand, street, [player, *contenders], [player])
            ):
                yield f"Equity had the hand played on: {line}"


def _equity_line(hand: PlayedHand, street: Street, players: list[str], wanted: list[str]) -> str:
    """A hand that was not shown in full counts as a random one."""
    game = rules_of(hand.game, hand.trips_beat_a_straight)
    known = {p: hand.shown[p] for p in players if len(hand.shown.get(p, "")) == 2 * game.hole_cards}
    if not known.keys() & wanted:
        return ""
    odds = equity([known.get(p, "random") for p in players], hand.board[: 2 * street], game=game)
    shares = dict(zip(players, odds.equity, strict=True))
    line = ", ".join(f"{p} {known[p]} {shares[p]:.1%}" for p in wanted if p in known)
    unknown = len(players) - len(known)
    hands = "unseen hand" if unknown == 1 else f"{unknown} unseen hands"
    return f"{line}, with the {hands} taken as random" if unknown else line


def _results(hand: PlayedHand) -> str:
    adjusted = hand.adjusted != hand.net
    rows = (
        [player, f"{net:+,.2f}", f"{net / hand.big_blind:+,.1f}"]
        + [f"{hand.adjusted[player]:+,.2f}"] * adjusted
        for player, net in hand.net.items()
        if net or hand.adjusted[player]
    )
    table = text_table(["Player", "Net", "In bb"] + ["All-in adjusted"] * adjusted, rows)
    return f"Pot {_chips(hand.pot)}, rake {_chips(hand.rake)}\n{table}"


def _chips(amount: Decimal, style: str = ",.2f") -> str:
    return "?" if amount == UNKNOWN_STACK else format(amount, style).removesuffix(".00")
