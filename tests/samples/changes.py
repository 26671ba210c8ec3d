"""What a player might type into each sample, and what the sample must then say.

A step changes inputs on top of the steps before it. Expected numbers are worked out by hand.
"""

from typing import NamedTuple

import pytest


class Says(NamedTuple):
    """Text that a cell must contain."""

    words: str


def near(value, within=0.01):
    """For a solver's figure, which is not exact."""
    return pytest.approx(value, abs=within)


class Step(NamedTuple):
    title: str
    inputs: dict  # by address: a value, or a list for a column, which is blank below that
    expected: dict  # by address: the values from its first cell on, row by row
    is_mistake: bool = False  # only a mistake may give error cells


RIVER = "Ks 9h 4h 2c 3d"
NOTHING = [None]

TABLE = [
    Step(
        "another game, with the example ranges",
        {"Game": "omaha"},
        # Any two of the other 50 cards complete the first seat's hand.
        {"SeatCombos": [50 * 49 / 2], "TableCheck": ["OK"], "Table!D4": [Says("AA$ds")]},
    ),
    Step(
        "cards as people type them",
        {"Game": "short-deck", "Board": "[10♠ 9H, a♦]"},
        {"Table!D5:G5": ["T♠", "9♥", "A♦", None], "TableCheck": ["OK"]},
    ),
    Step(
        "fewer seats and a river",
        {"Seats": ["AhKh", None, "AA,QQ"], "Board": RIVER, "StreetHands": ["AhKh", "QsQd"]}
        | {"ShowdownHands": ["3c2c", "3d2d", "5c4c"], "Game": "holdem"},
        # Kings beat six of the nine hands: there are three AA and six QQ.
        {"Odds": [6 / 9, 6 / 9, 0, 3 / 9, None], "Shares": [0.5, 0.5, 0, None]}
        | {"SeatCombos": [1, None, 6 + 6, None]}
        | {"Showdown!L7:L10": ["Splits", "Splits", "Loses", None]}
        # On the turn nine hearts, three aces and three kings are outs, of 44 cards.
        | {"Streets!J11": [15 / 44], "Streets!N11": [15], "TableCheck": ["OK"]}
        | {"Table!D9:F10": ["A♥", "K♥", None, None], "Table!K5": [Says("Seat 1 has the most")]}
        | {"Showdown!L4": [Says("2 seats split the pot")]},
    ),
    Step(
        "Omaha hi-lo",
        {"Seats": ["Ah2dKcKs", "As2cQdJd"], "Board": "3h5c8dKd9d", "Game": "omaha-hilo"},
        # The second hand has a flush, and shares the low.
        {"Odds": [0.25, 0, 1, 0, 0.75], "SeatCombos": [1, 1], "TableCheck": ["OK"]}
        | {"HighAndLow": [0, 0.25, 0.5, 0.25, None], "Table!M8:N8": ["Scoop", "Part"]},
    ),
    Step("hi-lo by another name", {"Game": "O8"}, {"Table!R8:S9": ["High", "Low", 0, 0.25]}),
    Step(
        "five cards, in a game that has no size",
        {"Seats": ["Ah2dKcKs7h", "random"], "Board": None},
        {"SeatCombos": [1, 2_598_960], "TableCheck": ["OK"]},
    ),
    Step(
        "short deck by another name",
        {"Seats": ["AhKh", "QsQd"], "Board": None, "Game": "6+"},
        {"Table!D4": [Says("sixes to aces")], "Table!M8:N8": ["Win", "Tie"], "HighAndLow": NOTHING},
    ),
    Step(
        "an empty board",
        dict.fromkeys(["Board", "Flop", "Turn", "River", "ShowdownBoard"])
        | {"Seats": ["AA", "AA"], "Game": "holdem"},
        {"Odds": [0.5], "Streets!I11": NOTHING, "ShowdownCheck": [Says("five board cards")]},
    ),
    Step(
        "nobody to play",
        {"Seats": ["AA"], "StreetHands": [], "ShowdownHands": []},
        {"Odds": NOTHING, "TableCheck": [Says("two seats")], "StreetsCheck": [Says("two hands")]},
    ),
    Step(
        "mistakes",
        {"Seats": ["AhKh", "AhQ"], "StreetHands": ["AhKh", "QsQd"], "Flop": "Js9h4x"}
        | {"ShowdownBoard": RIVER, "ShowdownHands": ["AhKh", "AhQd"]},
        {
            "Odds": NOTHING,
            "SeatCombos": [1, "?"],
            "TableCheck": [Says("AhQ")],
            "StreetsCheck": [Says("4x")],
        }
        | {"ShowdownCheck": [Says("Ah")]},
        is_mistake=True,
    ),
]

RANGES = [
    Step(
        "Omaha hi-lo on the river",
        {"OmahaGame": "plo4-hilo", "OmahaHand": "Ah2dKcKs", "OmahaBoard": "3h5c8dKd9d"}
        | {"OmahaRange": "As2cQdJd,9s9hTcTs", "OmahaFilters": ["flush", None, "set"]},
        # Against the flush I get half of the low. Against the lower set I win everything.
        {"OmahaEquity": [(0.25 + 1) / 2], "OmahaShares": [1, 0.5, None, None, 1, 0.5]}
        | {"Omaha!O10:Q10": ["Nut low", 1, 0.5], "Omaha!A9": [Says("two pair or better 100%")]},
    ),
    Step("hi-lo by another name", {"OmahaGame": "o8"}, {"OmahaEquity": [(0.25 + 1) / 2]}),
    Step(
        "five cards in a game of four",
        {"OmahaHand": "Ah2dKcKs7h"},
        {"OmahaEquity": NOTHING, "OmahaCheck": [Says("more than four cards")]},
    ),
    Step(
        "not Omaha",
        {"OmahaGame": "holdem", "OmahaHand": "Ah2dKcKs"},
        {"OmahaHoldings": NOTHING, "OmahaCheck": [Says("Choose an Omaha game")]},
    ),
    Step(
        "a typed range and a river",
        {
            "Typed": "AA,QQ,JJ",
            "TakeOut": "JJ",
            "MyHand": "AhKh",
            "Board": RIVER,
            "GoesOn": "overpair",
            "OmahaGame": "plo4-hilo",
        },
        {
            "MyEquity": [6 / 9],
            "ShareAhead": [3 / 9],
            "ShareContinuing": [3 / 9],
        }
        | {"NextEquities": NOTHING, "NextCardCheck": [Says("complete")]},
    ),
    Step(
        "several hands that beat mine, and nothing removed",
        {"Typed": "AA,9c9d,4c4d", "TakeOut": None},
        {"Beats me!B14": ["9d9c"], "VillainCombos": [8], "Beats me!D6:E6": ["AA\n100%", "AKs"]},
    ),
    Step(
        "an empty board",
        {"Board": None, "Typed": None, "TakeOut": None, "MyRange": "AA"},
        {"Holdings": NOTHING, "HitsCheck": [Says("flop")], "GraphCheck": ["OK"]},
    ),
    Step(
        "a mistake on one sheet",
        {"Board": "Js9h4h", "GoesOn": "top pear", "MyRange": "AKx", "OmahaRange": "AKs"},
        {"HitsCheck": [Says("top pear")], "GraphCheck": [Says("AKx")], "BeatsMeCheck": ["OK"]}
        | {"OmahaCheck": [Says("AxKx")]},
        is_mistake=True,
    ),
    Step("a card twice", {"MyHand": "JsJd"}, {"PaintCheck": [Says("Js")]}, is_mistake=True),
    Step(
        "a mistake in the range",
        {"Typed": "QQ++"},
        {
            f"{sheet}Check": [Says("QQ++")]
            for sheet in ("Paint", "Hits", "BeatsMe", "NextCard", "Graph")
        },
        is_mistake=True,
    ),
    Step(
        "no range",
        {"Painting": [[0] * 13], "Typed": None, "MyHand": None, "OmahaRange": None},
        {"Villain": NOTHING, "GraphCheck": [Says("Paint a range")]},
    ),
    Step(
        "a painted range",
        {"GoesOn": None, "MyRange": None, "Painting": [["x", 0.5, *[0] * 11]]},
        {"Villain": ["AA,AKs:0.5"], "VillainCombos": [6 + 2]},
    ),
]

PREFLOP = [
    Step(
        "more opponents and fewer",
        {"Opponents": 3, "DealsEach": 2000, "Mine": "QQ", "Others": ["QQ"], "Measure": "tie"},
        {"Ranked": ["AA"], "AgainstOthers": [0.5], "RankingCheck": ["OK"]},
    ),
    Step(
        "blanks",
        {"Opponents": None, "Mine": None, "Others": []},
        {"Ranked": NOTHING, "Chances": NOTHING, "MatchupCheck": [Says("two starting hands")]},
    ),
    Step(
        "mistakes",
        {"Opponents": 30, "Mine": "AhKx"},
        {"RankingCheck": [Says("30")], "MatchupCheck": [Says("AhKx")]},
        is_mistake=True,
    ),
]

DECISIONS = [
    Step(
        "fewer seats and a river",
        dict.fromkeys(["CallBoard", "ShoveBoard", "PotsBoard", "BubbleBoard"], RIVER)
        | {"CallHand": "AhKh", "CallRange": "AA,QQ", "CallPot": 100, "ToCall": 50}
        | {"ShoveHand": "AhKh", "ShoveRange": "AA,QQ", "CallingRanges": ["AA"]}
        | {"PotsHands": ["AhKh", "QsQd"], "PutIn": [100, 300, 10]}
        | {"BubbleHands": ["QsQd", "AhKh"], "Stacks": [3000, 1000], "Prizes": [100]}
        | {"Stack": 1, "Bets": [1, 2]},
        {"CallValue": [6 / 9 * 150 - 50], "ShoveValues": [6 / 9 * 4 - 3 / 9 * 24, None]}
        | {"Payouts": [270, 170, 0, 200, -100, 0, 0, -10], "PrizesBefore": [75, 25, None]}
        # With one prize, ICM is the share of chips: 2,000 by calling, and 600 by folding.
        | {"BubbleValue": [50 - 15], "BubbleVerdict": [Says("Call.")], "Push or fold!B14": [1]}
        | {"CallVerdict": [Says("Call. I have 66.7% equity, and the price asks for 33.3%")]},
    ),
    Step(
        "a close fold",
        {"CallPot": 100, "ToCall": 200.1},
        {"CallVerdict": [Says("Fold. I have 66.67% equity, and the price asks for 66.68%")]},
    ),
    Step(
        "an empty board",
        dict.fromkeys(["CallBoard", "ShoveBoard", "PotsBoard", "BubbleBoard"])
        | {"CallHand": "AA", "CallRange": "AA", "ToCall": 50},
        {"CallValue": [0.5 * 150 - 50], "SidePotsCheck": ["OK"], "BubbleCheck": ["OK"]},
    ),
    Step(
        "blanks",
        dict.fromkeys(["CallPot", "ShoveSize", "Stack", "ChosenBet"])
        | {"PotsHands": ["AhKh"], "BubbleHands": []},
        {"CallValue": NOTHING, "CallCheck": [Says("the pot")], "Payouts": NOTHING}
        | {"PrizesBefore": [75], "BubbleValue": NOTHING, "Pushes": NOTHING},
    ),
    Step(
        "mistakes",
        {"CallPot": "lots", "ShoveSize": 24, "CallingRanges": ["AA", "KK++", "AK"]}
        | {"PotsHands": ["AhKh", "AhQd"], "Prizes": [-5], "Stack": "deep", "ChosenBet": "big"},
        {"CallCheck": [Says("lots")], "ShoveCheck": [Says("KK++")], "SidePotsCheck": [Says("Ah")]}
        | {"BubbleCheck": [Says("-5")], "PushOrFoldCheck": [Says("deep")]}
        | {"BlindGameCheck": [Says("big")]},
        is_mistake=True,
    ),
]

TOURNAMENT = [
    Step(
        "paused while a table is typed",
        {"Solving": "No", "Stacks": [3000, None, 1000], "Prizes": [100], "Blinds": [100, 200]}
        | {"FixedRanges": [["SB", None, "random"], ["BB", "SB", "none"]]}
        | {"ChosenSeat": "3", "Against": "SB"},
        {"Equities": NOTHING, "Spots": NOTHING, "ChartCheck": [Says("Solve to Yes")]},
    ),
    Step(
        "heads-up, with a big blind who always folds",
        {"Solving": "Yes"},
        # With one prize, ICM is the share of chips: 3,000 of 4,000, and then 3,200.
        {"Equities": ["SB", 75, 80, 0, None], "Ranges!A5:E5": ["Shove", 1, "SB", None, 1]}
        | {"Ranges!A6:F7": ["Call", 3, "BB", "SB", 0, "none", None], "ChartCheck": ["OK"]}
        | {"Verdict": ["SB (15 bb) is all in.\nBB (5 bb) calls with 0.0% of hands."]}
        | {"BubbleFactors": [None, None, 1], "Table!D5:D7": [15, None, 5]},
    ),
    Step(
        "no choice",
        {"Against": None},
        {"Gains": NOTHING, "ChartCheck": [Says("no choice")]},
    ),
    Step(
        "more prizes than players",
        {"Prizes": [100, 50, 20]},
        {"TableCheck": [Says("more prizes than players")]},
    ),
    Step(
        "prizes as shares, whose gains need more decimals",
        {"Prizes": [0.5], "Against": "SB"},
        # Aces win 85.2% against any two cards. That share of 2,000 chips beats the 800 of a fold
        # by 904, of the 4,000 that are worth 0.5.
        {"Chart!F4": ["AA\n+0.1130"]},
    ),
    Step(
        "other players with no stack",
        {"OtherTables": [[2, None]], "Against": None},
        {f"{sheet}Check": [Says("stack of the other")] for sheet in ("Table", "Chart", "Deals")}
        | {"Gains": NOTHING},
    ),
    Step(
        "a raise that wins, another table and a bounty pool",
        {"Prizes": [100], "OtherTables": [[2, 500]], "BountyPool": 50}
        | {"FixedRanges": [["SB", None, "AA", 400], ["BB", None, "none", None]]},
        # The prize and the pool both go by chips: 3,000 of 5,000, and then 3,200.
        {"Equities": ["SB", 90, 96], "TableCheck": ["OK"], "RangesCheck": ["OK"]}
        | {"Ranges!A5:A7": ["Raise to 400", "Shove over SB's raise", Says("100.0% of raises")]}
        | {"Verdict": [Says("SB (15 bb) raises to 400 (2 bb)")]},
    ),
    Step(
        "a knockout as its lobby shows it, with the first seat empty",
        {"Solving": "No", "Stacks": [None, "0.6k", "3bb"], "Bounties": [None, 15, 10]}
        | {"Places": ["1st", "2-3"], "Prizes": [80, "$20"], "OtherTables": [[None, "1 x 3bb"]]}
        | {"BountyPool": None, "Knockout": [0.5, 10, 4], "ChosenSeat": "SB"}
        | {"FixedRanges": [["SB", None, "AA", "2bb"], ["BB", None, "none", None]]},
        {"IcmDeal": NOTHING, "DealsCheck": [Says("Solve to Yes")]},
    ),
    Step(
        "its deals and its raising range",
        {"Solving": "Yes"},
        # One knockout has paid 5 of 40. Winning an all-in adds a third of 60, and losing it costs
        # the same.
        {"PlayersLeft": ["3 left, 3 paid"], "BountiesLeft": [35], "ChartCheck": ["OK"]}
        | {"IcmDeal": [None, 40, 40], "ChipChop": [None, 40, 40], "Deals!J7": [1], "Deals!J18": [0]}
        | {"Table!F6": [40 + 35 / 3], "Setting": [Says("Blinds 100/200")], "DealsCheck": ["OK"]},
    ),
    Step(
        "a seat that is not there",
        {"ChosenSeat": "MP"},
        {"ChartCheck": [Says('"MP" is not a seat')], "TableCheck": ["OK"]},
        is_mistake=True,
    ),
    Step(
        "mistakes",
        {"Stacks": [3000, None, -5]},
        {f"{sheet}Check": [Says("-5")] for sheet in ("Table", "Ranges", "Chart", "Deals")},
        is_mistake=True,
    ),
]

# Of 44 rivers, 15 save the first hand.
ON_THE_TURN = ["AhKh", "QsQd", None, "[Js 9h 4h] [8c] [2h]", 4, 440, 220, 440, None, None]
MIRRORED = ["AhKh", "AsKs", None, None, 0, 100, 50, 0, None, None]
ON_THE_RIVER = ["AhKh", "QsQd", "JsJd", RIVER, 5, 30, 10, 30, 10, 10]
# The short stack's set wins the main pot of 120, and kings win the side pot of 120.
SIDE_POT = ["AhKh", "QsQd", "9c9s", RIVER, 5, 240, 100, 120, 100, 40]

SESSION = [
    Step(
        "fewer hands, with an empty board and a river",
        {"AllIns": [ON_THE_TURN, [None] * 10, MIRRORED, ON_THE_RIVER]},
        {"Totals": [220 - 50 + 20, 150 - 220 + 0 + 20, 240], "Summary!B4:B5": [3, 0]},
    ),
    Step(
        "mistakes",
        {"AllIns": [ON_THE_RIVER, ["AhKx", *MIRRORED[1:]], [*MIRRORED[:7], *[None] * 3]]},
        {"Totals": [20, 20, 0], "Summary!B4:B5": [1, 2], "SummaryCheck": [Says("leave out")]}
        | {"Problems": [None, Says("Kx"), Says("Got back")]},
        is_mistake=True,
    ),
    Step("a side pot", {"AllIns": [SIDE_POT]}, {"Totals": [20, 20, 0], "Worth": [0.5, 20]}),
    Step(
        "pots that do not add up",
        {
            "AllIns": [
                [*SIDE_POT[:8], None, None],
                [*SIDE_POT[:8], 100, 100],
                [*ON_THE_RIVER[:8], None, None],
            ]
        },
        {"Problems": [Says("under 3 bets of 100"), Says("add up to 300"), Says("each villain")]}
        | {"Summary!B4:B5": [0, 3]},
        is_mistake=True,
    ),
    Step("no hands", {"AllIns": []}, {"Totals": [0, 0, 0], "SummaryCheck": [Says("Paste")]}),
]

CLASSROOM = [
    Step(
        "fewer entrants and a river",
        {"Runs": 5, "Entrants": ["caller", "xena"], "HandSize": 6, "HandsDealt": 100}
        | {"SecondPlayer": "AA,QQ", "Board": RIVER, "BotBoard": RIVER, "DealSeed": 2},
        {"Categories": ["Royal flush", 4 * 47], "ExactEquity": [6 / 9], "Bots!E5:F5": ["call", 10]},
    ),
    Step(
        "blanks",
        dict.fromkeys(["HandsDealt", "FirstPlayer", "Board", "BotPot", "DealSeed"])
        | {"Entrants": ["nash"]},
        {"Categories": NOTHING, "Standings": NOTHING, "BotsCheck": [Says("six numbers")]},
    ),
    Step(
        "mistakes",
        {"HandSize": 9, "HandsDealt": 10, "FirstPlayer": "AhAh", "Entrants": ["nash", "shark"]}
        | {"BotPot": 30, "BotHand": "Ax7"},
        {"HandsCheck": [Says("9")], "ConvergingCheck": [Says("Ah")]}
        | {"TournamentCheck": [Says("shark")], "BotsCheck": [Says("Ax")]},
        is_mistake=True,
    ),
]

REVIEW = [
    Step(
        "a river that can be counted by hand",
        {"MyRange": "AA,QQ", "TheirRange": "99,JhTh,8h7h,55", "MyCards": "AhAd", "StartingPot": 10}
        | {"Cards": [["Kh 9h 4c", "2s", "3d"]], "Bets": [[5, 10, 20]]}
        | {"MyFilters": [[None, None, "overpair"]], "Bluffs": "missed draw:0.5"}
        | {"TheirFilters": [["set, flush draw", None, "set"]]},
        # Three sets and two draws call twice. On the river the draws bluff half of the time.
        {"TheirCombos": [5, 5, 4], "MyCombos": [12, 12, 6]}
        | {"RiverOdds": [20 / 80, 40 / 60, 6 / 12, 3], "CallValue": [80 / 4 - 20]}
        | {"Blocked": [0, 0], "HandCheck": ["OK"]},
    ),
    Step(
        "a close fold",
        {"Bets": [[5, 10, 20.2]]},
        # The call needs 20.2 / 80.4.
        {"Hand!T18": [Says("Fold. AhAd wins 25.0% against the river bet, and needs 25.1%.")]},
    ),
    Step(
        "too close to call",
        {"Bets": [[5, 10, 20.001]]},
        {"Hand!T18": [Says("toss-up. AhAd wins 25% against the river bet, and needs 25%.")]},
    ),
    Step(
        "no bet on the turn",
        {"Bets": [[5, 0, 20]], "TheirFilters": [["set, flush draw", "set", "set"]]},
        # The draws are still there to bluff on the river.
        {"TheirCombos": [5, 5, 4], "Hand!T4": ["No turn bet"], "CallValue": [60 / 4 - 20]},
    ),
    Step(
        "no bet on the river",
        {"Bets": [[5, 0, None]]},
        {"TheirCombos": [5, 5, 5], "MyCombos": [12, 12, 12], "RiverOdds": NOTHING * 4}
        | {"CallValue": NOTHING, "Hand!T18": [Says("no river bet")], "HandCheck": ["OK"]},
    ),
    Step(
        "blockers",
        {"MyCards": "Jh9c", "Bets": [[5, 10, 20]]}
        | {"TheirFilters": [["set, flush draw", None, "set"]]},
        {"Blocked": [2 / 3, 1 / 2], "CallValue": [80 / 3 - 20]},
    ),
    Step(
        "my own river bluff",
        {"Bettor": "Me", "MyCards": "QhQc", "Bluffs": "pair", "TheirRange": "99,AcKc,KdQd,8d7d"}
        | {"TheirFilters": [[None, None, "set"]]},
        # Queens beat one of the six hands, and only the three sets call. The pot is 40.
        {"FoldShare": [3 / 6], "BetValue": [40 / 2 - 20 / 2 - 40 / 6], "CallValue": NOTHING}
        | {"MyCombos": [12, 12, 12], "RiverOdds": [20 / 80, 40 / 60, 3 / 6, 6 / 6]}
        | {"Hand!T18": [Says("Bet. Against QhQc the villain folds 50% of the time")]},
    ),
    Step(
        "a bet that is never called",
        {"TheirFilters": [[None, None, "flush"]]},
        {"BetValue": [40 - 40 / 6], "HandCheck": ["OK"]},
    ),
    Step(
        "only a flop",
        {"Cards": [["Kh 9h 4c", None, None]], "GroupBy": "pairing", "ThenBy": "suits"},
        {"TheirCombos": [6, None, None], "BetValue": NOTHING, "Groups": ["Unpaired, Rainbow"]},
    ),
    Step(
        "a mistake",
        {"TheirFilters": [["top pear", None, None]]},
        {"HandCheck": [Says("top pear")], "FlopsCheck": ["OK"]},
        is_mistake=True,
    ),
    Step("a wrong hit", {"Hit": "top pear"}, {"FlopsCheck": [Says("top pear")]}, is_mistake=True),
]

# Three combos of AA and three of 33 against KK, with a pot-sized shove or a check for each player.
TOY = {"Board": "Qs9d7c4h2s", "OOP": "AsAh,AsAd,AhAd,3s3h,3s3d,3h3d", "IP": "KK"}
TOY |= {"Pot": 10, "Stack": 10, "RiverBets": "allin"}
ALL_IN, ABSENT = "J-"  # two of the letters by which the grid is painted

SOLVER = [
    Step(
        "the example lock makes OOP bet small with nearly every hand",
        {"CompareWith": "the locks", "Hand": "72o"},
        {"CompareVerdict": [Says("Small blind (OOP) gains")]}
        | {"Compare!F18": ["bet 33%"], "Compare!H18": [near(1, 0.05)]}
        | {"Compare!E18": [near(0.1, 0.1)]}
        | {"HandVerdict": ["72o is not in the range of Small blind (OOP) here."]}
        | {"SpotInWords": [Says("After check, bet 33%, the pot is 29.9")]}
        | {"RaiseWord": ["check-raise"], "CardEVs": NOTHING},
    ),
    Step(
        "nuts and air",
        {"CompareWith": "nothing", "Line": [], "Hand": "3h 3s"} | TOY,
        # A pot-sized bet has one bluff for each two value bets, and makes KK worth 2.5.
        {"Actions": ["check", "allin", None], "Frequencies": [near(0.25), near(0.75), None]}
        | {"GridLetters": [ALL_IN * 10, ABSENT * 10], "Strategy!D7": [" 100%"]}
        | {"Strategy!DJ29": [Says(" 50%")], "Values": [near(7.5, 0.05), 0.5, near(2.5, 0.05)]}
        | {"HandVerdict": [Says("with 3s3h: check, 50% of the time (EV 0.00); allin, 50%")]}
        | {"NextCardCheck": [Says("after the river")], "Hand classes!C15": [1]},
    ),
    Step(
        "a set that is watched",
        {"Watch": "QQ", "Hand": "QhQd"},
        # It wins the pot, and the half of the shoves that KK calls.
        {"HandVerdict": [Says("range of OOP here. If he holds it anyway, allin is best")]}
        | {"Hand!O13": [near(10 + 5, 0.1)]},
    ),
    Step(
        "what it costs never to bet, and a hand that is seldom held",
        {"Watch": None, "OtherOOPRiverBets": "none", "CompareWith": "other sizes"}
        | {"OOP": "AA, 33, JJ:0.5, 55:0.1, 66:0.0005", "Show": "weight"},
        # If OOP only checks, he wins just with AA, which is 1 of 2.6005 parts.
        {"Compare!F13": [near(10 / 2.6005)], "CompareVerdict": [Says(": OOP loses 1.9")]}
        | {"HandWeights": [1, 0], "Strategy!AH13": [" 50%"], "Strategy!CF23": NOTHING},
    ),
    Step(
        "a size that changes nothing, and a drill",
        {"OtherOOPRiverBets": "200%", "Line": ["allin"], "Show": "EV", "OOP": "AA"}
        | {"Answers": ["fold", "call", "check"]},
        {"CompareVerdict": [Says("too close to call")], "ActionColours": [0, 1, None]}
        | {"Losses": [0, 10, None], "Drill!E7:E10": ["Good", "Mistake", "Not legal here", None]}
        | {"Score": ["Score: 1 of 2. You lost 10.00 chips, or 25.0% of the pot a hand."]},
    ),
    Step(
        "a line that a solver never takes",
        {"OOP": "AA, 33", "Line": ["check", "allin"], "Answers": [], "CompareWith": "nothing"}
        | {"Locks": [[None, None, "check", "100%"], ["check", None, "check", "99%"]]}
        | {"UseLocks": "yes"},
        {"StrategyCheck": [Says("hardly ever takes this line: IP chooses allin 1.0% of the time")]},
    ),
    Step(
        "a turn whose river only IP may bet",
        {"UseLocks": "no", "Line": ["x", "x"], "OOP": "KK", "IP": "AA", "Board": "Qs9d7c4h"}
        | {"OOPRiverBets": "none", "Locks": [["x x * x", None, "allin", 1]], "Show": "strategy"},
        {"Verdict": ["Choose the next card."], "Strategy!A7:A10": ["OOP", "IP", "Card", None]}
        | {"Next card!A12": [Says("How often IP then bets")], "Actions": NOTHING},
    ),
    Step(
        "a bet keeps its colour on the next street",
        {"UseLocks": "yes", "Line": ["x", "x", "2c"], "OOPRiverBets": "75%, 80%, allin"},
        {"ActionColours": [1, 4, 5, 9, None], "Strategy!EI5": ["2♣"]}
        # On a king, OOP's set wins the pot and the shove to which IP is locked.
        | {"CardEVs": [near(0), near(10 + 10)]},
    ),
    Step(
        "an action that is not in the tree",
        {"Line": ["bet 50%"], "UseLocks": "no"},
        {"StrategyCheck": [Says("OOP can check or bet 75%")], "SpotCheck": [Says("bet 50%")]}
        | {"Actions": NOTHING, "Verdict": NOTHING, "Score": NOTHING, "HandVerdict": NOTHING},
        is_mistake=True,
    ),
    Step(
        "a pot of the book, which one's own ranges, pot and stack all replace",
        {"Board": TOY["Board"], "Line": [], "BookPot": "UTG 4-bets, HJ calls"},
        {"StartInWords": ["OOP against IP on Qs9d7c4h2s, pot 10, stack 10."]}
        | {"PotRemark": [Says("Not used")], "SpotCheck": ["OK"]},
    ),
    Step(
        "the same pot from a book of one's own",
        {"Book!C9": "AA", "Book!C10": "JJ"} | dict.fromkeys(["OOP", "IP", "Pot", "Stack"]),
        # Each has put in 23, and the blinds have folded. Aces win all of it.
        {"StartInWords": [Says("UTG 4-bets, HJ calls. UTG (OOP) against HJ (IP)")]}
        | {"SpotInWords": [Says("pot 47.5, stack 77.")], "StartValues": ["OOP", near(47.5), 1]},
    ),
    Step(
        "nuts and air on the bubble, beside chips",
        TOY
        | {"Stack": None, "OOPStack": 20, "IPStack": 10, "Prizes": "90, 90", "Others": "20"}
        | {"OOPRiverBets": None, "IPRiverBets": "none", "CompareWith": "chips", "Show": "EV"},
        # Two of the three get a seat. IP has 5/12 of one if he folds, 17/20 if he calls and wins,
        # and none if he loses, so 25/26 of the air bluffs. OOP gains 11/60 by a fold and 1/3 by a
        # call that he beats, and loses 1/4 by the other, so IP calls 11/26 of the time.
        {"Compare!F13": [near(90 * (15 / 26 * 11 / 60 + 11 / 26 / 3) / 2, 0.05)]}
        | {"Compare!C13": [near(7.5, 0.05)], "Compare!J13": [near(35 / 52 - 0.75)]}
        | {"Compare!E18": [near(0.75)], "Compare!H18": [near(51 / 52)]}
        | {"Differences": NOTHING, "CompareVerdict": [Says("what the pot is worth to him")]}
        | {"StartInWords": [Says("stacks 20 and 10. Prizes: 90, 90. Others: 20.")]}
        | {"Strategy!D5": [Says("its EV in prize money")]},
    ),
    Step(
        "a check-raise with unequal stacks, and a loss in prize money",
        {"Line": ["check", "bet 20%"], "IPRiverBets": "20%", "OOP": "AA", "Answers": ["fold"]}
        | {"CompareWith": "nothing"},
        {"RaiseWord": ["check-raise"], "Score": [Says("in prize money, or 100.0% of the pot's")]},
    ),
    Step(
        "a pot that is not in the list",
        {"BookPot": "UTG 5-bets", "OOP": None},
        {"SpotCheck": [Says("not in its list")], "Actions": NOTHING},
        is_mistake=True,
    ),
]

# Each player has quads on one flop. The kings then win only if both other kings come.
FLOPS = [
    Step(
        "another stored line, in another order",
        {"Line": "bet 33%", "Order": "Board", "Texture": "suits", "Plan": "Always check"},
        {"FlopNames": ["AsKhKd"], "Verdict": [Says("IP folds")], "FlopsSource": [Says("stored")]}
        | {"TextureNames": ["Rainbow", "Two-tone", "Monotone", None]}
        | {"CostVerdict": [Says("Always checking costs OOP")], "SimplifySource": [Says("stored")]},
    ),
    Step(
        "a missing range",
        {"OOP": None, "IP": "33", "Pot": 10, "Stack": 5, "FlopBets": "allin", "Line": "start"}
        | {"BookPot": None}
        | {"Flops": "3s3h7d, KsKh7d:3", "TurnBets": "none", "RiverBets": "none"},
        {"FlopsCheck": [Says("needs a value for OOP")], "SimplifyCheck": [Says("OOP")]}
        | {"FlopNames": NOTHING, "Verdict": NOTHING, "Costs": NOTHING, "TextureNames": NOTHING},
        is_mistake=True,
    ),
    Step(
        "two flops that can be counted by hand",
        {"OOP": "KK", "Order": "OOP Equity", "Texture": "pairing"},
        {"FlopNames": ["KsKh7d", "3s3h7d", None], "StartValues": [(3 + 1 / 990) / 4]}
        | {"FlopsSource": [Says("The spot on the sheet Spot")], "FlopsCheck": ["OK"]}
        | {"TextureNames": ["Paired", None], "TextureVerdict": [Says("too few flops")]}
        | {"Costs": ["All flops", 2], "CostVerdicts": ["Too few flops"] * 3 + NOTHING},
    ),
    Step(
        "the other player always bets",
        {"PlanSize": "allin", "Player": "IP", "Plan": "Always bet"},
        {"CostVerdict": [Says("Always betting allin costs IP")], "SimplifyCheck": ["OK"]},
    ),
    Step(
        "a line that is not in the tree",
        {"Line": "bet 33%"},
        {"FlopsCheck": [Says("not in the tree")], "FlopNames": NOTHING, "SpotCheck": ["OK"]},
        is_mistake=True,
    ),
    Step(
        "a pot of the book, with a stack of one's own",
        {"Book!C5": "33", "Book!C26": "KK", "BookPot": "UTG opens, BB calls", "Line": "start"}
        | dict.fromkeys(["OOP", "IP", "Pot"]),
        {"StartValues": [(3 + 1 / 990) / 4], "AggressorInUse": ["IP"]}
        | {"FlopsSource": [Says("method. The pot is 5.5, with 5 behind")]}
        | {"PotRemark": [Says("your own stack.")]},
    ),
]

RANGE_BOOK = [
    Step(
        "a range in another notation",
        {"Book!C5": "AA,[50]KK[/50]", "Charted": "UTG opens"},
        {"BookShares": [9 / 1326], "ChartedWeights": [1, 0], "BookCheck": ["OK"]},
    ),
    Step("an empty row", {"Book!C6": None}, {"BookCheck": ["Type a range for HJ calls UTG."]}),
    Step(
        "a mistake",
        {"Book!C7": "QQ++"},
        {"BookCheck": [Says('HJ 3-bets UTG: range: Cannot read "QQ++"')], "ChartCheck": ["OK"]},
    ),
    Step("a second cell", {"Book!D6": "AA"}, {"BookCheck": [Says("only a row's yellow cell")]}),
]

STEPS = {
    "range_book": RANGE_BOOK,
    "flops": FLOPS,
    "solver": SOLVER,
    "review": REVIEW,
    "table": TABLE,
    "ranges": RANGES,
    "preflop": PREFLOP,
    "decisions": DECISIONS,
    "tournament": TOURNAMENT,
    "session": SESSION,
    "classroom": CLASSROOM,
}
