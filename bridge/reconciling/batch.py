"""Values from JSON Lines."""

import json
from collections.abc import Iterator

from ..extract.errors import InputError
from ..extract.sources.textfiles import read_text
from ..settings import File

_EXAMPLE = 'each line must be a JSON object such as {"value": "絵本"}'


def read_values(file: File) -> list[str]:
    """Every value of a file, or of standard input for "-". One bad line refuses them all."""
    return list(_values(str(file), read_text(file)))


def _values(name: str, text: str) -> Iterator[str]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            raise InputError(name, f"not JSON: {_EXAMPLE}", number) from None
        if not isinstance(row, dict) or not isinstance(row.get("value", []), str | None):
            raise InputError(name, f'no "value" that is text: {_EXAMPLE}', number)
        yield (row["value"] or "").encode(errors="replace").decode()
