"""Telling what an input is: by its media type, its name, or else its first lines."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import PurePosixPath

from .source import Source

RDF_FORMATS = ("ttl", "nt", "nq", "trig", "xml", "jsonld")
WORKBOOK_FORMATS = ("xlsx", "xls", "ods")
SHEET_FORMATS = ("csv", "tsv", *WORKBOOK_FORMATS)
FORMATS = ("html", *SHEET_FORMATS, *RDF_FORMATS)
"""Here "xml" is RDF/XML, as in `-f`, and "html" is any other markup."""

ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")

EXTENSIONS = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".xht", ".shtml", ".mht", ".mhtml"), "html"),
    ".csv": "csv",
    ".tsv": "tsv",
    # A workbook's own bytes tell its kind.
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "xlsx"),
    ".ttl": "ttl",
    ".n3": "ttl",
    ".nt": "nt",
    ".nq": "nq",
    ".trig": "trig",
    ".rdf": "xml",
    ".jsonld": "jsonld",
    # These hold more than one format, so the content decides.
    ".owl": None,
    ".xml": None,
    ".owx": None,
    ".ofn": None,
}

_MEDIA_TYPES = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "text/turtle": "ttl",
    "text/n3": "ttl",
    "application/n-triples": "nt",
    "application/n-quads": "nq",
    "application/trig": "trig",
    "application/rdf+xml": "xml",
    "application/ld+json": "jsonld",
}

_NODE = r"(?:<[^<>\s]*>|_:\S+)"
_QUAD = re.compile(rf'^{_NODE}\s*{_NODE}\s*(?:{_NODE}|".*"\S*)\s+{_NODE}\s*\.\s*$', re.MULTILINE)
_TURTLE = re.compile(
    r"""(?: \s | \#.*\n )*+
    (?: @prefix\s | @base\s | (?i:prefix)\s+\S*:\s*< | (?i:base)\s+< | (?i:graph)\s+< | _:\S+\s+<
      | <(?![?!])[^<>\s]*> \s* (?: a\s+<\w+: | <\w+:[^<>\s]*[/\#:][^<>\s]*(?<!/)> )
      | (?: <\w+:[^<>\s]*> [ \t]+ ){2} ["<_] .* \. [ \t\r]* (?:\n|$)
      | <\w+:[^<>\s]*> \s* \{ | <\w+://[^<>\s]*> )""",
    re.VERBOSE,
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_ROOT = re.compile(
    r"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<([^\s<>/!?]+)([^>]*)",
    re.DOTALL | re.IGNORECASE,
)
_HTML = re.compile(r"<(?:!doctype html|html|head|body|table|dl)[\s>]", re.IGNORECASE)


def declared_format(source: Source) -> str | None:
    """The format that the input's media type or name gives, if any."""
    if source.data.startswith(WORKBOOK_SIGNATURES):
        return "xlsx"
    media_type = (source.media_type or "").partition(";")[0].strip().lower()
    name = source.name if source.path else re.split("[?#]", source.name)[0]
    return _MEDIA_TYPES.get(media_type) or EXTENSIONS.get(extension(name))


def extension(name: str) -> str:
    """A name's extension, in lower case. That of a.ttl.gz is ".ttl"."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def sniffed_format(text: str) -> str:
    """The format that a text's beginning shows. Plain text is a page without tags."""
    head = text[:65536]
    if _TURTLE.match(head):
        # TriG includes Turtle and N-Triples.
        return "nq" if _QUAD.search(head) and "@prefix" not in head else "trig"
    if _JSON.match(head):
        return "jsonld"
    name, attributes = root_tag(text)
    if name.rpartition(":")[2] == "RDF" and "transformation" not in attributes:
        return "xml"
    if head.lstrip().startswith("<") or _HTML.search(head):
        return "html"
    return "csv" if _is_delimited(head) else "html"


def _is_delimited(text: str) -> bool:
    """Whether most lines have the same number of one delimiter, as prose does not."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text).splitlines()[:100] if line.strip()]
    for delimiter in "\t;,|":
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        if max(counts.values(), default=0) > max(1, len(lines) / 2):
            return True
    return False


def root_tag(text: str) -> tuple[str, str]:
    """The name and the attributes of the first start tag, as written."""
    match = _ROOT.match(text)
    return (match[1], match[2]) if match else ("", "")
