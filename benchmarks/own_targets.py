"""What a user's own target costs, against schema.org on the same tables, in CPU time.

`python -m fitting.own_fields --check` measures its accuracy and calibration.
"""

import tempfile
import time
from pathlib import Path
from urllib.parse import quote

from fitting.invented_targets import invented_targets
from kakehashi.mapping import Mapper, Question
from kakehashi.mapping.model import TableQuestion
from kakehashi.settings import Settings

COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment"
PROPERTY = "http://www.w3.org/1999/02/22-rdf-syntax-ns#Property"


def measure(name: str, settings: Settings, tables: list[TableQuestion]) -> None:
    start = time.process_time()
    mapper = Mapper(settings)
    mapper.map_table(tables[0])
    ready = time.process_time()
    columns = sum(len(mapper.map_table(each).columns) for each in tables[1:])
    each = 1000 * (time.process_time() - ready) / columns
    print(f"{name:12} first table {ready - start:.2f} s, then {each:.1f} ms a column")


def main() -> None:
    targets = invented_targets()
    tables = [
        TableQuestion([Question(f.headings[0], values=f.values) for f in each.fields])
        for each in targets[::6]
    ]
    fields = {field.name: field.definition for each in targets for field in each.fields}
    # Once beforehand, so that neither pays for the dictionaries' caches.
    measure("warming up", Settings(to="dc"), tables)
    measure("schema.org", Settings(to="schema"), tables)
    with tempfile.TemporaryDirectory() as folder:
        for count in (30, 700):
            path = Path(folder, f"{count}.ttl")
            lines = (
                f'<https://example.org/t#{quote(name)}> a <{PROPERTY}> ; <{COMMENT}> "{text}" .'
                for name, text in list(fields.items())[:count]
            )
            path.write_text("\n".join(lines), "utf-8")
            measure(f"{count} fields", Settings(vocab=path), tables)


if __name__ == "__main__":
    main()
