"""Finding which of a field's allowed values a text means."""

from collections import defaultdict

from ..extract.values.spelling import entries, narrowed
from ..layouts import LayoutField
from ..layouts.types import Scalar, plain_text


def truth_of(text: str) -> bool | None:
    """What a word for yes or no says."""
    word = narrowed(text).lower().removesuffix(".0")
    is_yes, is_no = (
        word in entries("values", "yes") | {"1"},
        word in entries("values", "no") | {"0"},
    )
    return is_yes if is_yes or is_no else None


class AllowedValues:
    """A text gets a value only if it means that one and no other."""

    def __init__(self, field: LayoutField) -> None:
        self._by_name: dict[str | bool, dict[Scalar, None]] = defaultdict(dict)
        for value, label in field.allowed.items():
            for name in filter(None, (plain_text(value), label)):
                self._by_name[_folded(name)][value] = None
                if (truth := truth_of(name)) is not None:
                    self._by_name[truth][value] = None
        # Among the grades 0, 1 and 2, a 1 is no yes.
        if any(each.isdigit() and each not in "01" for each in map(plain_text, field.allowed)):
            self._by_name.pop(True, None)
            self._by_name.pop(False, None)

    def find(self, text: str) -> Scalar | None:
        for key in (_folded(text), truth_of(text)):
            if key is not None and (found := self._by_name.get(key)):
                return next(iter(found)) if len(found) == 1 else None
        return None


def _folded(text: str) -> str:
    return " ".join(narrowed(text).casefold().replace("_", " ").split())
