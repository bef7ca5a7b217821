"""JSON-LD in `script` elements. pyoxigraph reads it, once its remote contexts are put in place."""

import html
import json
import re
from typing import Any

from pyoxigraph import RdfFormat

from ..errors import InputError
from ..html.attributes import script_type
from ..html.carried_rdf import complaint, parsed, settled
from ..model import Document, Extraction
from ..options import Options
from ..rdf.nesting import check_nesting
from ..rdf.terms import Triple
from ..sources.contexts import with_contexts
from ..sources.locator import Locator

_SLIP = re.compile(r'("(?:\\.|[^"\\])*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|,(?=\s*[}\]])', re.DOTALL)


def read(document: Document, options: Options, found: Extraction) -> None:
    locator = Locator.of(document, options)
    triples: list[Triple] = []
    for script in document.elements("script"):
        text = script.text or (script[0].text if len(script) else "") or ""
        if script_type(script) != "application/ld+json" or not text.strip():
            continue
        try:
            check_nesting(text, RdfFormat.JSON_LD)
            data = _loads(text)
            whole = with_contexts(data, text, document.base, locator)
            block = parsed(whole, RdfFormat.JSON_LD, document.base, own_blanks=False)
            triples += block
            if block or not data:
                continue
            cause = "it states nothing: it may lack an @context"
        except InputError as error:
            cause = f"its context {error.source}: {error.cause}"
        except SyntaxError as error:
            cause = complaint(error)
        except (ValueError, RecursionError) as error:
            cause = f"not valid JSON: {error}"
        found.warn(f"skipped the JSON-LD at line {script.sourceline}: {cause}")
    # A page's blocks are one document, so `_:author` is one node in all of them.
    found.statements += settled(triples, document.address)


def _loads(text: str) -> Any:
    """JSON, also with the slips that search engines forgive: comments, wrappers, last commas."""
    try:
        return json.loads(text, strict=False)
    except ValueError:
        if text.lstrip().startswith(("{&quot;", "[{&quot;")):
            text = html.unescape(text)
        text = re.sub(r"<!\[CDATA\[|\]\]>|^\s*<!--|-->\s*$", "", text)
        return json.loads(
            _SLIP.sub(lambda slip: slip[1] or "", text).strip().rstrip(";"), strict=False
        )
