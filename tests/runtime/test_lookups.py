"""The quick look-ups give what a plain search would."""

from bisect import bisect_left
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics.results import Mention
from semantics.runtime.frozen import maker_of
from semantics.runtime.tables import SortedLines
from semantics.runtime.vectors import place_among

HASHES = st.integers(0, 2**32 - 1)


@given(st.lists(HASHES), HASHES)
def test_a_hash_is_placed_as_by_bisection(hashes, other):
    ordered = sorted(hashes + hashes[:3])
    for key in (*hashes, other):
        assert place_among(np.array(ordered, np.uint32), key, 32) == bisect_left(ordered, key)


@given(st.sets(st.text("ab é", min_size=1, max_size=5), min_size=70), st.text("ab é\n", max_size=3))
def test_the_endings_of_a_prefix_are_those_of_every_line_with_it(lines, prefix):
    ordered, prefix = sorted(lines), prefix + " "
    expected = {
        line.removeprefix(prefix): place
        for place, line in enumerate(ordered)
        if line.startswith(prefix)
    }
    assert SortedLines("".join(f"{line}\n" for line in ordered)).endings(prefix) == expected


def test_a_result_made_quickly_is_the_same_frozen_result():
    mention = maker_of(Mention)(1, (0, 2), "the cat", chain=4)
    assert {mention} == {Mention(1, (0, 2), "the cat", 4)}
    with pytest.raises(FrozenInstanceError):
        mention.head = 0
