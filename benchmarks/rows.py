"""The work that the engine is measured on."""

from typing import NamedTuple

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,ATo+,KTo+,QTo+,JTo"
CALL = "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo"
TIGHT = "QQ+,AK"
FLOP = "Ks9h4h"
STDERR = 0.00005  # to which simulations are timed


class Row(NamedTuple):
    name: str
    players: list[str]
    board: str = ""
    dead: str = ""

    @property
    def simulated(self) -> bool:
        return self.name.startswith("S")


ROWS = [
    Row("S1", [OPEN, CALL]),
    Row("S2", [OPEN, CALL, TIGHT]),
    Row("S3", [OPEN, OPEN, OPEN, CALL, CALL, TIGHT]),
    Row("S4", ["AhKh", *["random"] * 5]),
    Row("E1", ["AhKh", "QsQd"], dead="2c"),
    Row("E2", ["AhKh", "QsQd", "7c6c", "JdTd", "2s2c", "As5s"]),
    Row("E3", [OPEN, CALL]),
    Row("E4", [OPEN, CALL], FLOP),
    Row("E5", ["random", "random"], FLOP),
    Row("E6", [OPEN, CALL, TIGHT], FLOP),
    Row("E7", ["AhKh", TIGHT, CALL]),
]
CROWDED = {"9 CALL": [CALL] * 9, "6 TIGHT": [TIGHT] * 6, "23 random": ["random"] * 23}
