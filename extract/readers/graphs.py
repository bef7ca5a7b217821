"""RDF in any syntax, and OWL in its own."""

from ..model import Extraction
from ..sources.imports import read_graph
from .offer import Offer


def read(offer: Offer) -> Extraction:
    return read_graph(offer.source, offer.owl_format or offer.format, offer.options)
