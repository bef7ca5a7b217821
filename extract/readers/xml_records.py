"""XML of any shape. The libraries' formats and their envelopes go through crosswalks."""

import re

from ...data import knowledge
from ..errors import InputError
from ..model import Extraction
from ..nested.answers import check_for_error, warn_if_incomplete
from ..nested.envelopes import library_listing
from ..nested.lists import listings_in
from ..nested.recording import record_listings
from ..nested.trees import RecordList
from ..nested.xml_trees import XmlTrees
from ..sources.formats import extension, root_tag
from ..sources.xml import parse_xml, standalone, xml_events
from . import pages
from .offer import Offer

_HEAD = 65536
_TRANSFORMED = re.compile(r":transformation\s*=|<\?xml-stylesheet[^>]*\bmeta\b")
_CARRIES_RDF = re.compile(
    r"[<:]RDF[\s>]|/annotation-ns#|\s(?:typeof|vocab|itemprop)\s*=|\sproperty\s*=\s*.\w+:"
)


def read(offer: Offer) -> Extraction:
    text, options = offer.decoded.text, offer.options
    is_known = _may_be_known(text)
    asked = options.xslt or options.only or options.also or _TRANSFORMED.search(text, 0, _HEAD)
    may_lead_on = options.catalog or options.fetch or _CARRIES_RDF.search(text, 0, _HEAD)
    if asked or (may_lead_on and not is_known):
        found = pages.read(offer)
        if found.fields or found.statements or found.warnings or options.xslt:
            return found
    found = offer.extraction(offer.decoded.warning)
    try:
        listings = _listings(text, found, is_known=is_known)
    except InputError as error:
        says_xml = text.lstrip().startswith("<?xml") or "xmlns" in root_tag(text)[1]
        if says_xml or extension(found.name) == ".xml" or "well-formed" not in error.cause:
            raise
        return pages.read(offer)  # A piece of a page, which begins with a tag of its own.
    record_listings(listings, options, found)
    return found


def _may_be_known(text: str) -> bool:
    root, head = root_tag(text)[0].rpartition(":")[2], text[:_HEAD]
    envelopes = knowledge("crosswalks/envelopes").values()
    signs = knowledge("crosswalks/index")["signs"]
    return any(root in each["roots"] for each in envelopes) or any(each in head for each in signs)


def _listings(text: str, found: Extraction, *, is_known: bool) -> list[RecordList]:
    data = standalone(text)
    if is_known and (listing := library_listing(parse_xml(data, found.name), found)):
        return [listing]
    tree = XmlTrees(found.name).of_events(xml_events(data, found.name))
    listings = listings_in(tree, is_xml=True)
    check_for_error(tree, listings, found.name)
    if listings:
        warn_if_incomplete(listings[0], found)
    return listings
