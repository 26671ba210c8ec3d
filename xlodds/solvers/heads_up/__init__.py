"""Heads-up games in which the only raise is all in, solved exactly."""
