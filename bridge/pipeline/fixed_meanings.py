"""What a format or a document's own shape says of a label, against what the mapper guessed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote

from ..extract.rdf.terms import DCTERMS, SCHEMA, term_name
from ..extract.records import FixedMeaning
from ..mapping import Mapper, Mapping
from ..mapping.mapper import mapper_for
from ..mapping.model import LinkType, Question, Reading, TableQuestion
from ..settings import TARGETS, Settings

_BUILT_IN = (SCHEMA, DCTERMS)
_WORK = SCHEMA + "Book"
"""The kind of work that can have the most of the crosswalks' terms."""
_MOST_FIELDS = 200
_SURE = 0.9
"""The score from which a label that its format gives no term may have one of the user's."""


def is_built_in(reading: Reading) -> bool:
    return reading.iri.startswith(_BUILT_IN)


def is_reviewed(mapping: Mapping, mapper: Mapper) -> bool:
    """Whether a mapping file has settled its terms."""
    return mapper.review.verdict(mapping.question, "|".join(mapping.row_kinds)).terms is not None


def with_meaning(mapping: Mapping, meaning: FixedMeaning, mapper: Mapper) -> Mapping:
    """The mapping with these in place of its guesses at built-in terms, unless it was reviewed.

    Its readings in the user's own vocabularies stay.
    """
    verdict = mapper.review.verdict(mapping.question, "|".join(mapping.row_kinds))
    if verdict.terms is not None:
        return mapping
    link: LinkType = "subClassOf" if mapping.role == "class" else "subPropertyOf"
    fixed = [
        Reading(iri, term_name(iri), 1.0, link, (meaning.reason,), via=meaning.via)
        for iri in _in_use(meaning.terms, mapper)
        if verdict.rejected.isdisjoint(mapper.hierarchy.above(iri))
    ]
    narrower = _narrower_fields(meaning.terms, mapper)
    own = [
        _confirmed(each, meaning, mapper)
        if each.iri not in narrower and (meaning.terms or each.score >= _SURE)
        else replace(each, link="none")
        for each in mapping.terms
        if not is_built_in(each)
    ]
    is_name = SCHEMA + "name" in meaning.terms and not meaning.via
    mapping = replace(mapping, terms=(*fixed, *own), is_name=is_name)
    return mapping if meaning.via else with_own_term(mapping, meaning.terms, mapper)


def with_own_term(mapping: Mapping, terms: Sequence[str], mapper: Mapper) -> Mapping:
    """If the mapper found none of the user's fields, the one that means one of these terms."""
    is_open = not any(each.asserted and not is_built_in(each) for each in mapping.terms)
    if not (terms and is_open) or mapping.judge or mapping.role == "class":
        return mapping
    verdict = mapper.review.verdict(mapping.question, "|".join(mapping.row_kinds))
    found = next(_fields_meaning(terms, mapper), None)
    if found is None or verdict.terms is not None or found.iri in verdict.rejected:
        return mapping
    return replace(mapping, terms=(found, *(r for r in mapping.terms if r.iri != found.iri)))


def _confirmed(reading: Reading, meaning: FixedMeaning, mapper: Mapper) -> Reading:
    """A guess at a user's field that the format bears out is as sure as the format's own term,
    so the field takes this column before any that was only guessed."""
    for field in _fields_meaning(meaning.terms, mapper):
        if field.iri == reading.iri and reading.asserted and not meaning.via:
            return replace(reading, score=1.0, evidence=(*reading.evidence, *field.evidence))
    return reading


def _narrower_fields(terms: Sequence[str], mapper: Mapper) -> set[str]:
    """The user's fields that mean more than the format says: ISBN, for any identifier."""
    known = _own_terms(mapper)
    below = (iri for iri in known if not set(terms).isdisjoint(mapper.hierarchy.above(iri)))
    same = {each.iri for each in _fields_meaning(terms, mapper)}
    return {known[iri].iri for iri in below} - same


def _fields_meaning(terms: Sequence[str], mapper: Mapper) -> Iterator[Reading]:
    """The user's fields that are read as these built-in terms, in their order."""
    known = _own_terms(mapper)
    return (known[each] for each in terms if each in known)


@lru_cache(4)
def _own_terms(mapper: Mapper) -> dict[str, Reading]:
    """For each built-in term, the user's one field that is read as it, taken as a heading."""
    own = (each for each in mapper.vocabularies if each.name not in TARGETS)
    fields = [t for each in own for t in each.terms.values() if t.role == "property"]
    if not 0 < len(fields) <= _MOST_FIELDS:
        return {}
    headings = (each.labels[0] if each.labels else unquote(each.name) for each in fields)
    table = TableQuestion(list(map(Question, headings)), rows=[_WORK])
    found = defaultdict(list)
    for field, read in zip(fields, mapper_for(Settings()).map_table(table).columns, strict=True):
        asserted = [each for each in read.terms if each.asserted and not each.via]
        for each in (each for each in asserted if not _is_too_wide(each, asserted)):
            why = (f"the format says {each.name}, and “{read.label}” is read as that too",)
            reading = Reading(field.iri, term_name(field.iri), each.score, "subPropertyOf", why)
            found[each.iri].append(reading)
    return {iri: readings[0] for iri, readings in found.items() if len(readings) == 1}


def _is_too_wide(reading: Reading, asserted: Sequence[Reading]) -> bool:
    """A field for one kind of identifier or of contributor is not for all of them."""
    narrow = {each.iri for each in asserted if each.iri.startswith(SCHEMA)} - {
        SCHEMA + "contributor"
    }
    return reading.iri.endswith("/identifier") or (
        reading.iri.endswith("/contributor") and bool(narrow)
    )


def only_related(mapping: Mapping, reason: str) -> Mapping:
    """The mapping with no built-in term asserted."""
    terms = (
        replace(each, link="none", evidence=(*each.evidence, f"not asserted: {reason}"))
        if each.asserted and is_built_in(each)
        else each
        for each in mapping.terms
    )
    return replace(mapping, terms=tuple(terms), is_name=False)


def asserted_in(namespace: str, mapping: Mapping) -> Reading | None:
    found = (each for each in mapping.terms if each.asserted and each.iri.startswith(namespace))
    return next(found, None)


def _in_use(terms: Iterable[str], mapper: Mapper) -> list[str]:
    """For each target vocabulary, the term that it has, or else the nearest one above."""
    above = [*terms, *(each for term in terms for each in mapper.hierarchy.above(term))]
    found = (
        next((iri for iri in above if iri in each.terms), None) for each in mapper.vocabularies
    )
    return list(dict.fromkeys(filter(None, found)))
