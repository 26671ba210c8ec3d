"""A pot that was heads-up after the flop, written into the solver's sample workbook."""

from pathlib import Path

from xlodds.cli.histories.samples import write_sample
from xlodds.histories.review.decisions import Decision
from xlodds.histories.review.spots import PlayedSpot, payoffs_of
from xlodds.poker.cards import card_text
from xlodds.poker.hands import hand_class
from xlodds.poker.streets import POSTFLOP_STREETS
from xlodds.solvers.postflop.sizes import PLAYERS

LINE_CELLS = 14


def write_spot(played: PlayedSpot, costliest: Decision | None, path: Path) -> list[str]:
    return write_sample("solver.xlsx", sample_inputs(played, costliest), path)


def sample_inputs(played: PlayedSpot, costliest: Decision | None) -> dict[str, object]:
    """The values to set, by the sample's defined names. With no grade, the last turn shows."""
    hand, spot, betting = played.hand, played.spot, played.spot.betting
    payoffs = payoffs_of(hand)
    steps = (costliest.turn if costliest else played.turns[-1]).point.steps
    inputs: dict[str, object] = {
        "Board": " ".join(map(card_text, spot.board)),
        "Pot": betting.pot,
        "Stack": betting.stack,
        "Method": spot.method,
        "Accuracy": f"{100 * spot.accuracy:g}%",
        "RaiseCap": betting.raise_cap,
        "AllInThreshold": f"{betting.all_in_threshold:.0%}",
        "Rake": f"{100 * payoffs.rake:g}%",
        "RakeCap": payoffs.rake_cap if payoffs.rake else None,
        "Line": [*steps[: LINE_CELLS - 1], ", ".join(steps[LINE_CELLS - 1 :])],
        "BookPot": None,
        "Locks": None,
        "CompareWith": "nothing",
        "Note": _note(played, costliest),
    }
    for player, seat, hands in zip(PLAYERS, played.seats, played.ranges, strict=True):
        name = "Hero, " * (seat == hand.hero_seat) + hand.seat_positions[seat]
        inputs |= {player: f"[{hands.text}]", f"{player}Name": name}
    for kind, sizes in ("Bets", betting.bets), ("Raises", betting.raises):
        for street, by_player in zip(POSTFLOP_STREETS, sizes, strict=True):
            inputs[street.title() + kind] = None
            for player, own in zip(PLAYERS, by_player, strict=True):
                inputs[player + street.title() + kind] = f"({', '.join(map(str, own))})"
    if played.cards:
        inputs |= {"Hand": played.cards, "Watch": hand_class(played.cards)}
    return inputs


def _note(played: PlayedSpot, costliest: Decision | None) -> str:
    hand = played.hand
    where = f"Hand {hand.hand_id}, with a big blind of {hand.big_blind:,}"
    if not costliest:
        return " ".join([f"{where}, at its last decision.", *played.doubts])
    action = costliest.turn.move.name if costliest.turn.move else costliest.action  # as it shows
    chosen = f"you chose {action} with {played.cards}"
    lost = f"which lost {costliest.loss:.2f} bb" if costliest.loss else "which was best"
    return " ".join([f"{where}: {chosen}, {lost}.", *costliest.remarks])
