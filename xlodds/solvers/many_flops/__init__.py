"""One postflop spot, solved on each of many flops."""
