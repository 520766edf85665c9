import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import InputError
from semantics.evaluate import Report
from semantics.evaluate.marks import Marks, f1, percent


def report(hits):
    marks = (Marks("ab"[i % 2], str(i), {"right": percent(hit)}) for i, hit in enumerate(hits))
    return Report("tags", marks)


def test_figures_are_ratios_of_sums_not_means_of_ratios():
    marks = [Marks("", "", {"f": f1("a", "a")}), Marks("", "", {"f": f1("abc", "xyz")})]
    assert Report("tags", marks).values() == {"f": 25}


def test_the_interval_is_near_the_binomial_one():
    value, low, high = report([True, False] * 200).estimates()["right"]
    assert (value, low, high) == (50, pytest.approx(45.1, abs=0.6), pytest.approx(54.9, abs=0.6))


@given(st.lists(st.booleans(), min_size=1, max_size=30))
def test_a_run_does_not_differ_from_itself(hits):
    value, low, high = report(hits).estimates()["right"]
    assert low <= value <= high
    assert report(hits).against(report(hits))["right"] == (0, 0, 0, 1)


def test_the_paired_test_is_near_the_sign_test():
    # Six of 200 sentences differ, all one way: the exact two-sided p is 2 / 64.
    shared = [True, False] * 97
    difference = report([*shared, *[True] * 6]).against(report([*shared, *[False] * 6]))["right"]
    assert difference.value == pytest.approx(3)
    assert difference.p == pytest.approx(2 / 64, abs=0.012)


def test_runs_on_other_sentences_are_not_compared():
    with pytest.raises(InputError, match="same task and sentences"):
        report([True]).against(report([True, True]))


def test_genres_split_the_sentences():
    genres = report([True, False, True, True]).by_genre()
    assert {name: part.values()["right"] for name, part in genres.items()} == {"a": 100, "b": 50}


def test_calibration_compares_what_is_stated_with_what_comes_true():
    bets = ((0.95, True), (0.95, True), (0.55, True), (0.55, False))
    assert Report("roles", [Marks("", "", {}, bets)]).calibration_error() == pytest.approx(5)


def test_a_saved_run_loads(tmp_path):
    report([True, False]).save(path := tmp_path / "run.json")
    assert Report.load(path).values() == {"right": 50}
    path.write_text('{"task": "tags", "marks": [[1]]}')
    with pytest.raises(InputError, match="not a saved run"):
        Report.load(path)
