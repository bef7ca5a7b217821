"""From a command's inputs and its store to records, for `records` and `link`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ..extract.options import Options
from ..harmonise.harmoniser import Selection, records_of
from ..harmonise.result import Records
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper
from ..pipeline.folders import setting_files
from ..pipeline.harmonising import for_inputs, mapped
from ..settings import Settings
from .inputs import Batch


def harmonised(
    inputs: Sequence[str],
    store: str | None,
    mapper: Mapper,
    selection: Selection,
    settings: Settings,
    options: Options,
    on_read: Callable[[MappedDocument], None] | None = None,
) -> tuple[Records, Batch[MappedDocument]]:
    """The records, and the batch to finish once they are written."""

    def read(name: str) -> MappedDocument:
        document = mapped(name, mapper, settings, options)
        if on_read:
            on_read(document)
        return document

    batch = Batch(inputs, read, passed_over=setting_files(settings, rdf=True))
    documents = chain(_stored(store) if store else (), batch)
    selection = replace(for_inputs(selection, settings, options), needs_records=not store)
    return records_of(documents, mapper, selection, batch.failed), batch


def _stored(store: str) -> Iterator[MappedDocument]:
    from ..store import Store

    with Store(store, read_only=True) as opened:
        yield from opened.mapped_documents()
