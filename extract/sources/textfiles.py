"""The small text files that people hand to a command, in whatever encoding they were saved."""

from os import PathLike

from ..errors import InputError
from .decoding import decode
from .loading import load


def read_text(file: str | PathLike[str]) -> str:
    """The text, with plain line ends. A garbled label would be misread, so it is refused."""
    source = load(file)
    if source.data.startswith(b"PK\x03\x04"):
        raise InputError(source.name, "a workbook, not text: save it as tab-delimited text or CSV")
    decoded = decode(source.data, source.charset, markup=False)
    if decoded.warning and "\ufffd" in decoded.text:
        raise InputError(source.name, f"{decoded.warning}: save it as UTF-8")
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")
