"""The cards of linked records: one for each pair that was linked, nearly linked or parted."""

from collections import defaultdict
from dataclasses import dataclass
from os import PathLike

from ..linking.linker import Linkage
from ..linking.model import RecordLink
from ..linking.review import COLUMNS, SAME_AS, sssom_rows
from ..review.sssom import guarded
from ..review.writer import SssomWriter
from .cards import Card, CardSubject, Choice, ChoiceGroup, RowPlace, card_id, that_fit
from .page import write_page
from .review_form import ReviewForm

_SAME_AS = "The same as"
_MOST_OFFERED = 20_000
"""Of more records than this, only those on the page may be typed."""


@dataclass(frozen=True)
class RecordPair:
    """Two records side by side."""

    link: RecordLink
    fields: dict[str, tuple[str, str]]
    """Those that both have come first."""
    cluster_size: int
    """0 if they are not linked."""


def write_record_report(linkage: Linkage, path: str | PathLike[str]) -> None:
    pairs = [(link, len(each.records)) for each in linkage.clusters for link in each.links]
    pairs += [(link, 0) for link in (*linkage.near_misses, *linkage.refusals)]
    pairs.sort(key=lambda pair: (pair[0].left.place, -pair[0].score))
    shown = that_fit(pairs, lambda pair: min(pair[0].score, 1 - pair[0].score))
    made = _PairCards(linkage)
    cards = [made.card(place, *pair) for place, pair in enumerate(shown)]
    pooled = linkage.pooled
    names = {r.place: r.name for link, _ in shown for r in (link.left, link.right)}
    for place in range(len(pooled.ids)) if len(pooled.ids) <= _MOST_OFFERED else names:
        name = names.get(place) or next(iter(pooled.details(place).values()), "")
        offered = f"{name} <{pooled.ids[place]}>".strip()
        also = filter(None, (name, pooled.ids[place]))
        made.form.offer("record", _SAME_AS, pooled.iris[place], offered, also=also)
    context = {"linkage": linkage, "pairs": len(pairs)}
    write_page(path, "records.html", cards, made.form, pooled.source_names, None, **context)


class _PairCards:
    def __init__(self, linkage: Linkage) -> None:
        self._pooled = linkage.pooled
        writer = SssomWriter(COLUMNS, linkage.files)
        self.form = form = ReviewForm(writer, {"record": writer.prefixes.curie(SAME_AS)}, None)
        self._places: dict[frozenset[str], list[RowPlace]] = defaultdict(list)
        places = {iri: n for n, iri in enumerate(linkage.pooled.iris)} if linkage.files else {}
        for cells in sssom_rows(writer, linkage.files, linkage.judged):
            ends = [form.iri(cells, key) for key in ("object_id", "subject_id")]
            # A row may name either record first, and a card has the later one as its object.
            kept = form.keep(cells, max(ends, key=lambda iri: places.get(iri, -1)))
            if form.iri(cells, "predicate_id") == SAME_AS:
                self._places[frozenset(ends)] += kept

    def card(self, place: int, link: RecordLink, cluster_size: int) -> Card[RecordPair]:
        left, right = link.left, link.right
        other = Choice(
            iri=right.iri,
            name=right.name or right.id,
            score=link.score if link.maker == "person" else min(link.score, 0.999),
            evidence=[link.evidence],
            is_proposed=True,
            is_asserted=bool(cluster_size),
        )
        subject = CardSubject(
            name=left.name or left.id,
            cells={"subject_id": self.form.curie(left.iri), "subject_label": guarded(left.name)},
            groups=[ChoiceGroup(_SAME_AS, [other])],
            own=self._places[frozenset((left.iri, right.iri))],
        )
        ours, theirs = self._pooled.details(left.place), self._pooled.details(right.place)
        titles = sorted(ours | theirs, key=lambda title: not (title in ours and title in theirs))
        fields = {title: (ours.get(title, ""), theirs.get(title, "")) for title in titles}
        return Card(
            id=card_id(place),
            key=f"{left.iri} {right.iri}",
            about=RecordPair(link, fields, cluster_size),
            role="record",
            subjects=[subject],
            before="" if link.maker != "person" else "accepted" if cluster_size else "rejected",
            marks=[] if cluster_size else ["unmapped"],
        )
