"""Any scikit-learn classifier over the sense features.

scikit-learn stores a fitted model only by pickling it. So what is saved is the estimator's
settings and its training data, and loading fits it again, with the same seed.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from semantics.errors import InputError, missing_extra
from semantics.methods.senses.contexts import (
    Context,
    Example,
    SenseClassifier,
    Words,
    features,
    target_of,
)

NAMED = {
    "tree": {"estimator": "DecisionTreeClassifier", "settings": {}},
    "svm": {"estimator": "LinearSVC", "settings": {"C": 0.1}},
    "nearest-neighbours": {
        "estimator": "KNeighborsClassifier",
        "settings": {"metric": "cosine", "weights": "distance"},
    },
    "logistic": {"estimator": "LogisticRegression", "settings": {"max_iter": 500}},
}


def _classes() -> dict[str, type]:
    try:
        from sklearn.utils import all_estimators
    except ModuleNotFoundError:
        raise missing_extra("this method needs scikit-learn", "methods") from None
    return dict(all_estimators())


def _described(value: Any, classes: dict[str, type]) -> Any:
    """An estimator, or one of its settings, as JSON."""
    if type(value) in classes.values():
        settings = value.get_params(deep=False).items()
        described = {name: _described(setting, classes) for name, setting in settings}
        return {"estimator": type(value).__name__, "settings": described}
    if isinstance(value, list | tuple):
        items = [_described(item, classes) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    if isinstance(value, dict):
        return {"dict": _described([list(pair) for pair in value.items()], classes)}
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(
        f"{value!r} cannot be saved without pickle; use scikit-learn's own estimators, with "
        "numbers, strings and other estimators as their settings"
    )


def _made(value: Any, classes: dict[str, type]) -> Any:
    if isinstance(value, list):
        return [_made(item, classes) for item in value]
    if not isinstance(value, dict):
        return value
    if "estimator" in value:
        settings = {name: _made(setting, classes) for name, setting in value["settings"].items()}
        if settings.get("memory") or settings.get("input", "content") != "content":
            raise InputError("a saved estimator may not read files; leave out `memory` and `input`")
        return classes[value["estimator"]](**settings)
    if "tuple" in value:
        return tuple(_made(value["tuple"], classes))
    return dict(_made(value["dict"], classes))


class EstimatorClassifier(SenseClassifier):
    """A sense classifier that wraps a scikit-learn estimator."""

    def __init__(self, word: str, estimator: Any, rows: list[list[str]], senses: list[str]) -> None:
        """`estimator` is one, or its description; it is copied, not changed."""
        super().__init__(word=word, estimator=estimator, rows=rows, senses=senses)
        self.word = word
        if isinstance(estimator, dict):
            estimator = _made(estimator, _classes())
        from sklearn import clone
        from sklearn.feature_extraction.text import CountVectorizer

        self.estimator = clone(estimator)
        settings = self.estimator.get_params()
        unseeded = [k for k, v in settings.items() if k.endswith("random_state") and v is None]
        self.estimator.set_params(**dict.fromkeys(unseeded, 0))
        if settings.get("n_neighbors", 0) > len(rows):
            self.estimator.set_params(n_neighbors=len(rows))
        self.vectorizer = CountVectorizer(analyzer=list, dtype=float)
        try:
            self.estimator.fit(self.vectorizer.fit_transform(rows), senses)
        except (TypeError, ValueError) as error:
            raise InputError(f"{type(estimator).__name__} cannot learn this: {error}") from None

    @classmethod
    def train(cls, examples: Sequence[Example], estimator: Any) -> "EstimatorClassifier":
        rows = [features(tagged, index) for tagged, index, _ in examples]
        return cls(target_of(examples), estimator, rows, [sense for _, _, sense in examples])

    def classify_all(self, contexts: Iterable[Context]) -> list[str]:
        rows = [features(tagged, index) for tagged, index in contexts]
        return (
            list(map(str, self.estimator.predict(self.vectorizer.transform(rows)))) if rows else []
        )

    def classify(self, tagged: Words, index: int) -> str:
        return self.classify_all([(tagged, index)])[0]

    def save(self, path: str | PathLike[str]) -> None:
        self._state["estimator"] = _described(self.estimator, _classes())
        super().save(path)
