"""What the Reconciliation Service API 0.2 asks of a scheme, as JSON in and JSON out."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

from ..extract.errors import LimitError, UsageError
from ..extract.rdf.terms import SKOS
from ..lexicon.vocabulary import split_iri
from ..names.folding import fold
from ..reconciling.model import Concept, ConceptMatch
from ..reconciling.reconciler import LIMIT, Reconciler

Json = dict[str, Any]

MOST_QUERIES = 1_000
_MOST_CANDIDATES = 100
_SUGGESTIONS = 10
_ANY_TYPE = SKOS + "Concept"
_PROPERTIES = {
    SKOS + "prefLabel": "label",
    SKOS + "altLabel": "other names",
    SKOS + "notation": "code",
    SKOS + "broader": "broader concept",
    SKOS + "definition": "definition",
    "iri": "IRI",
}


class SchemeService:
    """Answers for one scheme. A request that cannot be understood raises `UsageError`."""

    def __init__(self, reconciler: Reconciler, seconds: float) -> None:
        self._reconciler, self._seconds = reconciler, seconds
        self.scheme = reconciler.scheme
        counts = Counter(iri for concept in self.scheme.concepts for iri in concept.types)
        self._types = [_ANY_TYPE, *(iri for iri, _ in counts.most_common())]

    def manifest(self, url: str) -> Json:
        def service(path: str) -> Json:
            return {"service_url": url, "service_path": path}

        page = f"{url}/concept?id={{{{id}}}}"
        return {
            "versions": ["0.2"],
            "name": f"{self.scheme.short_name} (Kakehashi)",
            "identifierSpace": self.scheme.namespace,
            "schemaSpace": str(SKOS),
            "serviceVersion": version("kakehashi"),
            "defaultTypes": list(map(_type, self._types[:_SUGGESTIONS])),
            "view": {"url": page},
            "preview": {"url": page, "width": 420, "height": 160},
            "suggest": {
                kind: service(f"/suggest/{kind}") for kind in ("entity", "type", "property")
            },
            "extend": {"propose_properties": service("/properties"), "property_settings": []},
        }

    def results(self, queries: object) -> Json:
        """The answers to a batch. Each query is answered by itself, however they are batched."""
        if not isinstance(queries, dict):
            raise UsageError('queries must be a JSON object such as {"q0": {"query": "絵本"}}')
        if len(queries) > MOST_QUERIES:
            raise UsageError(f"a batch may have at most {MOST_QUERIES:,} queries")
        deadline, found = time.monotonic() + self._seconds, {}
        for key, query in queries.items():
            if time.monotonic() > deadline:
                raise LimitError(f"the batch was stopped after {self._seconds:g} s: send fewer")
            found[key] = {"result": list(map(self._candidate, self._matches(key, query)))}
        return found

    def suggestions(self, kind: str, prefix: str, cursor: int) -> Json:
        """What begins with some text, then what holds it, or else what it may be a name of."""
        typed = fold(prefix)
        if kind == "entity":
            concepts = self._suggested(prefix, typed)[cursor : cursor + _SUGGESTIONS]
            found = [self._entity(each) | {"notable": self._types_of(each)} for each in concepts]
        else:
            every = map(_type, self._types) if kind == "type" else map(_property, _PROPERTIES)
            fitting = [
                each for each in every if typed in fold(each["name"]) or prefix == each["id"]
            ]
            found = fitting[cursor : cursor + _SUGGESTIONS]
        return {"result": found}

    def properties(self, of_type: str) -> Json:
        return {"type": of_type or _ANY_TYPE, "properties": list(map(_property, _PROPERTIES))}

    def extension(self, query: object) -> Json:
        """Some properties of some concepts, for new columns."""
        match query:
            case {"ids": [*ids], "properties": [*properties]} if all(map(_is_text, ids)):
                wanted = [each.get("id") if isinstance(each, dict) else None for each in properties]
            case _:
                raise UsageError('extend must be a JSON object with "ids" and "properties"')
        if not all(isinstance(each, str) and each in _PROPERTIES for each in wanted):
            raise UsageError(f"a property's id is one of {', '.join(_PROPERTIES)}")
        known = list(dict.fromkeys(map(str, wanted)))
        rows = {iri: {each: self._values(iri, each) for each in known} for iri in ids}
        return {"meta": list(map(_property, known)), "rows": rows}

    def _matches(self, key: str, query: object) -> Sequence[ConceptMatch]:
        if not isinstance(query, dict):
            raise UsageError(f"the query {key[:40]!r} must be a JSON object")

        def field(name: str, default: Any, is_right: Callable[[Any], bool], what: str) -> Any:
            value = query.get(name)
            if value is not None and not is_right(value):
                raise UsageError(f"the {name} of the query {key[:40]!r} must be {what}")
            return default if value is None else value

        text = field("query", "", lambda x: isinstance(x, str | int | float), "text")
        limit = field("limit", LIMIT, lambda x: isinstance(x, int | float) and x >= 0, "a count")
        types = field("type", [], lambda x: all(map(_is_text, _listed(x))), "an IRI, or several")
        properties = field("properties", [], _are_properties, 'a list of {"pid": …, "v": …}')
        context = [text for each in properties for text in self._texts(each["v"])]
        codes = (
            t for p in properties if p["pid"] == SKOS + "notation" for t in self._texts(p["v"])
        )
        wanted = [] if _ANY_TYPE in _listed(types) else list(filter(None, _listed(types)))
        value = next(filter(self._reconciler.knows, codes), str(text))
        most = int(min(limit, _MOST_CANDIDATES))
        found = self._reconciler.reconcile(
            value, context=context, types=wanted, limit=most
        ).concepts
        needed = set(wanted if query.get("type_strict") == "all" else ())
        return [each for each in found if needed.issubset(each.concept.types)]

    def _texts(self, values: object) -> Iterator[str]:
        """A property's values. One that was reconciled before comes as an id."""
        for value in _listed(values):
            if not isinstance(value, dict):
                yield str(value)
            elif concept := self.scheme.by_iri.get(str(value.get("id"))):
                yield concept.label
            else:
                yield str(value.get("name", ""))

    def _candidate(self, found: ConceptMatch) -> Json:
        """OpenRefine shows a score without its decimals, so it is in percent."""
        return self._entity(found.concept) | {
            "score": round(100 * found.score, 1),
            "match": found.match,
            "type": self._types_of(found.concept),
            "features": [{"id": "chance", "value": found.score}],
        }

    def _entity(self, concept: Concept) -> Json:
        description = self.scheme.description(concept)
        return {"id": concept.iri, "name": concept.label, "description": description}

    def _types_of(self, concept: Concept) -> list[Json]:
        return list(map(_type, [*concept.types, _ANY_TYPE]))

    def _suggested(self, prefix: str, typed: str) -> list[Concept]:
        if not typed:
            return []
        holding = [(name, concept) for name, concept in self._folded if typed in name]
        holding.sort(key=lambda each: (not each[0].startswith(typed), len(each[0])))
        found = [concept for _, concept in holding]
        found = found or [each.concept for each in self._reconciler.reconcile(prefix).concepts]
        return list({concept.iri: concept for concept in found}.values())

    @cached_property
    def _folded(self) -> list[tuple[str, Concept]]:
        concepts = self.scheme.concepts
        return [(fold(name), c) for c in concepts for name in (*c.labels, *c.synonyms, *c.codes)]

    def _values(self, iri: str, wanted: str) -> list[Json]:
        if (concept := self.scheme.by_iri.get(iri)) is None:
            return []
        if wanted == SKOS + "broader":
            return [{"id": each.iri, "name": each.label} for each in self.scheme.parents(concept)]
        texts = {
            SKOS + "prefLabel": concept.labels,
            SKOS + "altLabel": concept.synonyms,
            SKOS + "notation": concept.codes,
            SKOS + "definition": [concept.definition],
        }
        return [{"str": text} for text in texts.get(wanted, [iri]) if text]


def _type(iri: str) -> Json:
    return {"id": iri, "name": split_iri(iri.rstrip("/#"))[1] or iri}


def _property(iri: str) -> Json:
    return {"id": iri, "name": _PROPERTIES[iri]}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _are_properties(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and each.keys() >= {"pid", "v"} for each in value
    )
