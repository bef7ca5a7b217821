"""The values of a run's `--values` columns, as its report and its mapping file need them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..mapping.documents import MappedDocument, ReconciledColumn
from ..review.sssom import Prefixes, RowCells
from ..review.writer import with_iris
from .formats import value_rows
from .model import ReconciledValue
from .reconciler import Reconciler


@dataclass(frozen=True, kw_only=True)
class ScoredColumn(ReconciledColumn):
    """A column that this run reconciled, and so knows the candidates of. A store's does not."""

    reconciler: Reconciler
    values: Mapping[str, ReconciledValue]
    """By their texts."""

    def reviewable(self) -> Iterator[ReconciledValue]:
        """Each use of a value, unless its records tell it from its namesakes: no row can."""
        links = [link for each in self.links for link in each]
        placed = {link.text for link in links if link.iri and not self.values[link.text].match}
        return (self.values[link.text] for link in links if link.text not in placed)


def values_by_scheme(
    documents: Iterable[MappedDocument],
) -> dict[Reconciler, list[ReconciledValue]]:
    found: dict[Reconciler, list[ReconciledValue]] = defaultdict(list)
    for document in documents:
        for column in (each for mapped in document.record_sets for each in mapped.concepts):
            if isinstance(column, ScoredColumn):
                found[column.reconciler] += column.reviewable()
    return found


def rows_for_values(document: MappedDocument) -> list[RowCells]:
    """The rows that `--sssom` adds. They have whole IRIs, since the file chooses its prefixes."""
    prefixes = Prefixes()
    return [
        with_iris(cells, prefixes.used)
        for reconciler, values in values_by_scheme([document]).items()
        for cells in value_rows(
            {each.value: each for each in values}.values(), reconciler, prefixes
        )
    ]
