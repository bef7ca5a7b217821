"""The main job: extract, map and reason."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Unpack

from pyoxigraph import NamedNode

from ..extract.model import Extraction
from ..extract.options import DEFAULTS, Options
from ..extract.rdf.terms import Triple
from ..extract.sources.loading import Input
from ..mapping.foreign import only_defines_terms
from ..mapping.mapper import mapper_for
from ..mapping.model import TOP, TableMapping
from ..reasoning import DEFAULT_LIMIT
from ..settings import Arguments, Settings, separate
from .enrichment import Enrichment
from .extracting import extracted
from .labelling import Labeller, axioms_of
from .limits import check_held, check_size
from .merging import by_document, joint_consequences
from .reading_ahead import EarlyWork, in_groups

_CLASHES_SHOWN = 5


class Enricher:
    """Maps and reasons over any number of documents with one set of settings."""

    def __init__(self, settings: Settings | None = None, *, top: int = TOP) -> None:
        """It keeps `top` readings of each sort for a label. The graph needs only the first."""
        self.top = top
        self.settings = settings or Settings()
        self.mapper = mapper_for(self.settings)

    def enrich(self, extraction: Extraction, options: Options = DEFAULTS) -> Enrichment:
        labeller = Labeller(extraction, self.mapper, self.settings, options)
        answers = self.mapper.map_tables(labeller.tables, top=self.top)
        return self._enriched(labeller, answers, options)

    def _enriched(
        self, labeller: Labeller, answers: Iterator[TableMapping], options: Options
    ) -> Enrichment:
        extraction, document = labeller.extraction, labeller.document(answers)
        axioms = axioms_of(document, self.mapper, options)
        result = Enrichment(extraction, document, self.mapper, axioms, self.settings)
        for clash in result.clashes[:_CLASHES_SHOWN]:
            extraction.warn(f"inconsistent by {clash}")
        if len(result.clashes) > _CLASHES_SHOWN:
            extraction.warn(f"{len(result.clashes) - _CLASHES_SHOWN} more inconsistencies")
        if self.settings.limit != DEFAULT_LIMIT:
            check_size(sum(result.counts), extraction.name, self.settings.limit)
        return result

    def read(self, source: Input, options: Options, *, alone: bool = False) -> Enrichment:
        """Extract a document and enrich it. It is `alone` if no other input could need it."""
        found = extracted(source, options)
        if alone and not found.fields and only_defines_terms(found.statements):
            found.warn(
                "it only defines terms, so it has no labels to map; "
                "`kakehashi align` links one vocabulary to another"
            )
        return self.enrich(found, options)

    def read_each(
        self, sources: Iterable[Input], options: Options
    ) -> Iterator[Callable[[], Enrichment]]:
        """For each source, a function that does as `read`. Call each before taking the next.

        The tables of small files are ranked together, which is far quicker than one file's alone.
        """
        for group in in_groups(sources):
            if len(group) == 1:
                yield partial(self.read, group[0], options)
                continue
            early = [EarlyWork(partial(self._labeller, each, options)) for each in group]
            tables = [table for each in early if each.result for table in each.result.tables]
            answers = self.mapper.map_tables(tables, top=self.top)
            yield from (partial(self._collected, each, answers, options) for each in early)

    def _labeller(self, source: Input, options: Options) -> Labeller:
        return Labeller(extracted(source, options), self.mapper, self.settings, options)

    def _collected(
        self, early: EarlyWork[Labeller], answers: Iterator[TableMapping], options: Options
    ) -> Enrichment:
        return self._enriched(early.collect(), answers, options)

    def __reduce__(self) -> tuple[object, ...]:
        """In another process, the same settings give one enricher for all of its tasks."""
        return _enricher_for, (pickle.dumps(self.settings), self.top)

    def graphs(self, results: Sequence[Enrichment]) -> list[tuple[NamedNode, list[Triple]]]:
        """The named graphs of several documents, with what follows from them only together.

        That takes one more closure, so it is done only where a document has axioms of its own.
        """
        documents = [result.document_graph for result in results]
        size = sum(sum(document.counts) for document in documents)
        joint = {}
        if len(results) > 1 and any(document.states_axioms for document in documents):
            together = joint_consequences(lambda: documents, self.settings)
            size += len(together)
            joint = dict(by_document(together, documents))
        name = results[0].extraction.name if len(results) == 1 else "the inputs"
        check_held(size, name, self.settings)
        graphs = (graph for result in results for graph in result.graphs())
        return [(name, [*triples, *joint.pop(name, ())]) for name, triples in graphs]


@cache
def _enricher_for(settings: bytes, top: int) -> Enricher:
    return Enricher(pickle.loads(settings), top=top)


def enrich(source: Input, **arguments: Unpack[Arguments]) -> Enrichment:
    """Extract what a page, a table or a graph says, map its labels, and add what follows.

    Args:
        source: A path, a URL, bytes, an open file, a pandas DataFrame or an `rdflib.Graph`.
        **arguments: The shared options of the commands, with `_` for `-`. `base`, `tables` and
            `key` say how to read; `to`, `vocab`, `rows`, `values`, `mappings` and `judge` how to
            map; `engine` and `limit` how to reason.

    Raises:
        InputError: The source, or a file that an option names, cannot be used.
        LimitError: The source or its closure is too large.

    >>> result = enrich("<table><tr><th>書名<th>著者<tr><td>こころ<td>夏目漱石</table>".encode())
    >>> [str(row.who) for row in result.query("SELECT ?who { ?book dc:creator ?who }")]
    ['夏目漱石']
    """
    options, settings = separate(arguments)
    return Enricher(settings).read(source, options, alone=True)
