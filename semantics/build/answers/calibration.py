"""The weights that turn an answer's grounds into the probability that it is right."""

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from semantics.build.answers.lessons import Case
from semantics.corpora.squad import scored_words, word_f1
from semantics.qa.answering.alignment import SENTENCES, aligned
from semantics.qa.answering.extraction import extraction
from semantics.qa.answering.stretches import wording
from semantics.qa.lexis import Lexis
from semantics.runtime.tables import Array

_UNANSWERABLE = 0.1  # the share of real questions that are taken to have no answer in the text
_RIGHT = 0.5  # F1
_RIVALS = 2


def calibration(cases: Iterable[Case], lexis: Lexis) -> Array:
    """From held-out questions. People's unanswerable ones are few, so each counts for more."""
    grounds, is_right, is_unanswerable = [], [], []
    for case in cases:
        alignments = aligned(case.question, case.shelf, lexis, SENTENCES)
        for extract in extraction(alignments, _RIVALS).extracts if alignments else ():
            said = scored_words(
                wording(extract.option.alignment.passage, extract.option.stretch)[0]
            )
            grounds.append(extract.grounds)
            is_right.append(
                any(word_f1(said, scored_words(gold)) >= _RIGHT for gold in case.answers)
            )
            is_unanswerable.append(not case.answers and case.is_by_people)
    share = max(float(np.mean(is_unanswerable)), 0.01)
    weights = np.where(is_unanswerable, _UNANSWERABLE / share, (1 - _UNANSWERABLE) / (1 - share))
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(grounds, is_right, weights)
    coefficients: Array = model.coef_[0].astype(np.float32)
    return coefficients
