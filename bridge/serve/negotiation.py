"""Choosing a media type and a language by the Accept headers."""

import re
from collections.abc import Iterable, Sequence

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


def preferred_language(accept: str, offered: Sequence[str]) -> str:
    """The offered language that the client likes best, or else the first.

    >>> preferred_language("fr, ja-JP;q=0.8, en;q=0.5", ["en", "ja"])
    'ja'
    """
    liked = sorted(_qualities(accept).items(), key=lambda pair: -pair[1])
    languages = (tag.partition("-")[0] for tag, quality in liked if quality)
    return next((each for each in languages if each in offered), offered[0])


def _qualities(accept: str) -> dict[str, float]:
    items = ((item, _QUALITY.search(item)) for item in accept.lower().split(","))
    return {item.partition(";")[0].strip(): float(q[1]) if q else 1 for item, q in items}


def negotiate(accept: str, offered: Iterable[str]) -> str | None:
    """The offered type that the client likes best. Of equals, one it names wins, then the first."""
    qualities = _qualities(accept.strip() or "*/*")

    def liking(media_type: str) -> tuple[float, bool]:
        ranges = (media_type, f"{media_type.partition('/')[0]}/*", "*/*")
        quality = next((qualities[each] for each in ranges if each in qualities), 0)
        return quality, media_type in qualities

    best = max(offered, key=liking)
    return best if liking(best)[0] > 0 else None
