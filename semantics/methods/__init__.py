"""The textbook methods, to compare rules with and to teach from. Each is imported when used."""

from importlib import import_module
from typing import Any

_MODULES = {
    "bootstrapping": ["bootstrap", "self_train"],
    "chunks": ["Chunker", "train_chunker"],
    "clauses": ["ClauseTagger", "train_clause_tagger"],
    "collins": ["LexicalisedParser", "train_lexicalised"],
    "corpora": ["read_chunks", "read_trees"],
    "decision_lists": ["DecisionList"],
    "estimators": ["EstimatorClassifier"],
    "languages": ["identify_language", "train_language_identifier"],
    "models": ["load_model"],
    "naive_bayes": ["NaiveBayes"],
    "ngrams": ["NgramModel", "train_ngrams"],
    "pcfg": ["Pcfg", "train_pcfg"],
    "relations": ["relations_of"],
    "samples": ["find_contexts", "read_samples"],
    "senses": ["train_sense_classifier"],
    "shallow": ["chunks_of", "clauses_of"],
    "traces": ["Trace", "trace"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
