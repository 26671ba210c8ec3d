"""A tournament table at which each player goes all in or folds."""
