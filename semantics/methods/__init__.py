"""The textbook methods, to compare rules with and to teach from. Each is imported when used."""

from importlib import import_module
from typing import Any

_MODULES = {
    "models": ["load_model"],
    "ngrams.identifier": ["identify_language", "train_language_identifier"],
    "ngrams.model": ["NgramModel", "train_ngrams"],
    "parsing.collins": ["LexicalisedParser", "train_lexicalised"],
    "parsing.pcfg": ["Pcfg", "train_pcfg"],
    "parsing.relations": ["relations_of"],
    "parsing.traces": ["Trace", "trace"],
    "senses.bootstrapping": ["bootstrap", "self_train"],
    "senses.decision_lists": ["DecisionList"],
    "senses.estimators": ["EstimatorClassifier"],
    "senses.naive_bayes": ["NaiveBayes"],
    "senses.samples": ["find_contexts", "read_samples"],
    "senses.training": ["train_sense_classifier"],
    "tagging.chunks": ["Chunker", "train_chunker"],
    "tagging.clause_tags": ["ClauseTagger", "train_clause_tagger"],
    "tagging.shallow": ["chunks_of", "clauses_of"],
}
_HOMES = {
    "read_chunks": "semantics.corpora.conll2000",
    "read_trees": "semantics.corpora.penn_trees",
    **{name: f"{__name__}.{module}" for module, names in _MODULES.items() for name in names},
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
