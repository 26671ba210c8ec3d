"""Small questions that between them compile all the engine's kernels."""

from xlodds.engine.questions import hand_values, payoffs
from xlodds.engine.questions.odds import equity
from xlodds.engine.table import Table


def exact_holdem() -> None:
    hand_values.strengths([0, 1], [2, 3, 4])
    payoffs.expected(
        Table.read(["AhKh", "QsQd", "7c6c"], "Ks9h4h"), lambda orders: orders.astype(float)
    )
    equity(["random"] * 2, "Ks9h4h2c2d")
    equity(["random"] * 3, "Ks9h4h2c2d")


def simulated_holdem() -> None:
    equity(["QQ+,AK"] * 2, trials=1)
    equity(["QQ+,AK"] * 6, trials=1)


def omaha() -> None:
    equity(["AhAsKhKd", "QdJdTc9c"], "Ks9h4h")
    equity(["AA", "random"], trials=1, game="omaha")
