"""Preflop showdowns that are worked out in advance, and ship as data."""
