"""HTML text to an lxml tree."""

import re

from lxml import etree
from lxml.etree import _Element

from ..sources.xml import check_limits

_END_OF_PAGE = re.compile(rb"</[hHbB][tToO][mMdD][lLyY](?<=(?i:html|body))(\s*)>")


def parse_html(text: str, name: str) -> _Element:
    """The tree of a page, however sloppy."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    data = text.encode().replace(b"\0", b"")
    # Browsers read on after </html>, and libxml2 does not.
    root = etree.fromstring(_END_OF_PAGE.sub(rb"\1", data), parser)
    for error in parser.error_log.filter_from_fatals():
        check_limits(error.message, name)
    return etree.Element("html") if root is None else root
