"""Speed, as ratios to a peer in the same run. Each module runs with `python -m`."""
