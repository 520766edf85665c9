import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics.text.ngrams import BOUNDARY, Ngrams

VOCABULARY = 6
sequence = st.lists(st.integers(1, VOCABULARY - 1), max_size=8)
corpora = st.lists(sequence, min_size=1, max_size=6)
orders = st.integers(1, 5)


def joined(sequences):
    return np.array([BOUNDARY, *(symbol for row in sequences for symbol in [*row, BOUNDARY])])


@given(corpora, orders, sequence)
def test_the_next_symbols_probabilities_sum_to_one(corpus, order, history):
    model = Ngrams.train(joined(corpus), order, VOCABULARY)
    scores = model.next_log_probabilities(np.array([[BOUNDARY, *history]]), np.arange(VOCABULARY))
    assert np.exp(scores).sum() == pytest.approx(1)


@given(corpora, orders, corpora)
def test_scoring_a_text_is_scoring_each_symbol_within_its_sequence(corpus, order, text):
    model = Ngrams.train(joined(corpus), order, VOCABULARY)
    one_by_one = [
        model.next_log_probabilities(np.array([[BOUNDARY, *row[:i]]]), np.array([symbol]))[0, 0]
        for row in text
        for i, symbol in enumerate([*row, BOUNDARY])
    ]
    assert model.log_probabilities(joined(text)) == pytest.approx(one_by_one)


def test_a_bigram_worked_by_hand():
    model = Ngrams.train(joined([[1, 2], [1, 2], [3, 2]]), 2, 4)
    # 2 follows two kinds of symbol, of five kinds of bigram; 1 is followed twice, by one kind.
    unigram = (2 - 0.75) / 5 + 0.75 * 4 / 5 / 4
    expected = (2 - 0.75) / 2 + 0.75 / 2 * unigram
    assert np.exp(model.log_probabilities(joined([[1, 2]]))[1]) == pytest.approx(expected)
