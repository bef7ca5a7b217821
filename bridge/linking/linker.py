"""The steps of linking, in order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..extract.errors import LimitError
from ..extract.model import log
from ..harmonise.model import RecordBatch
from ..review.judge import Judge
from ..review.mapping_file import MappingFile
from ..settings import Settings
from .bags import Floats, Ints
from .clustering import THRESHOLD, Clustering
from .facets import facets_of
from .finding import RecordFinder
from .model import LinkedRecord, RecordCluster, RecordLink
from .pooling import PooledRecords
from .review import PairVerdict, decided_score, judged, read_verdicts, with_record_iris
from .scoring import ScoredPairs, scored_pairs

MOST_RECORDS = 2_000_000
_DOUBTFUL = 0.1
"""A pair is in doubt from this chance up to its complement."""
_MOST_JUDGED = 600


@dataclass(frozen=True)
class Linkage:
    """All that linking found."""

    pooled: PooledRecords
    finder: RecordFinder
    clusters: Sequence[RecordCluster]
    near_misses: Sequence[RecordLink] = ()
    """The doubtful pairs that were not linked, the likeliest first."""
    refusals: Sequence[RecordLink] = ()
    """The pairs that a person or the judge has parted."""
    files: Sequence[MappingFile] = ()
    judged: Sequence[RecordLink] = ()
    """The judge's verdicts, even those that a person's keep from joining two records."""


def linkage_of(batches: Iterable[RecordBatch], settings: Settings, *, within: bool) -> Linkage:
    """Link some records. One source is always searched `within`."""
    pooled = PooledRecords.of(batches)
    if len(pooled.sources) > MOST_RECORDS:
        raise LimitError(
            f"more than the limit of {MOST_RECORDS:,} records to link: split the inputs"
        )
    within |= len(pooled.source_names) < 2
    facets, names = facets_of(pooled, within=within)
    finder = RecordFinder(pooled, names)
    files = with_record_iris(map(MappingFile.read, settings.mapping_files), finder)
    if not facets:
        if pooled.sources:
            log.warning("nothing is linked, since the sources have no column in common")
        return Linkage(pooled, finder, (), files=files)
    pairs = scored_pairs(facets, np.array(pooled.sources), within=within)
    linker = _Linker(finder, pairs, within)
    verdicts = read_verdicts(files, finder)
    if judge := Judge.of(settings):
        settled = {each.pair for each in verdicts}
        doubtful = linker.doubtful(np.abs(pairs.chances - THRESHOLD), _MOST_JUDGED)
        asked = (each for each in doubtful if (each.left.place, each.right.place) not in settled)
        verdicts += judged(judge, asked, lambda record: pooled.details(record.place))
    clusters = linker.clusters(verdicts)
    homes = {record.place: n for n, each in enumerate(clusters) for record in each.records}
    parted = {each.pair: linker.decided(each) for each in verdicts if not each.is_same}
    near_misses = [
        each
        for each in linker.doubtful(-pairs.chances, _MOST_JUDGED)
        if homes.get(each.left.place, -1) != homes.get(each.right.place, -2)
        and (each.left.place, each.right.place) not in parted
    ]
    by_judge = [linker.decided(each) for each in verdicts if each.maker == "model"]
    return Linkage(pooled, finder, clusters, near_misses, list(parted.values()), files, by_judge)


class _Linker:
    """Goes from the pairs of profiles to clusters of records."""

    def __init__(self, finder: RecordFinder, pairs: ScoredPairs, within: bool) -> None:
        self._record, self._pairs, self._within = finder.record, pairs, within
        self._members: dict[int, list[int]] = defaultdict(list)
        for place, profile in enumerate(pairs.profiles.tolist()):
            self._members[profile].append(place)

    def doubtful(self, order: Floats, most: int) -> Iterator[RecordLink]:
        chances = self._pairs.chances
        found = np.flatnonzero((chances > _DOUBTFUL) & (chances < 1 - _DOUBTFUL))
        for pair in found[np.argsort(order[found], kind="stable")][:most].tolist():
            left, right = (
                self._members[self._pairs.left[pair]],
                self._members[self._pairs.right[pair]],
            )
            yield self._link(left[0], right[left is right], pair)

    def decided(self, verdict: PairVerdict) -> RecordLink:
        left, right = map(self._record, verdict.pair)
        said = "a person" if verdict.maker == "person" else verdict.model
        return RecordLink(
            left, right, decided_score(verdict), f"{said} says so", verdict.maker, verdict.model
        )

    def clusters(self, verdicts: Sequence[PairVerdict]) -> list[RecordCluster]:
        nodes, profiles = self._nodes(verdicts)
        left, right, pairs = self._edges(profiles)
        keys = [replace(f, values=f.values[profiles]) for f in self._pairs.facets if f.is_decisive]
        ends = {True: list[tuple[int, int]](), False: []}
        for each in sorted(verdicts, key=lambda each: each.maker != "person"):
            ends[each.is_same].append((nodes[each.pair[0]], nodes[each.pair[1]]))
        clustering, chances = (
            Clustering(len(profiles), keys, ends[False]),
            self._pairs.chances[pairs],
        )
        clustering.join_all(left, right, chances, ends[True], within=self._within)
        homes = np.array(clustering.homes)
        members: dict[int, list[int]] = defaultdict(list)
        for place, node in enumerate(nodes):
            members[node].append(place)
        tree = _SpanningTree()
        links: dict[int, list[RecordLink]] = defaultdict(list)
        for verdict in verdicts:
            a, b = (homes[nodes[each]] for each in verdict.pair)
            if verdict.is_same and a == b:
                tree.add(*verdict.pair)
                links[a].append(self.decided(verdict))
        inner = np.flatnonzero((homes[left] == homes[right]) & (chances >= THRESHOLD))
        for edge in inner[np.argsort(-chances[inner], kind="stable")].tolist():
            ours, theirs = members[left[edge]], members[right[edge]]
            for a, b in (
                *((ours[0], each) for each in theirs),
                *((each, theirs[0]) for each in ours[1:]),
            ):
                if tree.add(a, b):
                    links[homes[left[edge]]].append(self._link(a, b, pairs[edge]))
        found = (
            RecordCluster(
                sorted({r for link in each for r in (link.left, link.right)}, key=_place), each
            )
            for each in links.values()
        )
        return sorted(found, key=lambda each: each.records[0].place)

    def _nodes(self, verdicts: Sequence[PairVerdict]) -> tuple[list[int], Ints]:
        """Each record's node, and each node's profile. A verdict parts a record from its twins."""
        nodes, profiles = self._pairs.profiles.tolist(), list(range(len(self._members)))
        left = {profile: len(each) for profile, each in self._members.items()}
        for place in sorted({each for verdict in verdicts for each in verdict.pair}):
            if left[profile := nodes[place]] > 1:
                left[profile] -= 1
                nodes[place] = len(profiles)
                profiles.append(profile)
        return nodes, np.array(profiles)

    def _edges(self, profiles: Ints) -> tuple[Ints, Ints, Ints]:
        """The pairs of nodes, each with the pair of profiles that it stands for."""
        left, right = self._pairs.left, self._pairs.right
        pairs = np.arange(len(left))
        for node in range(len(self._members), len(profiles)):
            on_left, on_right = left == profiles[node], right == profiles[node]
            own = np.flatnonzero(on_left | on_right)
            others = np.where(on_left, right, left)[own]
            left, right = (
                np.append(left, others),
                np.append(right, [node] * len(own)).astype(np.int64),
            )
            pairs = np.append(pairs, pairs[own])
        return left, right, pairs

    def _link(self, one: int, other: int, pair: int) -> RecordLink:
        left, right = map(self._record, sorted((one, other)))
        return RecordLink(left, right, float(self._pairs.chances[pair]), self._pairs.evidence(pair))


def _place(record: LinkedRecord) -> int:
    return record.place


class _SpanningTree:
    """Tells the links that join something new from those that follow from earlier ones."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def add(self, one: int, other: int) -> bool:
        one, other = self._root(one), self._root(other)
        if one != other:
            self._parents[other] = one
        return one != other

    def _root(self, node: int) -> int:
        while (parent := self._parents.get(node)) is not None:
            self._parents[node] = self._parents.get(parent, parent)
            node = parent
        return node
