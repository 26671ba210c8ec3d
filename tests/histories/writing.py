"""Hands for the tests. `hands/` holds one and the same hand, written in each site's layout."""

from itertools import dropwhile, takewhile
from pathlib import Path

HANDS = Path(__file__).parent / "hands"
SAMPLES = sorted(path.name for path in HANDS.iterdir())

RUNOUT = """
*** FLOP *** [2d 5s 9c]
*** TURN *** [2d 5s 9c] [Jd]
*** RIVER *** [2d 5s 9c Jd] [3c]
"""


def sample(name):
    return (HANDS / name).read_text("utf-8")


def stars(stacks, play, rake=0, *, summary="", game="Hold'em No Limit", number=1, stakes="$1/$2"):
    """A PokerStars hand. The first two players post the blinds, unless `play` posts any."""
    small, big, *_ = stacks
    blinds = f"{small}: posts small blind $1\n{big}: posts big blind $2\n"
    seats = [f"Seat {n}: {name} (${stacks[name]} in chips)" for n, name in enumerate(stacks, 1)]
    return (
        f"PokerStars Hand #{number}:  {game} ({stakes}) - 2024/03/09 21:{number:02}:00 ET\n"
        f"Table 'Vega' 9-max Seat #{len(stacks)} is the button\n"
        + "\n".join(seats)
        + f"\n{'' if 'blind' in play else blinds}{play.replace(' / ', chr(10))}\n"
        f"*** SUMMARY ***\nTotal pot $0 | Rake ${rake}\n{summary}\n\n"
    )


def three_way_all_in(number=1, ending=RUNOUT + "Bob collected $237 from pot"):
    """AhKh and QsQd are all in for 100, and 7c7s for 40, before the flop. The rake is 3."""
    play = f"""Dealt to Ann [Ah Kh]
        Cy: raises $38 to $40 and is all-in
        Ann: raises $60 to $100 and is all-in
        Bob: calls $98 and is all-in
        Bob: shows [Qs Qd]
        Cy: shows [7c 7s]
        {ending}"""
    return stars({"Ann": 100, "Bob": 100, "Cy": 40}, play, 3, number=number)


def as_ggpoker(text, totals):
    text = text.replace("PokerStars Hand #", "Poker Hand #HD")
    return text[: text.index("Total pot")] + totals


def records(sheet, first_title=None):
    """The rows of a table on a sheet, by their titles, down to the first blank one."""
    rows = dropwhile(lambda row: first_title not in (None, row[0]), sheet.values)
    header, *rest = takewhile(any, rows)
    return [dict(zip(header, row, strict=True)) for row in rest]


def tournament_hand(stacks, play, *, number=1, ante=0, table="9 1", hero="Ann", cards="Ah Kh"):
    """At blinds of 50 and 100, which the first two players post unless `play` posts any."""
    antes = "".join(f"{player}: posts the ante {ante} / " for player in stacks if ante)
    small, big, *_ = stacks
    blinds = f"{small}: posts small blind 50 / {big}: posts big blind 100 / "
    play = f"{antes}{'' if 'blind' in play else blinds}Dealt to {hero} [{cards}] / {play}"
    text = stars(
        stacks,
        play,
        game="Tournament #9, $5+$0.50 USD Hold'em No Limit - Level I",
        stakes="50/100",
        number=number,
    )
    return text.replace("'Vega'", f"'{table}'").replace("($", "(").replace("Rake $", "Rake ")
