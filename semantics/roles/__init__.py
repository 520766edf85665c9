"""Clauses to roles: rules propose them, and learned weights say which are likely."""
