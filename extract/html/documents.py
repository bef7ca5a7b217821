"""From a page's bytes to the `Document` that the dialects read."""

import re

from lxml.etree import _Element

from ..errors import InputError, LimitError
from ..model import Document, log
from ..options import DEFAULTS, Options
from ..rdf.iris import resolve
from ..sources.decoding import decode
from ..sources.formats import HTML_ROOT, declared_format, root_tag
from ..sources.locator import Locator
from ..sources.source import NO_ADDRESS, Source
from ..sources.xml import parse_xml, standalone
from .parsing import parse_html
from .text import collapse

_XHTML = "{http://www.w3.org/1999/xhtml}"
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_DEFAULT_NAMESPACE = re.compile(rb"""xmlns\s*=\s*["']http://www\.w3\.org/1999/xhtml["']""")


def parse(source: Source, options: Options = DEFAULTS) -> Document:
    """Decode and parse a page, or any other XML."""
    decoded = decode(source.data, source.charset, forced=options.encoding)
    if decoded.warning:
        log.warning("%s: %s", source.name, decoded.warning)
    return parse_text(decoded.text, source, options)


def parse_text(text: str, source: Source, options: Options) -> Document:
    """Parse a page that is already decoded."""
    if "\n" not in text:  # Old Macs' line ends, which libxml2 does not count.
        text = text.replace("\r", "\n")
    root, xml = _tree(text, source)
    address = source.iri(options.base)
    base = _base(root, address)
    # A saved page often records where it came from. A folder would name its neighbours too.
    saved = not options.base and address.startswith(("file:", NO_ADDRESS))
    if saved and re.fullmatch(r"https?://[^/]+/.*[^/]", base) and not base.startswith(NO_ADDRESS):
        address = base
    return Document(source.name, address, base, text, root, xml, source.path, source.named)


def title_of(document: Document) -> str:
    """What a browser puts on the page's tab."""
    heads = document.root.iterchildren("head")
    # An iterator looks ahead for its next match, which costs a walk of the whole page.
    title = (
        next(next(heads, document.root).iter("title"), None)
        if document.root.tag == "html"
        else None
    )
    if title is None or next(title.iterancestors("svg"), None) is not None:
        return ""
    return collapse("".join(title.itertext()))


def referred_document(locator: Locator, url: str) -> tuple[Document, Locator]:
    """The page or XML at a URL that a page names, and what it may read in its turn."""
    source = locator.get(url)
    try:
        return parse(source), locator.after(source)
    except LimitError as error:
        raise InputError(source.name, str(error).removeprefix(f"{source.name}: ")) from None


def _tree(text: str, source: Source) -> tuple[_Element, bytes | None]:
    tag, attributes = root_tag(text)
    is_html = HTML_ROOT.fullmatch(tag)
    says_xml = "xmlns" in attributes or text.startswith("<?xml")
    if says_xml or not is_html or "<!ENTITY" in text[:4096]:
        xml = standalone(text)
        try:
            if not is_html:
                return parse_xml(xml, source.name), xml
            root = _xhtml(xml, source.name)
            return (parse_html(text, source.name) if root is None else root), xml
        except InputError as error:
            if says_xml and not is_html and declared_format(source) != "html":
                raise
            log.info("%s; read as HTML", error)
    return parse_html(text, source.name), None


def _xhtml(xml: bytes, name: str) -> _Element | None:
    """The tree under plain names, or `None` if only an HTML parser would know its elements."""
    # Dropping the declaration is far quicker than renaming every element.
    root = parse_xml(_DEFAULT_NAMESPACE.sub(b"", xml, count=1), name)
    for element in list(root.iter(f"{_XHTML}*")):
        element.tag = str(element.tag).removeprefix(_XHTML)
    shouted = next(root.iter("BODY", "TABLE", "TR", "TD", "TH", "DL", "A", "META"), None)
    return root if root.tag == "html" and shouted is None else None


def _base(root: _Element, address: str) -> str:
    references = [root.get(_XML_BASE) or root.get("xml:base")]
    if root.tag == "html":
        references += [base.get("href") for base in root.iter("base") if base.get("href")][:1]
    for reference in filter(None, references):
        if resolved := resolve(reference, address):
            address = resolved.value.partition("#")[0]
    return address
