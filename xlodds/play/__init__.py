"""A no-limit table, strategies that play at it, and tournaments between them."""
