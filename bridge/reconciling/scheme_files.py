"""Reading a scheme: SKOS, an ontology's individuals, or a table of codes and labels."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyoxigraph import NamedNode

from ..alignment.terminology import VocabularyGraph
from ..data import knowledge
from ..extract.errors import InputError, LimitError
from ..extract.options import DEFAULTS, Options
from ..extract.rdf.terms import OWL, RDF, RDFS, SKOS, TYPE, Triple
from ..extract.reader import read
from ..extract.readers.offer import Offer
from ..extract.sources.formats import RDF_FORMATS, WORKBOOK_FORMATS, extension
from ..extract.sources.imports import read_ontologies
from ..extract.sources.loading import Input, load
from ..extract.sources.source import Source
from .code_tables import concepts_of_tables
from .model import Concept, Scheme

MOST_CONCEPTS = 500_000

_SCHEMES = knowledge("schemes")["rdf"]
_NO_THINGS = (OWL, RDF, RDFS, SKOS)


def read_scheme(given: Input, options: Options = DEFAULTS) -> Scheme:
    source = load(given, options)
    name = os.fspath(given) if isinstance(given, os.PathLike) else source.name
    if _is_graph(source, options):
        concepts = _concepts_of_graph(read_ontologies([source], options))
        cause = "has no SKOS concepts, individuals or classes to reconcile against"
    else:
        is_list = extension(source.name) == ".txt"
        options = replace(options, input_format="tsv") if is_list else options
        concepts = concepts_of_tables(read(source, options))
        cause = "has no table with a column of labels, under a header, to reconcile against"
    if not concepts:
        raise InputError(name, cause)
    if len(concepts) > MOST_CONCEPTS:
        raise LimitError(f"{name}: a scheme may have {MOST_CONCEPTS:,} concepts: cut it")
    return Scheme(name, concepts)


def _is_graph(source: Source, options: Options) -> bool:
    offer = Offer(source, options)
    if offer.declared in WORKBOOK_FORMATS:
        return False
    return offer.format in RDF_FORMATS or offer.owl_format is not None


def _concepts_of_graph(triples: Iterable[Triple]) -> list[Concept]:
    """Its SKOS concepts, or else its individuals, or else its classes."""
    graph = VocabularyGraph(triples)
    kinds: dict[str | None, list[NamedNode]] = {}
    for subject in graph.subjects():
        if not graph.is_deprecated(subject):
            kinds.setdefault(graph.kind(subject), []).append(subject)
    individuals = [each for each in kinds.get(None, ()) if _is_individual(graph, each)]
    subjects = kinds.get("concept") or individuals or kinds.get("class", [])
    return sorted((_concept(graph, each) for each in subjects), key=lambda each: each.iri)


def _is_individual(graph: VocabularyGraph, subject: NamedNode) -> bool:
    types = [each.value for each in graph.values([subject], [TYPE.value])]
    if OWL + "NamedIndividual" in types:
        return True
    if types:
        return not any(each.startswith(_NO_THINGS) for each in types)
    return any(graph.texts(subject, [*_SCHEMES["names"], RDFS + "label", SKOS + "prefLabel"]))


def _concept(graph: VocabularyGraph, subject: NamedNode) -> Concept:
    def iris(properties: list[str]) -> Iterator[str]:
        found = graph.values([subject], properties)
        return (each.value for each in found if isinstance(each, NamedNode) and each != subject)

    names = graph.names(subject, _SCHEMES["names"])
    types = iris([TYPE.value, SKOS + "inScheme"])
    return Concept(
        subject.value,
        [name.text for name in names if name.weight == 1],
        [name.text for name in names if name.weight < 1],
        [each.value.strip() for each in graph.texts(subject, _SCHEMES["codes"])],
        list(dict.fromkeys(iris(_SCHEMES["broader"]))),
        next(iter(graph.definitions(subject)), ""),
        sorted({each for each in types if not each.startswith(_NO_THINGS)}),
        names[0].language,
    )
