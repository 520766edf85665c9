"""The Lark grammars, a folder a language."""
