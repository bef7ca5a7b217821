"""`records`: from sources, or a store, to one clean table. It needs no reasoning."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol, Unpack, runtime_checkable

from ..extract.errors import UsageError
from ..extract.model import uncollected
from ..extract.options import Options
from ..extract.reader import read
from ..extract.sources.loading import Input, load
from ..harmonise.code_lists import Schemes
from ..harmonise.harmoniser import Selection, records_of
from ..harmonise.model import Column, RecordBatch
from ..harmonise.result import Records
from ..mapping.documents import MappedDocument
from ..mapping.mapper import Mapper, mapper_for
from ..review.sssom import RowCells
from ..settings import Arguments, Settings, separate
from .folders import setting_files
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


class LinkedSameness:
    """What `--merge` gives the harmoniser: the clusters that `link` would give."""

    def __init__(self, settings: Settings, *, within: bool) -> None:
        from ..linking.facets import same_form

        self._settings = settings
        self._within = within
        self.form: Callable[[Column, str], str] = same_form
        self.judged_rows: list[RowCells] = []
        """The judge's answers on pairs of records, for a mapping file."""

    def clusters(self, batches: Iterable[RecordBatch]) -> Iterable[Sequence[int]]:
        from ..linking.linker import linkage_of
        from ..linking.review import rows_with_iris

        found = linkage_of(batches, self._settings, within=self._within)
        self.judged_rows = rows_with_iris(found.judged)
        return ([record.place for record in each.records] for each in found.clusters)


def sameness_for(settings: Settings, merge: bool, within: bool) -> LinkedSameness | None:
    if within and not merge:
        raise UsageError("--within says what to merge, so it needs --merge")
    return LinkedSameness(settings, within=within) if merge else None


def for_inputs(selection: Selection, settings: Settings, options: Options) -> Selection:
    """The selection for sources that the user named, and that are read with these settings."""
    schemes: Schemes = {}
    if settings.values:
        from ..reconciling.columns import reconciled_cells

        pairs = settings.value_schemes
        schemes = {name: partial(reconciled_cells, file, settings, options) for name, file in pairs}
    return replace(selection, needs_records=True, schemes=schemes)


def records_in(
    sources: Sources | Indexed, selection: Selection, settings: Settings, options: Options
) -> Records:
    """The records of some sources. One that cannot be read ends the run."""
    mapper = mapper_for(settings)
    if isinstance(sources, Indexed):
        return records_of(sources.mapped_documents(), mapper, selection)
    inputs, options = each_source(sources, options, setting_files(settings, rdf=True))
    documents = (mapped(each, mapper, settings, options) for each in inputs)
    return records_of(documents, mapper, for_inputs(selection, settings, options))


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
    return records_in(sources, selection, settings, options)
