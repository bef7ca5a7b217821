"""`enrich --rml`: what is said of a CSV file's rows, as RML that other tools can run.

An engine takes the file as it is: a header, and then a record a line. So the file is read once more
in that way, and whatever we read otherwise is left out or named.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from pyoxigraph import Literal

from ..extract.model import log
from ..extract.options import Options
from ..extract.rdf.iris import fragment
from ..extract.rdf.names import local_name
from ..extract.rdf.terms import TYPE
from ..extract.records import Field, RecordSet
from ..extract.sources.decoding import decode
from ..extract.sources.formats import declared_format
from ..extract.sources.loading import load
from ..mapping.axioms.restatements import Restatement
from ..mapping.documents import MappedDocument, MappedRecordSet
from ..mapping.mapper import Mapper
from ..output.rml import ObjectMap, RmlPart, TriplesMap, template
from ..reasoning.taxonomy import Taxonomy
from .labelling import axioms_of

_KEYED = "key-"
_UNRESERVED = re.compile(r"(?a)[\w.~,%-]*")


def rml_of(document: MappedDocument, mapper: Mapper, options: Options) -> RmlPart:
    """The triples maps for a document's rows, with all that follows from the mapping."""
    part = _part(document, mapper, options)
    for each in part.omissions:
        log.warning("%s: in the RML, %s", document.name, each)
    return part


def _part(document: MappedDocument, mapper: Mapper, options: Options) -> RmlPart:
    part = RmlPart(document.name)
    source = load(document.name, options) if Path(document.name).is_file() else None
    if not source or (options.input_format or declared_format(source)) not in ("csv", "tsv"):
        part.omissions.append("it is left out, because it is no local CSV file")
        return part
    decoded = decode(source.data, forced=options.encoding, markup=False)
    if not source.data.isascii() and decoded.encoding != "utf-8":
        part.omissions.append(
            f"no encoding can be named: convert the file from {decoded.encoding} to UTF-8"
        )
    axioms = axioms_of(document, mapper, options)
    taxonomy = Taxonomy.of([str(term) for term in triple] for triple in axioms.notes)
    if taxonomy is None:
        part.omissions.append("what follows by OWL's rules is left out")
    # With no base, the rows' IRIs have the file's whole path in them anyway.
    path = document.name if options.base else Path(document.name).resolve().as_posix()
    for each in document.record_sets:
        records = each.records
        if not (lines := _lines(decoded.text, records)):
            cause = "its header is not the first line, with a record on each line under it"
            part.omissions.append(f"{records.part} is left out, because {cause}")
        else:
            _TableMaps(part, path, each, lines, taxonomy or Taxonomy()).add(
                axioms.restatements, options
            )
    return part


def _lines(text: str, records: RecordSet) -> list[list[str]]:
    """The file's rows as an engine has them, if the first has the table's headings."""
    places = [(each.values[0].column, local_name(each.label.text)) for each in records.fields]
    for delimiter in ",\t;|" if records.kind == "records" else ():
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        header = next(lines, [])
        named = {(place, local_name(each)) for place, each in enumerate(header, 1)}
        if 2 * len(named.intersection(places)) > len(places):
            return [header, *lines]
    return []


class _TableMaps:
    """Makes the maps of one table."""

    def __init__(
        self,
        part: RmlPart,
        path: str,
        mapped: MappedRecordSet,
        lines: Sequence[Sequence[str]],
        taxonomy: Taxonomy,
    ) -> None:
        self._part = part
        self._path = path
        self._mapped = mapped
        self._records = mapped.records
        self._lines = lines
        self._taxonomy = taxonomy
        self._key: list[str] = []
        self._maps: dict[tuple[str, bool], TriplesMap] = {}

    def add(self, restatements: Sequence[Restatement], options: Options) -> None:
        records, header = self._records, self._lines[0]
        names = list(map(local_name, header))
        self._key = [header[names.index(n)] for n in map(local_name, options.key) if n in names]
        keyed = [each for each in map(str, records.ids.names) if each.startswith(_KEYED)]
        if not self._key or not keyed:
            self._omit(f"{records.part} is left out, because --key does not name its rows")
            return
        self._compare_rows(keyed)
        for field in records.fields:
            if heading := self._heading(field):
                self._add_column(field, heading, [r for r in restatements if r.field is field])
        row_type = self._mapped.row_type
        for said in (r for r in restatements if row_type and r.field is row_type.field):
            for objects in map(ObjectMap.constant, self._classes(said)):
                self._map(self._subject()).add(objects, [str(TYPE)])
        self._part.maps += self._maps.values()

    def _omit(self, what: str) -> None:
        self._part.omissions.append(what)

    def _compare_rows(self, keyed: Sequence[str]) -> None:
        count = len(self._records.ids)
        if unnamed := count - len(keyed):
            cause = "an engine skips a row with no key, and merges the rows of one key"
            self._omit(f"{unnamed:,} row(s) cannot be named by position: {cause}")
        if (surplus := sum(map(any, self._lines[1:])) - count) > 0:
            self._omit(
                f"{surplus:,} line(s) that are no records, such as totals, cannot be skipped"
            )
        if odd := next((each for each in keyed if not _UNRESERVED.fullmatch(each)), None):
            key = odd.removeprefix(_KEYED)
            self._omit(f"an engine may percent-encode a key such as {key!r}, and we do not")

    def _heading(self, field: Field) -> str:
        """What an engine calls a column, or "" if it cannot make the column's values."""
        cells, header, label = field.values, self._lines[0], field.label.text
        place = cells.columns - 1 if isinstance(cells.columns, int) else -1
        if not cells.is_one_text_each or not 0 <= place < len(header):
            self._omit(f"{label} is left out, because its values are not one column's whole cells")
            return ""
        if not header[place] or header.count(header[place]) > 1:
            self._omit(f"{label} is left out, because it has no heading of its own")
            return ""
        literals = [(text, cells.term(text)) for text in set(cells.texts) - {""}]
        kinds = {(each.language, each.datatype) for _, each in literals if type(each) is Literal}
        if len(kinds) > 1 or any(text != each.value for text, each in literals):
            self._omit(
                f"{label} is left out, because its cells get languages or datatypes one by one"
            )
            return ""
        lines = (self._lines[row - 1] if row <= len(self._lines) else () for row in cells.rows)
        typed = ("".join(line[place : place + 1]) for line in lines)
        if changed := sum(map(str.__ne__, typed, cells.texts)):
            cause = "an engine keeps their spaces, line breaks and ditto marks"
            self._omit(f"{changed:,} cell(s) of {label} will differ: {cause}")
        return header[place]

    def _add_column(self, field: Field, heading: str, restated: Sequence[Restatement]) -> None:
        value = field.values[0]
        assert isinstance(value.object, Literal)
        cells = ObjectMap.column(heading, value.object)
        self._map(self._subject()).add(cells, self._properties(str(field.predicate)))
        for said in restated:
            subject = self._map(self._subject(said.about))
            predicates = self._properties(str(said.predicate))
            if said.constant is None and not said.leads_to:
                subject.add(cells, predicates)
                continue
            classes = [ObjectMap.constant(each).text for each in self._classes(said)]
            for each in classes or [self._subject(said.leads_to)]:
                parent = self._map(each, is_parent=True)
                subject.add(ObjectMap.join(parent, [*self._key, heading]), predicates)

    def _subject(self, about: str = "") -> str:
        """The subject map of the row, or of a thing that it tells of."""
        return template(self._records.ids.prefix + _KEYED, self._key, f"-{about}" * bool(about))

    def _map(self, subject: str, *, is_parent: bool = False) -> TriplesMap:
        """A parent spells the path otherwise, as Morph-KGC drops a join of a file with itself."""
        if (subject, is_parent) not in self._maps:
            base, _, table = self._records.ids.prefix.partition("#")
            iri = fragment(base, f"{table}map-{len(self._maps) + 1}").value
            folder, slash, name = self._path.rpartition("/")
            path = f"{folder}{slash}./{name}" if is_parent else self._path
            self._maps[subject, is_parent] = TriplesMap(iri, path, subject)
        return self._maps[subject, is_parent]

    def _properties(self, term: str) -> list[str]:
        return [term, *self._taxonomy.superproperties(term)]

    def _classes(self, said: Restatement) -> list[str]:
        term = str(said.constant)
        return [term, *self._taxonomy.superclasses(term)] if said.constant else []
