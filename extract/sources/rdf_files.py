"""Reading one RDF document that another tool made, in any of the six syntaxes or OWL's two."""

import codecs
import gzip
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TypeAlias, cast

from pyoxigraph import NamedNode

from ..errors import InputError
from ..model import log
from ..options import DEFAULTS, Options
from ..rdf.mending import UNDERSCORED_TAG, Mender
from ..rdf.nesting import check_nesting
from ..rdf.parsing import SYNTAXES, RdfText, blank_scope
from ..rdf.terms import Triple
from .compression import GZIP, unpacking
from .decoding import decode, is_wide
from .formats import RDF_FORMATS, declared_format, sniffed_format
from .loading import check_readable, load, opened
from .owl_syntaxes import OWL_FORMATS, as_rdfxml, owl_format
from .source import Source

Warn: TypeAlias = Callable[[str], None]

_REMOTE_CONTEXT = re.compile(rb'"@(?:context|import)"\s*:\s*["\[]')
_STREAMED = ("ttl", "nt", "nq", "trig")
_HEAD = 65536


def read_rdf(
    source: Source,
    base: str | None = None,
    *,
    format: str | None = None,
    options: Options = DEFAULTS,
    warn: Warn | None = None,
    graphs: dict[NamedNode, list[Triple]] | None = None,
) -> Iterator[Triple]:
    """The triples of all the document's graphs. `graphs` gets them under their graphs' names.

    Blank nodes get names that are the same on every run and differ from any other document's.
    """
    format = format or _format(source)
    base = source.iri(base)
    mender = Mender()
    try:
        data = _utf8(source, format, base)
        syntax = SYNTAXES["xml" if format in OWL_FORMATS else format]
        check_nesting(data, syntax)
        if format == "jsonld" and _REMOTE_CONTEXT.search(data):
            data = _with_contexts(data, source, base, options)
        elif format in _STREAMED:
            data = mender.turtle(data)
    except (SyntaxError, RecursionError) as error:
        raise InputError(source.name, str(error)) from None
    scope = blank_scope(base, hashlib.sha256(source.data).digest())
    yield from RdfText(source.name, lambda: data, syntax, base, scope, mender).triples(graphs)
    mender.report(warn or warner(source.name))


def stream_rdf(
    path: str | os.PathLike[str], base: str | None = None, options: Options = DEFAULTS
) -> Iterator[Triple]:
    """As `read_rdf`, without holding a Turtle, TriG, N-Triples or N-Quads file in memory."""
    name, file = os.fspath(path), Path(path)
    if not os.path.isfile(name):  # noqa: PTH113 - unlike Path's, it takes any URL without failing.
        yield from read_rdf(load(path), base, options=options)
        return
    with opened(file, name) as raw, unpacking(name):
        stream = cast(IO[bytes], gzip.open(raw)) if raw.read(2) == GZIP else raw  # noqa: SIM115
        raw.seek(0)
        head = Source(name, stream.read(_HEAD), file.resolve().as_uri(), path=file)
        check_readable(name, head.data)
        format = _format(head)
        digest = (
            _digest_if_plain(stream) if format in _STREAMED and not is_wide(head.data) else None
        )
        if digest is None:
            whole = Source(name, _rewound(stream, 0).read(), head.address, path=file)
            yield from read_rdf(whole, base, options=options)
            return
        base = head.iri(base)
        start = len(codecs.BOM_UTF8) if head.data.startswith(codecs.BOM_UTF8) else 0
        rewound = partial(_rewound, stream, start)
        text = RdfText(name, rewound, SYNTAXES[format], base, blank_scope(base, digest))
        yield from text.triples()
        text.mender.report(warner(name))


def warner(name: str) -> Warn:
    """Logs a warning under a document's name."""
    return partial(log.warning, "%s: %s", name)


def _rewound(stream: IO[bytes], start: int) -> IO[bytes]:
    stream.seek(start)
    return stream


def _digest_if_plain(stream: IO[bytes]) -> bytes | None:
    """The content's digest, or None if the text must be looked over before it is parsed."""
    digest, end = hashlib.sha256(), b""
    stream.seek(0)
    while chunk := stream.read(1 << 20):
        digest.update(chunk)
        text, end = end + chunk, chunk[-8:]
        if b"<<" in text or UNDERSCORED_TAG.search(text):
            return None
    return digest.digest()


def _format(source: Source) -> str:
    head = decode(source.data[:_HEAD], source.charset).text
    format = owl_format(head) or declared_format(source)
    if format in OWL_FORMATS:
        return str(format)
    if format not in RDF_FORMATS:
        format = sniffed_format(head)
    if format == "html" and b"22-rdf-syntax-ns#" in source.data[:_HEAD]:
        return "xml"  # RDF/XML may leave out rdf:RDF.
    if format not in RDF_FORMATS:
        raise InputError(source.name, "not Turtle, TriG, N-Triples, N-Quads, RDF/XML or JSON-LD")
    return format


def _utf8(source: Source, format: str, base: str) -> bytes:
    if format not in ("xml", *OWL_FORMATS):
        if is_wide(source.data):
            return decode(source.data).text.encode()
        return source.data.removeprefix(codecs.BOM_UTF8)
    from lxml import etree

    from .xml import parse_xml, standalone

    decoded = decode(source.data, source.charset)
    if "undecodable" in (decoded.warning or ""):
        raise InputError(source.name, f"not valid {decoded.encoding}")
    if format in OWL_FORMATS:
        return as_rdfxml(decoded.text, format, source.name, base).encode()
    # libxml2 bounds the expansion of entities and notices a file that ends early.
    root = parse_xml(standalone(decoded.text), source.name)
    return b"\n" * ((root.sourceline or 1) - 1) + etree.tostring(root, encoding="utf-8")


def _with_contexts(data: bytes, source: Source, base: str, options: Options) -> bytes:
    from .contexts import with_contexts
    from .locator import Locator

    try:
        text = data.decode()
        return with_contexts(json.loads(text), text, base, Locator.of(source, options)).encode()
    except ValueError:
        return data  # The parser will say on which line it is broken.
    except InputError as error:
        raise InputError(source.name, f"its context {error.source}: {error.cause}") from None
