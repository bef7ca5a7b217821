"""The GRDDL-aware agent: a document's results, through its profiles and namespace too.

A profile or namespace document names transformations in its own results, which may depend on
further such documents, in a loop. So each transformation is applied once to each document, round
after round, until a round finds nothing new.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pyoxigraph import NamedNode

from ..errors import InputError, UsageError
from ..html.carried_rdf import RDF_ROOT, complaint, read_rdfxml, settled
from ..html.documents import referred_document
from ..model import Document, log
from ..rdf.terms import Triple
from ..sources.locator import Locator
from . import discovery, stylesheets, transforms
from .discovery import DATA_VIEW, Reference
from .sandbox import StylesheetError, StylesheetLimits

MAX_DOCUMENTS = 32
"""The most profile and namespace documents that one page can make us read."""
PATIENCE = 6
"""How many times one stylesheet's time limit all the work for one page may take."""


@dataclass(slots=True)
class _Subject:
    """A document that transformations are applied to, and their results so far."""

    document: Document
    locator: Locator
    applied: set[str] = field(default_factory=set)
    triples: list[Triple] = field(default_factory=list)


class _OutOfTimeError(Exception):
    """A page's transformations have used up their time."""


def results(document: Document, locator: Locator, warn: Callable[[str], None]) -> list[Triple]:
    """The merge of the document's GRDDL results. Whatever fails gives a warning."""
    return _Agent(warn).results(document, locator)


class _Agent:
    """Follows a document's profiles and namespace to its transformations, and applies them."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.seconds = PATIENCE * StylesheetLimits.from_environment().seconds
        self.deadline = time.monotonic() + self.seconds
        self.subjects: dict[str, _Subject | None] = {}
        self.steps = 0

    def results(self, document: Document, locator: Locator) -> list[Triple]:
        page = self.subjects[document.address] = self._subject(document, locator)
        steps = -1
        try:
            while steps != self.steps:
                steps = self.steps
                for subject in filter(None, list(self.subjects.values())):
                    for uri, namer in self._transformations(subject):
                        if uri not in subject.applied:
                            self._step()
                            subject.applied.add(uri)
                            self._apply(uri, namer, subject)
        except _OutOfTimeError:
            self.warn(f"skipped the remaining transformations after {self.seconds:g} seconds")
        return page.triples

    def _step(self) -> None:
        self.steps += 1
        if time.monotonic() > self.deadline:
            raise _OutOfTimeError

    def _subject(self, document: Document, locator: Locator) -> _Subject:
        subject = _Subject(document, locator)
        if document.root.tag == RDF_ROOT:
            try:
                own = read_rdfxml(document.root, document.base)
                subject.triples += settled(own, document.address)
            except SyntaxError as error:
                self.warn(f"skipped the RDF/XML of {document.name}: {complaint(error)}")
        return subject

    def _transformations(self, subject: _Subject) -> Iterator[tuple[str, Locator]]:
        """Each transformation known so far, with the rights of the document that names it."""
        for uri in discovery.transformations(subject.document):
            yield uri, subject.locator
        for reference in discovery.references(subject.document):
            if other := self._follow(reference, subject.locator):
                names = {reference.iri, reference.iri.rstrip("#"), other.document.address}
                predicate = DATA_VIEW(f"{reference.kind}Transformation")
                for s, p, o in list(other.triples):
                    if p == predicate and s.value in names and isinstance(o, NamedNode):
                        yield o.value, other.locator

    def _follow(self, reference: Reference, locator: Locator) -> _Subject | None:
        url = reference.iri.partition("#")[0]
        if url in self.subjects:
            return self.subjects[url]
        if not locator.lists(url) and (reference.is_common or url.startswith(("urn:", "tag:"))):
            return None
        self._step()
        self.subjects[url] = None
        if len(self.subjects) > 1 + MAX_DOCUMENTS:
            self.warn(f"skipped the {reference.kind} {url}: past the limit of {MAX_DOCUMENTS}")
            return None
        try:
            self.subjects[url] = self._subject(*referred_document(locator, url))
        except InputError as error:
            self.warn(f"skipped the {reference.kind} {url}: {error.cause}")
        return self.subjects[url]

    def _apply(self, uri: str, locator: Locator, subject: _Subject) -> None:
        document = subject.document
        log.info("%s: applying the transformation %s", document.name, uri)
        function = transforms.function_for(uri)
        triples = None
        if function is None or locator.lists(uri):
            try:
                triples = stylesheets.apply(locator.get(uri, stylesheets.XSLT), document, locator)
            except (InputError, StylesheetError) as error:
                cause = error.cause if isinstance(error, InputError) else error
                outcome = "used the Python version of" if function else "skipped"
                self.warn(f"{outcome} the transformation {uri}: {cause}")
        if function and triples is None:
            try:
                triples = transforms.call(function, document)
            except UsageError:
                raise
            except Exception as error:
                self.warn(f"skipped the transformation {uri}: {type(error).__name__}: {error}")
        subject.triples += settled(triples or (), document.address)
