"""Cards, ranges, and reading and writing their text. Nothing here needs the engine."""
