"""What a text says: a fact for each clause, whose phrases give what their pronouns stand for."""

from semantics.facts.fact_reader import FactReader
from semantics.facts.fields import Fact, Phrase

__all__ = ["Fact", "FactReader", "Phrase"]
