"""Putting JSON-LD's remote contexts in place, since pyoxigraph fetches nothing itself."""

import json
import re
from typing import Any

from pyoxigraph import RdfFormat

from ...data import word_list
from ..errors import InputError
from ..rdf.iris import resolve
from ..rdf.nesting import MAX_NESTING, check_nesting, too_deep
from ..rdf.terms import PREFIXES
from .decoding import decode
from .locator import Locator

_SCHEMA = re.compile(
    r"(?:(https?):)?(?://)?(?:www\.)?schema\.org/?(?:docs/jsonldcontext\.json(?:ld)?)?#?", re.I
)
_URL_PROPERTIES = word_list("url-properties")

_ACCEPT = "application/ld+json, application/json;q=0.9"
_MAX_CONTEXTS = 32


def with_contexts(data: Any, text: str, base: str, locator: Locator) -> str:
    """The JSON of `data`, which was read from `text`, with no context left to load.

    Raises `SyntaxError` if it then nests too deeply.
    """
    whole = json.dumps(_Contexts(text).inlined(data, base, locator))
    check_nesting(whole, RdfFormat.JSON_LD)
    return whole


def _schema_context(scheme: str, block: str) -> dict[str, Any]:
    """What a block needs of schema.org's context. Its terms keep the scheme that the page wrote."""
    namespace = f"{scheme}://schema.org/"
    return {
        "@vocab": namespace,
        "id": "@id",
        "type": "@type",
        **{p: PREFIXES[p] for p in ("rdf", "rdfs", "owl", "xsd", "skos", "foaf", "dc", "dcterms")},
        "schema": namespace,
        "dct": PREFIXES["dcterms"],
        **{name: {"@type": "@id"} for name in _URL_PROPERTIES if name in block},
    }


class _Contexts:
    """Replaces the remote contexts of one JSON-LD document with their content."""

    def __init__(self, block: str) -> None:
        self.block = block
        self.loaded = 0

    def inlined(self, data: Any, base: str, locator: Locator, depth: int = 0) -> Any:
        if depth > MAX_NESTING:
            raise too_deep()
        if isinstance(data, list):
            return [self.inlined(each, base, locator, depth + 1) for each in data]
        if not isinstance(data, dict) or "@value" in data:
            return data
        return {
            key: (self._context if key == "@context" else self.inlined)(
                value, base, locator, depth + 1
            )
            for key, value in data.items()
        }

    def _context(self, context: Any, base: str, locator: Locator, depth: int) -> list[Any]:
        if isinstance(context, list):
            return [part for each in context for part in self._context(each, base, locator, depth)]
        if isinstance(context, str):
            return self._remote(context, base, locator, depth)
        context = self.inlined(context, base, locator, depth)
        if isinstance(context, dict) and isinstance(context.get("@import"), str):
            imported = self._remote(context.pop("@import"), base, locator, depth)
            context = {k: v for part in [*imported, context] for k, v in (part or {}).items()}
        return [context]

    def _remote(self, reference: str, base: str, locator: Locator, depth: int) -> list[Any]:
        url = target.value if (target := resolve(reference, base)) else reference
        if (schema := _SCHEMA.fullmatch(reference.strip())) and not locator.lists(url):
            return [_schema_context((schema[1] or "https").lower(), self.block)]
        self.loaded += 1
        if self.loaded > _MAX_CONTEXTS:
            raise InputError(url, f"past the limit of {_MAX_CONTEXTS} remote contexts")
        source = locator.get(url, _ACCEPT)
        try:
            context = json.loads(decode(source.data, "utf-8", markup=False).text)["@context"]
        except (ValueError, LookupError, TypeError):
            raise InputError(url, "not a JSON document with an @context") from None
        return self._context(context, source.address or url, locator.after(source), depth + 1)
