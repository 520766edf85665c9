"""Scores on standard files. A task turns each gold sentence into `Marks`; a `Report` sums them."""

from semantics.evaluate.report import Report
from semantics.evaluate.tasks import evaluate

__all__ = ["Report", "evaluate"]
