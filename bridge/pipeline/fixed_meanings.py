"""What a format or a document's own shape says of a label, against what the mapper guessed."""

from collections.abc import Iterable
from dataclasses import replace

from ..extract.rdf.terms import DCTERMS, SCHEMA, term_name
from ..extract.records import FixedMeaning
from ..mapping import Mapper, Mapping
from ..mapping.model import LinkType, Reading

_BUILT_IN = (SCHEMA, DCTERMS)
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
    own = [
        each if meaning.terms or each.score >= _SURE else replace(each, link="none")
        for each in mapping.terms
        if not is_built_in(each)
    ]
    is_name = SCHEMA + "name" in meaning.terms and not meaning.via
    return replace(mapping, terms=(*fixed, *own), is_name=is_name)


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
