"""Whole RDF in a page: `rdf:RDF` as elements, in a comment or in a script, and Turtle scripts."""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree
from pyoxigraph import RdfFormat

from ..errors import InputError
from ..html.attributes import as_xml, declared_prefixes, script_type
from ..html.carried_rdf import complaint, parsed, rdf_blocks, read_rdfxml, settled
from ..model import Document, Extraction
from ..options import Options
from ..rdf.terms import RDF, Triple
from ..sources.xml import parse_xml, standalone

_START = re.compile(r"<((?:[\w.-]+:)?RDF)[\s>]")
_NOT_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|xmp)[\s>].*?(?:</\1\s*>|\Z)", re.S | re.I
)
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_CDATA = re.compile(r"^\s*(?:#\s*)?<!\[CDATA\[|\]\]>\s*$")


def read(document: Document, options: Options, found: Extraction) -> None:
    def skip(what: str, error: SyntaxError | InputError) -> None:
        cause = error.cause if isinstance(error, InputError) else complaint(error)
        found.warn(f"skipped {what}: {cause}")

    # The elements make one graph, as they do for the inline-rdf transformation.
    inline: list[Triple] = []
    for block in rdf_blocks(as_xml(document)) if _has_elements(document) else ():
        try:
            inline += read_rdfxml(block, document.base)
        except SyntaxError as error:
            skip(f"the RDF/XML at line {block.sourceline}", error)
    prefixes = {"rdf": RDF, **declared_prefixes(document.text)}
    for line, text in _written_blocks(document):
        try:
            inline += _read_text(text, prefixes, document)
        except (SyntaxError, InputError) as error:
            skip(f"the RDF/XML at line {line}", error)
    for script in document.elements("script"):
        if script_type(script) == "text/turtle":
            try:
                inline += parsed(_CDATA.sub("", script.text or ""), RdfFormat.TURTLE, document.base)
            except SyntaxError as error:
                skip(f"the Turtle at line {script.sourceline}", error)
    found.statements += settled(inline, document.address)


def _has_elements(document: Document) -> bool:
    return next(rdf_blocks(document.root), None) is not None


def _written_blocks(document: Document) -> Iterator[tuple[int, str]]:
    """The `rdf:RDF` that the tree holds only as text, or that an HTML parser has mangled."""
    if not _START.search(document.text):
        return
    if document.root.tag == "html" and not _has_elements(document):
        markup = _NOT_MARKUP.sub(lambda hidden: "\n" * hidden[0].count("\n"), document.text)
        yield from _blocks_in(markup, 1)
    for node in document.root.xpath("//comment() | //script"):
        if node.tag is etree.Comment or script_type(node) == "application/rdf+xml":
            yield from _blocks_in(node.text or "", node.sourceline or 1, whole=True)


def _blocks_in(text: str, line: int, *, whole: bool = False) -> Iterator[tuple[int, str]]:
    position = 0
    while start := _START.search(text, position):
        end = re.compile(rf"</{re.escape(start[1])}\s*>").search(text, start.end())
        if end is None and whole:  # A comment that only mentions the element.
            return
        line += 0 if whole else text.count("\n", position, start.start())
        position = end.end() if end else len(text)
        yield line, text[start.start() : position]
        line += 0 if whole else text.count("\n", start.start(), position)


def _read_text(text: str, prefixes: dict[str, str], document: Document) -> list[Triple]:
    """A block that may lean on the page's prefixes, and on HTML's way with ampersands."""
    used = [(p, iri) for p, iri in prefixes.items() if f"{p}:" in text]
    declarations = " ".join(f'xmlns:{prefix}="{escape(iri)}"' for prefix, iri in used)
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text)
    page = parse_xml(standalone(f"<page {declarations}>{text}</page>"), document.name)
    return [triple for block in rdf_blocks(page) for triple in read_rdfxml(block, document.base)]
