"""Records as JSON-LD that a site can publish."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from ..extract.rdf.terms import SCHEMA
from ..extract.sources.source import NO_ADDRESS
from ..extract.values import kind_of
from ..extract.values.hours import OpeningPeriod
from ..extract.values.languages import language_tag
from ..lexicon.vocabulary import split_iri
from .addresses import street_line
from .formats import text_of
from .literals import as_datatype, as_json, as_quantity, as_url
from .measures import Columns, in_step
from .model import Atom, Cell, Column, RecordBatch, atoms
from .shapes import Shapes
from .target import Target, listed
from .translations import Translated, folded, versions_of
from .validity import Facts, join_dates_and_times, unscaled_ratings, without_faults

Node: TypeAlias = dict[str, Any]

_UNITS = (("unitText",), ("currency",))
_SAY_NOTHING = {"@type", "@id", "priceCurrency", "currency", "bestRating", "worstRating"}
"""A node with no other keys is empty."""
_UNIT_IRIS = {SCHEMA + name for [name] in _UNITS}


class Markup:
    """Writes records as plain nodes, in any vocabulary."""

    def __init__(self, target: Target, columns: Mapping[str, Column]) -> None:
        self._target = target
        self._columns = dict.fromkeys(columns.values())
        self._left_out: Counter[str] = Counter()
        self._empty = 0

    @property
    def context(self) -> object:
        iris = (iri for column in self._columns if not column.heading for iri in column.path)
        named = (*iris, *self._target.label_column.path)
        return {self._target.name(iri): iri for iri in named if iri not in _UNIT_IRIS}

    def nodes(self, block: RecordBatch) -> Iterator[Node]:
        """A node for each record. One from a local file has no IRI that could be published."""
        given = folded(self._publishable(block.cells), self._columns)
        cells = {
            (*filter(None, [column.heading and f" {column.heading}"]), *self._names(column)): each
            for column, each in given.items()
        }
        terms = tuple(dict.fromkeys(path[0] for path in cells))
        for row, (iri, types) in enumerate(zip(block.ids, block.types, strict=True)):
            facts = {p: kept for p, each in cells.items() if (kept := self._public(each[row]))}
            is_public = iri.startswith(("http:", "https:")) and not iri.startswith(NO_ADDRESS)
            node = self._record(types, terms, facts)
            if node.keys() - _SAY_NOTHING:
                yield ({"@id": iri} if is_public else {}) | node
            else:
                self._empty += 1

    def _publishable(self, cells: Columns) -> Columns:
        return cells

    def warnings(self) -> list[str]:
        """What the nodes so far have had to leave out."""
        values = [
            f"JSON-LD leaves out {n:,} value(s) of {why}" for why, n in self._left_out.items()
        ]
        return values + [f"JSON-LD leaves out {self._empty:,} empty record(s)"] * bool(self._empty)

    def _public(self, cell: Cell) -> tuple[Atom, ...]:
        values = atoms(cell)
        if not isinstance(cell, tuple) and "/" not in str(cell):
            return values
        kept = tuple(each for each in values if not str(each).startswith(("file:/", NO_ADDRESS)))
        if local := len(values) - len(kept):
            self._left_out["links within a local file; --base gives its public address"] += local
        return kept

    def _names(self, column: Column) -> Iterator[str]:
        return map(self._target.name, column.path)

    def _record(self, types: tuple[str, ...], terms: tuple[str, ...], facts: Facts) -> Node:
        return ({"@type": _one_or_list(list(types))} if types else {}) | self._plain(facts)

    def _plain(self, facts: Facts) -> Node:
        node = {}
        for term, (values, inner) in _by_term(facts).items():
            units = tuple(unit for path in _UNITS for unit in inner.pop(path, ()))
            if term.startswith(" "):
                self._left_out[f"{term.strip()}, which has no term"] += len(values)
                continue
            written = [
                f"{text_of(value)} {unit}" if unit != "" else as_json(value)
                for place, value in enumerate(values)
                for unit in [in_step(units, place, len(values))]
            ]
            if inner and len(values) == 1:
                inner[tuple(self._names(self._target.label_column))], written = values, []
            node[term] = _one_or_list(written + ([self._plain(inner)] if inner else []))
        return node


class SchemaMarkup(Markup):
    """Writes records as schema.org defines its terms: each on a class that has it, in its range.

    A heading with no term is told from a term by the space before it.
    """

    context = "https://schema.org"

    def __init__(self, target: Target, columns: Mapping[str, Column]) -> None:
        super().__init__(target, columns)
        self._shapes = Shapes(target)

    def _publishable(self, cells: Columns) -> Columns:
        unscaled = unscaled_ratings(cells)
        for count, _ in unscaled.values():
            why = (
                "ratingValue, whose scale goes past 5 and is not given; --set bestRating=N gives it"
            )
            self._left_out[why] += count
        return cells | {column: kept for column, (_, kept) in unscaled.items()}

    def _record(self, types: tuple[str, ...], terms: tuple[str, ...], facts: Facts) -> Node:
        shapes = self._shapes
        classes = tuple(split_iri(iri)[1] for iri in types) or (shapes.best_class((), terms),)
        if shapes.allows(classes, "startDate"):
            join_dates_and_times(facts)
        elif shapes.allows(classes, "openingHoursSpecification"):
            renamed = {"startTime": "opens", "endTime": "closes"}
            facts = {(renamed.get(p[0], p[0]), *p[1:]): values for p, values in facts.items()}
        terms = tuple(term for term in terms if term != "openingHours")
        facts = without_faults(facts, self._left_out)
        return self._node((shapes.narrowed(classes[0], terms), *classes[1:]), facts)

    def _node(self, classes: tuple[str, ...], facts: Facts) -> Node:
        placed: Facts = {}
        spare: Facts = {}
        for path, values in facts.items():
            term = "openingHoursSpecification" if path == ("openingHours",) else path[0]
            if route := self._shapes.route(classes, term):
                path = (*route[:-1], *path) if path == ("openingHours",) else (*route, *path[1:])
                placed[path] = placed.get(path, ()) + values
            else:
                spare[path] = values
        found: dict[str, list[Any]] = defaultdict(list)
        for term, (values, inner) in _by_term(placed).items():
            if term == "openingHours" or (term == "openingHoursSpecification" and not inner):
                found["openingHoursSpecification"] += map(_hours, values)
                continue
            written, misfits = self._values(term, values, inner)
            found[term] += (v for v in written if type(v) is not dict or v.keys() - _SAY_NOTHING)
            spare |= misfits
        if spare:
            found["additionalProperty"] += self._additional(classes, spare)
        node = {"@type": list(classes)} | found
        return {key: _one_or_list(values) for key, values in node.items() if values}

    def _values(self, term: str, values: tuple[Atom, ...], inner: Facts) -> tuple[list[Any], Facts]:
        """A property's values, and the facts that its range has no room for."""
        ranges = self._shapes.ranges(term)
        units = {path: inner.pop(path) for path in _UNITS if path in inner and values}
        if term == "streetAddress":
            values = (_street(values),)
        if term == "address":
            return self._addresses(values, inner), {}
        if inner and self._shapes.things(term):
            return self._things(term, values, inner), {}
        written, misfits = [], []
        for place, value in enumerate(values):
            unit, money = (str(in_step(units.get(p, ()), place, len(values))) for p in _UNITS)
            has_unit = units and not isinstance(value, str)
            each = as_quantity(value, ranges, unit, money) if has_unit else self._value(term, value)
            if each is None:
                misfits.append(value)
            else:
                written.append(each)
        spare = {(term, *path): each for path, each in inner.items()}
        if misfits:
            spare |= {(term,): tuple(misfits)} | {(term, *path): u for path, u in units.items()}
        return written, spare

    def _addresses(self, wholes: tuple[Atom, ...], parts: Facts) -> list[Node]:
        """A whole address is the street address, where the source does not give that apart."""
        street: tuple[str, ...] = ("streetAddress",)
        if street in parts or not wholes:
            return [self._node(("PostalAddress",), parts)]
        addresses: list[Facts] = [{street: (whole,)} for whole in wholes]
        addresses[0] |= parts
        return [self._node(("PostalAddress",), each) for each in addresses]

    def _value(self, term: str, value: Atom) -> Any:
        ranges = self._shapes.ranges(term)
        if "Language" in ranges and isinstance(value, str):
            return ("Text" in ranges and language_tag(value)) or {
                "@type": "Language",
                "name": value,
            }
        if (found := as_datatype(value, ranges)) is not None:
            return found
        if "Text" in ranges and not {"Place", "Person", "Organization"}.intersection(ranges):
            return as_json(value) if isinstance(value, str) else text_of(value)
        is_measure = {"Date", "DateTime", "Number", "Integer", "Boolean"}.intersection(ranges)
        if is_measure or not self._shapes.things(term):
            return None
        return self._thing(term, value, {})

    def _things(self, term: str, names: tuple[Atom, ...], inner: Facts) -> list[Node]:
        """Two authors with two dates of birth have one each. With one date, whose is unknown."""
        counts = {len(values) for values in inner.values()}
        prices = len(inner.get(("price",), ()))
        if not names and (prices > 1 or (len(inner) > 1 and len(counts) == 1)):
            names = ("",) * (prices or counts.pop())
        if prices > 1:  # One currency serves every price.
            inner = {
                path: each * prices if len(each) == 1 else each for path, each in inner.items()
            }
        if len(names) < 2:
            return [self._thing(term, names[0] if names else "", inner)]
        shared = {path: values for path, values in inner.items() if len(values) == len(names)}
        for path in inner.keys() - shared.keys():
            self._left_out[f"{'.'.join((term, *path))}, where {term} has several"] += 1
        return [
            self._thing(term, name, {p: (each[n],) for p, each in shared.items() if each[n] != ""})
            for n, name in enumerate(names)
        ]

    def _thing(self, term: str, name: Atom, facts: Facts) -> Node:
        shapes = self._shapes
        classes = shapes.things(term)
        terms = tuple(dict.fromkeys(path[0] for path in facts))
        best = shapes.best_class(classes, terms)
        if best == "Organization" and "Person" in classes:
            kind = _kind_of(text_of(name))
            is_person = kind not in ("organization", "facility") and term in listed("personal")
            if (is_person or kind == "person") and all(shapes.route(("Person",), t) for t in terms):
                best = "Person"
        if name != "":
            facts = {("url" if as_url(name) else "name",): (name,)} | facts
        return self._node((shapes.narrowed(best, terms),), facts)

    def _additional(self, classes: tuple[str, ...], spare: Facts) -> Iterator[Node]:
        """What fits nowhere else, as named values on a class that may have them."""
        for path, values in spare.items():
            if path[-1:] in _UNITS and path[:-1] in spare:
                continue
            name = ".".join(path).strip()
            if not self._shapes.allows(classes, "additionalProperty"):
                is_allowed = self._shapes.allows(classes, path[0])
                cause = "which are not in its range" if is_allowed else f"which no {classes[0]} has"
                self._left_out[f"{name}, {cause} in schema.org"] += len(values)
                continue
            by_unit: dict[str, list[Any]] = defaultdict(list)
            for place, value in enumerate(values):
                units = (in_step(spare.get(path + each, ()), place, len(values)) for each in _UNITS)
                by_unit["".join(map(str, units))].append(as_json(value))
            for unit, each in by_unit.items():
                node = {"@type": "PropertyValue", "name": name, "value": _one_or_list(each)}
                yield node | ({"unitText": unit} if unit else {})


def markup_for(target: Target, columns: Mapping[str, Column]) -> Markup:
    return (SchemaMarkup if target.is_schema else Markup)(target, columns)


_kind_of = lru_cache(10_000)(kind_of)


def _by_term(facts: Facts) -> dict[str, tuple[tuple[Atom, ...], Facts]]:
    """For each property, its own values and what is said of them."""
    inner: dict[str, Facts] = defaultdict(dict)
    for path, values in facts.items():
        inner[path[0]][path[1:]] = values
    return {term: (said.pop((), ()), said) for term, said in inner.items()}


def _one_or_list(values: list[Any]) -> Any:
    """A translated value is a list already."""
    if len(values) == 1:
        return values[0]
    return [each for value in values for each in (value if type(value) is list else [value])]


def _street(lines: tuple[Atom, ...]) -> Atom:
    by_tag = defaultdict(list)
    for tag, text in (pair for line in lines for pair in versions_of(line).items()):
        by_tag[tag].append(text)
    whole = {tag: street_line(each) for tag, each in by_tag.items()}
    return whole[""] if whole.keys() == {""} else Translated.of(whole)


def _hours(hours: Atom) -> Node:
    node = {"@type": "OpeningHoursSpecification"}
    if not isinstance(hours, OpeningPeriod):
        return node | {"description": text_of(hours)}
    opens, closes = (as_datatype(end, ["Time"]) for end in (hours.opens, hours.closes))
    when = {"dayOfWeek": _one_or_list([SCHEMA + day for day in hours.days])} if hours.days else {}
    return node | when | {"opens": opens, "closes": closes}
