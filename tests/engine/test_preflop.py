import csv
from fractions import Fraction

import numpy as np
import pytest
from pokerfast.equity import equity as ompeval

import xlodds
from xlodds.engine import rebuild
from xlodds.engine.exact import preflop
from xlodds.poker.cards import cards_text


@pytest.mark.slow
def test_every_published_matchup(shared_data):
    with (shared_data / "preflop-exact.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 14_365
    for row in rows:
        counts = [int(row[name]) for name in ("wins", "ties", "losses")]
        odds = xlodds.matchup(row["hand"], row["against"])
        assert [odds.win, odds.tie, odds.loss] == [Fraction(n, sum(counts)) for n in counts], row


@pytest.mark.slow
def test_the_shipped_table_is_what_the_engine_makes():
    assert len(rebuild.Matchups().hands) == 47_008
    assert np.array_equal(rebuild.preflop_wins(), preflop.shipped_wins())
    assert preflop.TABLE_FILE.stat().st_size < 1_000_000


def test_known_hands_agree_with_ompeval():
    random = np.random.default_rng(0)
    for _ in range(40):
        hands = [cards_text(hand) for hand in random.choice(52, (2, 2), replace=False).tolist()]
        assert xlodds.equity(hands).equity == pytest.approx(ompeval(hands), abs=1e-9)


def test_starting_hands_against_one():
    ranked = xlodds.starting_hands()
    first, last = ranked.rows[0], ranked.rows[-1]
    assert ranked.exact
    assert first[:4] == ("AA", pytest.approx(0.8520371330, abs=1e-10), 6, 6 / 1326)
    assert last[:4] == ("32o", pytest.approx(0.3230322813, abs=1e-10), 12, 1)


def test_starting_hands_against_several_average_to_an_even_share():
    """The mean's error is at most the mean of the errors: a false alarm once in a million."""
    ranked = xlodds.starting_hands(4, trials=20_000)
    mean, error = (sum(r.combos * r[n] for r in ranked.rows) / 1326 for n in (1, 4))
    assert abs(mean - 1 / 5) < 5 * error
    assert (ranked.rows[0].hand, ranked.trials) == ("AA", 20_000)


def test_the_whole_table():
    equity, win, tie, loss = map(xlodds.matchup_table, ["equity", "Win", "tie", "loss"])
    assert equity + equity.T == pytest.approx(np.ones((169, 169)))
    assert win + tie + loss == pytest.approx(np.ones((169, 169)))
    aces, kings = map(xlodds.CLASS_NAMES.index, ["AA", "KK"])
    assert equity[aces, kings] == pytest.approx(ompeval(["AA", "KK"])[0], abs=1e-9)


@pytest.mark.parametrize(
    ("hand", "advice"), [("AK", "AKs or AKo"), ("AhKh", "AKs"), ("none", "AKs")]
)
def test_a_matchup_takes_whole_starting_hands(hand, advice):
    with pytest.raises(xlodds.UnreadableError, match=advice):
        xlodds.matchup(hand, "22")
