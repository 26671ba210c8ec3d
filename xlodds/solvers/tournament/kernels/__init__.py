"""What numba compiles for the tournament solver."""
