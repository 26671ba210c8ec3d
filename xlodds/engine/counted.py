"""What every exact method gives."""

from typing import NamedTuple

from xlodds.engine.kernels.arrays import Floats


class Counted(NamedTuple):
    """A tally, and the first seat's row of it parted by hand and by card to come.

    Of the parts that differ only by the table's symmetries, one may carry the others' weight.
    """

    tally: Floats
    by_combo: Floats  # a row for each combination in the first seat's range
    by_card: Floats | None = None  # a row for each card: the deals in which it comes
