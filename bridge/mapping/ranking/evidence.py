"""A candidate term's evidence, in words."""

from collections.abc import Iterator

from ...lexicon import Lexicon
from ..context.surroundings import Surroundings
from .terms import Candidate

_STANDINGS = {
    "own": "the term is called",
    "label": "the term has the label",
    "same": "the term also goes by",
    "narrower": "the term covers",
    "near": "the term is close to",
}


def evidence(candidate: Candidate, around: Surroundings, lexicon: Lexicon) -> Iterator[str]:
    match, features = candidate.match, candidate.features
    if features["spelt the same"]:
        yield "the term has this very name"
    elif match.ties:
        if match.phrase.source:
            yield match.phrase.source
        order = {slot: place for place, slot in enumerate(match.phrase.slots)}
        for slot, word, tie in sorted(match.ties, key=lambda row: order[row[0]]):
            if slot.text != word:
                translated = tie.how == "is" and not slot.text.isascii()
                yield f"“{slot.text}” {'translates as' if translated else tie.how} “{word}”"
        yield f"{_STANDINGS[match.name.standing]} “{' '.join(match.name.words)}”"
    if (inherited := candidate.inherited) and inherited.strength > 0.2:
        relation = "lies under" if inherited.distance else "is"
        yield f"its sense {relation} {lexicon.name(inherited.synset)}, an anchor of the term"
    if features["suits the rows"] or (features["domain fits"] > 0.5 and around.why_rows):
        yield f"the term suits the rows: {around.why_rows}"
    if features["values agree"] or features["values have its shape"]:
        yield f"the values look like {around.look}"
