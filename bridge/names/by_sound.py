"""A Japanese name against one in Latin letters or kana: some words translated, the rest read."""

from collections.abc import Sequence
from functools import lru_cache

from ..lexicon.sounds import hepburn, romanisation_key
from .conventions import CONVENTIONS
from .glossary import KIND_OF, Glossary
from .likeness import NO_AGREEMENT, Agreement, WordTie
from .overlap import MATCHED, cover
from .parsing import ParsedName
from .rarity import Rarity
from .readings import Piece, Pronunciation, likeliest_reading, sounds_like

_READ = Agreement(0.97, 0.97, "is read as")
_MAY_BE_READ = Agreement(0.88, 0.88, "may be read as")
"""Kanji by kanji, and not as the dictionaries read its words."""
_TRANSLATED = 0.6
_SAME_SOUND = 0.75
_CEILING = 0.96


class BySound:
    """Knows readings, romanisations, loanwords, and the order of personal names."""

    def __init__(self, glossary: Glossary, rarity: Rarity) -> None:
        self._glossary, self._rarity = glossary, rarity
        self._pronunciation = Pronunciation(glossary.lexicon)
        self._tie = lru_cache(200_000)(self._piece_tie)
        self.pieces = lru_cache(50_000)(self._pieces)

    def agreement(self, japanese: ParsedName, other: ParsedName) -> Agreement:
        """The other name has no kanji."""
        pieces, words = self.pieces(japanese), tuple(filter(None, map(hepburn, other.words)))
        if not pieces or not words:
            return NO_AGREEMENT
        if spelt := self.reading_among(japanese, words):
            text, known = "".join(japanese.words), {piece.text for piece in pieces}
            return _READ if self._pronunciation.is_read_as(text, spelt, known) else _MAY_BE_READ
        if other.is_japanese:
            # Kana spell a reading exactly, so a near miss is worth less than in Latin letters.
            heard = _heard(pieces, words) ** 2
            return Agreement(_CEILING * heard, _CEILING * heard, "sounds like")
        whole = _CEILING * _heard(pieces, words)
        by_words = self._by_words(pieces, words)
        if whole > by_words.score and (whole > 0.85 or not by_words.ties):
            return Agreement(whole, whole, "sounds like")
        return by_words

    def reading_among(self, japanese: ParsedName, words: tuple[str, ...]) -> str:
        """Some words run together, if the name is read so. Two may be in either order."""
        orders = map("".join, [words, words[::-1]] if len(words) == 2 else [words])
        text = "".join(japanese.words)
        return next((each for each in orders if self._pronunciation.is_read_as(text, each)), "")

    def translations(self, piece: Piece) -> list[str]:
        """The English words that a piece is likeliest to be, for an index."""
        slot = self._glossary.analyser.japanese.slot(piece.text)
        listed = CONVENTIONS["translations"].get(piece.text, "").split()
        return [*listed, *list(slot.words)[:4]] if len(piece.text) > 1 else listed

    def _pieces(self, name: ParsedName) -> list[Piece]:
        return [piece for word in name.words for piece in self._pronunciation.pieces(word)]

    def _by_words(self, pieces: Sequence[Piece], words: tuple[str, ...]) -> Agreement:
        ours, theirs = [0.0] * len(pieces), [0.0] * len(words)
        ties: list[WordTie] = []
        for i, piece in enumerate(pieces):
            for j, word in enumerate(words):
                strength, share, how = self._tie(piece, word)
                if strength > theirs[j]:
                    ours[i], theirs[j] = min(1, ours[i] + strength * share), strength
                    ties += [(piece.text, how, word)] if piece.text != word else []
        weights = [self._weight(piece) for piece in pieces], [self._rarity[w] for w in words]
        left = [i for i, m in enumerate(ours) if not m], [j for j, m in enumerate(theirs) if not m]
        best = NO_AGREEMENT
        # Either name may end in a word that the other leaves out: ダイキン工業 is Daikin.
        for mine, others in (left, (left[0][:-1], left[1]), (left[0], left[1][:-1])):
            heard = _heard([pieces[i] for i in mine], tuple(words[j] for j in others))
            found = [heard if i in mine else match for i, match in enumerate(ours)]
            other_found = [heard if j in others else match for j, match in enumerate(theirs)]
            agreement = Agreement(
                _CEILING * cover(weights[0], found),
                _CEILING * cover(weights[1], other_found),
                "is read or translated as",
                tuple(ties),
                tuple(p.text for p, m in zip(pieces, found, strict=True) if m < MATCHED),
                tuple(w for w, m in zip(words, other_found, strict=True) if m < MATCHED),
            )
            best = max(best, agreement, key=lambda each: each.score)
        return best

    def _weight(self, piece: Piece) -> float:
        if piece.text.isascii():
            return self._rarity[piece.text]
        usual = 0.5 if piece.text in CONVENTIONS["translations"] else 1
        return usual * min(1, sum(map(self._rarity.of_unit, piece.text)))

    def _piece_tie(self, piece: Piece, word: str) -> tuple[float, float, str]:
        """How surely a word stands for a piece, for how much of it, and in what way."""
        key = romanisation_key(word)
        if any(romanisation_key(reading) == key for reading in piece.readings):
            return 1, 1, "is read as"
        if word in CONVENTIONS["translations"].get(piece.text, "").split():
            return 1, 1, "translates as"
        if len(piece.text) > 1 and not piece.text.isascii() and len(word) > 2:
            slot = self._glossary.analyser.japanese.slot(piece.text)
            for english in self._glossary.word(word) if slot.words else ():
                strength, how = self._glossary.tie(slot, english)
                if strength >= _TRANSLATED and how != KIND_OF:
                    return strength**0.5, self._share(piece, english.word), "translates as"
        is_loan = "ァ" <= piece.text[0] <= "ヴ" and len(piece.text) > 2
        heard = sounds_like(likeliest_reading([piece]), (word,)) if is_loan else 0
        return (heard, 1, "sounds like") if heard >= _SAME_SOUND else (0, 0, "")

    def _share(self, piece: Piece, word: str) -> float:
        """A newspaper is only half of 新聞記事, a "newspaper story"."""
        entry = self._glossary.lexicon.entry(piece.text)
        glosses = (
            gloss.lower().split() for s in (entry.senses if entry else ()) for gloss in s.glosses
        )
        return max((1 / len(each) for each in glosses if word in each), default=1)


def _heard(pieces: Sequence[Piece], words: tuple[str, ...]) -> float:
    if not pieces or not words:
        return 0
    heard = sounds_like(likeliest_reading(pieces, romanisation_key("".join(words))), words)
    # Kanji are romanised and not borrowed, so their vowels are to be trusted: 山田 is not Yamato.
    is_native = all(piece.text >= "\u3400" for piece in pieces)
    return heard if heard == 1 or not is_native else 0.8 * heard
