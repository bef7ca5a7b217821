"""Bytes to text, as a browser does it: turbohtml's detection, then one of its WHATWG codecs.

So Shift_JIS is CP932, and EUC-JP and ISO-2022-JP have the same vendor characters.
"""

import codecs
import re
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from ..errors import UsageError

_PLAIN_TEXT = frozenset(
    {"utf-8", "utf-8-sig", "utf-16le", "utf-16be"}
    | {"shift_jis", "euc-jp", "iso-2022-jp", "windows-1252"}
)
_PYTHON_NAMES = {"cp932": "shift_jis", "eucjp": "euc-jp"}
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_KANA = re.compile("[ぁ-ヿ]")
_LEAD = 1.04
"""How much better than the Japanese reading another must score, to be more than a tie."""
_PRESCAN = 1024
"""How far the detector looks for a `meta` tag."""
_ADVICE = "--encoding sets the encoding"


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, the encoding that it was read in, and any doubt about that."""

    text: str
    encoding: str
    warning: str | None = None


def decode(
    data: bytes, charset: str | None = None, *, forced: str | None = None, markup: bool = True
) -> Decoded:
    """The text of a file. `charset` is the HTTP header's, and `forced` is the user's."""
    if forced and not _codec(forced):
        raise UsageError(f"there is no encoding {forced!r}: try utf-8, shift_jis or euc-jp")
    named = _codec(forced) or _codec(charset)
    detection = _detection()
    hints = detection.Detection(language="Japanese", allowed=None if markup else _PLAIN_TEXT)
    evidence = data if markup else _without_declarations(data)
    found = detection.detect(evidence, hints)
    codec = named if named and (not found.bom or "32" in named) else found.codec or "utf-8"
    encoding = codec.removeprefix("whatwg-").removesuffix("-sig")
    text = data.decode(codec, "replace").removeprefix("\ufeff")
    is_guess = not named and found.confidence < 1 and found.language != "Japanese"
    doubt = _damage(text, data, encoding) or (None if forced else _doubt(data, encoding, is_guess))
    if not (doubt or named) and found.confidence < 1 and not _KANA.search(text):
        # Chinese and Korean bytes are valid as Japanese too, but give no kana.
        rival = detection.detect(evidence)
        if rival.language in ("Chinese", "Korean") and rival.confidence > _LEAD * found.confidence:
            doubt = f"read as {encoding}, but it may be {rival.encoding.lower()}"
    return Decoded(text, encoding, doubt and f"{doubt}; {_ADVICE}")


def is_wide(data: bytes) -> bool:
    """Whether a byte-order mark says that the text is UTF-16."""
    return data.startswith(_UTF_16_MARKS)


def _without_declarations(data: bytes) -> bytes:
    """In a text that is no page, a `meta` tag is only some cell's value."""
    start = data[:_PRESCAN]
    if re.match(rb"(?i)\s*<(?!meta)", start) or b"<meta" not in start.lower():
        return data
    return re.sub(rb"(?i)<meta", b"<span", start) + data[_PRESCAN:]


def _detection() -> ModuleType:
    """Imported late, since `map` decodes nothing. It also registers the WHATWG codecs."""
    return import_module("turbohtml.detect")


def _codec(label: str | None) -> str | None:
    if not (label := (label or "").strip().lower()):
        return None
    _detection()
    name = label if label.startswith("utf-32") else f"whatwg-{_PYTHON_NAMES.get(label, label)}"
    try:
        return name if codecs.lookup(name) else None
    except (LookupError, ValueError):
        return None


def _damage(text: str, data: bytes, encoding: str) -> str | None:
    count = text.count("\ufffd")
    if count and encoding.startswith("utf-"):
        count -= data.count("\ufffd".encode(encoding))
    if count <= 0:
        return None
    line = text.count("\n", 0, text.index("\ufffd")) + 1
    what = "byte" if count == 1 else "bytes"
    return f"{count:,} undecodable {what} in {encoding} became U+FFFD, the first on line {line}"


def _doubt(data: bytes, encoding: str, is_guess: bool) -> str | None:
    if data.startswith(codecs.BOM_UTF32_LE):
        return f"read as {encoding}, but it may be utf-32"
    if is_guess and not data.isascii():
        return f"no encoding is declared, and {encoding} is a guess"
    if encoding != "utf-8" and not data.isascii() and "\ufffd" not in data.decode(errors="replace"):
        return f"read as {encoding}, but its bytes are valid utf-8"
    return None
