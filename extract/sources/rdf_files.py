"""Reading RDF that another tool made, in any of the six syntaxes."""

import codecs
import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pyoxigraph

from ..errors import InputError
from ..options import DEFAULTS, Options
from ..rdf.parsing import SYNTAXES, blank_scope, triples_of
from ..rdf.terms import Triple
from .decoding import decode, is_wide
from .formats import RDF_FORMATS, declared_format, sniffed_format
from .loading import Source, check_readable, load, opened

_REMOTE_CONTEXT = re.compile(rb'"@(?:context|import)"\s*:\s*["\[]')
_STREAMED = ("ttl", "nt", "nq", "trig")


def read_rdf(
    source: Source,
    base: str | None = None,
    *,
    format: str | None = None,
    options: Options = DEFAULTS,
) -> Iterator[Triple]:
    """The triples of all the document's graphs.

    Blank nodes get names that are the same on every run and differ from any other document's.
    """
    format = format or _format(source)
    data = _utf8(source, format)
    base = source.iri(base)
    if format == "jsonld" and _REMOTE_CONTEXT.search(data):
        data = _with_contexts(data, source, base, options)
    quads = pyoxigraph.parse(data, SYNTAXES[format], base_iri=base)
    return triples_of(quads, source.name, blank_scope(base, hashlib.sha256(source.data).digest()))


def stream_rdf(path: str | os.PathLike[str], base: str | None = None) -> Iterator[Triple]:
    """As `read_rdf`, without holding a Turtle, TriG, N-Triples or N-Quads file in memory."""
    name, file = os.fspath(path), Path(path)
    if not os.path.isfile(name):  # noqa: PTH113 - unlike Path's, it takes any URL without failing.
        yield from read_rdf(load(path), base)
        return
    with opened(file, name) as stream:
        head = Source(name, stream.read(65536), file.resolve().as_uri(), path=file)
        check_readable(name, head.data)
        format = _format(head)
        stream.seek(0)
        if format not in _STREAMED or is_wide(head.data):
            yield from read_rdf(Source(name, stream.read(), head.address, path=file), base)
            return
        base = head.iri(base)
        digest = hashlib.sha256()
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
        stream.seek(len(codecs.BOM_UTF8) if head.data.startswith(codecs.BOM_UTF8) else 0)
        quads = pyoxigraph.parse(stream, SYNTAXES[format], base_iri=base)
        yield from triples_of(quads, name, blank_scope(base, digest.digest()))


def _format(source: Source) -> str:
    format = declared_format(source)
    if format not in RDF_FORMATS:
        format = sniffed_format(decode(source.data[:65536], source.charset).text)
    if format == "html" and b"22-rdf-syntax-ns#" in source.data[:65536]:
        return "xml"  # RDF/XML may leave out rdf:RDF.
    if format not in RDF_FORMATS:
        raise InputError(source.name, "not Turtle, TriG, N-Triples, N-Quads, RDF/XML or JSON-LD")
    return format


def _utf8(source: Source, format: str) -> bytes:
    if format != "xml":
        if is_wide(source.data):
            return decode(source.data).text.encode()
        return source.data.removeprefix(codecs.BOM_UTF8)
    from lxml import etree

    from .xml import parse_xml, standalone

    decoded = decode(source.data, source.charset)
    if "undecodable" in (decoded.warning or ""):
        raise InputError(source.name, f"not valid {decoded.encoding}")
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
    except (SyntaxError, RecursionError) as error:
        raise InputError(source.name, str(error)) from None
    except InputError as error:
        raise InputError(source.name, f"its context {error.source}: {error.cause}") from None
