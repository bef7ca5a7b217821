"""How a CSV file parts and quotes its cells. CleverCSV chooses, where there is a choice."""

import re
from dataclasses import dataclass

_DELIMITERS = ",\t;|"
_SAMPLE = 20_000
_LONGEST_START = 500_000
_LEAST_SHARE = 1 / 3
"""Of the lines from its first on, that have a delimiter. A list of titles has a few with a ";"."""

_QUOTED = re.compile(r'(?<![^,\t;|\n\r ])"[^"]*+(?:""[^"]*+)*+"(?![^,\t;|\n\r])')
_OTHER_QUOTING = re.compile(
    r"""(?m) '[,\t;|]' | (?:^|[,\t;|]) '[^'\n]*[,\t;|][^'\n]*' (?:[,\t;|\r]|$) | \\[,;|]""", re.X
)


@dataclass(frozen=True, slots=True)
class CsvDialect:
    delimiter: str
    quote: str | None = '"'
    escape: str | None = None
    has_stray_quotes: bool = False
    """Whether the text has quotes that the dialect does not account for."""

    @property
    def is_plain(self) -> bool:
        """Whether any stray quote would break its rules. In TSV, two can pass for one long cell."""
        return self == CsvDialect(self.delimiter) and self.delimiter != "\t"


def csv_dialect(text: str, usual: str, *, is_stated: bool = False) -> CsvDialect:
    """The dialect of a text. Unless it `is_stated`, the usual delimiter is only a hint."""
    # Emptied, the quoted cells cannot fill the sample with their own commas and lines.
    head = _lines_from(_QUOTED.sub('"x"', text[:_LONGEST_START]), 0)
    delimiters = usual if is_stated else _candidates(head, usual)
    may_differ = _OTHER_QUOTING.search(head) is not None
    found = CsvDialect(delimiters[0])
    if may_differ or len(delimiters) > 1:
        found = _detected(head, delimiters)
    delimiter = found.delimiter
    if may_differ and found.quote == "'" and first_stray(head, delimiter, "'") is None:
        return found
    if (stray := first_stray(text, delimiter, '"')) is None:
        # Quotes that are all in their places are quotes, however few the sample has.
        return CsvDialect(delimiter, escape=None if '\\"' in text else found.escape)
    sample = _lines_from(text, 0)
    found = _detected(sample + _lines_from(text, stray) * (stray >= len(sample)), delimiter)
    if found.escape or (delimiter == "\t" and found.quote != '"'):
        return CsvDialect(delimiter, '"' if found.escape else None, found.escape)
    return CsvDialect(delimiter, has_stray_quotes=True)


def with_quotes_doubled(text: str, delimiter: str) -> str:
    """The text as it would be if its writer had doubled the quotes within cells."""
    edge = rf"{re.escape(delimiter)}\r\n"
    sound = rf'"[^"]*+(?:""[^"]*+)*+" *+(?![^{edge}])'
    wrapped = rf'"((?:(?![{edge}] *")[^\r\n])*?)" *+(?![^{edge}])'  # "The "Lost" Pier, II"
    bare = rf'("[^"{edge}]*"[^{edge}]*)'  # "Hold on" Harriet

    def mended(cell: re.Match[str]) -> str:
        inner = cell[1] or cell[2]
        return '"{}"'.format(inner.replace('"', '""')) if inner else cell[0]

    return re.sub(rf"(?<![^{edge}])(?:{sound}|{wrapped}|{bare})", mended, text)


def _detected(sample: str, delimiters: str) -> CsvDialect:
    import clevercsv  # It takes a quarter of a second, which a plain file is spared.

    found = clevercsv.Detector().detect(sample, delimiters=delimiters, method="consistency")
    if found is None:
        return CsvDialect(delimiters[0])
    quote = found.quotechar if found.quotechar in ('"', "'") else None
    escape = "\\" if found.escapechar == "\\" else None
    return CsvDialect(found.delimiter or delimiters[0], quote, escape)


def _candidates(sample: str, usual: str) -> str:
    """The delimiters that a sample may have, with the usual one first."""
    lines = list(filter(None, sample.splitlines())) or [""]
    if any(d in lines[0] and len({line.count(d) for line in lines}) == 1 for d in _DELIMITERS):
        del lines[1:]  # Among even rows, only the header can show another.
    found = ""
    for each in dict.fromkeys(usual + _DELIMITERS):
        having = [number for number, line in enumerate(lines) if each in line]
        if having and len(having) > max(having[0] > 0, _LEAST_SHARE * (len(lines) - having[0])):
            found += each
    return found or usual


def first_stray(text: str, delimiter: str, quote: str) -> int | None:
    """Where a quote opens a cell and does not close it. A tab is hardly ever within a cell."""
    if quote not in text:
        return None
    edge, inner = rf"{re.escape(delimiter)}\r\n", quote + "\t" * (delimiter == "\t")
    quoted = rf"{quote}[^{inner}]*+(?:{quote * 2}[^{inner}]*+)*+{quote} *+(?![^{edge}])"
    within = rf"(?<=[^{edge}]){quote}"
    sound = re.match(rf"(?:[^{quote}]*+(?:{quoted}|{within}))*+[^{quote}]*+", text)
    return sound.end() if sound and sound.end() < len(text) else None


def _lines_from(text: str, place: int) -> str:
    """A sample of whole lines, from the one that has a place in it."""
    start = text.rfind("\n", 0, place) + 1
    sample = text[start : start + _SAMPLE]
    return sample if len(sample) < _SAMPLE else sample[: sample.rfind("\n") + 1] or sample
