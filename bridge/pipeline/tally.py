"""What `enrich` keeps of each of many inputs, once its triples have been written."""

from collections.abc import Hashable
from dataclasses import dataclass

from ..extract.options import Options
from ..mapping import Mapping
from ..mapping.review.uses import LabelUse, label_uses
from .document_graph import DocumentGraph
from .enricher import Enricher
from .enrichment import Enrichment


@dataclass(frozen=True)
class Finished:
    """An enriched document. Without its `result`, it can be sent to another process."""

    graph: DocumentGraph
    uses: list[LabelUse]
    result: Enrichment | None


def finish(enricher: Enricher, options: Options, name: str, *, alone: bool, keep: bool) -> Finished:
    """All the work on one input, but for writing it."""
    result = enricher.read(name, options, alone=alone)
    return Finished(result.document_graph, label_uses(result), result if keep else None)


class Tally:
    """How the labels of the inputs were read. By default it does not grow with like inputs."""

    def __init__(self, *, keep_uses: bool) -> None:
        self._keep_uses = keep_uses
        self._distinct: dict[Hashable, LabelUse] = {}
        self.uses: list[LabelUse] = []
        self.results: list[Enrichment] = []

    def add(self, finished: Finished) -> DocumentGraph:
        """Take note of a document, and pass its graph on."""
        for use in finished.uses:
            self._distinct.setdefault((use.mapping.label, use.is_row_type, use.outcome), use)
        if self._keep_uses:
            self.uses += finished.uses
        if finished.result:
            self.results.append(finished.result)
        return finished.graph

    @property
    def mappings(self) -> list[Mapping]:
        """Each different reading of a label."""
        return [use.mapping for use in self._distinct.values() if not use.is_row_type]

    @property
    def row_types(self) -> list[Mapping]:
        """Each different reading of what a table's rows are."""
        return [use.mapping for use in self._distinct.values() if use.is_row_type]
