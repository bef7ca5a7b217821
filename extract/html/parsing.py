"""HTML text to an lxml tree."""

import re

from lxml import etree
from lxml.etree import _Element

from ..errors import LimitError
from ..sources.xml import check_limits

# Where libxml2 and browsers part: they read on after </html>, take </br> for <br>, and let <td/>
# open a cell. The letters are spelled out because IGNORECASE takes twice as long.
_MISREAD = re.compile(
    rb"<(?:/[hHbB][tToOrR](?:[mMdD][lLyY])?(?<=(?i:html|body|</br))\s*>"
    rb"|[tT][dDhH][ /][^<>]*+(?<=/)>)"
)
_BROWSER_DEPTH = 500
"""Browsers, and turbohtml, stop nesting elements a little past this."""


def parse_html(text: str, name: str) -> _Element:
    """The tree of a page, however sloppy."""
    try:
        return _parse(text, name)
    except LimitError:
        # libxml2 nests each cell in the last one's unclosed <font>, where a browser closes it.
        import turbohtml

        closed = turbohtml.parse(text).serialize()
        root = _parse("\n" * (text.count("\n") - closed.count("\n")) + closed, name)
        if root.xpath(f"boolean({'/*' * _BROWSER_DEPTH})"):
            raise
        return root


def _parse(text: str, name: str) -> _Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    data = text.encode().replace(b"\0", b"")
    root = etree.fromstring(_MISREAD.sub(_as_browsers_read, data), parser)
    for error in parser.error_log.filter_from_fatals():
        check_limits(error.message, name)
    return etree.Element("html") if root is None else root


def _as_browsers_read(tag: re.Match[bytes]) -> bytes:
    if tag[0].endswith(b"/>"):
        return tag[0][:-2] + b">"
    return b"<" + tag[0][2:] if tag[0][3:4] in b"rR" else tag[0][6:-1]
