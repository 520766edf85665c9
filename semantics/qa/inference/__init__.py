"""Answers that no one sentence states: they follow from changes, kinds, orders and counts."""
