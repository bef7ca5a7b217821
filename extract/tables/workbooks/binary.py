"""What Excel's two binary formats, xls and xlsb, have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from struct import iter_unpack
from typing import NamedTuple

from .details import BUILT_IN_FORMATS, SheetDetails, changes_digits

_IS_STRUCK, _BOLD = 0x08, 700


class RichText(NamedTuple):
    """A string that changes its font on the way."""

    utf_16: bytes
    runs: bytes
    """For each change, two bytes for where it is and two for the font."""


@dataclass(slots=True)
class CellStyles:
    """A workbook's fonts, number formats and styles, each by its number."""

    codes: dict[str, str] = field(default_factory=BUILT_IN_FORMATS.copy)
    fonts: list[Sequence[int]] = field(default_factory=list)
    """The flags and the weight of each."""
    styles: list[Sequence[int]] = field(default_factory=list)
    """The font and the number format of each."""
    strings: dict[int, RichText] = field(default_factory=dict)
    """Those of the shared strings that have fonts of their own."""

    def strikes(self, font: int) -> bool:
        return font < len(self.fonts) and bool(self.fonts[font][0] & _IS_STRUCK)

    @property
    def strikes_any(self) -> bool:
        return any(map(self.strikes, range(len(self.fonts))))

    def note(
        self, details: SheetDetails, row: int, column: int, style: int, text: RichText | None = None
    ) -> None:
        """Add what its style and its fonts say of a cell that has a value."""
        font, format = self.styles[style] if style < len(self.styles) else (0, 0)
        if changes_digits(code := self.codes.get(str(format), "")):
            details.formats.setdefault(row, {})[column] = code
        if font < len(self.fonts) and self.fonts[font][1] >= _BOLD:
            details.bold[row] += 1
        if text:
            runs = [(0, font), *iter_unpack("<HH", text.runs)]
            ends = [*(start for start, _ in runs[1:]), len(text.utf_16)]
            if any(self.strikes(each) for _, each in runs):
                pieces = zip(runs, ends, strict=True)
                kept = (text.utf_16[2 * a : 2 * b] for (a, f), b in pieces if not self.strikes(f))
                details.struck[row, column] = wide(b"".join(kept))
        elif self.strikes(font):
            details.struck[row, column] = ""


def wide(data: bytes) -> str:
    return data.decode("utf-16-le", "replace")
