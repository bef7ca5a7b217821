"""JSON-LD in `script` elements. pyoxigraph reads it, once its remote contexts are put in place."""

import html
import json
import re
from typing import Any

from pyoxigraph import RdfFormat

from ..decoding import decode
from ..errors import InputError
from ..grddl.pages import script_type
from ..grddl.resources import Locator
from ..grddl.results import complaint, parsed, settled
from ..iris import resolve
from ..model import Document, Extraction
from ..options import Options
from ..terms import PREFIXES, Triple

_SCHEMA = re.compile(
    r"(?:(https?):)?(?://)?(?:www\.)?schema\.org/?(?:docs/jsonldcontext\.json(?:ld)?)?#?", re.I
)
_URL_PROPERTIES = """
    acquireLicensePage actionableFeedbackPolicy afterMedia archivedAt associatedDisease beforeMedia
    benefitsSummaryUrl codeRepository colleague colorSwatch constraintProperty contentUrl
    correctionsPolicy discussionUrl diseasePreventionInfo diseaseSpreadStatistics diversityPolicy
    diversityStaffingReport documentation downloadUrl duringMedia embedUrl ethicsPolicy gameLocation
    gettingTestedInfo hasGS1DigitalLink hasMap hasMolecularFunction healthPlanMarketingUrl image
    inCodeSet inDefinedTermSet installUrl isBasedOn isBasedOnUrl isInvolvedInBiologicalProcess
    isLocatedInSubcellularLocation isPartOf labelDetails layoutImage license logo mainEntityOfPage
    map maps masthead merchantReturnLink missionCoveragePrioritiesPolicy newsUpdatesAndGuidelines
    noBylinesPolicy originalMediaLink paymentUrl prescribingInfo publicTransportClosuresInfo
    publishingPrinciples quarantineGuidelines relatedLink replyToUrl sameAs schoolClosuresInfo
    screenshot sdLicense season serviceUrl significantLink significantLinks speakable target
    targetUrl thumbnailUrl tourBookingPage trackingUrl travelBans unnamedSourcesPolicy url usageInfo
    verificationFactCheckingPolicy webFeed
""".split()  # noqa: SIM905
"""The properties that schema.org (CC BY-SA 3.0) gives the range URL and not Text."""

_SLIP = re.compile(r'("(?:\\.|[^"\\])*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)|,(?=\s*[}\]])', re.DOTALL)
_ACCEPT = "application/ld+json, application/json;q=0.9"
_MAX_CONTEXTS = 32
_MAX_DEPTH = 100


def read(document: Document, options: Options, found: Extraction) -> None:
    locator = Locator.of(document, options)
    triples: list[Triple] = []
    for script in document.elements("script"):
        text = script.text or (script[0].text if len(script) else "") or ""
        if script_type(script) != "application/ld+json" or not text.strip():
            continue
        try:
            data = _Contexts(text).inlined(_loads(text), document.base, locator)
            block = parsed(json.dumps(data), RdfFormat.JSON_LD, document.base, own_blanks=False)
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


def _schema_context(scheme: str, block: str) -> dict[str, Any]:
    """What a block needs of schema.org's context. Its terms keep the scheme that the page wrote."""
    namespace = f"{scheme}://schema.org/"
    return {
        "@vocab": namespace,
        "id": "@id",
        "type": "@type",
        **{p: PREFIXES[p] for p in ("rdf", "rdfs", "owl", "xsd", "skos", "foaf", "dc", "dcterms")},
        "schema": namespace,
        "dct": PREFIXES["dcterms"],
        **{name: {"@type": "@id"} for name in _URL_PROPERTIES if name in block},
    }


class _Contexts:
    """Puts remote contexts in place. pyoxigraph fetches nothing itself."""

    def __init__(self, block: str) -> None:
        self.block = block
        self.loaded = 0

    def inlined(self, data: Any, base: str, locator: Locator, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            raise SyntaxError(f"it is nested deeper than the limit of {_MAX_DEPTH}")
        if isinstance(data, list):
            return [self.inlined(each, base, locator, depth + 1) for each in data]
        if not isinstance(data, dict) or "@value" in data:
            return data
        return {
            key: (self._context if key == "@context" else self.inlined)(
                value, base, locator, depth + 1
            )
            for key, value in data.items()
        }

    def _context(self, context: Any, base: str, locator: Locator, depth: int) -> list[Any]:
        if isinstance(context, list):
            return [part for each in context for part in self._context(each, base, locator, depth)]
        if isinstance(context, str):
            return self._remote(context, base, locator, depth)
        context = self.inlined(context, base, locator, depth)
        if isinstance(context, dict) and isinstance(context.get("@import"), str):
            imported = self._remote(context.pop("@import"), base, locator, depth)
            context = {k: v for part in [*imported, context] for k, v in (part or {}).items()}
        return [context]

    def _remote(self, reference: str, base: str, locator: Locator, depth: int) -> list[Any]:
        url = target.value if (target := resolve(reference, base)) else reference
        if (schema := _SCHEMA.fullmatch(reference.strip())) and not locator.lists(url):
            return [_schema_context((schema[1] or "https").lower(), self.block)]
        self.loaded += 1
        if self.loaded > _MAX_CONTEXTS:
            raise InputError(url, f"past the limit of {_MAX_CONTEXTS} remote contexts")
        source = locator.get(url, _ACCEPT)
        try:
            context = json.loads(decode(source.data, "utf-8", markup=False).text)["@context"]
        except (ValueError, LookupError, TypeError):
            raise InputError(url, "not a JSON document with an @context") from None
        return self._context(context, source.address or url, locator.after(source), depth + 1)
