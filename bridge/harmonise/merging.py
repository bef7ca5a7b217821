"""One record for each cluster of linked records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from ..extract.values.temporal import Temporal
from .checks import Reasons, RejectedBatch, quoted_cell
from .model import Atom, Cell, Column, RecordBatch, atoms, cell_of
from .origins import MergedRecord, TracedBatch, relative_ids, some_of
from .precedence import KeptValues, Precedence
from .spool import Spool
from .target import Target

UNITS = ("unitText", "currency", "priceCurrency")
_Value = dict[Column, tuple[Atom, ...]]
"""One value under its column, and what is said of it under others."""


class Sameness(Protocol):
    """What linking, which lies above this package, knows of records and their values."""

    form: Callable[[Column, str], str]
    """Gives the same text for two spellings of one value."""

    def clusters(self, batches: Iterable[RecordBatch]) -> Iterable[Sequence[int]]:
        """The places of each cluster's records, counted through all the batches."""


@dataclass
class _Cluster:
    """The records that are to be one, in the order of their sources."""

    places: list[int] = field(default_factory=list)
    origins: list[MergedRecord] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    rows: list[dict[Column, Cell]] = field(default_factory=list)


class Merger:
    """A cluster's first record takes the others' values and sources, and they go."""

    def __init__(self, sameness: Sameness, target: Target, precedence: Precedence) -> None:
        self._sameness = sameness
        self._target = target
        self._precedence = precedence
        self.absorbed: Counter[str] = Counter()
        """How many records of each source went into another."""
        self.overruled = Spool()
        """The records, as they were, that had a value for which a field had no room."""
        self._reasons: Reasons = {}
        self._counts: Counter[Column] = Counter()
        self._examples: dict[Column, str] = {}

    def merged(self, spool: Spool) -> Spool:
        firsts = {place: min(each) for each in self._sameness.clusters(spool) for place in each}
        gathered = self._gathered(spool, firsts)
        merged, places = Spool(), count()
        for batch in spool:
            assert isinstance(batch, TracedBatch)
            own = [next(places) for _ in batch.ids]
            kept = some_of(batch, [firsts.get(place, place) == place for place in own])
            self.absorbed[batch.source] += len(own) - len(kept.ids)
            for row, place in enumerate(each for each in own if firsts.get(each, each) == each):
                if place in gathered:
                    self._fill(kept, row, gathered.pop(place))
            if kept.ids:
                merged.append(kept)
            if why := {n: self._reasons.pop(p) for n, p in enumerate(own) if p in self._reasons}:
                self.overruled.append(RejectedBatch.of(batch, why))
        return merged

    def warnings(self) -> Iterator[str]:
        """One for each field that had no room for a value."""
        for column, number in self._counts.items():
            yield (
                f"{self._target.name(column.path[0])} holds one value, so merging left out "
                f"{number:,}, such as {self._examples[column]}; --rejects has them all"
            )

    def _gathered(
        self, batches: Iterable[RecordBatch], firsts: Mapping[int, int]
    ) -> dict[int, _Cluster]:
        gathered, places = {first: _Cluster() for first in firsts.values()}, count()
        for batch in batches:
            for row, id in enumerate(relative_ids(batch)):
                if (first := firsts.get(place := next(places))) is not None:
                    cluster = gathered[first]
                    cluster.places.append(place)
                    cluster.origins.append(MergedRecord(batch.source, id, batch.ids[row]))
                    cluster.types += batch.types[row]
                    cluster.rows.append({c: e[row] for c, e in batch.cells.items() if e[row] != ""})
        return gathered

    def _fill(self, batch: TracedBatch, row: int, cluster: _Cluster) -> None:
        batch.merged[row] = cluster.origins[1:]
        assert isinstance(batch.types, list)
        batch.types[row] = self._target.narrowest(cluster.types)
        single = self._precedence.kept(cluster.rows, self._sameness.form)
        self._note(
            cluster,
            single,
            f"{batch.source}, row {batch.rows[row]}"
            if single.left_out and batch.rows[row]
            else cluster.origins[0].id,
        )
        for column in self._precedence.columns.keys() & batch.cells.keys():
            single.cells.setdefault(column, "")
        for column, cell in (self._united(cluster.rows) | single.cells).items():
            if column not in batch.cells:
                batch.cells[column] = [""] * len(batch.ids)
            cells = batch.cells[column]
            assert isinstance(cells, list)
            cells[row] = cell

    def _note(self, cluster: _Cluster, single: KeptValues, home: str) -> None:
        for member, columns in single.left_out.items():
            reasons = self._reasons[cluster.places[member]] = [f"merged into {home}"]
            for column in columns:
                lost = quoted_cell(cluster.rows[member][column])
                kept = quoted_cell(single.cells.get(column, "")) or "none"
                reasons.append(f"{self._target.name(column.path[0])}: {lost} gave way to {kept}")
                self._counts[column] += 1
                source = cluster.origins[member].source
                self._examples.setdefault(column, f"{lost} of {source} for {kept}")

    def _united(self, rows: Sequence[Mapping[Column, Cell]]) -> dict[Column, Cell]:
        single = self._precedence.columns
        columns = list(dict.fromkeys(c for row in rows for c in row if c not in single))
        owners = {each: owner for each in columns if (owner := _owner(each)) in columns}
        united: dict[Column, Cell] = {}
        for column in (each for each in columns if each not in owners):
            parts = [each for each, owner in owners.items() if owner == column]
            values = self._distinct(
                column, [v for row in rows for v in _values(row, column, parts)]
            )
            named = [each for each in values if column in each]
            for each in (column, *parts):
                # A value of which a part says nothing keeps its place in it, with "".
                own = [atom for value in named for atom in value.get(each, ("",))]
                loose = [atom for v in values if column not in v for atom in v.get(each, ())]
                own = [atom for atom in dict.fromkeys(own + loose) if atom != ""] if loose else own
                if any(atom != "" for atom in own):
                    is_alike = len(set(own)) == 1 and each.term in UNITS
                    united[each] = own[0] if len(own) == 1 or is_alike else tuple(own)
        return united

    def _distinct(self, column: Column, values: Iterable[_Value]) -> list[_Value]:
        """Each value once, in its first spelling, with all that is said of it."""
        found: dict[tuple[object, ...], _Value] = {}
        for value in values:
            own = [
                self._sameness.form(column, a) if type(a) is str else a
                for a in value.get(column, ())
            ]
            units = [each for part, each in value.items() if part.term in UNITS]
            kept = found.setdefault((*own, *units), {})
            for part, said in value.items():
                kept[part] = (
                    kept.get(part, said)
                    if part == column
                    else atoms(cell_of((*kept.get(part, ()), *said)))
                )
        dates = [each for key in found for each in key if isinstance(each, Temporal)]
        # Beside 1998-03, 1998 says nothing more.
        vaguer = {(date,) for date in dates if any(each.startswith(f"{date}-") for each in dates)}
        return [value for key, value in found.items() if key not in vaguer]


def _owner(column: Column) -> Column | None:
    """The column whose values this says more of: their units, say, or their dates of birth."""
    if column.term == "priceCurrency":
        return column.beside(column.path[-1].removesuffix("Currency"))
    whole = Column((), column.heading) if column.heading else Column(column.path[:1])
    return None if whole == column or column.language else whole


def _values(
    row: Mapping[Column, Cell], column: Column, parts: Sequence[Column]
) -> Iterator[_Value]:
    """One record's values in a column, each with what its parts say of it."""
    own, said = (
        atoms(row.get(column, "")),
        {each: atoms(row[each]) for each in parts if each in row},
    )
    if len(own) < 2:
        yield from filter(None, [said | ({column: own} if own else {})])
        return
    for place, value in enumerate(own):
        mine = {
            part: each[place : place + 1] if len(each) == len(own) else each
            for part, each in said.items()
        }
        is_mine = {part: len(each) == len(own) or part.term in UNITS for part, each in said.items()}
        yield {column: (value,)} | {
            p: each for p, each in mine.items() if is_mine[p] and each != ("",)
        }
    # With two authors and one date of birth, nothing says whose it is.
    yield from filter(
        None, [{p: e for p, e in said.items() if len(e) != len(own) and p.term not in UNITS}]
    )
