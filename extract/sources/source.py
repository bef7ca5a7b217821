"""An input's bytes, and the IRI that names what it says."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from ..options import Options
from ..rdf.iris import resolve

NO_ADDRESS = "https://kakehashi.invalid/"
_GRAPHS = (".ttl", ".n3", ".nt", ".nq", ".trig", ".rdf", ".owl", ".jsonld")


@dataclass(frozen=True, slots=True)
class Source:
    """An input's bytes, with what is known of them from outside."""

    name: str
    """What messages call it."""
    data: bytes
    address: str | None = None
    media_type: str | None = None
    charset: str | None = None
    path: Path | None = None
    named: tuple[str, ...] = ()
    """The URLs that the user gave to get it. Only their origins may be private addresses."""

    def iri(self, base: str | None = None) -> str:
        """The document's IRI: the given base, else its address, else one made from its bytes."""
        known = base or self.address
        if known and (valid := resolve("", known)):
            return valid.value
        return f"{NO_ADDRESS}{hashlib.sha256(self.data).hexdigest()[:16]}/"


def told_apart(source: Source, seen: Counter[str]) -> Source:
    """With an address of its own, if it has none and a source before it had the same bytes."""
    if source.address:
        return source
    seen[iri := source.iri()] += 1
    return replace(source, address=f"{iri[:-1]}-{seen[iri]}/") if seen[iri] > 1 else source


def for_sources(options: Options, sources: Sequence[object]) -> Options:
    """The options for some inputs. Of several, or of a folder, each is named under `base`.

    A name changes with the other inputs only where two would be the same. A graph seldom takes its
    subjects from the base, so one table beside some graphs keeps the base itself.
    """
    given = (each for each in sources if isinstance(each, str | os.PathLike))
    local = [Path(os.path.abspath(each)) for each in given if os.path.exists(each)]  # noqa: PTH100, PTH110
    if options.base is None or (len(sources) < 2 and not any(map(Path.is_dir, local))):
        return options
    tables = [each for each in local if each.suffix.lower() not in _GRAPHS]
    is_sole = len(sources) == len(local) and len(tables) == 1 and tables[0].is_file()
    roots = [each if each.is_dir() else each.parent for each in local]
    files = {file for each in local for file in (each.rglob("*.*") if each.is_dir() else [each])}
    if len({_name_under(roots, file) for file in files}) < len(files):
        roots = [Path(os.path.commonpath(roots))]
    return replace(options, roots=tuple(map(str, [*tables * is_sole, *roots])) or (os.sep,))


def _name_under(roots: Sequence[Path], file: Path) -> str:
    root = max(
        filter(file.is_relative_to, roots), key=lambda each: len(each.parts), default=file.parent
    )
    return file.relative_to(root).as_posix()


def for_source(options: Options, source: Source) -> Options:
    """The options for one of those inputs, whose `base` is then its own."""
    if options.base is None or not options.roots:
        return options
    if source.path:
        file = Path(os.path.abspath(source.path))  # noqa: PTH100
        if str(file) in options.roots:
            return replace(options, roots=())
        name = quote(os.fsencode(_name_under(list(map(Path, options.roots)), file)))
    else:
        name = quote(re.sub(r"^\w+://(?:kakehashi\.invalid)?/?", "", source.iri()), safe="/%")
    folder = options.base.partition("#")[0].removesuffix("/")
    return replace(options, base=f"{folder}/{name}", roots=())
