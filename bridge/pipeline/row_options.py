"""`--rows [WHICH=]CLASS`: what the user says that a table's rows are."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from ..extract.errors import UsageError
from ..extract.rdf.terms import SCHEMA, expand
from ..mapping import Mapper
from ..settings import TARGETS


class RowOptions:
    """The classes that the user gave, for every table or for those of some name."""

    def __init__(self, given: Sequence[str], mapper: Mapper) -> None:
        self._classes: dict[str, list[str]] = {}
        self._used = {"", "all"}
        for each in given:
            which, _, name = (
                ("", "", each) if re.match(r"<?https?:", each) else each.rpartition("=")
            )
            iri = _class_named(name.strip(), mapper)
            self._classes.setdefault(which.strip().removeprefix("#").casefold(), []).append(iri)

    def of(self, names: Collection[str]) -> list[str]:
        """The classes for a table with these names. One that is named beats one for all."""
        keys = [
            key
            for key in (name.removeprefix("#").casefold() for name in names)
            if key in self._classes
        ]
        self._used.update(keys)
        return [iri for key in keys or ("", "all") for iri in self._classes.get(key, ())]

    @property
    def unused(self) -> list[str]:
        """Each WHICH that no table has had."""
        return [which for which in self._classes if which not in self._used]


def _class_named(name: str, mapper: Mapper) -> str:
    own = [each for each in mapper.vocabularies if each.name not in TARGETS]
    vocabularies = [*own, mapper.lexicon.vocabulary("schema")]
    classes = [
        term for each in vocabularies for term in each.terms.values() if term.role == "class"
    ]
    iri = expand(name).replace("http://schema.org/", SCHEMA)
    if any(term.iri == iri for term in classes):
        return iri
    names = {text.casefold(): t for t in reversed(classes) for text in (*t.labels, t.name)}
    bare = re.split("[:/#]", name.strip("<>"))[-1].casefold()
    if bare in names and "//" not in name:
        return names[bare].iri
    near = get_close_matches(bare, names, 1)
    hint = f"; did you mean {names[near[0]].name}?" if near else ""
    raise UsageError(f"--rows: there is no class {name!r} in schema.org or a --vocab file{hint}")
