"""Questions from JSON Lines: `label`, and optionally `context`, `siblings`, `values` and `role`."""

import json
from collections.abc import Iterator
from typing import Any

from ..extract.errors import InputError
from ..extract.sources.textfiles import read_text
from ..settings import File
from .model import Question

_EXAMPLE = 'each line must be a JSON object such as {"label": "著者"}'


def read_questions(file: File) -> list[Question]:
    """Every question of a file, or of standard input for "-". One bad line refuses them all."""
    return list(_questions(str(file), read_text(file)))


def _questions(name: str, text: str) -> Iterator[Question]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _question(json.loads(line))
            except (json.JSONDecodeError, RecursionError):
                raise InputError(name, f"not JSON: {_EXAMPLE}", number) from None
            except ValueError as error:
                raise InputError(name, str(error), number) from None


def _question(row: Any) -> Question:
    if not isinstance(row, dict) or row.get("label") is None:
        raise ValueError(f'no "label": {_EXAMPLE}')
    role = row.get("role") or "property"
    if role not in ("property", "class"):
        raise ValueError('"role" must be "property" or "class"')
    return Question(
        _text(row["label"], "label"),
        _text(row.get("context") or "", "context"),
        _texts(row, "siblings"),
        _texts(row, "values"),
        "class" if role == "class" else "property",
    )


def _texts(row: dict[str, Any], key: str) -> tuple[str, ...]:
    given = row.get(key) or []
    if not isinstance(given, list):
        raise ValueError(f'"{key}" must be a list')
    return tuple(_text(each, key) for each in given if each is not None)


def _text(value: Any, key: str) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f'"{key}" must hold text, not {json.dumps(value)[:40]}')
    text = value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="replace").decode()
