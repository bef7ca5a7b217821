import csv
import io
from types import SimpleNamespace

import pytest
from pyoxigraph import NamedNode

from kakehashi.extract import extract
from kakehashi.extract.records import Cells, Field, Label
from kakehashi.harmonise.harmoniser import Harmoniser, Selection
from kakehashi.mapping import Mapping, Question, Reading
from kakehashi.mapping.documents import MappedDocument, MappedRecordSet, RowType
from kakehashi.mapping.mapper import mapper_for
from kakehashi.settings import Settings

SCHEMA = "https://schema.org/"


def mapping(label, path):
    """A label's reading, from "name", "author/birthDate" or None."""
    if path is None:
        return Mapping(Question(label))
    via, _, term = path.rpartition("/")
    reading = Reading(SCHEMA + term, term, 1, "subPropertyOf", via=SCHEMA + via if via else None)
    return Mapping(Question(label), (reading,))


@pytest.fixture
def harmonised():
    """The records of a page or a CSV whose headings mean what `terms` says, with no mapper."""

    def run(text, terms, rows=None, base=None, **selection):
        format = "html" if text.startswith("<") else "csv"
        shape = "all=records" if format == "csv" else ()
        found = extract(text.encode(), input_format=format, base=base, tables=shape)
        label, mapped = Label("rows", NamedNode("urn:rows"), "class"), []
        for records in found.record_sets:
            mappings = [mapping(f.label.text, terms.get(f.label.text)) for f in records.fields]
            members = Field(label, Cells(records.ids, ["rows"] * len(records.ids)))
            row_type = RowType(members, mapping("rows", rows)) if records.headings else None
            mapped.append(MappedRecordSet(records, mappings, row_type))
        harmoniser = Harmoniser(mapper_for(Settings()), Selection(**selection))
        said = found.name, found.base, mapped, found.statements, found.warnings
        harmoniser.add(MappedDocument(*said, separator=found.separator))
        return harmoniser.finish()

    return run


@pytest.fixture
def column(harmonised):
    """The records of some texts under one term, without the columns that every record has."""

    def run(term, *texts, heading="Heading", **selection):
        lines = io.StringIO()
        csv.writer(lines).writerows(
            [("Key", heading), *((f"k{n}", t) for n, t in enumerate(texts))]
        )
        found = harmonised(lines.getvalue(), {heading: term}, unmapped=term is None, **selection)
        rows = [{k: v for k, v in row.items() if k[0] != "@" and k != "Key"} for row in found]
        return SimpleNamespace(rows=rows, warnings=found.warnings)

    return run
