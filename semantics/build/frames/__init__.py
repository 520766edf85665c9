"""Builds the verb entries, and the weights by which a clause's entry and roles are chosen."""
