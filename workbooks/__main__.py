"""Build the samples beside this file: all of them, or those named, such as `table`."""

import importlib
import sys
from pathlib import Path

from workbooks import SAMPLES
from workbooks.book import built

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SAMPLES):
        sys.exit(f"{', '.join(sorted(unknown))}: the samples are {', '.join(SAMPLES)}.")
    for name in sys.argv[1:] or SAMPLES:
        path = Path(__file__).with_name(f"{name}.xlsx")
        path.write_bytes(built(importlib.import_module(f"workbooks.{name}").design))
        print(path)
