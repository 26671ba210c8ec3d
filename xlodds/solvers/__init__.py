"""Nash equilibria, with a folder for each game."""
