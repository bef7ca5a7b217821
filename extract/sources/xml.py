"""XML text to an lxml tree, with no access to files or the network."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from html.entities import html5
from typing import Any

from lxml import etree
from lxml.etree import _Element

from ..errors import InputError, LimitError

MAX_DEPTH = 2048
"""libxml2's own limit on nested elements."""

_SAFELY: dict[str, Any] = {"resolve_entities": "internal", "no_network": True, "huge_tree": True}
_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*\?>")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")
_CDATA = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
_OWN_ENTITY = re.compile(r"<!ENTITY\s+(\w+)\s+(SYSTEM|PUBLIC)?")


def standalone(text: str) -> bytes:
    """XML as UTF-8 that needs no DTD for XHTML's named entities. Lines keep their numbers."""
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    own = dict(_OWN_ENTITY.findall(text)) if "<!ENTITY" in text else {}

    def numeric(entity: re.Match[str]) -> str:
        name = entity[1]
        if own.get(name[:-1]):  # An external entity is never read, so it stands for nothing.
            return ""
        if name not in html5 or name[:-1] in own:
            return entity[0]
        return "".join(f"&#{ord(character)};" for character in html5[name])

    parts = _CDATA.split(text) if "<![CDATA[" in text else [text]
    parts[0::2] = [_ENTITY.sub(numeric, part) for part in parts[0::2]]
    return "".join(parts).encode()


def parse_xml(data: bytes, name: str) -> _Element:
    """The tree of `standalone` XML. Raises `InputError` if it is not well-formed."""
    with _refusing(name):
        root: _Element = etree.fromstring(data, etree.XMLParser(**_SAFELY))
    return root


def xml_events(data: bytes, name: str) -> Iterator[tuple[str, _Element]]:
    """As `parse_xml`, but the start and the end of each element as they are read."""
    with _refusing(name):
        yield from etree.iterparse(
            io.BytesIO(data), ("start", "end"), remove_comments=True, remove_pis=True, **_SAFELY
        )


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        check_limits(error.msg, name)
        cause = re.sub(r",? line \d+, column \d+$", "", " ".join(error.msg.split()))
        raise InputError(name, f"not well-formed XML: {cause}", error.lineno) from None


def check_limits(message: str, name: str) -> None:
    """Raise `LimitError` if libxml2's message says that one of its limits was passed."""
    if "depth in document" in message:
        raise LimitError(f"{name}: elements are nested deeper than the limit of {MAX_DEPTH:,}")
    if re.search("amplification|entity (reference loop|nesting)", message):
        raise LimitError(f"{name}: its entities expand past the limit of 5 times the file's size")
