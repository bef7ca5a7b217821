"""Records as JSON-LD that a site can publish."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from ..extract.rdf.terms import SCHEMA
from ..extract.sources.source import NO_ADDRESS
from ..extract.values import kind_of
from ..extract.values.times import read_hours
from ..lexicon.vocabulary import split_iri
from .addresses import street_line
from .formats import text_of
from .literals import DATE, TIME, as_datatype, as_json, as_quantity, as_url
from .model import Atom, Cell, Column, RecordBatch, atoms
from .shapes import Shapes
from .target import Target, listed

Node: TypeAlias = dict[str, Any]
Facts: TypeAlias = dict[tuple[str, ...], tuple[Atom, ...]]
"""The values of a thing, each under the names of the properties that lead to it."""

_UNITS = (("unitText",), ("currency",))
_UNIT_IRIS = {SCHEMA + name for [name] in _UNITS}


class Markup:
    """Writes records as plain nodes, in any vocabulary."""

    def __init__(self, target: Target, columns: Mapping[str, Column]) -> None:
        self._target = target
        self._columns = dict.fromkeys(columns.values())
        self._left_out: Counter[str] = Counter()

    @property
    def context(self) -> object:
        iris = (iri for column in self._columns if not column.heading for iri in column.path)
        named = (*iris, *self._target.label_column.path)
        return {self._target.name(iri): iri for iri in named if iri not in _UNIT_IRIS}

    def nodes(self, block: RecordBatch) -> Iterator[Node]:
        """A node for each record. One from a local file has no IRI that could be published."""
        cells = {
            (*filter(None, [column.heading and f" {column.heading}"]), *self._names(column)): each
            for column in self._columns
            if (each := block.cells.get(column))
        }
        terms = tuple(dict.fromkeys(path[0] for path in cells))
        for row, (iri, types) in enumerate(zip(block.ids, block.types, strict=True)):
            facts = {p: kept for p, each in cells.items() if (kept := self._public(each[row]))}
            is_public = iri.startswith(("http:", "https:")) and not iri.startswith(NO_ADDRESS)
            yield ({"@id": iri} if is_public else {}) | self._record(types, terms, facts)

    def warnings(self) -> list[str]:
        """What the nodes so far have had to leave out."""
        return [f"JSON-LD leaves out {n:,} value(s) of {why}" for why, n in self._left_out.items()]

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
                f"{text_of(value)} {_in_step(units, place)}" if units else as_json(value)
                for place, value in enumerate(values)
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

    def _record(self, types: tuple[str, ...], terms: tuple[str, ...], facts: Facts) -> Node:
        shapes = self._shapes
        classes = tuple(split_iri(iri)[1] for iri in types) or (shapes.best_class((), terms),)
        if shapes.allows(classes, "startDate"):
            _join_dates_and_times(facts)
        elif shapes.allows(classes, "openingHoursSpecification"):
            renamed = {"startTime": "opens", "endTime": "closes"}
            facts = {(renamed.get(p[0], p[0]), *p[1:]): values for p, values in facts.items()}
        terms = tuple(term for term in terms if term != "openingHours")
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
                found["openingHoursSpecification"] += (
                    n for v in values for n in _hours(text_of(v))
                )
                continue
            written, misfits = self._values(term, values, inner)
            found[term] += written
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
            values = (street_line(values),)
        if term == "address":
            return self._addresses(values, inner), {}
        if inner and self._shapes.things(term):
            return self._things(term, values, inner), {}
        written, misfits = [], []
        for place, value in enumerate(values):
            unit, money = (_in_step(units.get(path, ()), place) for path in _UNITS)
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
        if (found := as_datatype(value, ranges)) is not None:
            return found
        if "Text" in ranges and not {"Place", "Person", "Organization"}.intersection(ranges):
            return text_of(value)
        is_measure = {"Date", "DateTime", "Number", "Integer", "Boolean"}.intersection(ranges)
        if is_measure or not self._shapes.things(term):
            return None
        return self._thing(term, value, {})

    def _things(self, term: str, names: tuple[Atom, ...], inner: Facts) -> list[Node]:
        """Two authors with two dates of birth have one each. With one date, whose is unknown."""
        counts = {len(values) for values in inner.values()}
        if not names and len(inner) > 1 and len(counts) == 1:  # Two prices in two currencies.
            names = ("",) * counts.pop()
        if len(names) < 2:
            return [self._thing(term, names[0] if names else "", inner)]
        shared = {path: values for path, values in inner.items() if len(values) == len(names)}
        for path in inner.keys() - shared.keys():
            self._left_out[f"{'.'.join((term, *path))}, where {term} has several"] += 1
        return [
            self._thing(term, name, {path: (values[n],) for path, values in shared.items()})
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
            node = {"@type": "PropertyValue", "name": name}
            node["value"] = _one_or_list(list(map(as_json, values)))
            units = [unit for each in _UNITS for unit in spare.get(path + each, ())]
            yield node | ({"unitText": ", ".join(map(str, units))} if units else {})


def markup_for(target: Target, columns: Mapping[str, Column]) -> Markup:
    return (SchemaMarkup if target.is_schema else Markup)(target, columns)


_kind_of = lru_cache(10_000)(kind_of)


def _by_term(facts: Facts) -> dict[str, tuple[tuple[Atom, ...], Facts]]:
    """For each property, its own values and what is said of them."""
    inner: dict[str, Facts] = defaultdict(dict)
    for path, values in facts.items():
        inner[path[0]][path[1:]] = values
    return {term: (said.pop((), ()), said) for term, said in inner.items()}


def _in_step(units: tuple[Atom, ...], place: int) -> str:
    """The unit of one of a cell's values. The cell of units has each unit once."""
    return str(units[min(place, len(units) - 1)]) if units else ""


def _one_or_list(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _join_dates_and_times(facts: Facts) -> None:
    """An event has no `startTime` in schema.org: its `startDate` holds the time."""
    day = ""
    for end in ("start", "end"):
        values = [*facts.get((f"{end}Date",), ()), *facts.get((f"{end}Time",), ())]
        days = [str(each) for each in values if DATE.fullmatch(str(each))]
        times = [str(each) for each in values if TIME.fullmatch(str(each)) and str(each) < "24"]
        day = days[0] if len(days) == 1 else "" if days else day
        if len(day) == len("2002-12-25") and len(times) == 1 and len(values) == len(days) + 1:
            facts[f"{end}Date",] = (f"{day}T{times[0]}:00"[:19],)
            facts.pop((f"{end}Time",), None)


def _hours(text: str) -> Iterator[Node]:
    node = {"@type": "OpeningHoursSpecification"}
    periods = read_hours(text)
    if not periods:
        yield node | {"description": text}
    for days, *ends in periods or ():
        opens, closes = (as_datatype(end, ["Time"]) for end in ends)
        when = {"dayOfWeek": _one_or_list([SCHEMA + day for day in days])} if days else {}
        yield node | when | {"opens": opens, "closes": closes}
