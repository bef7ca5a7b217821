"""What the dialects need to know of a page as a whole: its ids, headings and prefixes."""

import re
from collections import Counter
from functools import cached_property
from itertools import accumulate, repeat

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..model import Document
from ..rdf.iris import fragment, resolve
from ..rdf.terms import DC, DCTERMS, PREFIXES
from .stylesheets import ConcealingRules
from .text import TextReader
from .visibility import Visibility

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LAST_LINE = 65535
"""Where libxml2 stops counting the lines of HTML."""

_ROW_TAG = re.compile(
    r"<(?![/]|[tT][dD])(?i:!--.*?-->|(script|style|textarea)\b.*?</\1|(tr)[\s/>])", re.S
)
_LANGUAGES = ("{http://www.w3.org/XML/1998/namespace}lang", "xml:lang", "lang")
_NAVIGATION = re.compile(
    r"(?:^|[\s_-])(?:nav|navi|navbox|navbar|navigation|navheader|navfooter|toc|breadcrumbs?|pager"
    r"|pagination|sidebar)(?:$|[\s_-])",
    re.IGNORECASE,
)
_DUBLIN_CORE = {
    DC: """contributor coverage creator date description format identifier language publisher
        relation rights source subject title type""",
    DCTERMS: """abstract accessRights accrualMethod accrualPeriodicity accrualPolicy alternative
        audience available bibliographicCitation conformsTo contributor coverage created creator
        date dateAccepted dateCopyrighted dateSubmitted description educationLevel extent format
        hasFormat hasPart hasVersion identifier instructionalMethod isFormatOf isPartOf
        isReferencedBy isReplacedBy isRequiredBy issued isVersionOf language license mediator medium
        modified provenance publisher references relation replaces requires rights rightsHolder
        source spatial subject tableOfContents temporal title type valid""",
}
_SPELLINGS = {
    str(namespace): {name.lower(): namespace(name) for name in names.split()}
    for namespace, names in _DUBLIN_CORE.items()
}
_OLD_DC = re.compile(
    r"https?://purl\.org/(?:dc/elements/1\.[01]|metadata/dublin_core\w*)[/#]?", re.I
)


class Outline:
    """A page's facts, each worked out when it is first asked for."""

    def __init__(self, document: Document, *tags: str, with_hidden: bool = False) -> None:
        """Find the elements that a dialect reads, in the same pass as the headings and styles."""
        self.document = document
        self.elements: list[_Element] = []
        self.templates: list[_Element] = []
        self._headings: dict[_Element, _Element | None] = {}
        self._texts: dict[_Element, str] = {}
        self._free: dict[str, bool] = {}
        styles, heading = [], None
        for element in document.elements(
            "style", *((*tags, "title", "template", *HEADINGS) if tags else ())
        ):
            if element.tag in tags:
                self.elements.append(element)
                self._headings[element] = heading
            elif element.tag == "template":
                self.templates.append(element)
            elif element.tag == "style":
                styles.append(element.text or "")
            elif element.tag != "title" or heading is None:
                heading = element
        rules = ConcealingRules.of(css := " ".join(styles))
        if rules.others and not with_hidden:
            holders = (each for each in self.elements if each.tag in ("table", "dl"))
            outer = [
                each for each in holders if next(each.iterancestors(str(each.tag)), None) is None
            ]
            rules.inline(outer, document.text, css)
        self.visibility = Visibility(rules, shows_all=with_hidden)
        self.reader = TextReader(document.base, self.visibility)

    def subject(self, id: str | None, place: str) -> NamedNode:
        """`BASE#id` if the id is one element's alone, else `BASE#place`."""
        if id and self._ids[id] == 1:
            return fragment(self.document.address, id)
        while not self.is_free(place.partition("-")[0]) and place in self._ids:
            place += "_"
        return NamedNode(f"{self.document.address}#{place}")

    def is_free(self, kind: str) -> bool:
        """Whether no id can be mistaken for a place such as "table-1", by a quick look."""
        if kind not in self._free:
            self._free[kind] = re.search(f"{kind}-[1-9]", self.document.text) is None
        return self._free[kind]

    def heading(self, element: _Element) -> str:
        """The last heading before one of `elements`, else the page's title."""
        heading = self._headings[element]
        if heading is not None and heading not in self._texts:
            self._texts[heading] = self.reader.text(heading).replace("\n", " ")
        return "" if heading is None else self._texts[heading]

    def term(self, name: str) -> NamedNode | None:
        """What `dc:title` or RFC 2731's `DC.Date.Issued` names, if its prefix is known."""
        match = re.fullmatch(r"([A-Za-z][\w-]*)([:.])([^\W\d][\w.-]*)", name)
        namespace = self._prefixes.get(match[1].lower()) if match else None
        if not match or not namespace:
            return None
        if spellings := _SPELLINGS.get(namespace):
            element, _, refinement = match[3].lower().partition(".")
            refined = _SPELLINGS[DCTERMS]
            known = refined.get(refinement) or spellings.get(element) or refined.get(element)
            if known and (match[2] == "." or match[3][0].islower() or element in spellings):
                return known
        return resolve(namespace + match[3], namespace)

    def line_of_row(self, row: _Element) -> int:
        """The line of a `tr`, however long the page; 0 if the text and the tree disagree."""
        return self._row_lines.get(row, 0)

    @cached_property
    def _row_lines(self) -> dict[_Element, int]:
        text = self.document.text
        starts = [tag.start() for tag in _ROW_TAG.finditer(text) if tag[2]]
        gaps = map(text.count, repeat("\n"), [0, *starts], starts)
        lines = list(accumulate(gaps, initial=1))[1:]
        rows = list(self.document.elements("tr"))
        return dict(zip(rows, lines, strict=True)) if len(rows) == len(lines) else {}

    @cached_property
    def _ids(self) -> Counter[str]:
        return Counter(self.document.root.xpath("descendant::*/@id", smart_strings=False))

    @cached_property
    def _prefixes(self) -> dict[str, str]:
        root = self.document.root
        declared = {prefix: iri for prefix, iri in root.nsmap.items() if prefix}
        declared |= {name[6:]: iri for name, iri in root.items() if name.startswith("xmlns:")}
        for link in self.document.elements("link"):
            for rel in link.get("rel", "").split():
                if rel.lower().startswith("schema.") and link.get("href"):
                    declared[rel[7:]] = link.get("href", "")
        prefixes = dict(PREFIXES)
        for prefix, reference in declared.items():
            if iri := resolve(reference, self.document.base):
                ended = iri.value if iri.value.endswith(("/", "#", ":")) else f"{iri.value}#"
                prefixes[prefix.lower()] = DC if _OLD_DC.fullmatch(ended) else ended
        return prefixes


def line_of(element: _Element) -> int:
    """The element's line in the source, or 0 past the last that libxml2 counts."""
    line = element.sourceline or 0
    return 0 if line == LAST_LINE else line


def language_of(element: _Element) -> str | None:
    """The language that the page declares for an element."""
    for each in (element, *element.iterancestors()):
        for attribute in _LANGUAGES:
            if tag := each.get(attribute):
                return tag
    return None


def is_navigation(element: _Element) -> bool:
    """Whether a table or a list is marked as a way around the site, or stands in one."""
    if _NAVIGATION.search(f"{element.get('class', '')} {element.get('id', '')}"):
        return "infobox" not in element.get("class", "")
    # Only the plainest marks count further out: a whole page may be in a "has-sidebar".
    return any(
        each.tag == "nav"
        or each.get("role") == "navigation"
        or not {"navbox", "toc", "navheader", "navfooter"}.isdisjoint(each.get("class", "").split())
        for each in (element, *element.iterancestors())
    )
