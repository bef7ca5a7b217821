"""What an API's answer says besides its records: that it failed, or that it is one page of many."""

from collections.abc import Iterator

from ..errors import InputError
from ..model import Extraction
from .trees import Key, RecordList, Tree, word_of, words

_DEEPEST = 2
_LONGEST_MESSAGE = 200


def check_for_error(tree: Tree, listings: list[RecordList], name: str) -> None:
    """Raise `InputError` if the document holds an error in place of records."""
    if type(tree) is not dict or (listings and not _is_error_report(listings[0])):
        return
    if len(tree) == 1 and type(inner := next(iter(tree.values()))) is dict:
        tree = tree if word_of(next(iter(tree))) in words("errors") else inner
    said = {word_of(key): value for key, value in tree.items() if value not in ("false", False)}
    status = str(said.get("status") or said.get("statuscode") or said.get("code")).lower()
    has_failed = status in words("errors") or (len(status) == 3 and "400" <= status < "600")
    if has_failed or any(said.get(each) for each in words("errors")):
        message = " ".join(" ".join(_texts(list(said.values()))).split())
        raise InputError(name, f"an error answer, not records: {message[:_LONGEST_MESSAGE]}")


def _is_error_report(listing: RecordList) -> bool:
    keys = {word_of(key) for each in listing.items[:1] if type(each) is dict for key in each}
    in_errors = any(word in listing.name.lower() for word in words("errors"))
    return in_errors or (
        listing.path.first is None and keys <= words("error-parts") | words("errors")
    )


def _texts(tree: Tree) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif type(tree) in (dict, list):
        for each in tree.values() if type(tree) is dict else tree:
            yield from _texts(each)


def warn_if_incomplete(listing: RecordList, found: Extraction) -> None:
    said = {word_of(k): v for each in listing.around for k, v in _paging(each, _DEEPEST)}
    totals = [str(value) for word, value in said.items() if word in words("totals")]
    total = max((int(each) for each in totals if each.isdecimal() and len(each) < 19), default=0)
    has_more = any(said.get(each) not in (None, False, "", "false", "0") for each in words("more"))
    if total > len(listing.items) or (has_more and not _is_whole(said, listing)):
        found.warn(incomplete(len(listing.items), total))


def _is_whole(said: dict[str, Tree], listing: RecordList) -> bool:
    """CKAN links to a next page even from its last. A `count` may be only that of the page."""
    return said.get("total") == str(len(listing.items))


def incomplete(count: int, total: int) -> str:
    """The warning for one page of a longer list. A total of 0 is not known."""
    of = f" of {total:,}" if total > count else ""
    return f"the list is incomplete: this page has {count:,}{of} records, and there are more"


def _paging(tree: dict[Key, Tree], depth: int) -> Iterator[tuple[Key, Tree]]:
    for key, value in tree.items():
        word = word_of(key)
        if type(value) is not dict or word in words("more"):
            yield key, value
        elif word in words("totals"):
            yield key, value.get("value")
        elif depth and word in words("beside-records"):
            yield from _paging(value, depth - 1)
