"""What numba compiles for the postflop solver. It knows of rows and nodes, not of bet sizes."""
