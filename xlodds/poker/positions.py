"""The names of the positions at a table."""

BLINDS = ("SB", "BB")
_LATE = ("BTN", "CO", "HJ", "LJ")  # counting back from the blinds

TRACKER_POSITIONS = ("UTG", "MP", *reversed(_LATE[:-1]), *BLINDS)
"""The coarser names that a tracker groups hands by, in order of action."""


def positions(players: int) -> tuple[str, ...]:
    """In order of action before the flop.

    >>> positions(8)
    ('UTG', 'UTG+1', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB')
    """
    others = players - len(BLINDS)
    return (*(_position(ahead, others) for ahead in range(others)), *BLINDS)


def tracker_position(ahead: int, others: int) -> str:
    """For a player who acts after `ahead` of the `others`, who are those outside the blinds.

    >>> [tracker_position(ahead, 6) for ahead in range(6)]
    ['UTG', 'MP', 'MP', 'HJ', 'CO', 'BTN']
    """
    name = _position(ahead, others)
    return name if name in TRACKER_POSITIONS else "MP" if ahead else "UTG"


def middle_positions(players: int) -> tuple[str, ...]:
    """The seats that MP may mean. Six-handed, players use it for the hijack.

    >>> [middle_positions(players) for players in (5, 6, 7, 8)]
    [(), ('HJ',), ('LJ',), ('UTG+1', 'LJ')]
    """
    others = players - len(BLINDS)
    middle = (ahead for ahead in range(others) if tracker_position(ahead, others) == "MP")
    return ("HJ",) if players == 6 else tuple(_position(ahead, others) for ahead in middle)


def _position(ahead: int, others: int) -> str:
    behind = others - ahead - 1
    return _LATE[behind] if behind < len(_LATE) else f"UTG+{ahead}" if ahead else "UTG"
