"""What a target's names show when they are read together: groups, endings and keys."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from .paraphrases import FORMS

_LEAST_GROUP, _LEAST_ENDING = 3, 4
_ITSELF = frozenset({"name", "title", "label", "value", "text", "名", "名称"})
"""A group's field of such a name holds the thing itself: `creator_name` is the creator."""


class TargetStructure:
    """Each array is over the fields. A group describes one thing, as `venue_*` does a venue."""

    def __init__(self, names: Sequence[Sequence[str]], domains: Sequence[Sequence[str]]) -> None:
        """`names` has the stems of each field's own name."""
        prefixes = _prefixes(names)
        leaves = [name[len(prefix) :] for name, prefix in zip(names, prefixes, strict=True)]
        self.things = [prefix[0] if prefix else "" for prefix in prefixes]
        keys = [" ".join(own) or thing for own, thing in zip(domains, self.things, strict=True)]
        self.groups = np.unique(keys, return_inverse=True)[1]
        sizes = np.bincount(self.groups)[self.groups] * list(map(bool, keys))
        self.sizes = np.where(sizes < _LEAST_GROUP, 0, sizes)
        """Of each field's group, or 0."""
        self.is_itself = np.array(list(map(_is_itself, prefixes, leaves)))
        others = {tuple(each) for each in prefixes if each}
        self.is_foreign_key = np.array(
            [
                bool(own and leaf)
                and FORMS.get(leaf[-1]) == "code"
                and tuple(leaf[:-1]) in others - {tuple(own)}
                for own, leaf in zip(prefixes, leaves, strict=True)
            ]
        )
        endings = Counter(tuple(each[-n:]) for each in leaves for n in (1, 2) if len(each) > n)
        self.shorthands = [
            list(dict.fromkeys(map(" ".join, _shorthands(prefix, leaf, endings))))
            for prefix, leaf in zip(prefixes, leaves, strict=True)
        ]
        """What a source may call each field, with what this target repeats left unsaid."""


def _prefixes(names: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """For each name, the words that it shares with the others that start as it does."""
    starting = defaultdict(list)
    for name in names:
        if name[1:]:
            starting[name[0]].append(name[:-1])
    shared = {word: _shared_start(all_) for word, all_ in starting.items() if all_[1:]}
    return [shared.get(name[0], ()) if name[1:] else () for name in names]


def _shared_start(names: Sequence[Sequence[str]]) -> list[str]:
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))
    return [words[0] for words in shared]


def _is_itself(prefix: Sequence[str], leaf: Sequence[str]) -> bool:
    return _ITSELF.union(prefix).issuperset(leaf)


def _shorthands(
    prefix: Sequence[str], leaf: Sequence[str], endings: Counter[tuple[str, ...]]
) -> Iterator[Sequence[str]]:
    if prefix and _is_itself(prefix, leaf):
        yield prefix
    for length in (2, 1):
        if len(leaf) > length and endings[tuple(leaf[-length:])] >= _LEAST_ENDING:
            yield leaf[:-length]
            break
    if prefix:
        yield leaf
