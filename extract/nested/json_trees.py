"""JSON and JSON Lines as trees."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..errors import InputError
from .trees import NumberText, Tree, branch, nested_too_deeply, on_line

_SPACE = re.compile(r"[ \t\r\n\x1e]*")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|[^\s"\[\]{},]+', re.DOTALL)
_SURROGATES = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)
_BATCH_LINES = 2000


class JsonValues(NamedTuple):
    """The values of a file, of which JSON has one, with the line on which each begins."""

    trees: list[Tree]
    lines: Sequence[int]


def _object(pairs: list[tuple[str, Tree]]) -> Tree:
    found = dict(pairs)
    return found if len(found) == len(pairs) else branch(pairs)


_decoder = partial(
    json.JSONDecoder,
    parse_int=str,
    parse_float=NumberText,
    parse_constant=lambda _: None,
    strict=False,
)


def parse_json(text: str, name: str) -> JsonValues:
    """One value, or several in a row. Raises `InputError` or `LimitError`."""
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if "\\ud" in text or "\\uD" in text:  # Half of a pair is no character.
        text = _SURROGATES.sub(lambda found: found[1] or "\ufffd", text)
    try:
        return _one_a_line(text) or _in_a_row(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = "it ends too early" if error.pos >= len(text.rstrip()) else cause
        cause = f"not valid JSON: {cause[0].lower()}{cause[1:]}"
        raise InputError(name, cause, error.lineno, error.colno) from None
    except RecursionError:
        raise nested_too_deeply(name) from None


def _one_a_line(text: str) -> JsonValues | None:
    """The quick way, for JSON Lines and for JSON on one line. A batch of lines shares its keys."""
    first = re.match(r"\s*(.*)", text)
    if not first or not first[1].rstrip().endswith(("}", "]")):
        return None
    lines = text.split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    decode = _decoder(object_pairs_hook=_object).decode
    trees: list[Tree] = []
    with suppress(json.JSONDecodeError):
        for start in range(0, len(numbers), _BATCH_LINES):
            batch = [lines[number - 1] for number in numbers[start : start + _BATCH_LINES]]
            trees += decode(f"[{','.join(batch)}]")
    return JsonValues(trees, numbers) if len(trees) == len(numbers) else None


def _in_a_row(text: str) -> JsonValues:
    decode = _decoder(object_pairs_hook=tuple).raw_decode
    parsed, end = [], 0
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        value, end = decode(text, start)
        parsed.append(value)
    lines = _lines_of_scalars(text)
    return JsonValues([_with_lines(each, lines) for each in parsed], ())


def _lines_of_scalars(text: str) -> Iterator[int]:
    line, last = 1, 0
    for token in _TOKEN.finditer(text.replace("\x1e", " ")):
        if not token[1]:
            line += text.count("\n", last, last := token.start())
            yield line


def _with_lines(parsed: Tree, lines: Iterator[int]) -> Tree:
    if type(parsed) is tuple:
        return branch([(key, _with_lines(value, lines)) for key, value in parsed])
    if type(parsed) is list:
        return [_with_lines(each, lines) for each in parsed]
    line = next(lines)
    return on_line(parsed, line) if isinstance(parsed, str) else parsed
