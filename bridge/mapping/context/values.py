"""What a column's values look like."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

SAMPLE = 24
"""How many of a column's values are enough to judge it by."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_SHAPES = {
    "email": r"[\w.+-]+@[\w-]+(\.[\w-]+)+",
    "image": r"\S+\.(jpe?g|png|gif|svg|webp)",
    "url": r"(https?://|www\.)\S+",
    "isbn": r"""isbn[-: ]*(97[89]-?)?(\d-?){9}[\dx] | 97[89]-?(\d-?){9}\d
        | (?=.{13}$)\d+-\d+-\d+-[\dx]""",
    "date": rf"""(\d{{4}}[-/.]\d\d?([-/.]\d\d?)?([t ]\d.*)? | \d\d?[-/.]\d\d?[-/.]\d{{2,4}}
        | .{{0,6}}(\d+|元)年(度|頃|.{{0,12}}\d+月.*|\s*\(.*)?
        | \d+月\d+日.* | \d{{4}}\s?[-–~〜]\s?(\d{{2,4}})?
        | (\d\d?\s)?{_MONTH}\s(\d\d?,?\s)?\d{{4}}.* | {_MONTH}\s\d\d? | \d\d?\s{_MONTH})""",
    "year": r"1[5-9]\d\d|20\d\d",
    "telephone": r"\+?\(?\d{2,4}\)?[- ]\d{1,4}[- ]\d{3,4}",
    "price": r"[$¥€£]\s?[\d,.]+.{0,12}|[\d,.万億千]+\s?(円|yen|ドル|usd|eur|jpy).{0,12}",
    "code": r"0\d+|[a-z]{1,5}[-_:]?\d[\w-]*|\d+(-\d+)+",
    "number": r"[-+約]?\s?[\d,.万億千]*\d[万億千]?\s?(\D{0,8}[23]?)(\s*\(.*)?",
    "flag": r"yes|no|true|false|y|n|あり|なし|有り?|無し?|可|不可|[○◯×✓-]",
}
_PATTERNS = {shape: re.compile(pattern, re.VERBOSE) for shape, pattern in _SHAPES.items()}
_KINDS = {"isbn": "code", "telephone": "code", "price": "number", "email": "", "year": "date"}
_DESCRIPTIONS = {"url": "URLs", "isbn": "ISBNs", "flag": "yes or no", "text": "sentences"}


@dataclass(frozen=True, slots=True)
class ValueProfile:
    """What most of a column's values look like."""

    shape: str = ""
    """The shape that most values have, "words" if they have none, or "" if there are no values."""
    digits: bool = False
    """Whether most of the values have a digit."""

    @property
    def kind(self) -> str:
        """The kind of value that the shape implies, if any."""
        return "" if self.shape == "words" else _KINDS.get(self.shape, self.shape)

    def __str__(self) -> str:
        return _DESCRIPTIONS.get(self.shape, self.shape.removesuffix("s") + "s")

    def rules_out(self, kinds: frozenset[str]) -> bool:
        """Whether values like these cannot be of any of these kinds."""
        if self.shape == "flag":
            return "flag" not in kinds
        return bool(self.shape and kinds) and not any(map(self._allows, kinds))

    def _allows(self, kind: str) -> bool:
        if kind == "date":
            return self.digits and self.shape not in ("price", "url", "telephone", "number")
        if kind == "number":
            return self.digits and self.shape not in ("date", "url", "isbn")
        if kind in ("agent", "place"):
            return self.shape in ("words", "text", "url", "email")
        return kind != "flag"


def look(values: Sequence[str]) -> ValueProfile:
    sample = [unicodedata.normalize("NFKC", v[:200]).strip().lower() for v in values[:SAMPLE]]
    sample = [value for value in sample if value]
    if not sample:
        return ValueProfile()
    shape, count = Counter(map(_shape, sample)).most_common(1)[0]
    digits = sum(bool(re.search(r"\d|[〇一二三四五六七八九十]+[年月人]", v)) for v in sample)
    return ValueProfile(shape if count >= 0.6 * len(sample) else "words", 2 * digits >= len(sample))


def _shape(value: str) -> str:
    line = value.partition("\n")[0]
    if _is_bare_isbn(line):
        return "isbn"
    shapes = (shape for shape, pattern in _PATTERNS.items() if pattern.fullmatch(line))
    return next(shapes, "text" if len(value.encode(errors="replace")) > 100 else "words")


def _is_bare_isbn(text: str) -> bool:
    """Ten digits are as often a telephone number, so the check digit has to hold."""
    if not re.fullmatch(r"[0-9]{9}[0-9x]", text):
        return False
    digits = (10 if each == "x" else int(each) for each in text)
    return sum(place * digit for place, digit in enumerate(digits, 1)) % 11 == 0
