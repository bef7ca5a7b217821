"""From a label as it was typed to its analysis, in either language."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from ..extract.names import language
from ..lexicon import Lexicon
from .english import UNITS, English
from .japanese import Japanese
from .phrases import Analysis

_BRACKETS = re.compile(r"[(\[【〔《〈<]([^()\[\]【】〔〕《》〈〉<>]*)[)\]】〕》〉>]")
_JAPANESE_UNITS = re.compile("[円人名個件歳回%]|キロ|メートル|マイル|グラム|トン")
_SYMBOLS = str.maketrans({"#": " number ", "〒": "郵便番号", "%": " percentage ", "\u00ad": ""})
_LONGEST = 80
"""Anything longer is a sentence, and only its end is read."""


class Analyser:
    def __init__(self, lexicon: Lexicon, *, wnja: bool = True) -> None:
        self.lexicon = lexicon
        self.english = English(lexicon)
        self.japanese = Japanese(lexicon, self.english, wnja=wnja)
        self.analyse = lru_cache(20_000)(self._analyse)
        self._plain = lru_cache(20_000)(self._analyse_plain)

    def _analyse(self, label: str) -> Analysis:
        text = unicodedata.normalize("NFKC", label)
        asides = " ".join(_BRACKETS.findall(text))
        text = _BRACKETS.sub("", text).strip() or asides
        text = " ".join(filter(str.isprintable, text.translate(_SYMBOLS).split()))[-_LONGEST:]
        # Numbered columns (著者1, 著者2) share one analysis.
        analysis = self._plain(re.sub(r"(?<=\D)[\s_-]*\d+$", "", text))
        if UNITS.intersection(re.findall(r"\w+", asides.lower())) or _JAPANESE_UNITS.search(asides):
            return replace(analysis, measured=True)
        return analysis

    def _analyse_plain(self, text: str) -> Analysis:
        return (self.japanese if language(text) == "ja" else self.english).analyse(text)
