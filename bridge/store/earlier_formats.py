"""The migration of a page from store formats 1 and 2, which kept no record sets.

They did keep the place of each cell and the score of each axiom, as the sentences of a proof.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from collections.abc import Mapping as Lookup
from dataclasses import dataclass, field

from pyoxigraph import Literal, NamedNode

from ..extract.rdf.graph_names import GraphNames
from ..extract.rdf.terms import LABEL, RDFS, SENSE, TYPE, Term, Triple, term_name
from ..extract.records import Cells, Field, Label, RecordIds, RecordKind, RecordSet, Value
from ..mapping.axioms.restatements import RELATED
from ..mapping.documents import MappedDocument, MappedRecordSet
from ..mapping.model import LinkType, Mapping, Question, Reading
from .catalogue import Catalogue
from .lines import to_line, to_triples, unpack, unpack_notes

_PLACE = re.compile(
    r".*?(?:, (table \d+|list \d+|head|classes|links|references|annotations))?"
    r"(?:, row (\d+))?(?:, column (\d+))?(?:, line (\d+))?, under “(.*)”",
    re.DOTALL,
)
_SCORE = re.compile(r", score (\d\.\d+)$")
_LINKS: dict[Term, LinkType] = {
    RDFS("subPropertyOf"): "subPropertyOf",
    RDFS("subClassOf"): "subClassOf",
}


@dataclass
class _KeptColumn:
    """What stands under one heading of one part."""

    label: Label | None = None
    values: list[Value] = field(default_factory=list)
    restated: list[tuple[Triple, Value]] = field(default_factory=list)


def recovered_document(catalogue: Catalogue, name: str, base: str) -> MappedDocument:
    shard, graphs = catalogue.shard(base) or b"", GraphNames.of(base)
    notes = unpack_notes(catalogue.notes(base) or b"")
    stated, mapping = (
        list(to_triples(unpack(shard, only=graph))) for graph in (graphs.stated, graphs.mapping)
    )
    names: dict[Term, str] = {s: o.value for s, p, o in reversed(stated) if p == LABEL}
    parts: dict[str, dict[str, _KeptColumn]] = defaultdict(lambda: defaultdict(_KeptColumn))
    statements: list[Triple] = []
    above: dict[Term, list[Reading]] = defaultdict(list)
    for triples in (stated, mapping):
        for triple in triples:
            subject, predicate, term = triple
            note = next(iter(notes.get(" ".join(to_line(triple)), ())), "")
            if (place := _PLACE.fullmatch(note)) and place[1]:
                text = term.value if isinstance(term, Literal) else names.get(term, "")
                row, column, line = (int(each or 0) for each in place.group(2, 3, 4))
                value, kept = (
                    Value(subject, term, text, row, column, line),
                    parts[place[1]][place[5]],
                )
                if triples is mapping:
                    kept.restated.append((triple, value))
                    continue
                is_class = predicate == TYPE and isinstance(term, NamedNode)
                iri = NamedNode(term.value) if is_class else predicate
                kept.label = Label(place[5], iri, "class" if is_class else "property")
                kept.values.append(value)
            elif triples is stated or not parts:
                statements.append(triple)
            if triples is mapping and predicate in _LINKS:
                score = float(found[1]) if (found := _SCORE.search(note)) else 0
                reading = Reading(term.value, term_name(term.value), score, _LINKS[predicate])
                above[subject].append(reading)
    leads: dict[Term, str] = {
        o: above[p][0].iri for _, p, o in mapping if p.value.startswith(RELATED)
    }
    units = {(s.value, *o.value.rsplit(": ", 1)) for s, p, o in stated if p == RDFS("comment")}
    record_sets = [
        _record_set(part, parts[part].items(), above, leads, _units(units, base, part))
        for part in sorted(parts, key=lambda part: (part[0] != "t", len(part), part))
    ]
    return MappedDocument(name, base, record_sets, statements)


def _units(comments: Iterable[tuple[str, ...]], base: str, part: str) -> dict[str, str]:
    table = f"{base}#{part.replace(' ', '-')}"
    return {each[1]: each[-1] for each in comments if each[0] == table}


def _record_set(
    part: str,
    columns: Iterable[tuple[str, _KeptColumn]],
    above: Lookup[Term, Sequence[Reading]],
    leads: Lookup[Term, str],
    units: Lookup[str, str],
) -> MappedRecordSet:
    labelled: list[tuple[Label, list[Value], Mapping]] = []
    for heading, kept in columns:
        label, values = kept.label, kept.values
        if label is None:  # The rows' type is only in the mapping graph.
            label = Label(heading, SENSE("rows"), "class")
            values = list({value.subject: value for _, value in kept.restated}.values())
        values.sort(key=_position)
        terms = _readings(label, kept, above, leads)
        labelled.append((label, values, Mapping(Question(heading, role=label.role), terms)))
    labelled.sort(key=lambda each: _position(each[1][0])[::-1])
    cells = sorted((value for _, values, _ in labelled for value in values), key=_position)
    ids = RecordIds.of(dict.fromkeys(value.subject for value in cells))
    kind: RecordKind = "markup"
    if part.startswith(("table", "list")):
        is_row = re.search(r"-(?:row|column|key)-", ids[0].value.partition("#")[2])
        kind = "pairs" if len(ids) == 1 and not is_row else "records"
    fields = [
        Field(label, Cells.of(values, ids), part, units.get(label.text, ""))
        for label, values, _ in labelled
    ]
    headings = [each.label.text for each in fields] if part.startswith("table") else []
    records = RecordSet(part, kind, ids, fields, headings)
    return MappedRecordSet(records, [mapping for *_, mapping in labelled])


def _position(value: Value) -> tuple[int, int, int]:
    return value.row, value.line, value.column


def _readings(
    label: Label,
    kept: _KeptColumn,
    above: Lookup[Term, Sequence[Reading]],
    leads: Lookup[Term, str],
) -> tuple[Reading, ...]:
    """The terms above a label itself, and above the senses that its cells are restated with.

    `leads` has the property that leads to each related thing.
    """
    senses = {
        (o if p == TYPE else p, leads.get(s)): None
        for (s, p, o), _ in kept.restated
        if not p.value.startswith(RELATED) and (p == TYPE) == (label.role == "class")
    }
    found = [
        Reading(each.iri, each.name, each.score, each.link, via=via)
        for sense, via in [(label.iri, None), *senses]
        for each in above.get(sense, ())
        if each.score
    ]
    # A related thing's name is only its column again.
    named = {each.iri for each in found if not each.via}
    return tuple(each for each in found if each.via not in named)
