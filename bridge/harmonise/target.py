"""The vocabulary that records are written in."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from urllib.parse import unquote

from pyoxigraph import NamedNode

from ..data import knowledge
from ..extract.errors import UsageError
from ..extract.rdf.terms import DC, DCTERMS, LABEL, SCHEMA, XSD, Term, expand
from ..layouts.model import NAMESPACE, Layout, LayoutField
from ..lexicon import Definition, Vocabulary
from ..lexicon.vocabulary import OLD_SCHEMA, Role, split_iri
from ..mapping import Mapping
from ..mapping.hierarchy import Hierarchy
from .model import Column

_BUILT_IN = ("schema", "dc")
_SURE = 0.9
"""The score from which another vocabulary's reading counts where the target has none."""


@cache
def listed(name: str) -> tuple[str, ...]:
    """One of the lists in `data/records.toml`."""
    return tuple(knowledge("records")[name].split())


@cache
def leaves(structure: str) -> tuple[str, ...]:
    """The terms that JSON-LD nests under `address`, `geo` and the like."""
    return tuple(knowledge("records")["structures"].get(structure, "").split())


@cache
def _nearest() -> dict[str, str]:
    return {expand(iri): SCHEMA + name for iri, name in knowledge("records")["nearest"].items()}


class Target:
    """The user's own vocabularies, and schema.org or else Dublin Core if one is mapped to."""

    def __init__(self, vocabularies: Sequence[Vocabulary], hierarchy: Hierarchy) -> None:
        by_name = {each.name: each for each in vocabularies}
        own = [each for each in vocabularies if each.name not in _BUILT_IN]
        self._vocabularies = own + [by_name[name] for name in _BUILT_IN if name in by_name][:1]
        self._hierarchy = hierarchy
        layouts = [each for each in own if isinstance(each, Layout)]
        if len(layouts) > 1:
            raise UsageError(
                f"records take one layout, not {layouts[0].name} and {layouts[1].name}"
            )
        self.layout = layouts[0] if layouts else None
        self._vocabularies.sort(key=lambda each: each is not self.layout)
        fields = self.layout.fields if self.layout else ()
        self._fields = {each.iri: each for each in fields}
        self._by_name = {each.name: each.iri for each in fields}
        self.is_schema = self._vocabularies[0].name == "schema"
        self.label_column = Column((self.nearest([LABEL.value]) or LABEL.value,))
        """Where the name of a thing goes: `rdfs:label`, if the target has no term for it."""

    def definition(self, iri: str) -> Definition | None:
        return next((each.terms[iri] for each in self._vocabularies if iri in each.terms), None)

    def field(self, iri: str) -> LayoutField | None:
        """The layout's field that a term is."""
        return self._fields.get(iri)

    def above(self, iri: str) -> list[str]:
        """A term and every term that it implies, nearest first."""
        return self._hierarchy.above(iri)

    def own(self, iris: Iterable[str]) -> str | None:
        """The first of some terms that is the target's, from its first vocabulary that has any."""
        iris = list(map(self._current, iris))
        found = (iri for each in self._vocabularies for iri in iris if iri in each.terms)
        return next(found, None)

    def _current(self, iri: str) -> str:
        if iri in self._fields:
            return iri
        if iri.startswith(NAMESPACE):  # The layout's file had another name.
            return self._by_name.get(unquote(iri.partition("#")[2]), iri)
        return iri.replace(OLD_SCHEMA, SCHEMA).replace(DC, DCTERMS)

    def nearest(self, iris: Sequence[str]) -> str | None:
        """As `own`, or else the target's term that is closest to one of them."""
        if own := self.own(iris):
            return own
        for iri in iris:
            for above in self.above(iri.replace(DC, DCTERMS)):
                like = _nearest().get(above, above)
                twin = DCTERMS + "title" if like == SCHEMA + "name" else like
                if found := self.own([above, like, twin]):
                    return found
        return None

    def column_of(self, mapping: Mapping) -> Column | None:
        """Where the values of a label go. A reviewed reading comes before the mapper's own."""
        asserted = [
            each
            for each in mapping.terms
            if each.asserted and (each.reviewed or each.score >= _SURE or self.own([each.iri]))
        ]
        for readings in ([each for each in asserted if each.reviewed], asserted):
            if term := self.nearest([each.iri for each in readings]):
                via = next((each for each in readings if each.iri == term), readings[0]).via
                step = via and self.nearest([via])
                return None if via and not step else self.column([*filter(None, [step]), term])
        return (
            self.label_column if mapping.is_name and not (self.is_schema or self.layout) else None
        )

    def column(self, path: Sequence[str]) -> Column:
        """A path's column: `address.postalCode` is `postalCode`, and `author.name` is `author`."""
        names = [split_iri(iri)[1] for iri in path]
        steps = [
            iri for iri, name in zip(path, names, strict=True) if names[-1] not in leaves(name)
        ]
        is_whole = len(steps) > 1 and names[-1] in ("name", "title", "value")
        return Column(tuple(steps[:-1] if is_whole else steps))

    def text_of(self, column: Column, value: Term, text: str) -> str:
        """A link gives its address under a term that takes URLs, and otherwise its text."""
        if not isinstance(value, NamedNode):
            return text
        term = self.definition(column.path[-1]) if column.path else None
        ranges = set(term.ranges) if term else set()
        takes_urls = ranges & {SCHEMA + "URL", XSD + "anyURI"} and SCHEMA + "Text" not in ranges
        return re.sub("^(?:mailto|tel):", "", value.value) if takes_urls or not text else text

    def narrowest(self, classes: Iterable[str]) -> tuple[str, ...]:
        """Those of the target's classes that no other of them implies."""
        distinct = list(dict.fromkeys(classes))
        implied = {above for each in distinct for above in self.above(each)[1:]}
        return tuple(each for each in distinct if each not in implied) or tuple(distinct[:1])

    def name(self, iri: str) -> str:
        """A term's local name, or its label where the name is a code such as P50."""
        if field := self.field(iri):
            return field.name
        name, term = split_iri(iri)[1], self.definition(iri)
        is_code = re.fullmatch(r"[A-Za-z]*_?\d+", name) and not iri.startswith(SCHEMA)
        return term.labels[0] if is_code and term and term.labels else name

    def find(self, name: str, role: Role) -> str | None:
        """The term that a user means by "Book", "book", "schema:Book" or an IRI."""
        if role == "property" and name in self._by_name:
            return self._by_name[name]
        return self.own([expand(name)]) or next(
            (iri for known, iri in self._named(role) if known.lower() == name.lower()), None
        )

    def class_named(self, name: str) -> str:
        """As `find`, but raises `UsageError` if there is no such class."""
        if iri := self.find(name, "class"):
            return iri
        hint = suggestion(name, self.names("class"))
        raise UsageError(f"--of: the target vocabulary has no class {name!r}{hint}")

    def names(self, role: Role) -> list[str]:
        return [name for name, _ in self._named(role)]

    def _named(self, role: Role) -> Iterable[tuple[str, str]]:
        terms = (term for each in self._vocabularies for term in each.terms.values())
        return ((self.name(term.iri), term.iri) for term in terms if term.role == role)


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about a misspelt name."""
    close = get_close_matches(name, list(known), 1)
    return f"; did you mean {close[0]}?" if close else ""
