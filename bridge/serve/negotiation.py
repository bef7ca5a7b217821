"""Choosing a media type by the Accept header."""

import re
from collections.abc import Iterable

HTML = "text/html"
RDF_TYPES = {
    "text/turtle": "ttl",
    "application/n-triples": "nt",
    "application/rdf+xml": "xml",
    "application/ld+json": "jsonld",
}
RESULT_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}

_QUALITY = re.compile(r";\s*q\s*=\s*([01](?:\.[0-9]*)?|\.[0-9]+)")


def negotiate(accept: str, offered: Iterable[str]) -> str | None:
    """The offered type that the client likes best. Of equals, one it names wins, then the first."""
    qualities: dict[str, float] = {}
    for item in (accept.lower().strip() or "*/*").split(","):
        weight = _QUALITY.search(item)
        qualities[item.partition(";")[0].strip()] = float(weight[1]) if weight else 1

    def liking(media_type: str) -> tuple[float, bool]:
        ranges = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        quality = next((qualities[each] for each in ranges if each in qualities), 0)
        return quality, media_type in qualities

    best = max(offered, key=liking)
    return best if liking(best)[0] > 0 else None
