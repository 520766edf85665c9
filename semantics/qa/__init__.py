"""Question answering: tell it text, ask in English, get the answer with its evidence."""

from semantics.qa.answers import Answer, Evidence
from semantics.qa.base import KnowledgeBase
from semantics.qa.told_texts import Told

__all__ = ["Answer", "Evidence", "KnowledgeBase", "Told"]
