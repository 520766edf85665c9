"""Selectional restrictions over the hypernym graph, and the ranking of word senses."""
