"""The engine's results, read into facts."""
