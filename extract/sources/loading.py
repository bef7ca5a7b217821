"""Getting an input's bytes, and refusing the ones that cannot be read."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeAlias
from urllib.parse import urlsplit

from ..errors import EmptyInputError, InputError, LimitError, UsageError
from ..options import DEFAULTS, Options
from .compression import GZIP, unpacked
from .decoding import is_wide
from .earlier_outputs import EarlierOutputs
from .formats import EXTENSIONS, WORKBOOK_SIGNATURES, extension, is_marc
from .frames import FRAME_TYPE, frame_text, is_frame
from .source import Source

if TYPE_CHECKING:
    import pandas
    import rdflib

Input: TypeAlias = (
    "str | os.PathLike[str] | bytes | IO[bytes] | IO[str] | rdflib.Graph | pandas.DataFrame"
    " | Source"
)

_URL = re.compile(r"https?://", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0e-\x19\x1c-\x1f]")
_SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF87a": "a GIF image",
    b"GIF89a": "a GIF image",
    b"\x1f\x8b": "compressed with gzip twice: unpack it first",
}


def load(source: Input, options: Options = DEFAULTS) -> Source:
    """The bytes of a path, a URL, "-", an open file, a DataFrame or an rdflib graph."""
    if isinstance(source, Source):
        loaded = source
    elif isinstance(source, bytes | bytearray):
        loaded = Source("input", bytes(source))
    elif isinstance(source, str | os.PathLike):
        loaded = _from_name(source, options.max_bytes)
    elif is_frame(source):
        text = frame_text(source).encode(errors="replace")
        loaded = Source("DataFrame", text, media_type=FRAME_TYPE, charset="utf-8")
    elif hasattr(source, "read"):
        loaded = _from_stream(source, options.max_bytes)  # type: ignore[arg-type]
    elif hasattr(source, "triples"):
        return _from_graph(source)
    else:
        raise UsageError(
            f"cannot read a {type(source).__name__}: "
            "give a path, a URL, bytes, a file, a DataFrame or a graph"
        )
    if loaded.data.startswith(GZIP):
        loaded = replace(loaded, data=unpacked(loaded.data, loaded.name, options.max_bytes))
    if len(loaded.data) > options.max_bytes:
        raise too_large(loaded.name, options.max_bytes)
    check_readable(loaded.name, loaded.data, options.encoding)
    return loaded


def too_large(name: str, limit: int) -> LimitError:
    return LimitError(f"{name}: larger than the limit of {limit:,} bytes; --max-bytes raises it")


def check_readable(name: str, data: bytes, encoding: str | None = None) -> None:
    """Refuse what is empty, and what is neither text nor a workbook."""
    if re.fullmatch(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*", data):
        raise EmptyInputError(name, "the file is empty")
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(name, f"a binary file, not a page, a table or RDF; it is {what}")
    head = data[:4096]
    if (
        head.startswith(WORKBOOK_SIGNATURES)
        or is_marc(data)
        or is_wide(head)
        or re.match(r"(?i)utf-(16|32)", encoding or "")
    ):
        return
    # Real pages have a stray control character now and then; one random byte in ten is one.
    allowed = 4 + len(head) // 20 if head.lstrip().startswith(b"<") else len(head) // 50
    if len(_CONTROL.findall(head)) > allowed:
        raise InputError(
            name, "a binary file, not a page, a table or RDF; if it is UTF-16, --encoding says so"
        )


def _from_name(source: str | os.PathLike[str], limit: int) -> Source:
    name = os.fspath(source)
    if source == "-":
        return Source("standard input", _read(sys.stdin.buffer, limit))
    if _URL.match(name):
        from .fetch import Fetcher

        response = Fetcher(named=[name]).get(name)
        served = (response.url, response.media_type, response.charset)
        return Source(name, response.body, *served, named=(name,))
    if name.lstrip().startswith("<") or "\n" in name:
        raise UsageError("a string names a file or a URL: pass a page's text in an io.StringIO")
    path = Path(name)
    if name.startswith("file:///"):
        from urllib.request import url2pathname

        path = Path(url2pathname(urlsplit(name).path))
    with opened(path, name) as stream:
        if not path.is_file():  # A pipe's name changes from run to run.
            return Source(name, _read(stream, limit))
        if path.stat().st_size > limit:
            raise too_large(name, limit)
        return Source(name, stream.read(), path.resolve().as_uri(), path=path)


def opened(path: Path, name: str) -> IO[bytes]:
    """The file, open for reading, or an error that says why not."""
    try:
        if path.is_dir():
            raise InputError(name, "a folder, not a file")
        return path.open("rb")
    except FileNotFoundError:
        raise InputError(name, "no such file") from None
    except OSError as error:
        raise InputError(name, f"cannot read: {error.strerror or error}") from None


def _read(stream: IO[bytes], limit: int) -> bytes:
    """All of a stream, or enough of it to show that it passes the limit."""
    data = bytearray()
    while len(data) <= limit and (chunk := stream.read(1 << 20)):
        data += chunk
    return bytes(data)


def _from_stream(stream: IO[bytes] | IO[str], limit: int) -> Source:
    given = getattr(stream, "name", None)
    name = given if isinstance(given, str) else "input"
    address = Path(name).resolve().as_uri() if given == name and Path(name).is_file() else None
    if isinstance(stream.read(0), bytes):
        return Source(name, _read(stream, limit), address)  # type: ignore[arg-type]
    try:
        text = str(stream.read(limit + 1))
    except UnicodeDecodeError as error:
        raise InputError(name, f"not {error.encoding}: open it in binary mode") from None
    return Source(name, text.encode(errors="replace"), address, charset="utf-8")


def _from_graph(graph: rdflib.Graph) -> Source:
    from ..rdf.rdflib_terms import from_graph

    lines = sorted(f"{s} {p} {o} .\n" for s, p, o in from_graph(graph))
    return Source("rdflib graph", "".join(lines).encode(), media_type="application/n-triples")


def expand(
    inputs: Iterable[str | os.PathLike[str]], *, is_known: Callable[[str], bool] = lambda _: False
) -> Iterator[str]:
    """The inputs, with each folder replaced by the readable files under it, in sorted order.

    Kakehashi's own earlier outputs are not among a folder's files. A file that `is_known` to be an
    input is not opened to find out.
    """
    outputs = EarlierOutputs()
    for name in (os.fspath(each) for each in inputs):
        if name == "-" or _URL.match(name) or not os.path.isdir(name):  # noqa: PTH112
            yield name
            continue
        files = [
            file
            for file in sorted(_named_as_inputs(Path(name)), key=lambda file: file.split(os.sep))  # noqa: PTH206
            if is_known(file) or (Path(file).is_file() and Path(file) not in outputs)
        ]
        if not files:
            raise InputError(name, "the folder has no pages, tables or RDF files")
        yield from files


def _named_as_inputs(folder: Path) -> Iterator[str]:
    """As text, since making a `Path` for each of many files costs more than listing them."""
    hidden = (".", "~$")  # Excel leaves a "~$" lock file beside each open workbook.
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(hidden)]
        start = os.path.join(parent, "").removeprefix(f".{os.sep}")  # noqa: PTH118
        for file in files:
            if not file.startswith(hidden) and extension(file) in EXTENSIONS:
                yield start + file
