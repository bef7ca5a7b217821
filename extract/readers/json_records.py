"""JSON of any shape, JSON Lines and GeoJSON."""

from ..model import Extraction
from ..nested.answers import check_for_error, warn_if_incomplete
from ..nested.json_trees import parse_json
from ..nested.lists import listings_in, listings_of_lines
from ..nested.recording import record_listings
from ..nested.trees import RecordList
from .offer import Offer


def read(offer: Offer) -> Extraction:
    found = offer.extraction(offer.decoded.warning)
    record_listings(_listings(offer.decoded.text, found), offer.options, found)
    return found


def _listings(text: str, found: Extraction) -> list[RecordList]:
    trees, lines = parse_json(text, found.name)
    if len(trees) != 1:
        return listings_of_lines(trees, lines)
    listings = listings_in(trees[0], is_xml=False)
    check_for_error(trees[0], listings, found.name)
    for each in listings:
        each.lines = [*lines] * len(each.items)
    if listings:
        warn_if_incomplete(listings[0], found)
    return listings
