"""The YAML that describes an SSSOM file: in comments above its table, or in a file beside it."""

import csv
import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path

import yaml

from ..extract.errors import InputError
from ..extract.sources.textfiles import read_text
from ..lexicon import Lexicon
from .sssom import FORMAT, Prefixes

_CREDIT = "Made with EDICT (EDRDG) and WordNet (Princeton) and the Japanese WordNet (NICT)"
_KEY = re.compile(r" *\w+:( |$)")


def uncommented(line: str, delimiter: str) -> str:
    """A line above the table, less its # and the quotes and padding that a spreadsheet gives it."""
    line = line.rstrip(f"{delimiter} \r")
    if line.startswith('"#'):
        line = delimiter.join(next(csv.reader([line], delimiter=delimiter), []))
    return line[1:] if line.startswith("#") else line and f"# {line}"


def read_prefixes(name: str, lines: Sequence[str]) -> dict[str, str]:
    """The `curie_map` of a mapping file, given the uncommented lines above its header row."""
    beside = (Path(name).with_suffix(suffix) for suffix in (".yml", ".yaml"))
    file = next(filter(Path.is_file, beside), None)
    outside = _loaded(str(file), read_text(file)) if file else {}
    return outside | _declared(name, lines)


def entry(lines: Sequence[str], key: str) -> str | None:
    """What follows a key on its line, or None if no line has the key."""
    found = (re.match(rf"\s*{key}:(.*)", line) for line in lines)
    return next((match[1].strip(" '\"") for match in found if match), None)


def header(prefixes: Prefixes, name: str, earlier: Sequence[str] = (), *, licence: str = "") -> str:
    """The lines above a table: those of an earlier file, with whatever they lack.

    Ours have no commas or quotes, which a spreadsheet would rewrite.
    """
    entries = {
        "mapping_set_id": f"https://w3id.org/kakehashi/mappings/{name}",
        "license": licence or Lexicon.open().licence,
        "mapping_tool": "kakehashi",
        "comment": _CREDIT,
        "other": f"kakehashi_format={FORMAT}",
    }
    lines = _with_prefixes(earlier, prefixes.used)
    indent = _indent(next(filter(_KEY.match, lines)))
    added = [f"{indent}{key}: {text}" for key, text in entries.items() if entry(lines, key) is None]
    # These come first, since a folder's reader knows our output by its first lines.
    return "".join(f"#{line}\n" for line in (*added, *lines) if line.strip())


def _with_prefixes(lines: Sequence[str], prefixes: Mapping[str, str]) -> list[str]:
    """The lines, with a `curie_map` that has these prefixes. The rest stays as it was typed."""
    places = _curie_map(lines)
    if len(places) < 2 or "{" in lines[places[0]]:
        indent = _indent(next((line for line in lines if _KEY.match(line)), " "))
        added = [f"{indent}  {prefix}: {_scalar(iri)}" for prefix, iri in sorted(prefixes.items())]
        rest = [line for place, line in enumerate(lines) if place not in places]
        return [f"{indent}curie_map:", *added, *rest]
    indent, end = _indent(lines[places[1]]), places[-1] + 1
    missing = sorted(prefixes.keys() - _declared("", lines).keys())
    return [
        *lines[:end],
        *(f"{indent}{name}: {_scalar(prefixes[name])}" for name in missing),
        *lines[end:],
    ]


def _scalar(iri: str) -> str:
    """YAML takes `urn:x:` for a key. A spreadsheet leaves single quotes alone."""
    return "'{}'".format(iri.replace("'", "''")) if iri.endswith(":") else iri


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _curie_map(lines: Sequence[str]) -> list[int]:
    """The places of its lines. People leave remarks among the others, which are no YAML."""
    start = next((n for n, line in enumerate(lines) if line.strip().startswith("curie_map")), None)
    if start is None:
        return []
    indent = _indent(lines[start]) + " "
    next_key = re.compile(rf"(?!{indent}){_KEY.pattern}")
    after = takewhile(lambda n: not next_key.match(lines[n]), range(start + 1, len(lines)))
    return [start, *(n for n in after if lines[n].startswith(indent) or lines[n].strip() == "}")]


def _declared(name: str, lines: Sequence[str]) -> dict[str, str]:
    places = set(_curie_map(lines))
    return _loaded(name, "\n".join(line if n in places else "" for n, line in enumerate(lines)))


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
