"""Sentences as text. A format is a function of a sentence and, to explain it, its language."""
