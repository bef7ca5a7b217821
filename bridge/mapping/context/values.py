"""What a column's values look like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...data import knowledge, word_list
from ...extract.patterns import lazy_pattern
from ..labels.analyser import Analyser

SAMPLE = 24
"""How many of a column's values are enough to judge it by."""

VAGUE = ("", "words", "text")
"""The kinds that a column has when nothing in particular is recognised in it."""

_SORTS: dict[str, str] = {
    kind: sort for sort, row in knowledge("headings")["kinds"].items() for kind in row["values"]
}
_NAMES = (
    "words",
    "occupation",
    "city",
    "kana",
    "person",
    "organization",
    "facility",
    "country",
    "region",
    "language",
)
_PLAIN = ("words", "kana", "person", "region")
_OF_FILES = ("words", "code")
_WORDS_READ = 8
_MUNICIPALITY = lazy_pattern(r"\w{1,6}[市区町村]")
_DIGIT = lazy_pattern(r"\d|[〇一二三四五六七八九十]+[年月人]|元年|無料|無償|^[Ff]ree\b")
_FILE = lazy_pattern(r"(?i)\S+\.(?:[ct]sv|docx?|html?|json|mp[34]|pdf|pptx?|txt|wav|xlsx?|xml|zip)")
_WHOLE_ADDRESS = lazy_pattern(
    r"^(?:〒|\w{2,3}[都道府県])|, *[A-Z]{2},? \d{5}\b|,.*\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)
_DESCRIPTIONS: dict[str, str] = knowledge("headings")["descriptions"]


@dataclass(frozen=True, slots=True)
class ValueProfile:
    """What most of a column's values look like."""

    kind: str = ""
    """One of `extract.values.KINDS`, "occupation", "city" or "file", or "" with no values."""
    digits: bool = False
    """Whether most of them have a digit, or a word for a number."""
    repeats: bool = False
    """Whether a few values fill the column, as categories do and names do not."""
    is_whole_address: bool = False
    """Whether they are addresses that go on to the region or the postal code."""

    @property
    def sort(self) -> str:
        """The coarse kind, as terms and WordNet have them: "date", "number", "agent", or ""."""
        return _SORTS.get(self.kind, "")

    @property
    def may_be_names(self) -> bool:
        return self.kind in _NAMES or not self.kind

    def __str__(self) -> str:
        return _DESCRIPTIONS.get(self.kind, self.kind.removesuffix("s") + "s")

    def is_like(self, other: "ValueProfile") -> bool:
        """Whether two columns may hold the same sort of thing."""
        kinds = {self.kind, other.kind} - set(VAGUE)
        names = self.may_be_names and other.may_be_names
        return len(kinds) < 2 or names or self.sort == other.sort in ("date", "number", "place")

    def rules_out(self, sorts: frozenset[str]) -> bool:
        """Whether values like these cannot be of any of these coarse kinds."""
        return bool(self.kind and sorts) and not any(map(self._allows, sorts))

    def _allows(self, sort: str) -> bool:
        if self.kind == "flag":
            return sort in ("flag", "number") if self.digits else sort == "flag"
        if sort == "date":
            return self.digits and self.kind not in ("price", "url", "telephone", "percent")
        if sort == "number":
            return self.digits and self.kind not in ("date", "url", "isbn", "address")
        if sort in ("agent", "place"):
            return self.sort not in ("date", "number") or self.kind in ("latitude", "longitude")
        return sort != "flag" or self.kind in ("words", "integer")


NO_VALUES = ValueProfile()


class ValueReader:
    """Profiles a column by the recogniser, and plain words by what WordNet says they are."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self._word_kind = lru_cache(20_000)(self._kind_of_words)

    @cached_property
    def _cities(self) -> set[str]:
        return set(self._analyser.lexicon.ids("city.n.01 town.n.01 national_capital.n.01"))

    @cached_property
    def _occupations(self) -> set[str]:
        return set(self._analyser.lexicon.ids(" ".join(word_list("occupations"))))

    def profile(self, values: Sequence[str]) -> ValueProfile:
        sample = [value for value in values[:SAMPLE] if value.strip()]
        if not sample:
            return NO_VALUES
        from ...extract.values import column_kind

        if (kind := column_kind(sample)) == "missing":
            return NO_VALUES
        distinct = list(dict.fromkeys(sample))
        if kind in _OF_FILES and _are_most(_FILE.fullmatch, sample):
            kind = "file"
        elif kind in _PLAIN:
            kind = self._finer_kind(kind, distinct[:_WORDS_READ])
        return ValueProfile(
            kind,
            digits=_are_most(_DIGIT.search, sample),
            repeats=len(sample) > 1 and len(distinct) <= max(1, len(sample) // 3),
            is_whole_address=kind == "address" and _are_most(_WHOLE_ADDRESS.search, sample),
        )

    def _finer_kind(self, kind: str, texts: Sequence[str]) -> str:
        """What enough of some plain texts are by the lexicon, or else `kind`."""
        found = [each for each in map(self._word_kind, texts) if each]
        best = max(found, key=found.count, default="")
        share = 0.3 if (kind, best) == ("words", "city") else 0.55
        return best if found.count(best) > share * len(texts) else kind

    def _kind_of_words(self, text: str) -> str:
        lexicon, words = self._analyser.lexicon, text.lower().split()
        if _MUNICIPALITY.fullmatch(text):
            return "city"
        for sense in lexicon.senses(" ".join(words))[:1]:
            if not self._cities.isdisjoint(lexicon.ancestors(sense)):
                return "city"
        if not word_list("job-titles").isdisjoint(words):
            return "occupation"
        if text.isascii():
            senses = lexicon.senses(words[-1])[:1] if len(words) < 4 else []
            english = words
        else:
            word = self._analyser.japanese.slot(text) if lexicon.entry(text) else None
            senses, english = [s.synset for s in word.senses[:3]] if word else [], []
        kinds = (each for each in senses if not lexicon.synset(each).instance)
        is_role = any(not self._occupations.isdisjoint(lexicon.ancestors(each)) for each in kinds)
        return "occupation" if is_role and self._are_plain(english) else ""

    def _are_plain(self, words: Sequence[str]) -> bool:
        """Ann Baker is no baker, but a Head Baker is."""
        are_known = all(map(self._analyser.lexicon.word, words))
        return are_known and not any(map(self._is_name, words[:-1]))

    def _is_name(self, word: str) -> bool:
        lexicon = self._analyser.lexicon
        return any(lexicon.synset(each).lemmas[0][0].isupper() for each in lexicon.senses(word)[:1])


def _are_most(test: Callable[[str], object], values: Sequence[str]) -> bool:
    return 2 * len([value for value in values if test(value[:200])]) >= len(values)
