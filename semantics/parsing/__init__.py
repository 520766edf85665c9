"""Tokens to parses: the scorer, the lattice, the grammar and its chart."""
