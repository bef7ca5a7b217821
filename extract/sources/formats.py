"""Telling what an input is: by its media type, its name, or else its first lines."""

from __future__ import annotations

import json
import re
from collections import Counter
from pathlib import PurePosixPath

from ..patterns import lazy_pattern
from .source import Source

RDF_FORMATS = ("ttl", "nt", "nq", "trig", "xml", "jsonld")
WORKBOOK_FORMATS = ("xlsx", "xls", "ods")
SHEET_FORMATS = ("csv", "tsv", *WORKBOOK_FORMATS)
FORMATS = ("html", *SHEET_FORMATS, "json", "jsonl", "marc", *RDF_FORMATS)
"""Here "xml" is RDF/XML, as in `-f`, or any XML that has no RDF in it."""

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
    **dict.fromkeys((".json", ".geojson"), "json"),
    **dict.fromkeys((".jsonl", ".ndjson", ".geojsonl"), "jsonl"),
    **dict.fromkeys((".mrc", ".marc"), "marc"),
    # These hold more than one format, so the content decides.
    ".owl": None,
    **dict.fromkeys((".xml", ".marcxml", ".mods", ".rss", ".atom"), None),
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
    "application/json": "json",
    "application/geo+json": "json",
    "application/jsonl": "jsonl",
    "application/x-ndjson": "jsonl",
    "application/marc": "marc",
}

_NODE = r"(?:<[^<>\s]*>|_:\S+)"
_QUAD = lazy_pattern(rf'^{_NODE}\s*{_NODE}\s*(?:{_NODE}|".*"\S*)\s+{_NODE}\s*\.\s*$', re.MULTILINE)
_TURTLE = lazy_pattern(
    r"""(?: \s | \#.*\n )*+
    (?: @prefix\s | @base\s | (?i:prefix)\s+\S*:\s*< | (?i:base)\s+< | (?i:graph)\s+< | _:\S+\s+<
      | <(?![?!])[^<>\s]*> \s* (?: a\s+<\w+: | <\w+:[^<>\s]*[/\#:][^<>\s]*(?<!/)> )
      | (?: <\w+:[^<>\s]*> [ \t]+ ){2} ["<_] .* \. [ \t\r]* (?:\n|$)
      | <\w+:[^<>\s]*> \s* \{ | <\w+://[^<>\s]*> )""",
    re.VERBOSE,
)
_JSON = lazy_pattern(
    r'[\s\x1e]*(?:\[\s*(?:null\s*,\s*)*)*\{\s*["}]|\s*\[\s*\]\s*$|\s*\[\s*\[\s*"|\s*\[\s*"[^"]*"\s*[,\]]'
)
_MARC = lazy_pattern(rb"\s*\d{5}[a-zA-Z ][ -~]{6}\d{5}[ -~]{7}[ -~]{3}\d{9}")
_CITATIONS = lazy_pattern(r"(?:\s|%.*\n)*+(?:@[A-Za-z]+\s*\{|TY  - |=LDR  )")
"""BibTeX, RIS and MARC's mnemonic form, whose commas could pass for a table's."""
_LINKED = lazy_pattern(r'"(?:@context|@graph|@id|https?://[^"\s]*)"\s*:')
_ROOT = lazy_pattern(
    r"(?:\s|<\?.*?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<([^\s<>/!?]+)([^>]*)",
    re.DOTALL | re.IGNORECASE,
)
HTML_ROOT = lazy_pattern(
    r"(?:\w+:)?(?:html|head|body|title|meta|link|base|style|script|table|caption|thead|tbody|tr"
    r"|div|span|[pabi]|[duo]l|h[1-6r]|section|article|main|header|nav|figure|form|center|font|pre"
    r"|br|img|address|blockquote|)",
    re.IGNORECASE,
)
"""The tags that a page, or a piece of one, may begin with."""
_HTML = lazy_pattern(r"<(?:!doctype html|html|head|body|table|dl)[\s>]", re.IGNORECASE)


def is_marc(data: bytes) -> bool:
    """Whether the bytes begin with the leader and the directory of ISO 2709."""
    return bool(_MARC.match(data)) and b"\x1e" in data[:100_000]


def is_linked_data(text: str) -> bool:
    """Whether some JSON is JSON-LD: its top has a context or a graph, or IRIs for its keys."""
    if not _LINKED.search(text):
        return False
    try:
        top = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return "Extra data" not in str(error) and '"@context"' in text
    nodes = [each for each in (top if isinstance(top, list) else [top]) if isinstance(each, dict)]
    return any(
        "@context" in node
        or "@graph" in node
        or any(re.match("https?://", key) for key in node if not _is_keyed_by_iris(node))
        or (node.keys() <= {"@id", "@type"} and "@type" in node)
        for node in nodes
    )


def _is_keyed_by_iris(node: dict[str, object]) -> bool:
    return all(isinstance(each, dict) and "@id" not in each for each in node.values())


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
    if head.startswith("#LINK") and "\n#property\t" in head:  # LinkData.org's text files.
        return "tsv"
    return "csv" if _is_delimited(head) and not _CITATIONS.match(head) else "html"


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
