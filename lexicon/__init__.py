"""Rule files, a folder a language, and the compiled tables."""
