import gc

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import semantics
from semantics.qa.answering import ranker
from semantics.runtime import threads
from semantics.runtime.collector import collector_paused


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_last_holder_undoes_a_setting_whichever_came_first():
    first, second = collector_paused(), collector_paused()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    is_paused_for_the_second = not gc.isenabled()
    second.__exit__(None, None, None)
    assert is_paused_for_the_second
    assert gc.isenabled()


def test_an_error_undoes_a_setting():
    with pytest.raises(KeyError), collector_paused():
        raise KeyError
    assert gc.isenabled()


def test_a_question_keeps_to_one_thread_and_gives_the_others_back(monkeypatch):
    if not blas_threads():
        pytest.skip("this NumPy has no BLAS whose threads can be set")
    seen, scores = [], ranker.scores
    monkeypatch.setattr(ranker, "scores", lambda *a: seen.append(blas_threads()) or scores(*a))
    threads._thread_pools.cache_clear()  # other tests have loaded further libraries
    base = semantics.KnowledgeBase()
    base.tell("The college was formed in 1636.")
    with threadpool_limits(2, "blas"):
        assert base.ask("When was the college founded?")
        assert seen == [{1}]
        assert blas_threads() == {2}
