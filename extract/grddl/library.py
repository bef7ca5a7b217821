"""The W3C's standard transformations, in Python, so that pages which name them work offline."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from ..html.attributes import XML, as_xml, hyperlinks, linked, tokens
from ..html.carried_rdf import iri, rdf_blocks, read_rdfxml
from ..model import Document
from ..rdf.iris import resolve
from ..rdf.literals import tagged
from ..rdf.terms import DC, DCTERMS, Triple
from .discovery import DATA_VIEW

_REFINEMENTS = """
    abstract accessRights accrualMethod accrualPeriodicity accrualPolicy alternative audience
    available bibliographicCitation conformsTo created dateAccepted dateCopyrighted dateSubmitted
    educationLevel extent hasFormat hasPart hasVersion instructionalMethod isFormatOf isPartOf
    isReferencedBy isReplacedBy isRequiredBy issued isVersionOf license mediator medium modified
    provenance references replaces requires rightsHolder spatial tableOfContents temporal valid
"""
_DCMI_SPELLING = {name.lower(): name for name in _REFINEMENTS.split()}


def inline_rdf(document: Document) -> Iterator[Triple]:
    """Every `rdf:RDF` element."""
    for block in rdf_blocks(as_xml(document)):
        yield from read_rdfxml(block, document.base)


def glean_profile(document: Document) -> Iterator[Triple]:
    """A profile page's `profileTransformation` links, under each name that it gives itself."""
    for profile in (NamedNode(document.base), *linked(document, "profile")):
        for transformation in linked(document, "profileTransformation"):
            yield profile, DATA_VIEW("profileTransformation"), transformation


def dublin_core(document: Document) -> Iterator[Triple]:
    """The `meta` and `link` elements of RFC 2731, such as `<meta name="DC.Title">`."""
    page = NamedNode(document.base)
    schemas: dict[str, str] = {"dc": DC, "dcterms": DCTERMS}
    for element, target in hyperlinks(document):
        for relation in element.get("rel", "").lower().split():
            if relation.startswith("schema."):
                schemas[relation.removeprefix("schema.")] = target.value
    for element in document.elements("meta"):
        predicate = _property(element.get("name", "").strip(), schemas)
        if predicate is None or (text := element.get("content")) is None:
            continue
        prefix, _, scheme = element.get("scheme", "").partition(".")
        if scheme and prefix.lower() in schemas:
            yield page, predicate, Literal(text, datatype=iri(schemas[prefix.lower()] + scheme))
        else:
            language = element.get(f"{XML}lang") or element.get("xml:lang") or element.get("lang")
            yield page, predicate, tagged(text, language)
    for element in document.elements("link"):
        for relation in tokens(element, "rel"):
            predicate = _property(relation, schemas)
            if predicate and (href := element.get("href")) and (to := resolve(href, document.base)):
                yield page, predicate, to


def _property(name: str, schemas: dict[str, str]) -> NamedNode | None:
    prefix, *parts = name.split(".")
    namespace = schemas.get(prefix.lower())
    if namespace is None or not parts or not parts[0]:
        return None
    if not namespace.lower().startswith(("http://purl.org/dc/", "https://purl.org/dc/")):
        return iri(namespace + ".".join(parts))
    if refinement := _DCMI_SPELLING.get(parts[-1].lower()):
        return DCTERMS(refinement)
    # A qualifier that DCMI does not know still says something of the element that it qualifies.
    return iri((DCTERMS if "/terms" in namespace else DC) + parts[0].lower())


STANDARD = {
    "http://www.w3.org/2000/06/dc-extract/dc-extract.xsl": dublin_core,
    "http://www.w3.org/2003/g/embeddedRDF": inline_rdf,
    "http://www.w3.org/2003/g/embeddedRDF.xsl": inline_rdf,
    "http://www.w3.org/2003/g/glean-profile": glean_profile,
    "http://www.w3.org/2003/g/glean-profile.xsl": glean_profile,
    "http://www.w3.org/2003/g/inline-rdf": inline_rdf,
    "http://www.w3.org/2003/g/inline-rdf.xsl": inline_rdf,
}
