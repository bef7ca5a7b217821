"""`records`: from sources, or a store, to one clean table. It needs no reasoning."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol, Unpack, runtime_checkable

from ..extract.errors import UsageError
from ..extract.model import uncollected
from ..extract.options import Options
from ..extract.reader import read
from ..extract.sources.loading import Input, load
from ..harmonise.harmoniser import Harmoniser, Selection
from ..harmonise.merging import Sameness
from ..harmonise.model import RecordBatch
from ..harmonise.result import Records
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper, mapper_for
from ..settings import Arguments, Settings, separate
from .labelling import read_labels
from .sources import Sources, each_source


@runtime_checkable
class Indexed(Protocol):
    """A `Store`, which lies above this package."""

    def mapped_documents(self) -> Iterator[MappedDocument]: ...


@uncollected()
def mapped(source: Input, mapper: Mapper, settings: Settings, options: Options) -> MappedDocument:
    """Extract a document and map its labels."""
    return read_labels(read(load(source, options), options), mapper, settings, options)


def is_setting(source: Input, settings: Settings) -> bool:
    """Whether a file is the layout or a mapping file, which may lie in a folder of sources."""
    if not isinstance(source, str) or not os.path.isfile(source):  # noqa: PTH113
        return False
    files = map(Path, (*settings.vocab_files, *settings.mapping_files))
    return any(each.is_file() and each.samefile(source) for each in files)


def sameness_for(settings: Settings, merge: bool, within: bool) -> Sameness | None:
    """What `--merge` gives the harmoniser. It obeys a mapping file, and asks no judge."""
    if within and not merge:
        raise UsageError("--within says what to merge, so it needs --merge")
    if not merge:
        return None
    from ..linking.facets import same_form
    from ..linking.linker import linkage_of
    from ..review.mapping_file import MappingFile

    def clusters(batches: Iterable[RecordBatch]) -> Iterable[Sequence[int]]:
        files = list(map(MappingFile.read, settings.mapping_files))
        found = linkage_of(batches, files, None, within=within).clusters
        return ([record.place for record in each.records] for each in found)

    return Sameness(clusters, same_form)


def records(
    sources: Sources | Indexed,
    *,
    of: str | None = None,
    columns: Sequence[str] = (),
    unmapped: bool = False,
    as_typed: bool = False,
    merge: bool = False,
    within: bool = False,
    set: Sequence[str] | Mapping[str, object] = (),
    **arguments: Unpack[Arguments],
) -> Records:
    r"""One record for each row of some sources, under the target's terms and with clean values.

    If `vocab` is a layout, the records have exactly its fields, and those that break it are in the
    result's `rejects`. Its `faults` say whether anything needs a person's attention.

    Args:
        sources: Whatever `enrich` reads, a folder, a list of those, or an open `Store`.
        of: Keep only the records of this class, and of the classes below it.
        columns: Keep only these terms or headings, in this order.
        unmapped: Keep the columns that have no term, under their own headings.
        as_typed: Leave the values as they were typed.
        merge: Make one record of those that `link` finds to be of the same thing.
        within: With `merge`, also merge the duplicates within each of several sources.
        set: Fill fields, each as "[SOURCE:]FIELD=TEXT" or as a key and its text. In the text,
            `{heading}` stands for a cell.
        **arguments: How to read and map, such as `vocab`, `mappings`, `tables` and `key`.

    >>> table = "書名,著者,出版年\n西洋事情,福沢諭吉 訳,明治6年"
    >>> [book] = records(table.encode(), input_format="csv")
    >>> book["name"], book["translator"], book["datePublished"]
    ('西洋事情', '福沢諭吉', '1873')
    """
    options, settings = separate(arguments)
    selection = Selection(
        of=of,
        columns=columns,
        unmapped=unmapped,
        as_typed=as_typed,
        fills=set,
        merge=sameness_for(settings, merge, within),
    )
    mapper = mapper_for(settings)
    harmoniser = Harmoniser(mapper, selection)
    if isinstance(sources, Indexed):
        documents = sources.mapped_documents()
    else:
        is_one_file = isinstance(sources, str | os.PathLike) and Path(sources).is_file()
        inputs, options = each_source(sources, options)
        documents = (
            mapped(each, mapper, settings, options)
            for each in inputs
            if is_one_file or not is_setting(each, settings)
        )
    for document in documents:
        harmoniser.add(document)
        del document  # A big table need not wait in memory while the next is read.
    return harmoniser.finish()
