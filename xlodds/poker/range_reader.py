"""The old home of these names, until every importer has moved."""

from xlodds.poker.players import list_of_players, one_or_more_players
from xlodds.poker.ranges import RangeLike, read_range

__all__ = ["RangeLike", "list_of_players", "one_or_more_players", "read_range"]
