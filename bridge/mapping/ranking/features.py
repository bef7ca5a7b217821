"""The evidence for and against a term, as numbers. Their weights are in data/weights.toml."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from ...extract.rdf.terms import XSD
from ..context.surroundings import Surroundings
from ..labels.anchors import Anchor
from ..labels.kinds import Shares
from ..labels.phrases import DIRECTIONS, GENERIC, Analysis
from .domains import RowClasses, class_words
from .name_matching import NameMatch
from .targets import Target, squeezed

Features = dict[str, float]

NAMED_SHAPES = frozenset({"isbn", "email", "telephone", "price", "url"})
"""Shapes of value that vocabularies have a term of the same name for."""
_ALSO_FITS = {
    "event": {"date": 0.6, "place": 0.3},
    "name": {"agent": 0.6, "place": 0.6},
    "number": {"code": 0.5, "date": 0.3},
    "date": {"number": 0.4},
    "code": {"number": 0.5},
    "image": {"url": 0.6},
    "agent": {"name": 0.5},
    "place": {"name": 0.3, "agent": 0.3},
}
"""How well a label of one kind suits a term of another: an event's column holds its date."""


@dataclass(frozen=True)
class CandidateSet:
    """What all the candidates for one label are judged against."""

    target: Target
    label: Analysis
    around: Surroundings
    kinds: Shares
    """The kinds of value that the label suggests."""
    spelt: set[str]
    """The terms that are spelt as the label is."""
    taken: set[str]
    """The terms that are spelt as a sibling is."""
    meant: set[Anchor]
    """The anchors that the label plainly is: 電話番号 is a telephone number, not any number."""
    classes: RowClasses
    domains: Counter[str]
    """How many siblings name a term of each domain."""
    best_fit: float
    best_anchored_fit: float


def features(match: NameMatch, contest: CandidateSet) -> Features:
    return (
        _of_wording(match, contest)
        | _of_leftovers(match, contest)
        | _of_rivals(match, contest)
        | _of_term(match, contest.target)
        | _of_values(match, contest)
        | _of_rows(match, contest)
    )


def _of_wording(match: NameMatch, contest: CandidateSet) -> Features:
    name, phrase, term = match.name, match.phrase, match.name.term
    spelt = term.iri in contest.spelt
    keywords = _with_singulars(tuple(term.keywords))
    commented = (
        max(map(slot.words.__getitem__, keywords.intersection(slot.words)), default=0)
        for slot in phrase.content
    )
    places = sorted((phrase.slots.index(s), name.words.index(w)) for s, w, _ in match.ties)
    return {
        "any": 1,
        "spelt the same": spelt,
        "spelt the same, plural and all": spelt and term.name[-1:] == contest.label.text[-1:],
        "fit": match.fit,
        "fit squared": match.fit**2,
        "perfect fit": match.fit > 0.89,
        "label covered": match.label_cover,
        "name covered": match.name_cover,
        "label's head matched": match.head,
        "a translation is partly matched": bool(phrase.source) and min(match.slots) == 0,
        "same order": len(places) > 1 and places == sorted(places, key=lambda pair: pair[1]),
        "rarity of the words matched": sum(
            tie.strength * contest.target.rarity(word) for _, word, tie in match.ties
        ),
        "label is in the comment": sum(commented) / len(phrase.content),
        f"name is {name.standing}": 1,
    }


def _of_leftovers(match: NameMatch, contest: CandidateSet) -> Features:
    """The words on either side that found no partner."""
    term, caption = match.name.term, contest.around.topic.words
    missed = [slot for slot, met in zip(match.phrase.slots, match.slots, strict=True) if not met]
    unsaid = [word for word, met in zip(match.name.words, match.words, strict=True) if not met]
    hints = (_with_singulars(tuple(term.keywords)), class_words((*term.domains, *term.ranges)))
    explained = [
        slot
        for slot in missed
        if slot.word in caption or any(not words.isdisjoint(slot.words) for words in hints)
    ]
    # An event's column holds its date, so "Founded" loses nothing of "founding date".
    lost = {*unsaid} - DIRECTIONS - ({"date"} if contest.kinds.get("event", 0) > 0.25 else set())
    is_open = any(anchor.open for anchor in contest.target.anchors.get(term.iri, ()))
    return {
        "words of the label missed": sum(slot.weight for slot in missed if slot.weight > 0.5),
        "unsaid word is the rows' class": bool(unsaid) and contest.classes.words.issuperset(unsaid),
        # Other vocabularies pad their names ("populationTotal"), so less is lost with a word.
        "words of a built-in name missed": contest.target.curated and len(lost),
        "direction differs": len(DIRECTIONS & {*unsaid, *(slot.word for slot in missed)}),
        "the label is passive, the term is not": any(slot.word == "by" for slot in missed),
        "missed words are in the comment": len(explained) / len(missed) if missed else 0,
        "missed words are in the caption": not caption.isdisjoint(unsaid),
        "open to qualifiers": is_open and bool(missed) and match.head > 0.5,
    }


def _of_rivals(match: NameMatch, contest: CandidateSet) -> Features:
    iri, target = match.name.term.iri, contest.target
    anchors, spelt = target.anchors.get(iri, ()), iri in contest.spelt
    borrowed = not target.curated and match.name.anchor is not None
    outshone = target.curated and not anchors and contest.best_anchored_fit > 0.85
    astray = bool(contest.meant) and contest.meant.isdisjoint(anchors)
    return {
        "behind the best fit": contest.best_fit - match.fit,
        "a sibling is spelt so": iri in contest.taken and not spelt,
        "an anchored term fits too": outshone,
        "means another anchor": astray and not spelt,
        "borrowed name": borrowed,
        "borrowed, though a term is spelt so": borrowed and bool(contest.spelt),
    }


def _of_term(match: NameMatch, target: Target) -> Features:
    term = match.name.term
    return {
        "anchored term": target.curated and term.iri in target.anchors,
        "takes only strings": term.ranges == [XSD + "string"],
        "is in a hierarchy": term.iri in target.related,
        "superseded": term.status == "superseded",
        "extension": term.status == "extension",
    }


def _of_values(match: NameMatch, contest: CandidateSet) -> Features:
    term, look = match.name.term, contest.around.look
    takes = contest.target.value_kinds(term.iri)
    agreeing = sum(
        share * max(1 if each == kind else _ALSO_FITS.get(kind, {}).get(each, 0) for each in takes)
        for kind, share in (contest.kinds.items() if takes else ())
    )
    unlike = agreeing < 0.35
    return {
        "kind agrees": agreeing,
        "says another kind": unlike and _says_another_kind(contest.label, term.name, takes),
        "a unit suits it": contest.label.measured and "number" in takes,
        "values agree": look.kind in takes,
        "values differ": look.rules_out(takes),
        "values have its shape": look.shape in NAMED_SHAPES and squeezed(term.name) == look.shape,
    }


def _of_rows(match: NameMatch, contest: CandidateSet) -> Features:
    term, target, classes = match.name.term, contest.target, contest.classes.all
    rows, caption = contest.around.rows, contest.around.topic.words
    fits = max((classes.get(domain, 0) for domain in term.domains), default=0)
    below = not contest.classes.narrowest.isdisjoint(target.wider(term.iri))
    differs = max(classes.values(), default=0) if term.domains and not fits else 0
    shared = max((contest.domains[domain] for domain in term.domains), default=0)
    narrowness = 1 - target.breadth(term.iri)
    anchor = target.anchor_of(match.name) if target.curated else match.name.anchor
    allowed = anchor.rows if anchor else ()
    everyday = target.curated and anchor is not None and not anchor.special
    return {
        "domain fits": fits,
        "narrow domain fits": fits * narrowness,
        "the rows may be of the domain": below and not fits,
        "domain differs": differs,
        "an everyday term strays": differs * everyday,
        "the domain is in the caption": not caption.isdisjoint(class_words(tuple(term.domains))),
        "siblings share the domain": min(shared / 3, 1) * narrowness,
        "breadth": 1 - narrowness,
        "no domain": not term.domains,
        "suits the rows": rows in allowed,
        "does not suit the rows": bool(rows and allowed) and rows not in allowed,
        "needs its own domain": not fits and match.name.needs_domain,
        "has its own domain": fits * match.name.needs_domain * (match.fit > 0.8),
    }


def _says_another_kind(label: Analysis, name: str, takes: frozenset[str]) -> bool:
    """Whether the label ends in a word such as "count" that the term's values are not."""
    last = label.parts[-1].word if label.parts else ""
    if last == "time":
        return name.endswith("Date")
    said = GENERIC.get(last, "") if last not in ("number", "value") else ""
    return said in ("date", "number", "code", "place") and bool(takes) and said not in takes


@lru_cache(20_000)
def _with_singulars(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset((*words, *(word.removesuffix("s") for word in words)))
