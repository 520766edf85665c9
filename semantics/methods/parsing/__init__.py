"""Treebank grammars, traced parsers and grammatical relations."""
