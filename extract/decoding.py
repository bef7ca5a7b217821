"""Bytes to text, in a browser's order: byte-order mark, HTTP header, declaration, detection.

The labels are those of the WHATWG Encoding Standard, and so are the Japanese tables: Shift_JIS is
CP932, and EUC-JP and ISO-2022-JP have the same vendor characters.
"""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import webencodings

from .errors import UsageError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32le",
    codecs.BOM_UTF32_BE: "utf-32be",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}
_ALIASES = {"cp932": "shift_jis", "euc_jp": "euc-jp", "eucjp": "euc-jp", "utf-8-sig": "utf-8"}

_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)""")
_META = re.compile(rb"<!--.*?(?:-->|\Z)|<meta[\s/]([^<>]*)|<body[\s>]", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(rb"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?""")
_CHARSET = re.compile(rb"""charset\s*=\s*["']?([^\s;"']+)""")

_ESCAPE = re.compile(rb"\x1b(\$[@B]|\([BJI])")
_HIGH_BIT = bytes(byte | 0x80 if 0x21 <= byte <= 0x7E else byte for byte in range(256))
# Python's EUC-JP follows JIS for these six, where browsers follow Windows.
_AS_WINDOWS = dict(zip("\u301c\u2016\u2212\xa2\xa3\xac", "～∥－￠￡￢", strict=True))
_NOT_CP932 = dict.fromkeys("\uf8f0\uf8f1\uf8f2\uf8f3", "\ufffd")


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str
    warning: str | None = None


def decode(
    data: bytes, charset: str | None = None, *, forced: str | None = None, markup: bool = True
) -> Decoded:
    """The text of a file. `charset` is the HTTP header's, and `forced` is the user's."""
    chosen = _named(forced)
    if forced and not chosen:
        raise UsageError(f"there is no encoding {forced!r}: try utf-8, shift_jis or euc-jp")
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return _decoded(data[len(mark) :], encoding)
    if chosen:
        return _decoded(data, chosen)
    declared = _named(charset) or wide_encoding(data) or (_declared(data) if markup else None)
    if declared is None:
        return _detected(data)
    result = _decoded(data, declared)
    if result.warning or (declared != "iso-2022-jp" and _is_iso_2022_jp(data)):
        # An editor that saves a page in another encoding leaves its declaration as it was.
        other = _detected(data)
        if not other.warning and other.encoding not in (declared, "windows-1252"):
            warning = f"declared as {declared}, but read as {other.encoding}, which its bytes are"
            return Decoded(other.text, other.encoding, warning)
    elif declared != "utf-8" and _is_plainly_utf8(data):
        warning = f"declared as {declared}, but read as utf-8, which its bytes are"
        return Decoded(data.decode(), "utf-8", warning)
    return result


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if a byte-order mark or the place of the zero bytes shows it."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return None if encoding == "utf-8" else encoding
    head = data[:512]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) < max(2, len(head) // 20) or min(even, odd) * 3 > max(even, odd):
        return None
    encoding = "utf-16le" if odd > even else "utf-16be"
    text = head.decode(encoding, "ignore")
    return encoding if "".join(text.split()).isprintable() else None


def _named(label: str | None) -> str | None:
    label = (label or "").strip().lower()
    found = webencodings.lookup(_ALIASES.get(label, label)) if label.isascii() else None
    return found.name if found and found.name not in ("replacement", "x-user-defined") else None


def _declared(data: bytes) -> str | None:
    labels = [match[1]] if (match := _XML_DECLARATION.match(data)) else []
    for tag in _META.finditer(data, 0, 65536):
        if tag[0][:5].lower() == b"<body" and tag.start() > 1024:
            break
        found = {k: v.strip(b"\"'") for k, v in _ATTRIBUTE.findall((tag[1] or b"").lower())}
        if b"charset" in found:
            labels.append(found[b"charset"].rstrip(b"/"))
        elif found.get(b"http-equiv") == b"content-type":
            labels += _CHARSET.findall(tag[1].lower())
    for label in labels:
        if name := _named(label.decode("latin-1")):
            # A declaration that could be read as ASCII is not in UTF-16.
            return "utf-8" if name.startswith("utf-16") else name
    return None


def _decoded(data: bytes, encoding: str) -> Decoded:
    if encoding == "utf-8":
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode(), encoding)
    text = _text(data, encoding)
    damaged = text.count("\ufffd")
    if damaged and encoding.startswith("utf-"):
        damaged -= data.count("\ufffd".encode(encoding))
    if damaged <= 0:
        return Decoded(text, encoding)
    line = text.count("\n", 0, text.index("\ufffd")) + 1
    warning = (
        f"{damaged:,} undecodable {'byte' if damaged == 1 else 'bytes'} in {encoding} became "
        f"U+FFFD, the first on line {line}; --encoding sets the encoding"
    )
    return Decoded(text, encoding, warning)


def _text(data: bytes, encoding: str) -> str:
    if encoding == "shift_jis":
        return _replaced(data.decode("cp932", "kakehashi-shift-jis"), _NOT_CP932)
    if encoding == "euc-jp":
        return _replaced(data.decode("euc_jp", "kakehashi-euc-jp"), _AS_WINDOWS)
    if encoding == "iso-2022-jp":
        return _text(_as_euc_jp(data), "euc-jp")
    known = webencodings.lookup("gb18030" if encoding == "gbk" else encoding)
    return data.decode(known.codec_info.name if known else encoding, "replace")


def _replaced(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():  # Far quicker than str.translate on a whole page.
        text = text.replace(old, new)
    return text


def _as_euc_jp(data: bytes) -> bytes:
    """ISO-2022-JP is EUC-JP with escape sequences in place of the high bit."""
    first, *rest = _ESCAPE.split(re.sub(rb"[\x80-\xff]", b"\xff", data))
    parts = [first]
    for escape, run in zip(rest[0::2], rest[1::2], strict=True):
        if escape == b"(I":
            run = re.sub(rb"[\x21-\x5f]", lambda kana: b"\x8e" + kana[0].translate(_HIGH_BIT), run)
        elif escape.startswith(b"$"):
            # A lost escape must not turn the rest of the page into kanji.
            line, end, others = run.partition(b"\n")
            run = line.translate(_HIGH_BIT) + end + others
        parts.append(run)
    return b"".join(parts)


def _skip_shift_jis(error: UnicodeError) -> tuple[str, int]:
    """Drop a bad pair whole, unless its second byte is ASCII and may be markup."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    return "\ufffd", error.start + (2 if len(pair) == 2 and pair[1] >= 0x80 else 1)


def _vendor_euc_jp(error: UnicodeError) -> tuple[str, int]:
    """Look up what JIS X 0208 lacks (①, 髙) at the same row and cell of CP932."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if len(pair) < 2 or not all(0xA1 <= byte <= 0xFE for byte in pair):
        return "\ufffd", error.start + 1
    lead, trail = divmod((pair[0] - 0xA1) * 94 + pair[1] - 0xA1, 188)
    shifted = (lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41))
    return bytes(shifted).decode("cp932", "replace")[0], error.start + 2


codecs.register_error("kakehashi-shift-jis", _skip_shift_jis)
codecs.register_error("kakehashi-euc-jp", _vendor_euc_jp)


def _is_iso_2022_jp(data: bytes) -> bool:
    return data.isascii() and (b"\x1b$B" in data or b"\x1b$@" in data or b"\x1b(I" in data)


def _is_plainly_utf8(data: bytes) -> bool:
    """Valid UTF-8 with a run of three-byte characters, which no other encoding gives by chance."""
    try:
        return re.search("[\u3000-\uffff]{2}", data.decode()) is not None
    except UnicodeDecodeError:
        return False


def _detected(data: bytes) -> Decoded:
    if _is_iso_2022_jp(data):
        return _decoded(data, "iso-2022-jp")
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        pass
    runs = re.finditer(rb"[A-Za-z]?(?:[\x80-\xff]+[\x40-\x7e]?)++[A-Za-z]?", data)
    sample = b" ".join(run[0][:240] for run in islice(runs, 60))
    as_utf8 = sample.decode(errors="replace")
    damaged = as_utf8.count("\ufffd")
    if sum(not c.isascii() for c in as_utf8) - damaged >= 2 * damaged:
        return _decoded(data, "utf-8")
    scores = {name: _japaneseness(_text(sample, name)) for name in ("shift_jis", "euc-jp")}
    best = max(scores, key=scores.__getitem__)
    if scores[best] > 0:
        return _decoded(data, best)
    result = _decoded(data, "windows-1252")
    if re.search(rb"[\x80-\xff]{4}", sample):
        warning = "no encoding is declared and windows-1252 is a guess; --encoding sets it"
        return Decoded(result.text, result.encoding, warning)
    return result


# How much each kind of text speaks for a Japanese reading of the bytes, by the character. The
# first pattern that matches counts.
_EVIDENCE = (
    (r"[\ufffd\ue000-\uf8ff]", -4.0),
    # Shift_JIS spells these with a byte that windows-1252 does not have.
    (r"[“”‘’…]", 1.0),
    # A lone kanji in a Latin word is an accent or a quote mark joined to the next letter.
    (r"(?<=[A-Za-z])[^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f](?=[a-z])", -1.0),
    (r"[ぁ-んァ-ヶー、。]", 2.0),
    (r"[\uff66-\uff9f]{2,}+(?![\u4e00-\u9fff\uff61-\uff65\ufffd])", 0.3),
    (r"[\uff61-\uff9f]", -0.5),
    (r"[\u3000-\u303f\uff01-\uff5e\u2460-\u2473※←-↓■-◯★☆]", 1.0),
)
_ANY_EVIDENCE = re.compile("|".join(f"({pattern})" for pattern, _ in _EVIDENCE) + "|[一-鿿]")


def _japaneseness(text: str) -> float:
    score = 0.0
    for match in _ANY_EVIDENCE.finditer(text):
        if match.lastindex:
            score += _EVIDENCE[match.lastindex - 1][1] * len(match[0])
        else:  # JIS X 0208 puts the common kanji first.
            score += 1.0 if b"\x88" < match[0].encode("cp932", "replace") < b"\x98\x73" else -0.3
    return score
