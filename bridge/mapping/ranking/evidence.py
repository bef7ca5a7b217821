"""The evidence for a term or for the rows' class, in words."""

from collections.abc import Iterator, Mapping

from ...extract.rdf.terms import term_name
from ..context.captions import CaptionReader
from ..context.table import TableContext
from ..precedents.library import Precedents
from ..precedents.topics import THING, Kinship
from .choices import TableChoice
from .features import COLUMN_FEATURE
from .joint import VocabularyRanking
from .name_matching import NameMatch
from .row_classes import RowClass
from .vetoes import Proposal

_CITED_FROM = 0.5
_COLUMNS_CITED = 4
_KIN = (Kinship.SAME, Kinship.ABOVE, Kinship.BELOW)
_FOR_THE_CLASS = [COLUMN_FEATURE[name] for name in ("narrow_domain_fits", "used_in_own_class")]


def term_evidence(proposal: Proposal, precedents: Precedents, rows: str) -> Iterator[str]:
    """`rows` is what the rows were taken to be, or "" if that is not known."""
    found, path, feature = proposal.candidates, proposal.path, proposal.feature
    if path.iri in found.spelt:
        yield "the term has this very name"
    elif (match := found.matches.get(path.iri)) and (
        match.fit > 0.6 or feature("nearest") < _CITED_FROM
    ):
        yield from _wording(match)
    elif not found.form.key.isascii() and found.label.phrases and all(found.label.phrases[0].words):
        yield f"“{found.label.text}” translates as “{' '.join(found.label.phrases[0].words)}”"
    if feature("nearest") >= _CITED_FROM:
        yield _precedent(proposal, precedents)
    elif feature("tail_share") > 0.3:
        yield f"it ends in “{found.tail.key}”, which has meant this"
    elif feature("front_share") > 0.3:
        yield f"it starts with “{found.front.key}”, which has meant this"
    if feature("anchored_sense") > 0.3:
        synset = proposal.analyser.lexicon.name(found.inherited[path.iri][0])
        yield f"its sense is or lies under {synset}, an anchor of the term"
    if path.via:
        yield f"it is about the row's {term_name(path.via)}, and not the row itself"
    elif (
        feature("is_name")
        and max(feature("heading_names_class"), feature("heading_repeats_caption")) > 0.6
    ):
        yield "it is a word for the rows themselves"
    elif rows and feature("narrow_domain_fits") + feature("used_in_class") > 0.4:
        yield f"the term suits rows of {rows}"
    if feature("values_usual") > 0.3 or feature("values_suit_range"):
        yield f"the values look like {found.column.values}"


def _wording(match: NameMatch) -> Iterator[str]:
    if match.phrase.source:
        yield match.phrase.source
    order = {slot: place for place, slot in enumerate(match.phrase.slots)}
    for slot, word, tie in sorted(match.ties, key=lambda row: order[row[0]]):
        if slot.text != word:
            translated = tie.how == "is" and not slot.text.isascii()
            yield f"“{slot.text}” {'translates as' if translated else tie.how} “{word}”"
    yield f"the term is called “{' '.join(match.name.words)}”"


def _precedent(proposal: Proposal, precedents: Precedents) -> str:
    if proposal.feature("exact_share"):
        return "the heading has meant this in other tables"
    heading = precedents.heading(proposal.cited)
    return f"it is like “{heading}”, which has meant this in other tables"


def class_evidence(
    table: TableContext,
    choice: TableChoice,
    guess: RowClass,
    ranker: VocabularyRanking,
    precedents: Precedents,
    captions: CaptionReader,
) -> Iterator[str]:
    kinship = precedents.topics.kinship[guess.topic].tobytes()

    def names(named: Mapping[int, float]) -> bool:
        return any(t > THING and kinship[t] in _KIN and x >= _CITED_FROM for t, x in named.items())

    for caption in (*table.captions, *filter(None, [table.title])):
        if names(caption.named) or guess.iri in ranker.classes.named(caption):
            yield f"“{caption.text}” names such things"
    for column in table.columns:
        if column.values.may_be_names and names(captions.named_by(column.form)):
            yield f"the heading “{column.form.text}” is a word for such things"
            break
    if names(dict(table.endings)):
        yield "the rows' names end in a word for such things"
    elif names(dict(table.instances)):
        yield "the lexicon knows the rows' names as such things"
    place = choice.guesses.index(guess)
    support = {
        context.form.text: sum(column.chances[place].dot(column.features[place])[_FOR_THE_CLASS])
        for context, column in zip(table.columns, choice.columns, strict=True)
    }
    telling = sorted((text for text in support if support[text] > 0.1), key=lambda t: -support[t])
    cited = telling[:_COLUMNS_CITED] or [form.text for form in table.forms[:_COLUMNS_CITED]]
    yield f"such things have columns like {', '.join(f'“{text}”' for text in cited)}"
