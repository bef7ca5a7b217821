"""The cards of an alignment: one for each source term."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from os import PathLike

from ..alignment.formats import SSSOM_COLUMNS, decided_rows, no_match_cells, term_cells
from ..alignment.model import PREDICATES, Correspondence, Entity
from ..alignment.result import Correspondences
from ..review.sssom import NO_TERM
from ..review.writer import SssomWriter
from .alignment_picture import Bridge
from .cards import (
    Card,
    CardSubject,
    Choice,
    ChoiceGroup,
    EarlierVerdict,
    RowPlace,
    card_id,
    that_fit,
)
from .page import write_page
from .review_form import ReviewForm

_LINK = "Link"
_RUNNERS_UP = 3


def write_alignment_report(alignment: Correspondences, path: str | PathLike[str]) -> None:
    made = _TermCards(alignment)
    names = [alignment.source.name, alignment.target.name]
    context = {"alignment": alignment, "bridge": Bridge.of(alignment)}
    write_page(path, "alignment.html", made.cards(), made.form, names, None, **context)


class _TermCards:
    def __init__(self, alignment: Correspondences) -> None:
        self._alignment = alignment
        self._made, self._withdrawn = _by_source(alignment), _by_source(alignment.withdrawn)
        self._others = _by_source(alignment.runners_up)
        self._rejected = _by_source(alignment.decisions.rejected.values())
        writer = SssomWriter(SSSOM_COLUMNS, alignment.decisions.files)
        self._prefixes = prefixes = writer.prefixes
        predicates: dict[str, str] = {key: prefixes.curie(iri) for key, iri in PREDICATES.items()}
        predicates |= dict.fromkeys(("class", "property"), predicates["="])
        self.form = ReviewForm(writer, predicates, no_match_cells(alignment, prefixes))
        self._places: dict[str, list[RowPlace]] = defaultdict(list)
        ours, theirs = alignment.source.places, alignment.target.places
        for cells in decided_rows(alignment, writer):
            one, other = self.form.iri(cells, "subject_id"), self.form.iri(cells, "object_id")
            if one not in ours or not (other in theirs or other == NO_TERM):
                one, other = (other, one) if one in theirs else ("", "")
            self._places[one] += self.form.keep(cells, other)
        namesakes = Counter((_role(each), each.label) for each in alignment.target.entities)
        self._names = {}
        for each in alignment.target.entities:
            is_alone = namesakes[_role(each), each.label] == 1
            self._names[each] = each.label if is_alone else f"{each.label} <{each.iri}>"
            also = [name.text for name in each.names if name.text != self._names[each]]
            self.form.offer(_role(each), _LINK, each.iri, self._names[each], also=also)

    def cards(self) -> list[Card[Entity]]:
        """The terms with links come first, as the links do."""
        terms = [*self._made, *self._withdrawn, *self._others, *self._alignment.source.entities]
        return [
            self._card(*each) for each in enumerate(that_fit(dict.fromkeys(terms), self._doubt))
        ]

    def _doubt(self, entity: Entity) -> float:
        if self._withdrawn[entity]:
            return 1
        near = (each.score for each in self._others[entity])
        return max([1 - each.score for each in self._made[entity]] or near, default=0)

    def _card(self, place: int, entity: Entity) -> Card[Entity]:
        linked = {link.target for link in self._made[entity]}
        subject = CardSubject(
            name=entity.label,
            # An earlier row may have had the target's term first, and said of what type it is.
            cells=term_cells(entity, "subject", self._prefixes) | {"object_type": ""},
            groups=self._groups(entity),
            own=self._places[entity.iri],
        )
        refused = (each.target for each in self._rejected[entity] if each.target not in linked)
        return Card(
            id=card_id(place),
            key=entity.iri,
            about=entity,
            role=_role(entity),
            subjects=[subject],
            before=self._verdict(entity),
            refused=[self._names[each] for each in dict.fromkeys(refused)],
            marks=["withdrawn"] if self._withdrawn[entity] else [],
        )

    def _verdict(self, entity: Entity) -> EarlierVerdict:
        """A link that is new since the last review leaves its term undecided."""
        if links := self._made[entity]:
            is_reviewed = self._places[entity.iri] and all(link.reviewed for link in links)
            return "accepted" if is_reviewed else ""
        if self._rejected[entity]:
            return "rejected"
        is_alone = self._alignment.source.places[entity.iri] in self._alignment.decisions.alone
        return "accepted" if is_alone else ""

    def _groups(self, entity: Entity) -> list[ChoiceGroup]:
        """One for each link. Another relation to its target is an option beside it."""
        groups = [[self._choice(link, is_made=True)] for link in self._made[entity]] or [[]]
        others = [
            *(self._choice(link, is_withdrawn=True) for link in self._withdrawn[entity]),
            *(self._choice(link, score=0) for link in self._rejected[entity]),
            *map(self._choice, self._others[entity][:_RUNNERS_UP]),
        ]
        for choice in others:
            home = next((each for each in groups if each and each[0].iri == choice.iri), groups[0])
            if all((each.iri, each.relation) != (choice.iri, choice.relation) for each in home):
                home.append(choice)
        return [
            *(ChoiceGroup(_LINK, options, number) for number, options in enumerate(groups, 1)),
            ChoiceGroup(_LINK, (), len(groups) + 1, is_spare=True),
        ]

    def _choice(
        self,
        link: Correspondence,
        *,
        is_made: bool = False,
        is_withdrawn: bool = False,
        score: float | None = None,
    ) -> Choice:
        side = self._alignment.target
        parents = (side.places[iri] for iri in link.target.parents if iri in side.places)
        return Choice(
            iri=link.target.iri,
            name=self._names[link.target],
            score=link.score if score is None else score,
            evidence=link.evidence[:-1] if is_withdrawn else link.evidence,
            definition=next(iter(link.target.definitions), ""),
            relation="" if link.relation == "=" else link.relation,
            is_proposed=is_made,
            is_asserted=is_made and link.relation in ("=", "<", ">"),
            above=[side.entities[place].label for place in parents][:1],
            objection=link.evidence[-1] if is_withdrawn else "",
        )


def _role(entity: Entity) -> str:
    return "property" if entity.is_property else "class"


def _by_source(links: Iterable[Correspondence]) -> dict[Entity, list[Correspondence]]:
    found = defaultdict(list)
    for link in links:
        found[link.source].append(link)
    return found
