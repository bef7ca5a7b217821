"""Keeping what a nested object or a graph says of another thing off the record."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from pyoxigraph import Literal

from ..extract.nested.trees import word_of, words
from ..extract.rdf.terms import SCHEMA
from ..extract.records import Field
from ..extract.values import kind_of
from ..mapping import Mapper, Mapping, Question
from ..mapping.context.values import SAMPLE
from ..mapping.foreign import graph_terms
from ..mapping.model import Reading, TableQuestion
from .fixed_meanings import asserted_in, is_built_in, is_reviewed, only_related

_NAME, _THING, _ORGANIZATION = SCHEMA + "name", SCHEMA + "Thing", SCHEMA + "Organization"


def with_related_things(
    fields: Sequence[Field],
    read: dict[int, Mapping],
    mapper: Mapper,
    question: Callable[[Field], Question],
) -> dict[int, Mapping]:
    """New readings for the columns of each nested object that is a thing of its own.

    `owner / url` is the owner's, and not the record's. The column that names the object says how it
    is related, and the others are read as a table of such things.
    """
    groups = defaultdict(list)
    for place in read:
        if (label := fields[place].label).owner and not label.meaning:
            groups[label.owner].append(place)
    is_named = any(not fields[n].label.owner and _term(read[n]) == _NAME for n in read)
    changed: dict[int, Mapping] = {}
    for owner, places in groups.items():
        leaves = {n: fields[n].label.text.removeprefix(owner).removeprefix(" / ") for n in places}
        names = [n for n in places if not leaves[n] or word_of(leaves[n]) in words("names")]
        link = next(filter(None, (_term(read[n]) for n in names)), None)
        if not names:
            link = _term(mapper.map(replace(question(fields[places[0]]), label=owner, values=())))
        if link == _NAME and not is_named:  # It is only a section of the record.
            is_named = True
            continue
        via = link if link and _things(link, mapper) else None
        naming = [n for n in names if _term(read[n]) == link != _NAME][:1]
        open_ones = [n for n in places if n not in naming and not _is_settled(read[n], mapper)]
        if via:
            asked = [replace(question(fields[n]), label=leaves[n] or "name") for n in places]
            asked = [replace(each, context=owner, siblings=()) for each in asked]
            answers = dict(zip(places, mapper.map_table(TableQuestion(asked)).columns, strict=True))
            changed |= {n: _through(via, read[n], answers[n], mapper) for n in open_ones}
        else:
            changed |= {
                n: only_related(read[n], f"it is about the {owner}")
                for n in open_ones
                if names
                or not _is_of_the_whole(read[n], link, word_of(leaves[n]) in word_of(owner))
            }
    return changed


def checked_link(field: Field, mapping: Mapping, mapper: Mapper) -> Mapping:
    """A graph tells things from text, so a guess that takes one for the other is wrong."""
    reading = asserted_in(SCHEMA, mapping)
    term = reading and mapper.hierarchy.definition(reading.iri)
    if not reading or not term or _is_settled(mapping, mapper):
        return mapping
    values = field.values[:SAMPLE]
    if not any(isinstance(each.object, Literal) for each in values):
        is_text = set(term.ranges) == {SCHEMA + "Text"} and _THING in term.domains
        return only_related(mapping, "its values are things, not text") if is_text else mapping
    is_part = word_of(mapping.label).endswith(graph_terms("subdivisions"))
    is_doubtful = is_part and _ORGANIZATION in term.ranges and _ORGANIZATION not in term.domains
    if is_doubtful and not any(kind_of(v.text) in ("organization", "facility") for v in values):
        return only_related(mapping, "its values are text, and name no organization")
    return mapping


def _is_settled(mapping: Mapping, mapper: Mapper) -> bool:
    return bool(mapping.judge) or is_reviewed(mapping, mapper)


def _term(mapping: Mapping) -> str | None:
    reading = asserted_in(SCHEMA, mapping) or asserted_in("", mapping)
    if reading is None:
        return None
    return _NAME if mapping.is_name and not reading.via else reading.via or reading.iri


def _things(iri: str, mapper: Mapper) -> list[str]:
    """The classes of things that a term's value may be."""
    term = mapper.hierarchy.definition(iri)
    return [each for each in term.ranges if _THING in mapper.hierarchy.above(each)] if term else []


def _is_of_the_whole(mapping: Mapping, link: str | None, repeats_owner: bool) -> bool:
    """Whether a reading takes the object into account, as in `identifiers / identifier`."""
    is_related = any(each.asserted and each.via for each in mapping.terms)
    return is_related or repeats_owner or _term(mapping) == link


def _through(via: str, whole: Mapping, leaf: Mapping, mapper: Mapper) -> Mapping:
    """The column's reading as a property of the related thing, if that can have it."""
    classes = {above for each in _things(via, mapper) for above in mapper.hierarchy.above(each)}

    def fits(reading: Reading | None) -> bool:
        term = reading and mapper.hierarchy.definition(reading.iri)
        if not reading or not term or reading.via not in (None, via) or reading.iri in (via, _NAME):
            return False
        return not classes.isdisjoint(term.domains)

    first = asserted_in(SCHEMA, whole)
    if first and first.via == via:
        return whole
    found = next(filter(fits, (asserted_in(SCHEMA, leaf), first)), None)
    if found is None:
        return only_related(whole, f"it is about the record's {via.removeprefix(SCHEMA)}")
    own = (each for each in whole.terms if not is_built_in(each))
    return replace(whole, terms=(replace(found, via=via), *own), is_name=False)
