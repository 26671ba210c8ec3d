"""Each game's hand classes as filters know them: their names, and what `+` adds to each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from xlodds.poker.games import Game
from xlodds.study import hand_classes, omaha_classes

Classes = tuple[str, ...]


@dataclass(frozen=True)
class ClassNames:
    rows: Classes  # of a report: the made hands, and then those that may overlap
    finer: Classes  # that only filters know
    groups: Mapping[Classes, str]  # the other names of a class or of several, with commas between
    or_better: Mapping[str, Classes]  # what a class means with a `+`

    @property
    def classes(self) -> Classes:
        return self.rows + self.finer

    @cached_property
    def by_name(self) -> dict[str, Classes]:
        """What each name means, in lower case."""
        others = ((n, group) for group, names in self.groups.items() for n in names.split(", "))
        return {name.lower(): (name,) for name in self.classes} | {
            name.lower(): group for name, group in others if set(group) <= set(self.classes)
        }


WITHIN = {
    "TPTK": ("Good kicker", "Top pair"),
    "Good kicker": ("Top pair",),
    "Weak kicker": ("Top pair",),
    "Bottom pair": ("Weak pair",),
    "Underpair": ("Weak pair",),
    "Nut flush": ("Flush",),
    "Nut flush draw": ("Flush draw",),
    **dict.fromkeys(["Backdoor straight", "Missed flush draw", "Missed straight draw", "Air"], ()),
}
"""Hold'em's finer classes, each with the classes that contain it."""

_IN_EVERY_GAME: dict[Classes, str] = {
    ("Nut flush draw",): "NFD",
    ("Four of a kind",): "quads, 4 of a kind",
    ("Full house",): "boat",
    ("Overpair", "Top pair", "Middle pair", "Weak pair"): "pair, one pair, any pair",
    ("Middle pair",): "second pair, mid pair",
    ("No made hand",): "nothing",
    ("Open-ended",): "OESD, open-ender, open-ended draw, open-ended straight draw",
    ("Gutshot",): "gutshot draw, gutshot straight draw",
    ("Combo draw",): "combo",
    ("Backdoor flush",): "BDFD, backdoor flush draw",
}
_IN_HOLDEM: dict[Classes, str] = {
    ("TPTK",): "top kicker, top pair top kicker",
    ("Good kicker",): "TPGK, top pair good kicker",
    ("Weak kicker",): "TPWK, top pair weak kicker",
    ("Backdoor straight",): "BDSD, backdoor straight draw",
    ("Missed flush draw", "Missed straight draw"): "missed draw, busted draw",
    ("Set", "Trips"): "three of a kind, 3 of a kind",
    ("Two pair",): "2 pair",
    ("Ace high", "No made hand"): "high card",
    ("Flush draw",): "FD",
    ("Open-ended", "Gutshot"): "straight draw",
}
_SETS = "Top set", "Middle set", "Bottom set"
_IN_OMAHA: dict[Classes, str] = {
    ("Nut flush", "Lower flush"): "flush",
    ("Lower flush",): "non-nut flush, other flush",
    ("Nut straight", "Lower straight"): "straight",
    ("Lower straight",): "non-nut straight, other straight",
    _SETS: "set",
    (*_SETS, "Trips"): "three of a kind, 3 of a kind",
    ("Top two pair", "Other two pair"): "two pair, 2 pair",
    ("Top two pair",): "top two, top 2, top 2 pair",
    ("No made hand",): "nothing, high card",
    omaha_classes.FLUSH_DRAWS: "flush draw, FD",
    ("Lower flush draw",): "non-nut flush draw, other flush draw",
    omaha_classes.STRAIGHT_DRAWS: "straight draw",
    ("Wrap",): "wrap draw",
    omaha_classes.LOWS: "low, made low",
    ("Other low",): "non-nut low",
    omaha_classes.LOW_DRAWS: "low draw",
    ("Nut low draw",): "NLD",
    ("Other low draw",): "non-nut low draw",
}
# A draw is never compared with a made hand.
_HOLDEM_DRAWS_BEST_FIRST = (
    "Combo draw",
    "Flush draw",
    "Open-ended",
    "Gutshot",
    "Overcards",
    "Backdoor flush",
)


@cache
def class_names(game: Game) -> ClassNames:
    return _omaha_names(game) if game.is_omaha else _two_card_names(game)


def _two_card_names(game: Game) -> ClassNames:
    made = hand_classes.made_hands_in_order(game)
    up_from = _ladders(made, _HOLDEM_DRAWS_BEST_FIRST)
    # A finer class takes a part of its own kind, and everything from some class up.
    finer = {
        "TPTK": (*up_from["Overpair"], "TPTK"),
        "Good kicker": (*up_from["Overpair"], "Good kicker"),
        "Weak kicker": up_from["Top pair"],
        "Bottom pair": (*up_from["Middle pair"], "Weak pair above an underpair"),
        "Underpair": up_from["Weak pair"],
        "Nut flush": (*up_from["Flush"][:-1], "Nut flush"),
        "Nut flush draw": ("Combo draw", "Nut flush draw"),
    }
    groups = _IN_EVERY_GAME | _IN_HOLDEM
    return ClassNames(made + hand_classes.DRAWS, tuple(WITHIN), groups, up_from | finer)


def _omaha_names(game: Game) -> ClassNames:
    """A wrap is neither above nor below a flush draw, so each kind of draw has its own order."""
    ladders: list[Classes] = [
        omaha_classes.MADE_HANDS,
        omaha_classes.FLUSH_DRAWS,
        omaha_classes.STRAIGHT_DRAWS,
    ]
    if game.hi_lo:
        ladders += [omaha_classes.LOWS, omaha_classes.LOW_DRAWS]
    groups = _IN_EVERY_GAME | _IN_OMAHA
    return ClassNames(sum(ladders, ()), omaha_classes.FINER, groups, _ladders(*ladders))


def _ladders(*ladders: Classes) -> dict[str, Classes]:
    """Each class with those above it, given lists that run from the best down."""
    return {name: ladder[: place + 1] for ladder in ladders for place, name in enumerate(ladder)}
