"""The old address of `xlodds.solvers.heads_up.games`, until its last import has moved."""

from xlodds.solvers.heads_up.games import BlindGame, PushFold, blind_game, push_fold

__all__ = ["BlindGame", "PushFold", "blind_game", "push_fold"]
