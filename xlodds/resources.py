"""Where our files are.

The VBA and the samples are beside the package in a clone, and inside it in a wheel.
"""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

VBA = _ROOT / "vba"
WORKBOOKS = _ROOT / "workbooks"


def cache_root() -> Path:
    """The user's cache folder, which holds nothing that cannot be computed again."""
    return Path(os.environ.get("XLODDS_CACHE_DIR") or platformdirs.user_cache_dir("xlodds", False))
