"""What each of the hero's decisions after the flop cost him, by the postflop solver."""
