"""The engine's results, made ready for the store."""
