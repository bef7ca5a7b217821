"""Several documents as one output, each written as soon as it is finished."""

from __future__ import annotations

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO

import numpy as np
from pyoxigraph import NamedNode

from ..extract.model import log
from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import Triple
from ..output.files import Destination, replacing
from ..output.graphs import QUAD_FORMATS, Parts, dump_parts, output_format
from ..output.numbered import NumberedTriples
from ..output.repeats import Repeats
from ..reasoning import materialise
from ..settings import Settings
from .batches import INFERRED
from .document_graph import DocumentGraph, TripleCounts

_FEW_PARTS = 12


def write_documents(
    documents: Iterable[DocumentGraph],
    output: Destination,
    format: str | None,
    *,
    several: bool,
    settings: Settings | None = None,
) -> TripleCounts:
    """Write documents' graphs, holding one at a time. Returns the sums of their sizes.

    With `settings`, what follows only from several documents together is written at the end.
    """
    format = output_format(output, format)
    named = format in QUAD_FORMATS
    counts = [0, 0, 0]

    def parts(spool: IO[bytes] | None) -> Parts:
        repeats, done, joined = Repeats(), 0, False
        for document in documents:
            for name, triples in document.parts(named=named):
                may_repeat = several and not named
                yield name, repeats.removed_from(triples, document.base) if may_repeat else triples
            counts[:] = map(sum, zip(counts, document.counts, strict=True))
            done, joined = done + 1, joined or document.states_axioms
            if spool:  # Only the last input can show whether this one will be needed again.
                pickle.dump(document, spool)
            del document
        if spool and settings and joined and done > 1:
            joint = joint_consequences(lambda: _spooled(spool, done), settings)
            counts[INFERRED] += len(joint)
            if named:
                yield from ((str(n), each) for n, each in by_document(joint, _spooled(spool, done)))
            else:
                yield "", joint

    with replacing(output) as stream, ExitStack() as files:
        spool = files.enter_context(tempfile.TemporaryFile()) if several and settings else None
        rest = iter(parts(spool))
        first = list(islice(rest, 1 if several else _FEW_PARTS))
        is_whole = not several and len(first) < _FEW_PARTS
        dump_parts(first if is_whole else chain(first, rest), stream, format)
    return TripleCounts(*counts)


def joint_consequences(
    documents: Callable[[], Iterable[DocumentGraph]], settings: Settings
) -> NumberedTriples:
    """What follows from some documents together, and from none alone."""
    is_reported = False

    def known() -> Iterator[Triple]:
        nonlocal is_reported
        for document in documents():
            is_reported |= document.is_inconsistent
            yield from document.triples()

    closure = materialise(known(), engine=settings.engine, limit=settings.limit)
    if closure.clashes and not is_reported:
        log.warning("the inputs together are inconsistent by %s", closure.clashes[0])
    return closure.numbered(inferred_only=True)


def by_document(
    triples: NumberedTriples, documents: Iterable[DocumentGraph]
) -> Iterator[tuple[NamedNode, NumberedTriples]]:
    """Triples under the inferred graph of the document that describes their subject."""
    numbers = {triples.texts[each]: each for each in np.unique(triples.subjects).tolist()}
    homes = np.zeros(len(triples.texts), np.int32)
    names: list[NamedNode] = []
    for place, document in enumerate(documents):
        names.append(NamedNode(GraphNames.of(document.base).inferred))
        homes[[numbers[each] for each in document.subjects() if each in numbers]] = place
    homes = homes[triples.subjects]
    groups = np.split(homes.argsort(kind="stable"), np.bincount(homes).cumsum()[:-1])
    return zip(names, map(triples.picked, groups), strict=False)


def _spooled(spool: IO[bytes], count: int) -> Iterator[DocumentGraph]:
    spool.seek(0)
    return (pickle.load(spool) for _ in range(count))
