"""Leaving out of one document's triples those that an earlier document had."""

import numpy as np

from .numbered import NumberedTriples

# A repeated triple does no harm, so past this many no more are remembered. That keeps the memory
# to 32 MB, and the chance that two triples share a hash below one in a million.
_MOST = 4_000_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Repeats:
    """The hashes of triples that have been written."""

    def __init__(self) -> None:
        self._seen = np.zeros(1, np.uint64)

    def removed_from(self, triples: NumberedTriples, base: str) -> NumberedTriples:
        """The new triples. Those about the document's own rows are taken to be new."""
        own = f"<{base}#"
        is_shared = np.zeros(len(triples.texts), np.bool_)
        for place in np.flatnonzero(np.bincount(triples.subjects)).tolist():
            is_shared[place] = not triples.texts[place].startswith(own)
        places = np.flatnonzero(is_shared[triples.subjects])
        if not len(places):
            return triples
        hashes = np.fromiter(map(hash, triples.texts), np.int64).view(np.uint64)
        keys = np.zeros(len(places), np.uint64)
        for column in (triples.subjects, triples.predicates, triples.objects):
            keys = (keys ^ hashes[column[places]]) * _MIXER
        found = self._seen.take(self._seen.searchsorted(keys), mode="clip") == keys
        if len(self._seen) < _MOST and not found.all():
            new = np.sort(keys[~found])
            self._seen = np.insert(self._seen, self._seen.searchsorted(new), new)
        wanted = np.ones(len(triples), np.bool_)
        wanted[places[found]] = False
        return triples.where(wanted)
