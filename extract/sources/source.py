"""An input's bytes, and the IRI that names what it says."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from ..options import Options
from ..rdf.iris import resolve

NO_ADDRESS = "https://kakehashi.invalid/"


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


def for_sources(options: Options, sources: Sequence[object]) -> Options:
    """The options for some inputs. Of several, or of a folder, each is named under `base`."""
    paths = [Path(each) for each in sources if isinstance(each, str | os.PathLike)]
    local = [Path(os.path.abspath(each)) for each in paths if os.path.exists(each)]  # noqa: PTH100, PTH110
    if options.base is None or (len(sources) < 2 and not any(map(Path.is_dir, local))):
        return options
    folders = [each if each.is_dir() else each.parent for each in local]
    return replace(options, root=os.path.commonpath(folders) if folders else os.sep)


def for_source(options: Options, source: Source) -> Options:
    """The options for one of those inputs, whose `base` is then its own."""
    if options.base is None or options.root is None:
        return options
    if source.path:
        name = quote(os.fsencode(os.path.relpath(source.path, options.root).replace(os.sep, "/")))
    else:
        name = quote(re.sub(r"^\w+://(?:kakehashi\.invalid)?/?", "", source.iri()), safe="/%")
    folder = options.base.partition("#")[0].removesuffix("/")
    return replace(options, base=f"{folder}/{name}", root=None)
