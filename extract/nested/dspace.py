"""DSpace's metadata export, in which a heading such as `dc.title[en_US]` is a field's name."""

import re
from dataclasses import replace

from pyoxigraph import Literal

from ...data import knowledge
from ..model import Extraction
from ..rdf.terms import expand
from ..records import Cells, Field, FixedMeaning
from .recording import language_tag

_HEADING = re.compile(r"(?i)(dc\.[a-z]+(?:\.[a-z0-9_-]+)?)\s*(?:\[([\w*-]*)\])?")
_AUTHORITY = re.compile(r"::(?:(?!\|\|).)+::-?\d{1,3}$")
_FEWEST_FIELDS = 2


def read_as_dspace(found: Extraction) -> None:
    """In each table that DSpace exported, give the fields their terms, values and languages."""
    for records in found.record_sets:
        if sum(bool(_HEADING.fullmatch(each)) for each in records.headings) >= _FEWEST_FIELDS:
            records.fields[:] = map(_field, records.fields)


def _field(field: Field) -> Field:
    heading = _HEADING.fullmatch(field.label.text)
    if not heading:
        return field
    known, name = knowledge("crosswalks/dspace")["fields"], heading[1].lower()
    label = field.label
    if (terms := known.get(name)) is not None:
        reason = "the crosswalk for DSpace says so"
        label = replace(
            label, meaning=FixedMeaning(tuple(map(expand, terms.split())), None, reason)
        )
    language = language_tag(heading[2] or "")
    if not language and not any("||" in text or "::" in text for text in field.values.texts):
        return replace(field, label=label)
    values = []
    for value in field.values:
        if not isinstance(value.object, Literal) or value.object != Literal(value.text):
            values.append(value)
            continue
        texts = (_AUTHORITY.sub("", each.strip()) for each in value.text.split("||"))
        values += (value._replace(object=Literal(t, language=language), text=t) for t in texts if t)
    return (
        replace(field, label=label, values=Cells.of(values, field.values.ids)) if values else field
    )
