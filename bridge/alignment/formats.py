"""An alignment as a table, as SSSOM, in the OAEI's Alignment format, and as axioms."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode
from xml.sax.saxutils import escape, quoteattr

from ..extract.rdf.terms import RDF
from ..lexicon.vocabulary import split_iri
from ..mapping.decided import NO_TERM
from ..output.columns import aligned, printable
from ..output.graphs import dump
from ..review.sssom import GUESSED, MANUAL, Prefixes, RowCells, guarded, judged_cells, seal
from ..review.writer import SssomWriter
from .model import PREDICATES, Correspondence, Entity, Relation, Terminology
from .result import Correspondences

SSSOM_COLUMNS = (
    *("subject_id", "subject_label", "subject_type", "predicate_id", "predicate_modifier"),
    *("object_id", "object_label", "object_type", "object_source"),
    *("mapping_justification", "confidence", "comment", "mapping_tool", "other"),
)

_BY_HAND = {"mapping_justification": MANUAL}
_TYPES = {"class": "owl class", "property": "rdf property", "concept": "skos concept"}
_ALIGNMENT = "http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
_CELL = """  <map><Cell>
    <entity1 rdf:resource={}/>
    <entity2 rdf:resource={}/>
    <relation>{}</relation>
    <measure rdf:datatype="http://www.w3.org/2001/XMLSchema#float">{:g}</measure>
  </Cell></map>
"""


def as_table(alignment: Correspondences) -> str:
    rows = (
        (
            link.source.label,
            link.relation,
            link.target.label,
            f"{link.score:.2f}",
            link.kind,
            "; ".join(link.evidence),
        )
        for link in alignment
    )
    parts = [aligned(("source", "is", "target", "score", "kind", "evidence"), rows)]
    for link in alignment.withdrawn:
        *_, claim, proof = link.evidence
        lines = [f"withdrawn {link}: {claim}", *(f"  {line}" for line in proof.split("\n"))]
        parts.append("\n".join(map(printable, lines)))
    return "\n\n".join(parts) + "\n"


def as_sssom(alignment: Correspondences) -> str:
    """All that the mapping files hold, and then the other links, so that it can replace them."""
    writer = SssomWriter(SSSOM_COLUMNS, alignment.decisions.files)
    rows = decided_rows(alignment, writer)
    links = (link_cells(link, writer.prefixes) for link in alignment)
    return writer.text([*rows, *_unsaid(links, rows)])


def decided_rows(alignment: Correspondences, writer: SssomWriter) -> list[RowCells]:
    """The mapping files' rows but for the guesses that were overruled, and the judge's answers."""
    decisions = alignment.decisions
    gone = {place for place, pair in decisions.guesses.items() if pair not in decisions.accepted}
    none = no_match_cells(alignment, writer.prefixes)
    rows = []
    for file in decisions.files:
        for row in (each for each in file.rows if (file.name, each.line) not in gone):
            cells = writer.carried(file, row)
            # What SSSOM requires, and a hand-written row may lack.
            needed = none if cells.get("object_id") == none["object_id"] else _BY_HAND
            rows.append(cells if row.is_remark else needed | {k: v for k, v in cells.items() if v})
    return [*rows, *_unsaid(_judged_rows(alignment, writer.prefixes), rows)]


def _unsaid(rows: Iterable[RowCells], earlier: Sequence[RowCells]) -> Iterator[RowCells]:
    def ends(cells: RowCells) -> frozenset[str | None]:
        return frozenset(map(cells.get, ("subject_id", "object_id")))

    said = {ends(cells) for cells in earlier if not cells.get("predicate_modifier")}
    return (cells for cells in rows if ends(cells) not in said)


def term_cells(entity: Entity, role: str, prefixes: Prefixes) -> dict[str, str]:
    """What a row says of its "subject" or its "object"."""
    return {
        f"{role}_id": prefixes.curie(entity.iri),
        f"{role}_label": guarded(entity.label),
        f"{role}_type": _TYPES[entity.kind],
    }


def link_cells(link: Correspondence, prefixes: Prefixes) -> dict[str, str]:
    return {
        **term_cells(link.source, "subject", prefixes),
        "predicate_id": prefixes.curie(PREDICATES[link.relation]),
        **term_cells(link.target, "object", prefixes),
        "mapping_justification": MANUAL if link.reviewed else GUESSED,
        "confidence": f"{link.score:g}",
        "comment": "" if link.reviewed else guarded("; ".join(link.evidence)),
    } | _judged(link.judge, link.source, link.relation, link.target.iri)


def _judged(model: str, source: Entity, relation: Relation, target: str) -> dict[str, str]:
    sealed = {"other": seal(source.iri, PREDICATES[relation], target)}
    return judged_cells(model) | sealed if model else {}


def no_match_cells(alignment: Correspondences, prefixes: Prefixes) -> dict[str, str]:
    """What a row says of a subject that has no match. SSSOM wants to know where none was found."""
    return {
        "predicate_id": prefixes.curie(PREDICATES["="]),
        "object_id": prefixes.curie(NO_TERM),
        "object_source": prefixes.curie(_namespace(alignment.target)),
        "mapping_justification": MANUAL,
    }


def _judged_rows(alignment: Correspondences, prefixes: Prefixes) -> Iterator[RowCells]:
    yield from (link_cells(link, prefixes) for link in alignment if link.judge)
    linked = {link.source for link in alignment if link.judge}
    for place, model in alignment.decisions.judged.items():
        if (entity := alignment.source.entities[place]) not in linked:
            cells = term_cells(entity, "subject", prefixes) | no_match_cells(alignment, prefixes)
            yield cells | _judged(model, entity, "=", NO_TERM)


def as_oaei(alignment: Correspondences) -> str:
    ontologies = "".join(
        f"  <onto{n}><Ontology rdf:about={quoteattr(_namespace(side))}/></onto{n}>\n"
        for n, side in enumerate((alignment.source, alignment.target), 1)
    )
    cells = "".join(
        _CELL.format(
            quoteattr(link.source.iri),
            quoteattr(link.target.iri),
            escape(link.relation),
            link.score,
        )
        for link in alignment
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        f'<rdf:RDF xmlns="{_ALIGNMENT}" xmlns:rdf="{RDF}">\n<Alignment>\n'
        "  <xml>yes</xml>\n  <level>0</level>\n  <type>**</type>\n"
        f"{ontologies}{cells}</Alignment>\n</rdf:RDF>\n"
    )


def as_turtle(alignment: Correspondences) -> str:
    dump([(None, alignment.axioms)], stream := io.BytesIO(), "ttl")
    return stream.getvalue().decode()


def _namespace(side: Terminology) -> str:
    """The namespace that most of a side's terms are in."""
    return mode([split_iri(entity.iri)[0] for entity in side.entities] or [NO_TERM])
