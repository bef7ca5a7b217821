"""WEKO3's export: five header lines, in which each heading is a path through a nested item."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.etree import _Element

from ...data import knowledge
from ..errors import InputError
from ..model import Extraction
from ..nested.envelopes import Wrapped, listing_of
from ..nested.recording import language_tag, record_listings
from ..nested.xml_trees import XML_LANG
from ..rdf.names import local_name
from ..records import ValuePath
from ..tables.delimited import delimited_sheet
from ..tables.grid import Allowance
from ..tables.sheet import Sheet
from .offer import Offer

_KEYS, _LABELS = 1, 2
"""The header lines with WEKO's own paths, and with the repository's words for them."""
_NOT_XML = re.compile("[\ufffe\uffff]")

_Path = Sequence[tuple[str, str, str]]
"""For each level: WEKO's key with its index, the element's name, and the key alone."""


def read(offer: Offer) -> Extraction:
    name, text = offer.source.name, offer.decoded.text
    found = offer.extraction(offer.decoded.warning)
    delimiter = re.search("[\t,;]|$", text)[0] or "\t"  # type: ignore[index]
    sheet = delimited_sheet(text, delimiter, Allowance(name, offer.options.max_cells), name)
    if sheet.height <= _LABELS or not sheet.texts(_KEYS)[0].startswith("#."):
        raise InputError(name, "it begins as WEKO's export does, but lacks its header lines", 2)
    listing = listing_of(_items(sheet), ValuePath("", ""), found)
    listing.rows = listing.lines
    record_listings([listing], offer.options, found)
    return found


def _items(sheet: Sheet) -> Iterator[Wrapped]:
    paths = list(map(_path, sheet.texts(_KEYS), sheet.texts(_LABELS)))
    for index in range(_LABELS + 1, sheet.height):
        texts = sheet.texts(index)
        if not texts[0].startswith("#"):
            yield Wrapped(_item(paths, texts), (), (sheet.lines or sheet.numbers)[index])


def _path(key: str, label: str) -> _Path:
    keys = key.lstrip("#.").removeprefix("metadata.").split(".")
    labels = label.lstrip("#.").split(".")
    labels = labels if len(labels) == len(keys) else keys
    names = (local_name(re.sub(r"\[\d+\]", "", each)) or "_" for each in labels)
    return [(k, name, k.partition("[")[0]) for k, name in zip(keys, names, strict=True)]


def _item(paths: Sequence[_Path], texts: Sequence[str]) -> _Element:
    item = etree.Element("weko-item")
    made: dict[tuple[str, ...], _Element] = {}
    languages = knowledge("crosswalks/weko")["languages"]
    for path, text in zip(paths, texts, strict=True):
        if not text:
            continue
        is_tag = len(path) > 1 and path[-1][1] in languages and path[-2][1] not in languages
        element, trail = item, tuple[str, ...]()
        for step, name, key in path[:-1] if is_tag else path:
            if (trail := (*trail, step)) not in made:
                made[trail] = etree.SubElement(element, name, {"weko-key": key})
            element = made[trail]
        if is_tag:
            element.set(XML_LANG, text if language_tag(text) else "")
        else:
            element.text = _NOT_XML.sub("", text)
    return item
