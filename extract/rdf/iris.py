"""From a link as someone typed it to a valid IRI."""

import re
from functools import lru_cache
from urllib.parse import quote, urljoin

from pyoxigraph import NamedNode

from ..patterns import lazy_pattern

_SIMPLE = lazy_pattern(r"(?:https?://|/(?!/)|\w[\w%-]*+(?![\w.+-]*:))[!-\[\]-~]*", re.ASCII)
_IGNORED = lazy_pattern(r"[\t\n\r]")
_UNSAFE = lazy_pattern(
    r"%(?![0-9A-Fa-f]{2})|\s|[^-\w.~:/?#\[\]@!$&'()*+,;=%\u00a1-\ud7ff\uf900-\ufdcf\ufdf0-\uffef]"
)
_AUTHORITY = lazy_pattern(r"[^/?#]*//[^/?#]*|")
_NO_RESOURCE = ("javascript:", "vbscript:", "data:", "about:")


def resolve(reference: str, base: str) -> NamedNode | None:
    """Where a browser would go, or `None` if the link leads to no resource."""
    if _SIMPLE.fullmatch(reference) and "/." not in reference:
        try:
            return NamedNode(_simply_joined(base, reference))
        except ValueError:
            pass
    reference = _IGNORED.sub("", reference).strip()
    if reference[:11].lower().startswith(_NO_RESOURCE):
        return None
    if "\\" in reference:
        path = re.split("[?#]", reference)[0]
        reference = path.replace("\\", "/") + reference[len(path) :]
    try:
        iri = _UNSAFE.sub(lambda unsafe: quote(unsafe[0], safe=""), _joined(base, reference))
        try:
            return NamedNode(iri)
        except ValueError:
            return NamedNode(_without_stray_delimiters(iri))
    except ValueError:
        return None


def _simply_joined(base: str, reference: str) -> str:
    """Most links have no dot segments and nothing to escape, and need none of urljoin's time."""
    if reference.startswith(("http://", "https://")):
        return reference
    return _stem(base, "/" if reference[0] == "/" else ".") + reference.removeprefix("/")


@lru_cache(maxsize=16)
def _stem(base: str, reference: str) -> str:
    stem = urljoin(base, reference)
    return stem if stem.endswith("/") else ""


def _joined(base: str, reference: str) -> str:
    if reference.startswith("#") or not reference:
        return base.partition("#")[0] + reference
    if reference.startswith(("http://", "https://")) and "/." not in reference:
        return reference
    # urljoin drops an empty fragment, which is how many namespaces end.
    return urljoin(base, reference).removesuffix("#") + "#" * reference.endswith("#")


def _without_stray_delimiters(iri: str) -> str:
    authority = _AUTHORITY.match(iri)
    start = authority.end() if authority else 0
    path, mark, fragment = iri[start:].replace("[", "%5B").replace("]", "%5D").partition("#")
    return iri[:start] + path + mark + fragment.replace("#", "%23")


def fragment(base: str, name: str) -> NamedNode:
    """The IRI of a part of a document. It is where a link to `#name` leads."""
    safe = _UNSAFE.sub(lambda unsafe: quote(unsafe[0], safe=""), name)
    return NamedNode(f"{base}#{safe.replace('#', '%23').replace('[', '%5B').replace(']', '%5D')}")
