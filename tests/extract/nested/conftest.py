import json

import pytest

from kakehashi.extract import extract


@pytest.fixture
def rows():
    """The first record set of some JSON or XML, as a dict of texts for each record."""

    def read(given, **options):
        text = given if isinstance(given, str | bytes) else json.dumps(given, ensure_ascii=False)
        records = extract(text.encode() if isinstance(text, str) else text, **options).record_sets[
            0
        ]
        columns = {field.label.text: field.values.by_record() for field in records.fields}
        return [
            {heading: cells[place] for heading, cells in columns.items() if cells[place]}
            for place in range(len(records.ids))
        ]

    return read
