"""Tokens to parses: the scorer, the grammar and its chart, and the clauses of a parse."""
