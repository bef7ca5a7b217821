"""Reference lists: each entry describes the work that it links to."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..html.classnames import property_names
from ..html.outline import Outline, line_of
from ..rdf.iris import resolve
from ..rdf.terms import DC, DCTERMS, LABEL
from ..recording import Recorder, siblings_of, value_of

_CLASS = re.compile(r"(?i)(?:^|[\s_-])(?:references?|refs?|reflist|bibliography|citations)\b")
_HEADING = re.compile(
    r"[\d.\s]*(?:(?:normative |informative )?references?|bibliography|works cited|sources"
    r"|further reading|external links|(?:参考|参照|引用|関連)(?:文献|資料)(?:一覧|リスト)?"
    r"|文献|出典|外部リンク)[:：]?",
    re.IGNORECASE,
)
_DATE = re.compile(r"(?<![\w/.-])[12]\d{3}(?:-[01]\d(?:-[0-3]\d)?)?(?![\w/-]|\.\d)")
_ADDRESS = re.compile(r"<?(?:https?://|www\.)\S+")
_WIKI = re.compile(r"/(?:wiki|index\.php)/")
_FILE = re.compile(r"\.\w{3,5}(?:#.*)?$")
_CONSULTED = re.compile(r"retrieved|accessed|archived|閲覧|参照|アーカイブ", re.IGNORECASE)


def is_reference_list(element: _Element, outline: Outline) -> bool:
    """Whether a list's class or id says so, or it stands under a heading that does."""
    if _CLASS.search(f"{element.get('class', '')} {element.get('id', '')}"):
        return True
    if not _HEADING.fullmatch(outline.heading(element)):
        return False
    # The last heading of a page also precedes its footer.
    return not any(
        each.tag in ("footer", "table") or "footer" in f"{each.get('id')} {each.get('class')}"
        for each in element.iterancestors()
    )


def record_reference(
    keys: Sequence[_Element], bodies: Sequence[_Element], outline: Outline, recorder: Recorder
) -> bool:
    """Describe the work that an entry links to, and say whether there is one."""
    chosen = _cited_link([*keys, *bodies], outline)
    if chosen is None:
        return False
    link, work = chosen
    read = outline.reader.text
    citation = "\n".join(filter(None, map(read, bodies)))
    key = " ".join(map(read, keys))
    cites = [cite for body in bodies for cite in body.iter("cite")]
    # Some sites put a whole citation in <cite>, with the title as its link.
    is_whole = cites and link in (inner for body in bodies for inner in body.iterfind(".//cite//a"))
    titles = map(read, [link, *cites] if is_whole else [*cites, link])
    title = next((each for each in titles if each and not _ADDRESS.fullmatch(each)), "")
    title = "" if re.fullmatch(r"\[.*\]", title) else title.strip('"“”')
    facts = {
        LABEL: key or title,
        DC("title"): title,
        DC("date"): _date(citation.replace(title, "")),
        DC("description"): citation if citation != title else "",
    }
    recorder.found.statements.append((NamedNode(recorder.found.base), DCTERMS("references"), work))
    for predicate, text in facts.items():
        if text:
            recorder.add_statements(predicate, [value_of(work, text)])
    _record_classes(work, bodies, outline, recorder)
    return True


def _cited_link(parts: list[_Element], outline: Outline) -> tuple[_Element, NamedNode] | None:
    """The link to the work itself, rather than to its author's page or back into the text."""
    document = outline.document
    links = [
        (link, target)
        for part in parts
        for link in part.iter("a")
        if not (href := link.get("href", "#").strip()).startswith(("#", "mailto:"))
        and (target := resolve(href, document.base))
        and target.value.partition("#")[0] != document.address
    ]
    home = urlsplit(document.base).netloc

    def is_elsewhere(link: _Element, target: NamedNode) -> bool:
        # MediaWiki gives a title to the links between its own articles.
        if link.get("title") and _WIKI.search(target.value):
            return False
        is_abroad = home not in target.value or urlsplit(target.value).netloc != home
        return is_abroad or bool(_FILE.search(link.get("href", "")))

    def rank(candidate: tuple[_Element, NamedNode]) -> int:
        link = candidate[0]
        is_titled = link.find("cite") is not None or any(True for _ in link.iterancestors("cite"))
        return 0 if is_titled else 1 if _ADDRESS.fullmatch(outline.reader.text(link)) else 2

    cited = [each for each in links if is_elsewhere(*each)]
    return cited[0] if len(cited) == 1 else min(cited, key=rank, default=None)


def _date(citation: str) -> str:
    """The work's date, if the entry has exactly one and does not tell when it was consulted."""
    dates = _DATE.findall(_ADDRESS.sub("", citation))
    return dates[0] if len(dates) == 1 and not _CONSULTED.search(citation) else ""


def _record_classes(
    work: NamedNode, bodies: Sequence[_Element], outline: Outline, recorder: Recorder
) -> None:
    spans = [span for body in bodies for span in body.iter("span") if not len(span)]
    named = [
        (name, value_of(work, text, line=line_of(span)))
        for span in spans
        if (names := span.get("class"))
        and (text := outline.reader.text(span))
        and not outline.visibility.hides(span)
        for name in names.split()
    ]
    words = [name for name, _ in named if "-" not in name and property_names(name)]
    for name, value in named:
        if term := outline.term(name):
            recorder.add_statements(term, [value])
        elif name in words:
            recorder.add_property(
                name, [value], "publication", siblings_of(words, words.index(name))
            )
