"""What is known before any sentence is read: WordNet, verbs, preferences and rule files."""
