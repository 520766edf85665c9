"""What is kept: the SQLite file, and the facts in it."""
