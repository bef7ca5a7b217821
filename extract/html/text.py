"""An element's content as a reader sees it: no hidden or struck text, readings or note marks."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lxml.etree import _Element
from pyoxigraph import NamedNode

from ..rdf.iris import resolve
from .visibility import Visibility


class TextItem(NamedTuple):
    """One value: a text, a link with its text, or (with no text) an image or a nested record."""

    text: str
    resource: NamedNode | None = None


_UNSEEN = frozenset(
    {"script", "style", "template", "noscript", "rt", "rp", "rtc", "svg", "iframe", "select"}
    | {"datalist", "textarea", "annotation", "annotation-xml", "audio", "video", "map", "title"}
)
_STRUCK = frozenset({"del", "s", "strike"})
_BLOCKS = frozenset(
    {"p", "div", "br", "hr", "ul", "ol", "dl", "dt", "dd", "blockquote", "address", "center"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "aside"}
    | {"figure", "figcaption", "details", "summary", "form", "fieldset", "table", "caption", "tr"}
)
# Where an end tag is left out, libxml2 may put the next cell or term inside the current one.
_OWNERS = dict.fromkeys(("td", "th", "tr", "thead", "tbody", "tfoot"), "table")
_OWNERS |= {"dt": "dl", "dd": "dl"}
_PHRASES = frozenset({"span", "b", "i", "em", "strong", "code", "tt", "font", "p", "div"})
_SPECIAL = _BLOCKS | _OWNERS.keys() | {"a", "li", "sup", "pre", "img"}

# The walk marks structure with lone surrogates, which no parsed text can hold.
_LINE, _ITEM, _LINK, _END_LINK, _NESTED = "\ud800", "\ud801", "\ud802", "\ud803", "\ud804"
_LINKED = re.compile(f"{_LINK}(\\d+):([^{_LINK}{_END_LINK}]*){_END_LINK}")
_LINK_MARKS = re.compile(f"{_LINK}\\d+:|{_END_LINK}")
_BETWEEN_LINKS = re.compile(f"\\s*(?:[,;/|、，；／・·•&＆{_LINE}]\\s*|(?<=\\s)and\\s+)+")

_SPACE = re.compile(r"[ \t\n\r\f]+")
_UNPRINTED = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff]"
)
_NOTE = re.compile(r"\[[^\[\]]{1,24}\]|[(（]?(?:[*＊※†‡§¶]+|注|註)\s*\d{0,3}[)）]?|\d{1,3}[)）]")
_NOTE_LINK = re.compile(
    r"\[(?:\D{0,6}\d{1,4}|[a-z])\]|[(（]?(?:[*＊※†‡]+|注)\s*\d{0,3}[)）]?|[¶↑^]"
)
_NOTE_CLASS = re.compile(r"reference|footnote|noteref|\bfn")
# MediaWiki puts a link to a picture's page where it cannot show the picture.
_PICTURE_PAGE = re.compile(r"(?:File|ファイル):.*\.(?i:svg|png|jpe?g|gif)$")
_SUPERSCRIPT = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def collapse(text: str) -> str:
    """One line, with HTML's white space collapsed and no padding or control characters."""
    text = text.strip()
    if text.isprintable() and "  " not in text:
        return text
    return _SPACE.sub(" ", _UNPRINTED.sub("", text)).strip()


class TextReader:
    """Reads the elements of one page."""

    def __init__(self, base: str, visibility: Visibility) -> None:
        self._base = base
        self._concealment = visibility.concealment
        self._striking_tags = frozenset() if visibility.shows_all else _STRUCK
        self.struck: list[_Element] = []
        """The struck-out elements that have been left out so far."""

    def struck_warning(self, start: int = 0) -> str:
        """What to tell the user of the struck-out text from `start` on, if there was any."""
        lines = [each.sourceline for each in dict.fromkeys(self.struck[start:]) if _all_text(each)]
        more = f", and {len(lines) - 1:,} more like it" if lines[1:] else ""
        # It does not quote the text, since a report shows it.
        return f"left out the struck-out text on line {lines[0]}{more}" if lines else ""

    def text(self, element: _Element) -> str:
        """All that shows, with a line break between blocks."""
        if not len(element):
            return collapse(element.text or "")
        return _plain(self._walk(element, None)[0])

    def items(
        self, element: _Element, nested: Mapping[_Element, Sequence[TextItem]] | None = None
    ) -> list[TextItem]:
        """The values that an element holds. `nested` has those of the tables inside it."""
        if not (size := len(element)):
            return [TextItem(text)] if (text := collapse(element.text or "")) else []
        if size == 1 and (item := self._lone_child(element)):
            return [item]
        marked, references, images = self._walk(element, nested)
        if not images and (not marked or marked.isspace()):
            return []
        if not references and not images and _ITEM not in marked:
            return [TextItem(text)] if (text := _plain(marked)) else []
        items: list[TextItem] = []
        for part in marked.split(_ITEM):
            if part.startswith(_NESTED):
                items.append(TextItem("", NamedNode(part[1:])))
            elif _LINK in part and (links := self._links(part, references)):
                items += links
            elif text := _plain(part):
                items.append(TextItem(text))
        return items or [item for image in images for item in self._image(image)]

    def _lone_child(self, element: _Element) -> TextItem | None:
        """A short cut for the commonest markup in a cell: one plain link or phrase, and no more."""
        child = element[0]
        if len(child) or (element.text or "").strip() or (child.tail or "").strip():
            return None
        tag, text = child.tag, collapse(child.text or "")
        if not text or (tag != "a" and tag not in _PHRASES) or self._concealment(child):
            return None
        href = child.get("href") if tag == "a" else None
        if href is None or (not _leads_somewhere(href) and "#" not in href):
            return TextItem(text)
        is_note = "#" in href and _NOTE_LINK.fullmatch(text)
        if is_note or ":" in child.get("title", "") or not _leads_somewhere(href):
            return None
        return TextItem(text, resolve(href, self._base))

    def _walk(
        self, root: _Element, nested: Mapping[_Element, Sequence[TextItem]] | None
    ) -> tuple[str, list[str], list[_Element]]:
        """The marked text, the addresses that its link marks count, and the images."""
        parts: list[str] = [root.text or ""]
        references: list[str] = []
        images: list[_Element] = []
        pending: list[Any] = root[::-1]  # Elements, and the text that follows each.
        while pending:
            node = pending.pop()
            if type(node) is str:
                parts.append(node)
                continue
            if tail := node.tail:
                pending.append(tail)
            tag = node.tag
            if tag in _UNSEEN or type(tag) is not str:
                continue
            if (concealment := self._concealment(node)) or tag in self._striking_tags:
                if concealment != "hidden":
                    self.struck.append(node)
                continue
            text, size = node.text or "", len(node)
            # MediaWiki repeats a cell's coordinates there, and its stylesheet moves them away.
            if size > 1 and node.get("id") == "coordinates" and _LINK in "".join(parts):
                parts = [_LINK_MARKS.sub("", "".join(parts))]  # The link is to a choice of maps.
                continue
            if not size and tag not in _SPECIAL:
                parts.append(text)
                continue
            if tag == "a":
                if (href := node.get("href")) is not None:
                    if "#" in href and _NOTE_LINK.fullmatch(_all_text(node)):
                        continue
                    if not size and _PICTURE_PAGE.match(node.get("title", "")):
                        images.append(node)
                        continue
                    if _leads_somewhere(href):
                        parts.append(f"{_LINK}{len(references)}:")
                        references.append(href)
                        pending.append(_END_LINK)
            elif tag == "table" and nested is not None and node in nested:
                parts.append(_spliced(nested[node], references))
                continue
            elif tag in _OWNERS and _belongs_outside(node, root):
                continue
            elif tag in _BLOCKS or tag in ("li", "td", "th"):
                boundary = _LINE if tag in _BLOCKS else _ITEM if tag == "li" else " "
                parts.append(boundary)
                pending.append(boundary)
            elif tag == "sup":
                if _is_note(node):
                    continue
                if "".join(parts[-3:])[-1:].isdigit() and re.fullmatch(r"[-+−]?\d+", text):
                    text = text.translate(_SUPERSCRIPT)  # 10³ is not 103.
            elif tag == "pre":
                parts.append(_LINE + "".join(node.itertext()).replace("\n", _LINE) + _LINE)
                continue
            elif tag == "img":
                images.append(node)
            parts.append(text)
            if size == 1:
                pending.append(node[0])
            elif size:
                pending += node[::-1]
        return "".join(parts), references, images

    def _links(self, part: str, references: list[str]) -> list[TextItem]:
        """The links, if the text is one link or a list of them. Otherwise the words matter more."""
        links: list[tuple[str, str]] = []
        pieces = _LINKED.split(part)
        gaps = [pieces[0]]
        for number, inside, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if text := _plain(inside):
                links.append((text, references[int(number)]))
                gaps.append(after)
            else:  # A linked flag or icon.
                gaps[-1] += after
        if not links or _plain(gaps[0] + gaps[-1]):
            return []
        # "April 1, 2002" is one date, even if each half is a link.
        is_list = all(map(_BETWEEN_LINKS.fullmatch, gaps[1:-1]))
        if len(links) > 1 and (not is_list or any(text[:4].isdigit() for text, _ in links)):
            return []
        return [TextItem(text, resolve(href, self._base)) for text, href in links]

    def _image(self, image: _Element) -> list[TextItem]:
        """What a cell with only a picture says: its alternative text, else the picture itself."""
        text = collapse(image.get("alt") or image.text or "")
        link = image if image.tag == "a" else next(image.iterancestors("a"), None)
        href = link.get("href", "") if link is not None else ""
        if link is not None and _leads_somewhere(href):
            resource = resolve(href, self._base)
            return [TextItem(text, resource)] if text or resource else []
        if text:
            return [TextItem(text)]
        sizes = (image.get("width", ""), image.get("height", ""))
        is_spacer = image.get("alt") == "" or any(re.fullmatch(r"1?\d", size) for size in sizes)
        source = None if is_spacer else image.get("src")
        resource = resolve(source, self._base) if source else None
        return [TextItem("", resource)] if resource else []


def _plain(marked: str) -> str:
    marked = marked.strip()
    if marked.isprintable():
        return collapse(marked) if "  " in marked else marked
    lines = _LINK_MARKS.sub("", marked).replace(_ITEM, _LINE).split(_LINE)
    return "\n".join(filter(None, map(collapse, lines)))


def _spliced(items: Sequence[TextItem], references: list[str]) -> str:
    parts = []
    for text, resource in items:
        text = text.replace("\n", _LINE)
        if resource is None:
            parts.append(text)
        elif text:
            parts.append(f"{_LINK}{len(references)}:{text}{_END_LINK}")
            references.append(resource.value)
        else:
            parts.append(f"{_ITEM}{_NESTED}{resource.value}{_ITEM}")
    return _LINE + _LINE.join(parts) + _LINE


def _all_text(element: _Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def _leads_somewhere(href: str) -> bool:
    # MediaWiki links a page that nobody has written to its edit form.
    return href.strip() not in ("", "#") and "redlink=1" not in href


def _belongs_outside(part: _Element, root: _Element) -> bool:
    """Whether a cell or a term is of the table or list that `root` is in, not of an inner one."""
    owner = _OWNERS[str(part.tag)]
    for ancestor in part.iterancestors():
        if ancestor is root:
            return root.tag == "caption" or _OWNERS.get(str(root.tag)) == owner
        if ancestor.tag == owner:
            break
    return False


def _is_note(superscript: _Element) -> bool:
    return bool(
        _NOTE_CLASS.search(superscript.get("class", ""))
        or _NOTE.fullmatch(_all_text(superscript))
        or any("#" in link.get("href", "") for link in superscript.iter("a"))
        or any(link.get("href", "").startswith("#") for link in superscript.iterancestors("a"))
    )
