import random
from itertools import groupby

import numpy as np
import pytest

from kakehashi.mapping.runs import BATCH, Batched, Runs, best_of_each, grouped, in_order


def some_lists(seed):
    chance = random.Random(seed)
    lengths = [chance.choice((0, 0, 1, 2, 7)) for _ in range(chance.randrange(6))]
    return [[chance.randrange(5) / 4 for _ in range(length)] for length in lengths]


def flat(lists):
    return Runs([len(each) for each in lists]), np.array([x for each in lists for x in each])


@pytest.mark.parametrize("seed", range(40))
def test_runs_give_what_a_loop_over_the_lists_gives(seed):
    lists = some_lists(seed)
    runs, values = flat(lists)
    assert [values[each].tolist() for each in runs.slices()] == lists
    assert runs.sums(values).tolist() == [sum(each) for each in lists]
    assert runs.maxima(values).tolist() == [max(each, default=0) for each in lists]
    assert runs.places.tolist() == [place for each in lists for place in range(len(each))]
    chosen = random.Random(seed).choices(range(len(lists)), k=4) if lists else []
    taken, places = runs.taken(np.array(chosen, np.intp))
    assert [values[places][each].tolist() for each in taken.slices()] == [lists[n] for n in chosen]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_of_each_owner_keep_their_order_in_a_tie(seed):
    runs, values = flat(some_lists(seed))
    places = range(len(values))
    ranked = (sorted(places[each], key=lambda n: -values[n]) for each in runs.slices())
    assert best_of_each(runs.owners, values, 2).tolist() == [n for r in ranked for n in r[:2]]


def test_large_keys_are_sorted_stably_and_grouped():
    keys = np.random.default_rng(0).integers(0, 9, 200) * 2**33
    assert in_order(keys).tolist() == keys.argsort(kind="stable").tolist()
    firsts, stretches = grouped(keys)
    assert keys[firsts].tolist() == [key for key, _ in groupby(keys.tolist())]
    assert keys[firsts][stretches].tolist() == keys.tolist()


def test_a_batched_function_is_asked_only_what_it_has_not_answered_lately():
    batches = []
    doubled = Batched(lambda asked: batches.append(asked) or [2 * each for each in asked], 2)
    assert doubled([0, 2, 0, 3]) == [0, 4, 0, 6]
    assert doubled([2, 0]) == [4, 0]
    assert doubled([2]) == [4]
    assert batches == [[0, 2, 3], [0]]
    assert doubled(range(BATCH + 9)) == [2 * each for each in range(BATCH + 9)]
    assert max(map(len, batches)) == BATCH
