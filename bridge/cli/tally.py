"""What `enrich` keeps of each of its inputs, once the triples have been written."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ..display.summary import Summary
from ..extract.options import Options
from ..output.rml import RmlPart
from ..pipeline.document_graph import DocumentGraph
from ..pipeline.enricher import Enricher
from ..pipeline.enrichment import Enrichment
from ..pipeline.rml import rml_of
from .kept_readings import KeptReadings


@dataclass(frozen=True)
class Wanted:
    """Which parts of a `Tally` the command will use."""

    summary: bool
    readings: bool
    result: bool
    rml: bool = False


@dataclass
class Tally:
    """What some documents were read as. Without `results`, it can be sent to another process."""

    summary: Summary = field(default_factory=Summary)
    readings: KeptReadings = field(default_factory=KeptReadings)
    results: list[Enrichment] = field(default_factory=list)
    rml: list[RmlPart] = field(default_factory=list)

    def add(self, finished: tuple[DocumentGraph, "Tally"]) -> DocumentGraph:
        """Take in one document's tally, and pass its graph on."""
        graph, other = finished
        self.summary.update(other.summary)
        self.readings.uses += other.readings.uses
        self.readings.rows += other.readings.rows
        self.results += other.results
        self.rml += other.rml
        return graph


class Finisher:
    """Does all the work on an input, but for writing it."""

    def __init__(
        self, enricher: Enricher, options: Options, wanted: Wanted, *, alone: bool
    ) -> None:
        self._enricher = enricher
        self._options = options
        self._wanted = wanted
        self._alone = alone
        self._ahead: Iterator[Callable[[], Enrichment]] | None = None

    def expect(self, names: Sequence[str]) -> None:
        """It will be called with these, in order and in this process, so it may read ahead."""
        self._ahead = self._enricher.read_each(names, self._options)

    def __call__(self, name: str) -> tuple[DocumentGraph, Tally]:
        if self._ahead is None:
            result = self._enricher.read(name, self._options, alone=self._alone)
        else:
            result = next(self._ahead)()
        return result.document_graph, _tally(result, self._enricher, self._options, self._wanted)


def _tally(result: Enrichment, enricher: Enricher, options: Options, wanted: Wanted) -> Tally:
    tally = Tally()
    if wanted.summary:
        lexicon, tables = enricher.mapper.lexicon, result.extraction.tables
        tally.summary = Summary.of(result.mappings, lexicon, result.row_types, tables)
    if wanted.readings:
        tally.readings.add(result.document)
    if wanted.rml:
        tally.rml = [rml_of(result.document, enricher.mapper, options)]
    if wanted.result:
        tally.results = [result]
    return tally
