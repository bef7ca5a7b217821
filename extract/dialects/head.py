"""The head: `title`, `meta` and `link` describe the document itself."""

import re
from collections import defaultdict

from pyoxigraph import NamedNode

from ..html.linktypes import link_types
from ..html.outline import Outline, language_of, line_of
from ..html.text import collapse
from ..model import Document, Extraction
from ..options import Options
from ..rdf.iris import resolve
from ..rdf.names import local_name
from ..rdf.terms import DC
from ..recording import Recorder, siblings_of, value_of
from ..records import Value

# Instructions to browsers, crawlers and the site's own scripts.
_PLUMBING = re.compile(
    r"viewport|robots|\w+bot(?:-news)?|referrer|theme-color|color-scheme|format-detection|generator"
    r"|(?:msapplication|apple|mobile|google|csrf|csp|twitter|fb|next|turbo|resourceloader).*"
    r"|.*(?:verif|validat|token|nonce).*|handheldfriendly|revisit-after|progid|originator|renderer"
    r"|content-(?:type|style-type|script-type)|mssmarttagspreventparsing|skype_toolbar|.*[:.].*"
)
# Open Graph belongs in `property`, which RDFa reads, but many pages put it in `name`.
_OPEN_GRAPH = re.compile("(?:og|article|book|profile):.", re.IGNORECASE)


def read(document: Document, options: Options, found: Extraction) -> None:
    outline = Outline(document)
    page = NamedNode(found.base)
    recorder = Recorder(found, options, "head", language_of(document.root))
    for title in document.elements("title"):
        if next(title.iterancestors("svg"), None) is None:
            if text := collapse("".join(title.itertext())):
                recorder.add_statements(DC("title"), [value_of(page, text)])
            break
    _read_meta(outline, page, recorder)
    for link in document.elements("link"):
        href = link.get("href", "").strip()
        for predicate in link_types(link.get("rel", ""), outline):
            if href and (target := resolve(href, document.base)):
                found.statements.append((page, predicate, target))
        for predicate in link_types(link.get("rev", ""), outline):
            if href and (target := resolve(href, document.base)):
                found.statements.append((target, predicate, page))


def _read_meta(outline: Outline, page: NamedNode, recorder: Recorder) -> None:
    named: dict[str, list[Value]] = defaultdict(list)
    for meta in outline.document.elements("meta"):
        name, content = collapse(meta.get("name", "")), collapse(meta.get("content", ""))
        if not content:
            continue
        value = value_of(page, content, line=line_of(meta))
        if term := outline.term(name):
            recorder.add_statements(term, [value])
        elif _is_label(name) and not (":" in name and meta.get("property") == name):
            named[name].append(value)
    names = list(named)
    for index, name in enumerate(names):
        recorder.add_property(name, named[name], "web page", siblings_of(names, index))
        if name.lower() == "author":
            recorder.add_statements(DC("creator"), named[name])


def _is_label(name: str) -> bool:
    is_plain = local_name(name) and not _PLUMBING.fullmatch(name.lower())
    return bool(is_plain or _OPEN_GRAPH.match(name))
