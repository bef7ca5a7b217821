"""One record for each cluster of linked records."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from .model import Atom, Cell, Column, RecordBatch, atoms, cell_of
from .origins import MergedRecord, TracedBatch, relative_ids, some_of
from .spool import Spool
from .target import Target

_UNITS = ("unitText", "currency")


@dataclass
class _Cluster:
    """The records that are to be one, in the order of their sources."""

    origins: list[MergedRecord] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    rows: list[dict[Column, Cell]] = field(default_factory=list)


class Merger:
    """A cluster's first record takes the others' values and sources, and they go."""

    def __init__(self, target: Target, single: Container[Column]) -> None:
        """A `single` column holds one value, and keeps that of the first record that has any."""
        self._target = target
        self._single = single
        self.absorbed: Counter[str] = Counter()
        """How many records of each source went into another."""
        self.overruled: Counter[Column] = Counter()
        """How many different values each single column had no room for."""

    def merged(self, spool: Spool, clusters: Iterable[Sequence[int]]) -> Spool:
        """`clusters` has the places of the records, counted through the whole spool."""
        firsts = {place: min(each) for each in clusters for place in each}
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
        return merged

    def _gathered(
        self, batches: Iterable[RecordBatch], firsts: Mapping[int, int]
    ) -> dict[int, _Cluster]:
        gathered, places = {first: _Cluster() for first in firsts.values()}, count()
        for batch in batches:
            for row, id in enumerate(relative_ids(batch)):
                if (first := firsts.get(next(places))) is not None:
                    cluster = gathered[first]
                    cluster.origins.append(MergedRecord(batch.source, id, batch.ids[row]))
                    cluster.types += batch.types[row]
                    cluster.rows.append({c: e[row] for c, e in batch.cells.items() if e[row] != ""})
        return gathered

    def _fill(self, batch: TracedBatch, row: int, cluster: _Cluster) -> None:
        batch.merged[row] = cluster.origins[1:]
        assert isinstance(batch.types, list)
        batch.types[row] = self._target.narrowest(cluster.types)
        for column, cell in self._united(cluster.rows).items():
            if column not in batch.cells:
                batch.cells[column] = [""] * len(batch.ids)
            cells = batch.cells[column]
            assert isinstance(cells, list)
            cells[row] = cell

    def _united(self, rows: Sequence[Mapping[Column, Cell]]) -> dict[Column, Cell]:
        columns = list(dict.fromkeys(column for row in rows for column in row))
        units = {owner: column for column in columns if (owner := _owner(column)) in columns}
        united: dict[Column, Cell] = {}
        for column in (each for each in columns if each not in units.values()):
            unit = units.get(column)
            pairs = list(dict.fromkeys(p for row in rows for p in _with_units(row, column, unit)))
            if column in self._single:
                self.overruled[column] += len(pairs) - 1
                del pairs[1:]
            values, own_units = zip(*pairs, strict=True)
            united[column] = values if len(values) > 1 else values[0]
            if unit:
                united[unit] = own_units if len(set(own_units)) > 1 else cell_of(own_units)
        return united


def _owner(column: Column) -> Column | None:
    """The column of the numbers, if this has their units."""
    if column.term == "priceCurrency":
        return column.beside(column.path[-1].removesuffix("Currency"))
    return Column(column.path[:-1], column.heading) if column.term in _UNITS else None


def _with_units(
    row: Mapping[Column, Cell], column: Column, unit: Column | None
) -> Iterable[tuple[Atom, Atom]]:
    values, units = atoms(row.get(column, "")), atoms(row.get(unit, "")) if unit else ()
    return zip(values, units if len(units) > 1 else (units or ("",)) * len(values), strict=False)
