"""Pronouns, names, descriptions and omitted objects, linked to what they stand for."""
