"""Sentences as text. Each format is a function of a sentence and, for explanations, its language."""
