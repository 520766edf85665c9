"""Search by frame: a pattern with variables, and a row for each place where it holds."""

from semantics.find.matches import Binding, Match
from semantics.find.search import Pattern

__all__ = ["Binding", "Match", "Pattern"]
