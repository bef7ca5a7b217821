"""The process in which stylesheets run. `sandbox` starts it as a script, and ends it at a limit.

It opens nothing itself: each stylesheet, imported ones included, comes from the parent, which
decides what may be read. Messages are marshalled tuples on standard input and output.
"""

import faulthandler
import marshal
import os
import re
import signal
import sys
from typing import Any

from lxml import etree

_XHTML = "http://www.w3.org/1999/xhtml"
_LARGEST_RESULT = 64_000_000

_CAUSES = {
    r"(?:write|creation) for (.+?) refused": "it tried to write {}",
    r"infinite (?:template )?recursion": "it calls itself without end",
}
"""libxslt's words for what the sandbox forbids, and ours."""


class _Refusal(Exception):
    """A stylesheet asked for something that it may not have."""


class _Imports(etree.Resolver):
    """Answers every read, so that libxslt's own loader never runs.

    `xsl:import` and `xsl:include` go to the parent. `document()` gets only the stylesheets
    themselves, where `document('')` finds its look-up tables.
    """

    def __init__(self) -> None:
        self.compiling = True
        self.loaded: dict[str, bytes] = {}

    def parse(self, url: str, content: bytes) -> Any:
        parser = etree.XMLParser(resolve_entities="internal", no_network=True)
        parser.resolvers.add(self)
        root = etree.fromstring(content, parser, base_url=url)
        # Written out again without its DTD, which libxslt would load with all its entities.
        self.loaded[url] = etree.tostring(root)
        return root

    def resolve(self, url: Any, public_id: Any, context: Any) -> Any:
        if url not in self.loaded:
            if not self.compiling:
                raise _Refusal(f"it tried to read {url}")
            _send("import", url)
            content, refusal = marshal.load(sys.stdin.buffer)
            if refusal:
                raise _Refusal(f"it imports {refusal}")
            self.parse(url, content)
        return self.resolve_string(self.loaded[url], context, base_url=url)


def _transform(url: str, stylesheet: bytes, page: bytes, adapt: bool) -> tuple[str, str]:
    imports = _Imports()
    try:
        root = imports.parse(url, stylesheet)
        xslt = etree.XSLT(root, access_control=etree.XSLTAccessControl.DENY_WRITE)
    except etree.XMLSyntaxError as error:
        return "invalid", f"it is not well-formed XML: {error.msg}"
    except (etree.XSLTError, _Refusal) as error:
        return "invalid", _cause(error, "it is not a valid XSLT 1.0 stylesheet")
    imports.compiling = False

    parser = etree.XMLParser(resolve_entities="internal", no_network=True, huge_tree=True)
    source = etree.fromstring(page, parser)
    if adapt and not any(_XHTML.encode() in each for each in imports.loaded.values()):
        for element in source.iter(f"{{{_XHTML}}}*"):
            element.tag = etree.QName(element).localname
    try:
        result = xslt(source.getroottree())
    except (etree.XSLTError, _Refusal) as error:
        return "failed", _cause(error, "it failed", xslt.error_log)
    text = str(result)
    if len(text) > _LARGEST_RESULT:
        return "failed", f"it wrote more than {_LARGEST_RESULT:,} characters"
    return "done", text


def _cause(error: Exception, summary: str, log: Any = ()) -> str:
    if isinstance(error, _Refusal):
        return str(error)
    said = " ".join(dict.fromkeys([*(entry.message for entry in log), str(error)]))
    for pattern, cause in _CAUSES.items():
        if match := re.search(pattern, said):
            return cause.format(*match.groups())
    return f"{summary}: {' '.join(said.split())[:300]}"


def _send(*message: Any) -> None:
    sys.stdout.buffer.write(marshal.dumps(message))
    sys.stdout.buffer.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _send("ready", os.getpid())
    while True:
        try:
            seconds, *job = marshal.load(sys.stdin.buffer)
        except EOFError:
            return
        # Ends a loop even if the parent was killed, and so cannot.
        faulthandler.dump_traceback_later(seconds, exit=True)
        _send(*_transform(*job))
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
