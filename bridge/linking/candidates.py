"""The pairs that are worth comparing, found through an index at a cost in step with the records."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from ..names.index import sound_keys
from ..names.matcher import NameMatcher
from .bags import Bags, Floats, Ints, sorted_set, spread, steps
from .facets import Facet

_WORK_A_RECORD = 150
_LEAST_WORK = 3_000_000
"""How often two records may meet under a key. The commonest keys are left out to keep to it."""
_NEAREST = {False: 6, True: 12}
"""For each record, across sources and within one, where it may have many duplicates."""
_PAIRED_FACETS = 5


def candidate_pairs(
    facets: Sequence[Facet], sources: Ints, matcher: NameMatcher | None, *, within: bool
) -> tuple[Ints, Ints]:
    """Each record with its nearest, by the rare words, letters and values that they share."""
    size = len(sources)
    found = [
        _nearest(keys, sources, within)
        for keys in (_keys(facets, size), *(_sounds(facets[0], matcher) if matcher else ()))
    ]
    found += _neighbours(facets)
    left, right = (np.concatenate(side) for side in zip(*found, strict=True))
    wanted = (left != right) & (within | (sources[left] != sources[right]))
    pairs = sorted_set((np.minimum(left, right) * size + np.maximum(left, right))[wanted])
    return pairs // size, pairs % size


def _keys(facets: Sequence[Facet], size: int) -> Bags:
    """Each record's words and its names' letters, and its values by twos.

    A pair of values finds a record in which every word is common, as a person's names and town are.
    """
    found: list[tuple[Ints, Ints]] = []
    for facet in facets:
        if facet.comparison in ("name", "address"):
            found.append(_of_records(Bags.of_runs(facet.texts), facet.values))
        if facet.comparison == "point":
            squares = [" ".join(each[:-3] for each in text.split()) for text in facet.texts]
            found.append(
                _of_records(Bags.of_words([s.replace(" ", ",") for s in squares]), facet.values)
            )
        else:
            texts = [" ".join(name.words) for name in facet.names] or facet.texts
            found.append(_of_records(Bags.of_words(texts), facet.values))
    telling = sorted(facets, key=lambda each: -len(each.texts))[:_PAIRED_FACETS]
    columns = [each.values.reshape(size, -1)[:, 0] for each in telling]
    for one, other in combinations(columns, 2):
        owners = np.flatnonzero((one > 0) & (other > 0))
        both = (one * (other.max() + 1) + other)[owners]
        found.append((owners, np.unique(both, return_inverse=True)[1]))
    offsets = np.cumsum([0, *(items.max(initial=0) + 1 for _, items in found)])
    items = np.concatenate([each + at for (_, each), at in zip(found, offsets, strict=False)])
    return Bags.of(size, np.concatenate([owners for owners, _ in found]), items)


def _sounds(names: Facet, matcher: NameMatcher) -> Iterator[Bags]:
    keys = (sound_keys(name, matcher) if name.key else () for name in names.names)
    bags = Bags.of_words([" ".join(key.replace(" ", "_") for key in each) for each in keys])
    yield Bags.of(len(names.values), *_of_records(bags, names.values))


def _of_records(bags: Bags, values: Ints) -> tuple[Ints, Ints]:
    """From the items of each value to those of each record."""
    places, entries = spread(bags.starts[values.ravel()], bags.starts[values.ravel() + 1])
    return places // (values.size // len(values)), bags.items[entries]


def _nearest(bags: Bags, sources: Ints, within: bool) -> tuple[Ints, Ints]:
    # Sorted by key and then by record, an entry meets those after it, or those of later sources.
    order = np.argsort(bags.items, kind="stable")
    items, owners, weights = bags.items[order], bags.owners[order], np.sqrt(bags.weights[order])
    groups = items * (sources.max() + 1) + sources[owners]
    starts = np.arange(len(items)) + 1 if within else np.searchsorted(groups, groups, "right")
    stops = np.cumsum(bags.counts)[items]
    work = np.bincount(bags.counts[items], stops - starts).cumsum()
    commonest = np.searchsorted(work, max(_WORK_A_RECORD * bags.size, _LEAST_WORK))
    used = np.flatnonzero((bags.counts[items] < commonest) & (stops > starts))
    used = used[np.argsort(owners[used], kind="stable")]
    firsts = np.searchsorted(owners[used], np.arange(bags.size + 1))
    best = (np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
    kept = [best]
    costs = np.bincount(owners[used], (stops - starts)[used], bags.size).astype(np.int64)
    for records in steps(costs):
        own = used[firsts[records.start] : firsts[records.stop]]
        places, others = spread(starts[own], stops[own])
        keys = owners[own][places] * bags.size + owners[others]
        pairs, inverse = np.unique(keys, return_inverse=True)
        sums: Floats = np.bincount(inverse, weights[own][places] * weights[others]).astype(float)
        kept.append(
            _best(pairs // bags.size, pairs % bags.size, sums, 2 * _NEAREST[within], both=False)
        )
    left, right, sums = map(np.concatenate, zip(*kept, strict=True))
    return _best(left, right, sums, _NEAREST[within], both=True)[:2]


def _best(
    left: Ints, right: Ints, sums: Floats, most: int, *, both: bool
) -> tuple[Ints, Ints, Floats]:
    """The pairs that are among the best few of their left record, or the best of their right."""
    kept = (_ranks(left, sums) < most) | (_ranks(right, sums) < (most if both else 2))
    return left[kept], right[kept], sums[kept]


def _ranks(groups: Ints, scores: Floats) -> Ints:
    order = np.argsort(groups - scores / 2)  # No score is over 1.
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def _neighbours(facets: Sequence[Facet]) -> Iterator[tuple[Ints, Ints]]:
    """Records with one name or key, each with the next, which even a block of thousands affords."""
    columns = [each.values.reshape(len(each.values), -1)[:, 0] for each in facets]
    for facet, column in zip(facets, columns, strict=True):
        if facet.comparison in ("name", "key"):
            order = np.lexsort([*columns[::-1], column])
            is_same = (column[order[1:]] == column[order[:-1]]) & (column[order[1:]] > 0)
            yield order[:-1][is_same], order[1:][is_same]
