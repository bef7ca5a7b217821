"""The Japanese word for what a table's rows are, and the classes that the word lies under."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...data import knowledge
from ...extract.rdf.names import JAPANESE, language
from ...extract.rdf.terms import SCHEMA
from ..documents import MappedRecordSet
from ..ranking.stages import RankingStages

_RUN = re.compile(f"[{JAPANESE}]{{2,}}")
_LISTED = re.compile(f"([{JAPANESE}]{{2,}}?)の?(?:一覧表?|リスト|台帳|名簿|目録)")
_NAMED = re.compile(f"([{JAPANESE}]{{2,}}?)[の_ ]?(?:名称|名前|名)")
_SEVERAL = re.compile("[・、]")
"""Rows that are each a 法人・組合 are not all 組合."""
_ENOUGH_VALUES = 3
_LONGEST_WORD = 12
_THING = SCHEMA + "Thing"


class RowKind(NamedTuple):
    """A word for some rows, such as 避難所."""

    word: str
    classes: tuple[str, ...]
    """The IRIs of the classes that whatever is called so belongs to."""
    is_in_caption: bool = False
    broader: "RowKind | None" = None
    """The kind that the word ends in: 避難所, for 指定避難所."""


def row_kind(records: MappedRecordSet, mapper: RankingStages) -> RowKind | None:
    """By the caption, else what all of a column ends in, its heading, or the rows' class."""
    if records.row_type is None:
        return None
    caption = records.row_type.mapping.label
    asserted = [each for each in records.row_type.mapping.terms if each.asserted]
    rows = next((each.iri for each in asserted if each.iri.startswith(SCHEMA)), None)
    own = tuple(each.iri for each in asserted if each.reviewed or each.iri != rows)
    listed = [match[1] for match in _LISTED.finditer(caption)]
    if found := _known(listed or _RUN.findall(caption), rows, mapper):
        return found._replace(classes=tuple(dict.fromkeys(found.classes + own)), is_in_caption=True)
    if listed and (noun := mapper.captions.caption(listed[-1]).noun) and noun.text[1:]:
        return RowKind(noun.text, own, is_in_caption=True)
    endings = [_shared_ending(mapping.question.values) for _, mapping in records]
    if rows and (found := _known(endings, rows, mapper)):
        return found
    names = (_NAMED.fullmatch(mapping.label) for _, mapping in records if mapping.is_name)
    if found := _known([match[1] for match in names if match], rows, mapper):
        return found
    above = mapper.hierarchy.above(rows) if rows else []
    words = {SCHEMA + name: word for name, word in knowledge("class-words").items()}
    return next((RowKind(words[iri], (iri,)) for iri in above if iri in words), None)


def _known(texts: list[str], rows: str | None, mapper: RankingStages) -> RowKind | None:
    """The word that ends some text, if the precedents know it for things like the rows."""
    above = mapper.hierarchy.above
    for word in (text[start:] for text in texts[::-1] for start in range(len(text) - 1)):
        named = list(_classes_called(word, mapper)) if language(word) == "ja" else []
        if named and not rows:
            return RowKind(word, ())
        if rows and any(each in above(rows) or rows in above(each) for each in named):
            # An axiom must hold on every page, so it takes what all uses of the word share.
            shared = (iri for iri in above(named[0]) if all(iri in above(each) for each in named))
            classes = tuple(iri for iri in shared if iri != _THING)[:1]
            return RowKind(word, classes, broader=_known([word[1:]], rows, mapper))
    return None


def _shared_ending(values: Sequence[str]) -> str:
    if len(values) < _ENOUGH_VALUES:
        return ""
    backwards = zip(*(reversed(value[-_LONGEST_WORD:]) for value in values), strict=False)
    shared = takewhile(lambda letters: len(set(letters)) == 1, backwards)
    ending = "".join(letters[0] for letters in shared)[::-1]
    return "" if _SEVERAL.search(ending) else ending


def _classes_called(word: str, mapper: RankingStages) -> Iterator[str]:
    topics = mapper.precedents.topics
    for topic in topics.called.get(word, ()):
        yield from (iri for iri in topics.all[topic].iris if iri.startswith(SCHEMA))
