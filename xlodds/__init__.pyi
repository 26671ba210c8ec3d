from .errors import ImpossibleDealError as ImpossibleDealError
from .errors import LimitError as LimitError
from .errors import OddsError as OddsError
from .errors import UnreadableError as UnreadableError
