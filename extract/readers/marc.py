"""MARC 21 in its binary form, ISO 2709. Each record goes through the crosswalk for MARCXML."""

import logging
import re
import warnings
from collections.abc import Iterator
from unicodedata import normalize

import pymarc
from lxml import etree
from lxml.etree import _Element

from ..errors import InputError
from ..model import Extraction
from ..nested.crosswalks import crosswalk_for
from ..nested.envelopes import Wrapped, listing_of
from ..nested.recording import record_listings
from ..records import ValuePath
from .offer import Offer

_END_OF_RECORD = b"\x1d"
_NOT_MARC_8 = re.compile(rb"\A[^\x1b]*?[\x80-\xff]{5}")
"""Without an escape to another script, a high byte is an accent or a letter among plain ones."""
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

# Its notes on indicators name no file and no record.
logging.getLogger("pymarc").setLevel(logging.ERROR)


def read(offer: Offer) -> Extraction:
    found = offer.extraction()
    records = map(Wrapped, _elements(offer, found))
    listing = listing_of(records, ValuePath("/record", "", 1), found)
    record_listings([listing], offer.options, found)
    return found


def _elements(offer: Offer, found: Extraction) -> Iterator[_Element]:
    chunks = [each.lstrip() for each in offer.source.data.split(_END_OF_RECORD)]
    chunks = [each for each in chunks if each.strip(b"\x00\x1a")]
    faults: list[str] = []
    for number, chunk in enumerate(chunks, 1):
        try:
            element = _element(_parsed(chunk + _END_OF_RECORD, offer.options.encoding))
        except (pymarc.PymarcException, ValueError, LookupError) as error:
            faults.append(f"record {number} cannot be read: {error}")
            element = None
        if element is not None and not crosswalk_for(element):
            faults.append(f"record {number} has no title in field 245, and UNIMARC is not read")
        elif element is not None:
            yield element
    if faults and len(faults) == len(chunks):
        raise InputError(found.name, f"it has no record of MARC 21: {faults[0]}")
    if faults:
        found.warn(f"{len(faults):,} of {len(chunks):,} records are left out; {faults[0]}")


def _parsed(data: bytes, encoding: str | None) -> pymarc.Record:
    """Many a system writes UTF-8 and leaves the leader saying MARC-8."""
    is_utf8 = not data.isascii() and "\ufffd" not in data.decode(errors="replace")
    if not (is_utf8 or encoding or data[9:10] == b"a") and _NOT_MARC_8.search(data):
        raise ValueError("it is neither MARC-8 nor UTF-8, so --encoding must name its encoding")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return pymarc.Record(
            data,
            force_utf8=is_utf8 and not encoding,
            hide_utf8_warnings=True,
            utf8_handling="replace",
            file_encoding=encoding or "iso8859-1",
        )


def _element(record: pymarc.Record) -> _Element:
    def add(parent: _Element, name: str, text: str | None, **attributes: str) -> _Element:
        element = etree.SubElement(
            parent, name, {k: _NOT_XML.sub("", v) for k, v in attributes.items()}
        )
        element.text = text and normalize("NFC", _NOT_XML.sub("", text))
        return element

    root = etree.Element("record")
    add(root, "leader", str(record.leader))
    for field in record.fields:
        if field.is_control_field():
            add(root, "controlfield", field.data, tag=field.tag)
            continue
        first, second = field.indicator1, field.indicator2
        element = add(root, "datafield", None, tag=field.tag, ind1=first, ind2=second)
        for code, value in field.subfields:
            add(element, "subfield", value, code=code)
    return root
