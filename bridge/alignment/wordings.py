"""A term's names as words to compare."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..data import knowledge
from ..mapping.labels.phrases import Slot
from ..names.folding import letters, plain
from ..names.glossary import REWORDED, Glossary
from .model import READ, Entity, TermName

_ENDING = re.compile(f"(?<=.)(?:{'|'.join(knowledge('alignment')['endings'].split())})$")
_ASIDE = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_CODE = re.compile(r"^[A-Z]{1,4}\d+[a-z]?[\s_.]+(?=\D)")
_CHOICE = re.compile(r"\s*/\s*|(?<![\u30a1-\u30fc])・|・(?![\u30a1-\u30fc])|または|又は")
_ONE_CHOICE = 0.9
_WITHOUT_ASIDE = 0.97
_LONGEST = 200
_MOST = 24
"""The most wordings that are kept of one term."""


@dataclass(frozen=True, slots=True, eq=False)
class Wording:
    """One way to read a name: its content words, with the head last."""

    name: TermName
    words: tuple[Slot, ...]
    weight: float
    is_japanese: bool
    is_literal: bool
    """Whether these are the name's own words, and not a synonym or a translation of it."""
    backwards: bool = False
    """Whether it is a property's name that reads from the value to the subject."""

    @property
    def spelling(self) -> str:
        """The same for "Post code" and "postcode"."""
        return "".join(word.text for word in self.words)


def other_languages(entities: Iterable[Entity]) -> set[str]:
    """The languages of the terms that have no English or Japanese label."""
    return {entity.names[0].language for entity in entities}.difference(READ)


class WordReader:
    """Reads terms' names in English and Japanese, as vocabularies write them."""

    def __init__(self, glossary: Glossary, others: Container[str]) -> None:
        """Labels in the `others` languages are read too, untranslated."""
        self._glossary, self._others = glossary, others

    def wordings(self, entities: Sequence[Entity]) -> list[list[Wording]]:
        """Each term's wordings. A code before most names, as in "E21 Person", is left out."""
        is_coded = sum(bool(_CODE.match(each.label)) for each in entities) > len(entities) / 2
        return [self._of_entity(entity, is_coded) for entity in entities]

    def _of_entity(self, entity: Entity, is_coded: bool) -> list[Wording]:
        found: dict[tuple[Slot, ...], Wording] = {}
        for name in entity.names:
            if name.language not in READ and name.language not in self._others:
                continue
            text = plain(name.text)[:_LONGEST]
            for wording in self._of_name(name, _CODE.sub("", text) if is_coded else text, entity):
                known = found.get(wording.words)
                if wording.words and (known is None or known.weight < wording.weight):
                    found[wording.words] = wording
        return sorted(found.values(), key=lambda wording: -wording.weight)[:_MOST]

    def _of_name(self, name: TermName, text: str, entity: Entity) -> Iterator[Wording]:
        forms = {text: 1.0}
        forms.setdefault(_ASIDE.sub("", text), _WITHOUT_ASIDE)
        if len(choices := _CHOICE.split(_ASIDE.sub("", text))) > 1:
            forms |= dict.fromkeys(filter(None, choices), _ONE_CHOICE)
        if not entity.is_property:
            forms = {_ENDING.sub("", form): weight for form, weight in forms.items()} | {
                form: weight * REWORDED for form, weight in forms.items() if _ENDING.search(form)
            }
        for form, share in forms.items():
            for words, sure, is_japanese, is_literal, backwards in self._glossary.glosses(form):
                backwards &= is_japanese or entity.is_property
                weight = name.weight * share * sure
                yield Wording(name, words, weight, is_japanese, is_literal, backwards)


def without_asides(text: str) -> str:
    """A name's `letters`, but for what is in brackets."""
    return letters(_ASIDE.sub("", plain(text)) or text)
