"""Records as text, a piece at a time."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from ..extract.model import log
from ..output.columns import aligned
from ..output.files import chosen_format
from ..output.spreadsheets import FORMULA
from ..output.workbooks import check_destination
from .model import Cell

BETWEEN_VALUES_IN_TEXT = " | "

EXTENSIONS = {
    "": "table",
    ".txt": "table",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonld": "jsonld",
    ".json": "jsonld",
    ".ttl": "ttl",
    ".xlsx": "xlsx",
    ".geojson": "geojson",
}
_SPECIAL = frozenset(',"\r\n')
_OWN_NAME = re.compile("@[a-z]+")
_EMPTY = '""'
_MAY_HAVE_FORMULA = re.compile(r"\0\s*[=+\-@＝＋－＠]")


class Inert(str):
    """A text that a spreadsheet cannot run, though it begins as a formula does."""


def format_for(path: str | os.PathLike[str] | None, format: str | None) -> str:
    """The format that was asked for, or else the one that a file's extension names."""
    chosen = chosen_format(path, format, EXTENSIONS, "records")
    if chosen == "xlsx":
        check_destination(path)
    return chosen


def text_of(cell: Cell) -> str:
    if isinstance(cell, tuple):
        return BETWEEN_VALUES_IN_TEXT.join(map(text_of, cell))
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)


def as_table(names: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    yield aligned(names, (list(map(text_of, row)) for row in rows)) + "\n"


def as_csv(names: Sequence[str], blocks: Iterable[list[Sequence[Cell]]]) -> Iterator[str]:
    """With a byte order mark, without which Excel in Japan reads UTF-8 as Shift_JIS.

    The `csv` module takes twice as long, since it looks at every character of every cell.
    """
    header = [f"'{n}" if FORMULA.match(n) and not _OWN_NAME.fullmatch(n) else n for n in names]
    yield f"\ufeff{','.join(map(_quoted, header)) or _EMPTY}\r\n"
    guarded = 0
    for block in blocks:
        columns = []
        for cells in block:
            texts = [cell if isinstance(cell, str) else text_of(cell) for cell in cells]
            whole = "\0".join(["", *texts])
            if _MAY_HAVE_FORMULA.search(whole):
                live = {t for t in texts if FORMULA.match(t) and type(t) is not Inert}
                guarded += sum(map(live.__contains__, texts))
                texts = [f"'{text}" if text in live else text for text in texts]
            columns.append(map(_quoted, texts) if any(c in whole for c in _SPECIAL) else texts)
        # A blank line would be no record.
        yield "".join(f"{line or _EMPTY}\r\n" for line in map(",".join, zip(*columns, strict=True)))
    if guarded:
        log.warning("put ' before %d CSV cell(s) that a spreadsheet would run", guarded)


def _quoted(text: str) -> str:
    return text if _SPECIAL.isdisjoint(text) else '"{}"'.format(text.replace('"', '""'))


def as_json_lines(records: Iterable[dict[str, Any]]) -> Iterator[str]:
    return (json_text(record) + "\n" for record in records)


def as_jsonld(context: object, nodes: Iterable[dict[str, Any]]) -> Iterator[str]:
    """A node a line."""
    yield f'{{"@context": {json_text(context)}, "@graph": ['
    for number, node in enumerate(nodes):
        yield f"{',' if number else ''}\n  {json_text(node)}"
    yield "\n]}\n"


def json_text(value: object) -> str:
    """No value can end the `script` element that it is pasted into, or its line."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[<\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)
