"""The records of all the sources as one table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

from ..harmonise.formats import text_of
from ..harmonise.model import Cell, Column, RecordBatch
from ..harmonise.origins import relative_ids
from ..lexicon.vocabulary import split_iri

_MOST_DETAILS = 15


@dataclass
class PooledRecords:
    """The records of all the sources, column by column."""

    source_names: list[str] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    """For each record, the place of its source's name."""
    iris: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    types: list[tuple[str, ...]] = field(default_factory=list)
    columns: dict[Column, list[Cell]] = field(default_factory=dict)

    @classmethod
    def of(cls, batches: Iterable[RecordBatch]) -> Self:
        pooled = cls()
        for batch in batches:
            size, before = len(batch.ids), len(pooled.sources)
            for column in dict.fromkeys([*pooled.columns, *batch.cells]):
                if column not in pooled.columns:
                    pooled.columns[column] = [""] * before
                pooled.columns[column] += batch.cells.get(column) or [""] * size
            if pooled.source_names[-1:] != [batch.source]:
                pooled.source_names.append(batch.source)
            pooled.sources += [len(pooled.source_names) - 1] * size
            pooled.iris += batch.ids
            pooled.ids += relative_ids(batch)
            pooled.types += batch.types
        return pooled

    def sources_of(self, cells: Sequence[Cell]) -> set[int]:
        """Those that have a value in a column."""
        return {source for source, cell in zip(self.sources, cells, strict=True) if cell != ""}

    def details(self, place: int) -> dict[str, str]:
        """One record's first values, for a person or a model to read."""
        filled = ((c, cells[place]) for c, cells in self.columns.items() if cells[place] != "")
        return dict([(title_of(column), text_of(cell)) for column, cell in filled][:_MOST_DETAILS])


def title_of(column: Column) -> str:
    return ".".join(filter(None, (column.heading, *(split_iri(each)[1] for each in column.path))))
