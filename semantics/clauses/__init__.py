"""Parses to clauses: each predicate with its phrases, and whether it is said to be true."""
