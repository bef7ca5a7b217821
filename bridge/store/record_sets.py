"""A page's mapped record sets as the store keeps them: compressed JSON."""

import json
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

from pyoxigraph import NamedNode

from ..extract.model import Aside
from ..extract.records import Cells, Field, FixedMeaning, Label, RecordIds, RecordSet, ValuePath
from ..mapping.documents import (
    MappedDocument,
    MappedRecordSet,
    ReconciledColumn,
    RowType,
    ValueLink,
)
from ..mapping.model import Mapping, Question, Reading
from .lines import MERGED, Scope, to_triples

Json = dict[str, Any]


def pack_document(document: MappedDocument, scope: Scope) -> bytes:
    """`scope` gives blank nodes the names that they have in the page's graphs."""
    packed = {
        "record_sets": [_record_set_as_json(each, scope) for each in document.record_sets],
        "statements": list(map(scope.line, document.statements)),
        "warnings": document.warnings,
        "separator": document.separator,
        "asides": [(part, each.role, each.row, list(each.cells)) for part, each in document.asides],
    }
    return zlib.compress(json.dumps(packed, separators=(",", ":")).encode(), 1)


def unpack_document(packed: bytes, name: str, base: str) -> MappedDocument:
    kept = json.loads(zlib.decompress(packed))
    record_sets = list(map(_record_set, kept["record_sets"]))
    statements = list(to_triples(kept["statements"]))
    asides = [(part, Aside(*rest)) for part, *rest in kept["asides"]]
    warnings, separator = kept["warnings"], kept["separator"]
    return MappedDocument(name, base, record_sets, statements, warnings, asides, separator)


def _record_set_as_json(mapped: MappedRecordSet, scope: Scope) -> Json:
    records, row_type = mapped.records, mapped.row_type
    as_json = partial(_field_as_json, scope=scope)
    return {
        "part": records.part,
        "kind": records.kind,
        "prefix": records.ids.prefix,
        "ids": [scope.name(n) if n[:2] == "_:" else n for n in map(str, records.ids.names)],
        "headings": list(records.headings),
        "sheet": records.sheet,
        "meaning": records.meaning,
        "fields": list(map(as_json, records.fields, mapped.mappings)),
        "row_type": row_type and as_json(row_type.field, row_type.mapping),
        "own_types": [as_json(each.field, each.mapping) for each in mapped.own_types],
        "concepts": [(c.place, c.links, list(map(scope.line, c.scheme))) for c in mapped.concepts],
    }


def _record_set(kept: Json) -> MappedRecordSet:
    ids, part = RecordIds(kept["prefix"], kept["ids"]), kept["part"]
    fields = [_field(each, ids, part) for each in kept["fields"]]
    records = RecordSet(
        part,
        kept["kind"],
        ids,
        fields,
        kept["headings"],
        sheet=kept["sheet"],
        meaning=_meaning(kept["meaning"]),
    )
    typed = kept["row_type"]
    row_type = typed and RowType(_field(typed, ids, part), _mapping(typed))
    mappings = [_mapping(each) if "readings" in each else None for each in kept["fields"]]
    own_types = [RowType(_field(each, ids, part), _mapping(each)) for each in kept["own_types"]]
    concepts = [
        ReconciledColumn(
            place, [tuple(map(ValueLink._make, each)) for each in links], [*to_triples(scheme)]
        )
        for place, links, scheme in kept["concepts"]
    ]
    return MappedRecordSet(records, mappings, row_type, own_types, concepts)


def _field_as_json(field: Field, mapping: Mapping | None, scope: Scope) -> Json:
    label, cells = field.label, field.values
    kept = {
        "label": label.text,
        "iri": label.iri.value,
        "role": label.role,
        "meaning": label.meaning,
        "owner": label.owner,
        "unit": field.unit,
        "is_numeric": field.is_numeric,
        "path": field.path,
        "texts": list(cells.texts),
        "rows": list(cells.rows),
        "columns": cells.columns if isinstance(cells.columns, int) else list(cells.columns),
        "lines": list(cells.lines),
        "places": _listed(cells.places),
        "objects": None if cells.objects is None else list(map(scope.term, cells.objects)),
    }
    if mapping is None:
        return kept
    asserted = (each for each in mapping.terms if each.asserted)
    readings = [(r.iri, r.name, r.score, r.link, r.reviewed, r.via) for r in asserted]
    return kept | {"readings": readings, "is_name": mapping.is_name}


def _listed(numbers: Sequence[int] | None) -> list[int] | None:
    return None if numbers is None else list(numbers)


def _field(kept: Json, ids: RecordIds, part: str) -> Field:
    objects = kept["objects"] and [
        term for _, _, term in to_triples((MERGED, MERGED, each) for each in kept["objects"])
    ]
    origins = kept["rows"], kept["columns"], kept["lines"]
    cells = Cells(ids, kept["texts"], *origins, kept["places"], objects)
    iri, meaning = NamedNode(kept["iri"]), _meaning(kept["meaning"])
    label = Label(kept["label"], iri, kept["role"], meaning=meaning, owner=kept["owner"])
    path = kept["path"] and ValuePath(*kept["path"])
    return Field(label, cells, part, kept["unit"], kept["is_numeric"], path)


def _meaning(kept: list[Any] | None) -> FixedMeaning | None:
    return FixedMeaning(tuple(kept[0]), *kept[1:]) if kept else None


def _mapping(kept: Json) -> Mapping:
    terms = tuple(
        Reading(iri, name, score, link, reviewed=reviewed, via=via)
        for iri, name, score, link, reviewed, via in kept["readings"]
    )
    return Mapping(Question(kept["label"], role=kept["role"]), terms, is_name=kept["is_name"])
