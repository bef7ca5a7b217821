"""From a label as it was typed to its analysis, in either language."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...extract.rdf.names import language
from ...lexicon import Lexicon
from .english import UNITS, English
from .japanese import Japanese
from .phrases import Analysis, Phrase

_BRACKETS = re.compile(r"[(\[【〔《〈<]([^()\[\]【】〔〕《》〈〉<>]*)[)\]】〕》〉>]")
_JAPANESE_UNITS = re.compile("[円人名個件歳回%]|キロ|メートル|マイル|グラム|トン")
_SYMBOLS = str.maketrans({"#": " number ", "〒": "郵便番号", "%": " percentage "})
_UNPRINTED = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\xad\u200b-\u200f\ufe00-\ufe0f\ufeff]")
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
        text = unicodedata.normalize("NFKC", _UNPRINTED.sub("", label))
        asides = " ".join(_BRACKETS.findall(text))
        text = _BRACKETS.sub("", text).strip() or asides
        text = " ".join(text.translate(_SYMBOLS).split())[-_LONGEST:]
        # Numbered columns (著者1, 著者2) share one analysis.
        analysis = self._plain(re.sub(r"(?<=\D)[\s_-]*\d+$", "", text))
        if UNITS.intersection(re.findall(r"\w+", asides.lower())) or _JAPANESE_UNITS.search(asides):
            return replace(analysis, measured=True)
        return analysis

    def _analyse_plain(self, text: str) -> Analysis:
        analysis = (self.japanese if language(text) == "ja" else self.english).analyse(text)
        return replace(analysis, phrases=(*analysis.phrases, *self._synonyms(analysis)))

    def _synonyms(self, analysis: Analysis) -> Iterator[Phrase]:
        """The synonyms that take several words: a premier is a prime minister."""
        known = {phrase.words for phrase in analysis.phrases}
        for sense in analysis.whole.senses[:2] if analysis.whole else ():
            lemmas = self.lexicon.synset(sense.synset).lemmas[:5]
            for lemma in lemmas if sense.chance > 0.25 and sense.source != "gloss head" else ():
                weight, source = 0.7 + 0.2 * sense.chance, f"WordNet has the synonym “{lemma}”"
                phrase = self.english.phrase(lemma, weight, source) if " " in lemma else None
                if phrase and phrase.words not in known:
                    yield phrase
