"""Whether a reading is safe to assert. A wrong subproperty axiom makes wrong facts."""

from collections.abc import Iterator, Sequence

from ...extract.rdf.terms import DCTERMS, SCHEMA
from ...lexicon import Lexicon
from ..context.surroundings import Surroundings
from ..labels.anchors import Anchor
from ..labels.phrases import DIRECTIONS, GENERIC, Analysis
from ..model import ASSERT, RELATE, LinkType, Reading, term_name
from .evidence import evidence
from .terms import Candidate

_MATCHED = 0.5


def term_readings(
    ranked: Sequence[tuple[Candidate, float]],
    analysis: Analysis,
    around: Surroundings,
    lexicon: Lexicon,
) -> Iterator[Reading]:
    """The candidates as readings. Only the first is ever linked."""
    for place, (candidate, score) in enumerate(ranked):
        reasons = list(evidence(candidate, around, lexicon))
        link: LinkType = "none"
        if place == 0 and score >= RELATE and not candidate.features["does not suit the rows"]:
            doubt = objection(candidate, analysis, around)
            doubt = doubt or ("the reading is not sure enough" if score < ASSERT else None)
            link = "relation" if doubt else "subPropertyOf"
            reasons += [f"only related: {doubt}"] if doubt else []
        iri = candidate.term.iri
        yield Reading(iri, term_name(iri), round(score, 3), link, tuple(reasons))


def objection(candidate: Candidate, analysis: Analysis, around: Surroundings) -> str | None:
    """Why the label's values may not be values of the term, however alike the two are."""
    match, features, anchor = candidate.match, candidate.features, candidate.anchor
    allowed = anchor.rows if anchor else ()
    if features["values differ"]:
        return f"its values look like {around.look}"
    if around.rows and allowed and around.rows not in allowed:
        return f"it is not said of any {around.rows}, and {around.why_rows}"
    if not around.rows and anchor and _needs_known_rows(candidate, anchor, analysis, around):
        return "nothing says what the rows are"
    if _is_part_of_date(analysis, around):
        return "it is only part of a date"
    if _is_for_other_things(candidate):
        return "the term is for another kind of thing"
    if features["needs its own domain"]:
        return f"“{' '.join(match.name.words)}” means that only of some things"
    if features["says another kind"] and match.fit < 0.85:
        return f"it ends in “{analysis.parts[-1].text}”, so its values are of another kind"
    vague = match.fit < 0.72 and min(match.words) > 0 and match.name.standing != "near"
    if features["means another anchor"] and (vague or features["open to qualifiers"]):
        return "it plainly means something else"
    if features["values have its shape"]:
        return None
    if _is_jargon(candidate, analysis):
        return "the term has a narrow use, and nothing says that the rows are of its kind"
    if features["spelt the same"]:
        # "Right" is not "rights", though "Awards" is "award".
        lacks_plural = candidate.term.name.endswith("s") and not analysis.text.endswith("s")
        many_senses = analysis.whole and len(analysis.whole.senses) > 4
        return "the term is a plural" if lacks_plural and many_senses else None
    if analysis.text.isascii() and len(analysis.text) <= 2 and match.fit < 0.9:
        return "two letters can stand for too many things"
    if candidate.inherited and candidate.inherited.strength > 0.6 and not analysis.parts:
        return None
    return _other_sense(candidate, analysis, around) or _loose_wording(candidate, around)


def _is_for_other_things(candidate: Candidate) -> bool:
    features = candidate.features
    if features["domain differs"] <= 0.7 or features["an everyday term strays"]:
        return False
    # A built-in vocabulary's domain is a hint, but any other's would give the rows a type.
    possible = features["the rows may be of the domain"] and features["perfect fit"]
    return not (possible and _is_built_in(candidate))


def _is_jargon(candidate: Candidate, analysis: Analysis) -> bool:
    """Schema.org gives plain words to special things: its "status" is a medical one."""
    features, word = candidate.features, analysis.whole
    if candidate.anchor or not _is_built_in(candidate) or not word or analysis.parts:
        return False
    if features["domain fits"] or features["siblings share the domain"]:
        return False
    if analysis.text.isascii() and not features["perfect fit"]:
        return True
    narrow = features["breadth"] < 0.3 or bool(features["extension"])
    return narrow and len(word.senses) > 1 and not features["the rows may be of the domain"]


def _is_built_in(candidate: Candidate) -> bool:
    return candidate.term.iri.startswith((SCHEMA, DCTERMS))


def _other_sense(candidate: Candidate, analysis: Analysis, around: Surroundings) -> str | None:
    """The words may match in different senses: 状態 is a "state", but not one on a map."""
    match, features, anchor = candidate.match, candidate.features, candidate.anchor
    if not analysis.whole or not analysis.whole.senses or match.phrase in around.rewordings:
        return None
    if features["anchored sense"] > 0.3 or features["values agree"]:
        return None
    # 上書き translates as "address", but in no sense that the term has.
    unsupported = features["an everyday term strays"] and not features["anchored sense"]
    if match.fit >= 0.92 and not (unsupported and not analysis.text.isascii()):
        return None
    if features["unsaid word is the rows' class"] or (anchor and _is_at_home(candidate, anchor)):
        return None
    doubt = f"it may not mean “{' '.join(match.name.words)}” in the term's sense"
    loose = match.fit < 0.72 and not features["open to qualifiers"]
    if features["means another anchor"] or loose:
        return doubt
    literal = match.phrase.words == match.name.words and analysis.text.isascii()
    supported = features["kind agrees"] > 0.4 and match.fit >= 0.85
    supported |= bool(features["suits the rows"] and features["the domain is in the caption"])
    return doubt if anchor and anchor.synsets and not (literal or supported) else None


def _is_at_home(candidate: Candidate, anchor: Anchor) -> bool:
    """Whether the rows' domain settles the sense: a song's "label" is a record label."""
    match, features = candidate.match, candidate.features
    plain = match.fit >= 0.8 if anchor.special else features["open to qualifiers"]
    return bool(plain) and match.head > 0.9 and features["narrow domain fits"] > 0.2


def _loose_wording(candidate: Candidate, around: Surroundings) -> str | None:
    match, features = candidate.match, candidate.features
    if match.name.standing == "near":
        return f"“{' '.join(match.name.words)}” is not always that"
    for word, met in zip(match.name.words, match.words, strict=True):
        implied = word in GENERIC and (features["kind agrees"] > 0.4 or features["values agree"])
        if met < _MATCHED and not implied and word != "has" and word not in around.topic.words:
            return f"the label is broader: it does not say “{word}”"
    for slot, met in zip(match.phrase.slots, match.slots, strict=True):
        qualifier = slot is not match.phrase.head and slot.word not in DIRECTIONS
        # Another thing's code ("author ID") ranks as an identifier, but does not identify the row.
        is_open = features["open to qualifiers"] and GENERIC.get(match.phrase.head.word) != "code"
        # 原典 translates as "original", but is a thing of its own where 公式 ("official") is not.
        light = slot.weight < 0.5 and slot.can_describe
        harmless = qualifier and (is_open or light)
        if met < _MATCHED and not harmless:
            return f"“{slot.text}” changes the meaning"
    # A word's relative may be another kind of thing, as a producer is to produce.
    derived = any(tie.how == "is derived like" for _, _, tie in match.ties)
    agrees = features["kind agrees"] and match.phrase.head.word != "name"  # Anything has a name.
    least = 0.72 if derived and not (agrees or features["values agree"]) else 0.55
    if match.fit < least and not features["open to qualifiers"]:
        return "the wording is not close enough"
    return None


def _needs_known_rows(
    candidate: Candidate, anchor: Anchor, analysis: Analysis, around: Surroundings
) -> bool:
    """A name is a title only if it is a work's, and 監督 is a director only if it is a film's."""
    name = candidate.match.name
    if anchor.key in ("title", "alternative-title"):
        return name.words[-1] in ("name", "alias") or around.has_name_column
    if anchor.key == "job-title":
        return name.standing == "narrower"
    sense = candidate.inherited.strength if candidate.inherited else 0
    translated = not analysis.text.isascii() and len(candidate.match.phrase.slots) == 1
    return bool(anchor.rows and anchor.synsets) and translated and sense < 0.5


def _is_part_of_date(analysis: Analysis, around: Surroundings) -> bool:
    if len(analysis.parts) < 2:
        return False
    *stem, last = analysis.parts
    # 没日 is a date on its own, and only the day beside 没月.
    beside_month = any(
        other.parts[:-1] == tuple(stem) and other.parts[-1].word == "month"
        for other in around.siblings
        if other.parts
    )
    return last.word in ("month", "day") or (last.word == "date" and beside_month)
