"""Which of a folder's files are inputs. The files that a run's options name may lie among them."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..extract.sources.formats import EXTENSIONS, RDF_FORMATS, extension
from ..extract.sources.loading import expand
from ..settings import Settings


def setting_files(settings: Settings, *, rdf: bool = False) -> list[Path]:
    """The vocabularies, layouts, mapping files and schemes.

    Those in RDF count only with `rdf`: they have no records, but a graph can use their axioms.
    """
    schemes = (file for _, file in settings.value_schemes)
    names = (os.fspath(f) for f in (*settings.vocab_files, *settings.mapping_files, *schemes))
    wanted = (name for name in names if rdf or EXTENSIONS.get(extension(name)) not in RDF_FORMATS)
    return list(map(Path, filter(os.path.isfile, wanted)))


def files_of(
    given: str | os.PathLike[str],
    passed_over: Sequence[Path],
    *,
    is_known: Callable[[str], bool] = lambda _: False,
) -> Iterator[str]:
    """An input, or a folder's files but for those that are `passed_over`."""
    for file in expand([given], is_known=is_known):
        if file == os.fspath(given) or not any(each.samefile(file) for each in passed_over):
            yield file
