"""The prefixes that RDFa's `prefix` attribute and XML's `xmlns:` declare."""

import re

from lxml.etree import _Element

from ..html.attributes import tokens
from ..rdf.iris import resolve

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")


def declared(element: _Element, address: str) -> dict[str, str]:
    """Those that one element declares, in lower case.

    `base` does not apply to a relative IRI here, so it is relative to the document's own address.
    """
    parent = element.getparent()
    inherited = {} if parent is None else parent.nsmap
    words = tokens(element, "prefix")
    pairs = [
        *(
            (name, iri)
            for name, iri in element.nsmap.items()
            if name and inherited.get(name) != iri
        ),
        *((name[6:], iri) for name, iri in element.items() if name.startswith("xmlns:")),
        *(
            (name[:-1], iri)
            for name, iri in zip(words[::2], words[1::2], strict=False)
            if name.endswith(":")
        ),
    ]
    return {
        name.lower(): _absolute(iri.strip(), address) for name, iri in pairs if name and iri.strip()
    }


def in_scope(element: _Element, address: str) -> dict[str, str]:
    """Those that are in force at an element."""
    found: dict[str, str] = {}
    for each in (element, *element.iterancestors()):
        found = declared(each, address) | found
    return found


def _absolute(iri: str, address: str) -> str:
    resolved = None if _SCHEME.match(iri) else resolve(iri, address)
    return resolved.value if resolved else iri
