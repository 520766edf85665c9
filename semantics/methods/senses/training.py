"""Supervised word senses."""

from collections.abc import Iterable
from typing import Any

from semantics.errors import InputError, unknown
from semantics.methods.senses.contexts import Example, SenseClassifier
from semantics.methods.senses.decision_lists import DecisionList
from semantics.methods.senses.estimators import NAMED, EstimatorClassifier
from semantics.methods.senses.naive_bayes import NaiveBayes

METHODS = ("most-frequent", "naive-bayes", "decision-list", *NAMED)


def train_sense_classifier(
    examples: Iterable[Example], method: str | Any = "naive-bayes"
) -> SenseClassifier:
    """An example is (tagged words, index, sense). `method` may be a scikit-learn estimator."""
    examples = list(examples)
    if not examples or any(len(example) != 3 for example in examples):
        raise InputError("give one example or more, each as (tagged words, index, sense)")
    if hasattr(method, "fit") and not isinstance(method, type):
        return EstimatorClassifier.train(examples, method)
    if method == "most-frequent":
        return NaiveBayes.train(examples, lambda tagged, index: [])
    if method == "naive-bayes":
        return NaiveBayes.train(examples)
    if method == "decision-list":
        return DecisionList.train(examples)
    if method in METHODS:
        return EstimatorClassifier.train(examples, NAMED[method])
    raise InputError(unknown("method", method, METHODS))
