"""A term that a person gave to one column is not guessed for another of its table."""

from collections.abc import Iterator, Sequence

from ..decided import DecidedReading, Decision
from ..hierarchy import BRIDGE, EXACT_BRIDGES, Hierarchy
from ..model import Reading
from .readings import only_related


def displaced(
    terms: Sequence[Reading], claims: Sequence[Decision], hierarchy: Hierarchy
) -> Iterator[tuple[Reading, Decision | None]]:
    """Each of a column's readings, with the decision that has made it a mere relation, if any."""

    def twins(iri: str) -> set[str | None]:
        bridged = (each.iri for each in hierarchy.parents(iri) if each.why == BRIDGE)
        return {iri, EXACT_BRIDGES.get(iri), *bridged}

    guesses = [each for each in terms if each.asserted and not _is_a_persons(each)]
    lost = {
        each.iri: claim
        for claim in claims
        for each in guesses
        if each.via == claim.via
        and (claim.iri in twins(each.iri) or each.iri == EXACT_BRIDGES.get(claim.iri))
    }
    # The same guess in the other vocabulary goes with it.
    lost |= {each.iri: by for iri, by in lost.items() for each in guesses if each.iri in twins(iri)}
    for reading in terms:
        if found := lost.get(reading.iri):
            yield only_related(reading, f"your mappings give that to “{found.label}”"), found
        else:
            yield reading, None


def _is_a_persons(reading: Reading) -> bool:
    return isinstance(reading, DecidedReading) and reading.decision.manual
