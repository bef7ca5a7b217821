"""The `jp:` ontology of some words and of some documents' tables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Unpack

from ..extract.options import Options
from ..extract.rdf.terms import JP, SENSE
from ..extract.reader import read
from ..extract.sources.loading import Input, load
from ..mapping.axioms.ontology import LabelGroup, build_ontology, label_groups
from ..mapping.axioms.publication import Publication
from ..mapping.mapper import Mapper, mapper_for
from ..settings import MappingArguments, Settings
from .labelling import read_labels

if TYPE_CHECKING:
    import rdflib


def labels_of(
    source: Input, mapper: Mapper, settings: Settings, options: Options
) -> list[LabelGroup]:
    """A document's Japanese labels, table by table, as they are read there."""
    document = read_labels(read(load(source, options), options), mapper, settings, options)
    return list(label_groups(document, mapper, options))


def ontology(
    words: str | Iterable[str] = (),
    *,
    sources: Iterable[Input] = (),
    jp_namespace: str = JP,
    sense_namespace: str = SENSE,
    title: str | None = None,
    creator: str | Sequence[str] = (),
    version: str | None = None,
    **settings: Unpack[MappingArguments],
) -> rdflib.Graph:
    """The `jp:` ontology for some Japanese words, and for the tables of some documents.

    Args:
        words: Japanese words, each of which becomes a property.
        sources: Pages and tables. Their kinds of row become classes, and their headings properties.
        jp_namespace: The namespace of the words, which is also the ontology's IRI.
        sense_namespace: The namespace of the properties for one reading of a word.
        title: The ontology's title.
        creator: The names or IRIs of those who publish it.
        version: Its version, such as "1.0".
        **settings: `to`, `vocab`, `mappings`, `lexicon` and `without`, as for `map_labels`.

    >>> from rdflib import RDFS, URIRef
    >>> author = URIRef("https://w3id.org/kakehashi/jp/著者")
    >>> str(ontology(["著者"], to="dc").value(author, RDFS.subPropertyOf))
    'http://purl.org/dc/terms/creator'
    """
    from ..extract.rdf.rdflib_terms import to_graph

    options, chosen = Options(jp_namespace=jp_namespace), Settings(**settings)
    publication = Publication(
        title=title, creator=creator, version=version, sense_namespace=sense_namespace
    )
    mapper = mapper_for(chosen)
    groups = [group for source in sources for group in labels_of(source, mapper, chosen, options)]
    words = [words] if isinstance(words, str) else words
    return to_graph(build_ontology(words, mapper, options, groups=groups, publication=publication))
