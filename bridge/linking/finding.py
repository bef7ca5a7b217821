"""Which records a mapping file's rows are about, though a table's rows may have moved since."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ..harmonise.formats import text_of
from ..names.folding import fold
from ..review.mapping_file import FileRow, MappingFile
from ..review.moved_files import at_present_path
from ..review.sssom import unguarded
from .model import LinkedRecord
from .pooling import PooledRecords

SIDES = ("subject", "object")


class RecordFinder:
    """Gives a record by its place, and the places of those that a row names."""

    def __init__(self, pooled: PooledRecords, names: Sequence[str]) -> None:
        self._pooled = pooled
        self._names = names

    def record(self, place: int) -> LinkedRecord:
        pooled = self._pooled
        source = pooled.source_names[pooled.sources[place]]
        return LinkedRecord(place, pooled.iris[place], pooled.ids[place], source, self._name(place))

    def iri(self, file: MappingFile, row: FileRow, side: str) -> str:
        """What one of the `SIDES` says, though a person may have typed the record's `@id`."""
        place = self._places.get(row.cells.get(f"{side}_id", ""))
        return file.iri(row, f"{side}_id") if place is None else self._pooled.iris[place]

    def place(self, file: MappingFile, row: FileRow, side: str) -> int | None:
        """The row's name for a record outranks its id, which as a rule is only a position."""
        iri = at_present_path(self.iri(file, row, side), self._documents)
        place, label = self._places.get(iri), unguarded(row.cells.get(f"{side}_label", ""))
        # In a report, a record is typed as "name <id>".
        names = dict.fromkeys(map(fold, (label, re.sub(r" ?<[^<>]+>$", "", label))))
        if not label or (place is not None and fold(self._name(place)) in names):
            return place
        for name in names:
            if named := self._namesakes.get((iri.partition("#")[0], name)):
                return None if named[1:] else named[0]
        return None if file.is_ours else place  # A person's own wording need be no record's name.

    def _name(self, place: int) -> str:
        return self._names[place] or text_of(next(iter(self._pooled.details(place).values()), ""))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {id: n for ids in (self._pooled.ids, self._pooled.iris) for n, id in enumerate(ids)}

    @cached_property
    def _documents(self) -> set[str]:
        return {iri.partition("#")[0] for iri in self._pooled.iris}

    @cached_property
    def _namesakes(self) -> dict[tuple[str, str], list[int]]:
        """By their document and their name."""
        found = defaultdict(list)
        for place, iri in enumerate(self._pooled.iris):
            found[iri.partition("#")[0], fold(self._name(place))].append(place)
        return found
