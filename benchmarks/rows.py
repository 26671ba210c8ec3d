"""The work that the engine is measured on."""

from typing import NamedTuple

OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,ATo+,KTo+,QTo+,JTo"
CALL = "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo"
TIGHT = "QQ+,AK"
FLOP = "Ks9h4h"
STDERR = 0.00005  # to which simulations are timed


class Row(NamedTuple):
    name: str
    target: float  # times as fast as OMPEval
    players: list[str]
    board: str = ""
    dead: str = ""
    avx2_target: float | None = None  # if it is lower without AVX-512

    @property
    def simulated(self) -> bool:
        return self.name.startswith("S")


ROWS = [
    Row("S1", 12, [OPEN, CALL], avx2_target=9),
    Row("S2", 12, [OPEN, CALL, TIGHT], avx2_target=9),
    Row("S3", 12, [OPEN, OPEN, OPEN, CALL, CALL, TIGHT], avx2_target=9),
    Row("S4", 12, ["AhKh", *["random"] * 5], avx2_target=9),
    Row("E1", 30, ["AhKh", "QsQd"], dead="2c"),
    Row("E2", 30, ["AhKh", "QsQd", "7c6c", "JdTd", "2s2c", "As5s"]),
    Row("E3", 2000, [OPEN, CALL]),
    Row("E4", 40, [OPEN, CALL], FLOP, avx2_target=30),
    Row("E5", 50, ["random", "random"], FLOP),
    Row("E6", 5, [OPEN, CALL, TIGHT], FLOP),
    Row("E7", 10, ["AhKh", TIGHT, CALL]),
]
CROWDED = {"9 CALL": [CALL] * 9, "6 TIGHT": [TIGHT] * 6, "23 random": ["random"] * 23}
