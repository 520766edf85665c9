"""Chunks and clause boundaries as tagging."""
