"""From a label as it was typed to its analysis, in either language."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...data import knowledge
from ...extract.patterns import lazy_pattern
from ...extract.rdf.names import language
from ...lexicon import Lexicon
from .english import UNITS, English
from .forms import ASIDE, UNPRINTED
from .japanese import Japanese
from .phrases import Analysis, Phrase

_JAPANESE_UNITS = lazy_pattern("[円人名個件歳回%]|キロ|メートル|マイル|グラム|トン")
_SYMBOLS = str.maketrans({"#": " number ", "〒": "郵便番号", "%": " percentage "})
_NUMBERING = lazy_pattern(r"(?<=\D)[\s_-]*\d+$")
_PER_UNIT = lazy_pattern(
    r"(?i)(?:(?<=[a-z][a-rt-z]s)|(?<=price)|(?<=cost|rate|rent|wage)|(?<=fee|pay)|(?<=[数量額金費料賃価格]))"
    r" ?/ ?(?:year|yr|month|week|day|night|hour|hr|capita|head|gallon|lit(?:re|er)|[年月週日泊人])$"
)
"""What an amount is counted per, as in "visits/day". "Title/Year" is two things."""
_FORMULAS: dict[str, str] = knowledge("headings")["formulas"]
_FORMULA = lazy_pattern(r"^(?!No)(?i:[a-z]{1,2}\d[\d.]*[a-z]?)(?=$|[ _-][A-Za-z _-]*$)")
_LONGEST = 80
"""Anything longer is a sentence, and only its end is read."""


class Analyser:
    """Turns a label in either language into phrases and senses."""

    def __init__(self, lexicon: Lexicon, *, wnja: bool = True) -> None:
        self.lexicon = lexicon
        self.english = English(lexicon)
        self.japanese = Japanese(lexicon, self.english, wnja=wnja)
        self.analyse = lru_cache(20_000)(self._analyse)
        self._plain = lru_cache(20_000)(self._analyse_plain)

    def _analyse(self, label: str) -> Analysis:
        if label.isalpha() and unicodedata.is_normalized("NFKC", label):
            return self._plain(label[-_LONGEST:])
        text = unicodedata.normalize("NFKC", UNPRINTED.sub("", label))
        asides = " ".join(ASIDE.findall(text))
        text = ASIDE.sub("", text).strip() or asides
        text = " ".join(text.translate(_SYMBOLS).split())[-_LONGEST:]
        text = _FORMULA.sub(lambda found: _FORMULAS.get(found[0].lower(), found[0]), text)
        text, rates = _PER_UNIT.subn("", text)
        # Numbered columns (著者1, 著者2) share one analysis.
        analysis = self._plain(_NUMBERING.sub("", text))
        is_measured = rates or (asides and _has_unit(asides))
        return replace(analysis, measured=True) if is_measured else analysis

    def _analyse_plain(self, text: str) -> Analysis:
        analysis = (self.japanese if language(text) == "ja" else self.english).analyse(text)
        synonyms = tuple(self._synonyms(analysis))
        return replace(analysis, phrases=analysis.phrases + synonyms) if synonyms else analysis

    def _synonyms(self, analysis: Analysis) -> Iterator[Phrase]:
        """The synonyms that take several words: a premier is a prime minister."""
        known = {phrase.words for phrase in analysis.phrases}
        for sense in analysis.whole.senses[:2] if analysis.whole else ():
            if sense.chance <= 0.25 or sense.source == "gloss head":
                continue
            for lemma in self.lexicon.synset(sense.synset).lemmas[:5]:
                if " " in lemma and self.english.wording(lemma) not in known:
                    weight, source = 0.7 + 0.2 * sense.chance, f"WordNet has the synonym “{lemma}”"
                    if phrase := self.english.phrase(lemma, weight, source):
                        yield phrase


def _has_unit(text: str) -> bool:
    return bool(
        UNITS.intersection(re.findall(r"\w+", text.lower())) or _JAPANESE_UNITS.search(text)
    )
