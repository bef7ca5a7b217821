"""The YAML that describes an SSSOM file: in comments above its table, or in a file beside it."""

import csv
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import yaml

from ...extract.errors import InputError
from ...extract.sources.textfiles import read_text


def read_prefixes(name: str, lines: Sequence[str], delimiter: str) -> dict[str, str]:
    """The `curie_map` of a mapping file, given the lines above its header row."""
    beside = (Path(name).with_suffix(suffix) for suffix in (".yml", ".yaml"))
    file = next(filter(Path.is_file, beside), None)
    outside = _loaded(str(file), read_text(file)) if file else {}
    return outside | _loaded(name, _used([_uncommented(line, delimiter) for line in lines]))


def _used(lines: Sequence[str]) -> str:
    """The `curie_map` entry alone. People leave remarks among the others, which are no YAML."""
    start = next((n for n, line in enumerate(lines) if line.strip().startswith("curie_map")), None)
    if start is None:
        return ""
    indent = " " * (len(lines[start]) - len(lines[start].lstrip()) + 1)
    next_key = re.compile(rf"(?!{indent}) *\w+:( |$)")
    entry = takewhile(lambda line: not next_key.match(line), lines[start + 1 :])
    inside = (line if line.startswith(indent) or line.strip() == "}" else "" for line in entry)
    return "\n" * start + "\n".join([lines[start], *inside])


def _uncommented(line: str, delimiter: str) -> str:
    """A line of YAML, less the quotes and the padding that a spreadsheet gives it."""
    line = line.rstrip(f"{delimiter} \r")
    if line.startswith('"#'):
        line = delimiter.join(next(csv.reader([line], delimiter=delimiter), []))
    return line[1:] if line.startswith("#") else ""


def _loaded(name: str, text: str) -> dict[str, str]:
    try:
        found = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"the metadata is not valid YAML: {getattr(error, 'problem', None) or 'unreadable'}"
        raise InputError(name, cause, mark.line + 1 if mark else None) from None
    prefixes = (found.get("curie_map") if isinstance(found, dict) else None) or {}
    if not isinstance(prefixes, dict) or not all(isinstance(v, str) for v in prefixes.values()):
        raise InputError(name, "curie_map must give one IRI for each prefix")
    return prefixes
