"""Putting a table's doubtful columns to the judge, and taking its answers as decisions."""

from collections.abc import Sequence
from dataclasses import replace

from ...extract.rdf.names import local_name
from ...extract.rdf.terms import term_name
from ...lexicon import Definition, Vocabulary
from ...lexicon.vocabulary import split_iri
from ...review.judge import CHOSEN_BY, SURE, TRUST, Answerer
from ...review.questionnaire import Alternative, Details, Doubt, Questionnaire
from ...review.sssom import JUDGED
from ...settings import TARGETS
from ..decided import NO_TERM, DecidedReading, Decision, Verdict
from ..hierarchy import Hierarchy
from ..model import Mapping, Reading, Role
from .columns import BELOW
from .uses import LabelUse, sample_values
from .verdicts import Review

SHORTLIST = 20
"""How many of a column's own readings come first, where the fields do not all fit."""
_LISTED = 8
"""How many of a field's allowed values and examples are sent."""
_SENDS = (
    "each doubtful column's heading and up to three of its values, its table's name, "
    "and the target's fields"
)
_TASKS = {
    "property": (
        "Each item is a column of one table, with its heading and some of its values. The options "
        "are the fields of a target schema. For each column, choose the field in which a careful "
        "data engineer would put its values. Headings may be abbreviated, or in another language "
        "than the fields, and the values may need reformatting or recoding. Many columns have no "
        "field: answer null for those, and do not choose a field that is only on a related "
        "subject. Give several columns one field only if they hold the same thing, or parts that "
        "make it up."
    ),
    "class": (
        "Each item is a name for a kind of thing. The options are the classes of a vocabulary. For "
        "each item, choose the narrowest class that all such things belong to, or null if none."
    ),
}


class ColumnJudge:
    """Asks one question for each table."""

    def __init__(
        self,
        judge: Answerer,
        review: Review,
        hierarchy: Hierarchy,
        vocabularies: Sequence[Vocabulary],
    ) -> None:
        self._judge = judge
        self._review = review
        review.has_judge = True
        self._hierarchy = hierarchy
        # Dublin Core follows from schema.org by the bridges, so it is not a second choice.
        has_schema = any(each.name == "schema" for each in vocabularies)
        self._vocabularies = [each for each in vocabularies if each.name != "dc" or not has_schema]

    def verdicts(
        self, columns: Sequence[Mapping], classes: Sequence[str] = ()
    ) -> dict[int, Verdict]:
        """What the judge says of the doubtful ones, by their places. `classes` are the rows'."""
        before = [self._review.verdict_on(LabelUse(each)) for each in columns]
        places = [n for n, each in enumerate(columns) if _is_doubtful(each, before[n])]
        doubtful = [columns[n] for n in places]
        if not doubtful or not (options := self._options(doubtful, classes)):
            return {}
        settled = (each for n, each in enumerate(columns) if n not in places)
        taken = {_key(r) for each in settled for r in each.terms if r.asserted}
        asked = doubtful[0].question
        questionnaire = Questionnaire(
            _TASKS[asked.role],
            [Doubt({"heading": m.label, "values": sample_values(m.question)}) for m in doubtful],
            options,
            {
                "table": asked.context or asked.table,
                "options that its other columns fill": [o.name for o in options if o.key in taken],
            },
        )
        about = asked.table or asked.context or "the labels"
        choices = self._judge.ask(questionnaire, sends=_SENDS, about=about)
        return {
            places[n]: self._verdict(doubtful[n], before[places[n]], key)
            for n, key in choices.items()
        }

    def _verdict(self, mapping: Mapping, before: Verdict, key: str | None) -> Verdict:
        model = self._judge.model
        iri, _, via = (key or NO_TERM).partition(" ")
        verdict = replace(before, terms=(), maker="model", model=model)
        if iri == NO_TERM or not before.rejected.isdisjoint(self._hierarchy.above(iri)):
            return verdict
        decision = Decision(
            *(local_name(mapping.label), mapping.label, mapping.role, iri, BELOW[mapping.role]),
            scope="",
            manual=False,
            file="",
            line=0,
            via=via or None,
            justification=JUDGED,
            confidence=TRUST,
            is_as_guessed=True,
            model=model,
        )
        why = (CHOSEN_BY + model,)
        chosen = DecidedReading(
            iri, term_name(iri), TRUST, decision.link, why, True, decision.via, decision=decision
        )
        # A guess that is confirmed keeps its counterpart in the other vocabulary.
        asserted = [each for each in mapping.terms if each.asserted]
        kept = asserted if any(_key(each) == key for each in asserted) else []
        return replace(verdict, terms=(chosen, *(each for each in kept if each.iri != iri)))

    def _options(self, doubtful: Sequence[Mapping], classes: Sequence[str]) -> list[Alternative]:
        """All the fields with their definitions, since a shortlist often lacks the right one.

        Where there is no room, those that no column is near lose their definitions, and then go.
        """
        ranked = sorted(((n, r) for m in doubtful for n, r in enumerate(m.terms)), key=_rank)
        near = {_key(reading): None for _, reading in ranked}
        offered = self._offered(doubtful[0].role, classes)
        options = {key: self._option(key) for key in dict.fromkeys([*offered, *near])}
        full = {key: each for key, each in options.items() if each}
        order = [key for key in dict.fromkeys([*near, *full]) if key in full]
        kept: dict[str, Alternative] = {}
        room = self._judge.room
        bare = {key: _bare(full[key]) for key in order}
        has_all_names = sum(each.size for each in bare.values()) <= room
        for forms in (bare, full) if has_all_names else (full,):
            for key in order:
                cost = forms[key].size - (kept[key].size if key in kept else 0)
                if cost <= room:
                    kept[key], room = forms[key], room - cost
        return [kept[key] for key in full if key in kept]

    def _offered(self, role: Role, classes: Sequence[str]) -> list[str]:
        """Of a built-in vocabulary, only what the rows can have."""
        above = {iri for each in classes for iri in self._hierarchy.above(each)}
        return [
            term.iri
            for vocabulary in self._vocabularies
            for term in vocabulary.terms.values()
            if term.role == role and term.status != "superseded"
            if vocabulary.name != "schema" or not above or not above.isdisjoint(term.domains)
        ]

    def _option(self, key: str) -> Alternative | None:
        iri, _, via = key.partition(" ")
        home = next((each for each in self._vocabularies if iri in each.terms), None)
        if home is None:
            return None
        name = home.terms[iri].name
        details = {} if home.name in TARGETS else _details(home.terms[iri])
        return Alternative(key, f"{split_iri(via)[1]}.{name}" if via else name, details)


def _is_doubtful(mapping: Mapping, verdict: Verdict) -> bool:
    is_sure = any(each.asserted and each.score >= SURE for each in mapping.terms)
    return verdict.maker in ("", "tool") and not is_sure and bool(local_name(mapping.label))


def _key(reading: Reading) -> str:
    return f"{reading.iri} {reading.via}" if reading.via else reading.iri


def _rank(placed: tuple[int, Reading]) -> int:
    return placed[0]


def _details(term: Definition) -> Details:
    return {
        "labels": [each for each in term.labels if each != term.name][:3],
        "definition": term.comment,
        "of": [split_iri(each)[1] for each in term.domains[:3]],
        "type": [split_iri(each)[1] for each in term.ranges[:3] if not each.startswith("_:")],
        "allowed": [*term.allowed[:_LISTED], *(["…"] if term.allowed[_LISTED:] else [])],
        "examples": term.examples[:3],
    }


def _bare(option: Alternative) -> Alternative:
    """A name may be a code such as P50, so the label stays."""
    return replace(option, details={"labels": option.details.get("labels", ())[:1]})
