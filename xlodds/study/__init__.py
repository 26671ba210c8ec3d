"""What players ask beyond equity: what a range has hit, what a call is worth, what to push."""
