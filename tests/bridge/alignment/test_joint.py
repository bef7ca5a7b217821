from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.alignment.joint import chances


@given(st.lists(st.floats(-4, 4), min_size=5, max_size=5))
def test_the_chances_are_exact_where_the_candidates_form_no_cycle(log_odds):
    pairs = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]
    weights = {
        chosen: np.exp(sum(log_odds[n] for n in chosen))
        for size in range(4)
        for chosen in combinations(range(5), size)
        if all(len({pairs[n][side] for n in chosen}) == size for side in (0, 1))
    }
    exact = [sum(w for chosen, w in weights.items() if n in chosen) for n in range(5)]
    found = chances(np.array(pairs), np.array(log_odds))
    assert found == pytest.approx(np.array(exact) / sum(weights.values()), abs=1e-6)
