"""The vocabularies that the lexicon holds, as sides of an alignment."""

from collections.abc import Iterator

from pyoxigraph import NamedNode

from ..extract.rdf.terms import PWN30, RDFS, Triple
from ..mapping.labels.analyser import Analyser
from .model import READ, Entity, Terminology, TermName

BUILTIN = ("dc", "schema", "wordnet")

_SENSES = 4
_RAREST = 0.7
"""What a word counts for as the name of a synset that it hardly ever means."""


def builtin_terminology(name: str, analyser: Analyser, other: Terminology | None) -> Terminology:
    """Of WordNet, only the synsets that the other side's names may mean, and those above them."""
    if name == "wordnet":
        entities = [_synset(key, analyser) for key in sorted({*_synsets(other, analyser)})]
    else:
        entities = [
            Entity(
                term.iri,
                term.role,
                [TermName(text) for text in dict.fromkeys([*term.labels, term.name])],
                [" ".join(term.keywords)] if term.keywords else (),
                term.parents,
                term.domains,
                term.ranges,
                literal=term.literal or None,
            )
            for term in analyser.lexicon.vocabulary(name).terms.values()
            if term.status != "superseded"
        ]
    return Terminology(name, entities, list(_hierarchy(entities)))


def _synsets(other: Terminology | None, analyser: Analyser) -> Iterator[str]:
    for entity in other.entities if other else ():
        for name in () if entity.is_property else entity.names:
            analysis = analyser.analyse(name.text) if name.language in READ else None
            for slot in (analysis.whole, *analysis.parts) if analysis else ():
                for sense in slot.senses[:_SENSES] if slot else ():
                    yield from analyser.lexicon.ancestors(sense.synset)


def _synset(key: str, analyser: Analyser) -> Entity:
    synset = analyser.lexicon.synset(key)
    names = []
    for lemma in synset.lemmas:
        usual = analyser.lexicon.senses(lemma)[0]
        share = analyser.english.share(lemma, key) / analyser.english.share(lemma, usual)
        names.append(
            TermName(lemma, "en", _RAREST + (1 - _RAREST) * share * (0.7 + 0.3 * (key == usual)))
        )
    return Entity(synset.iri, "class", names, parents=[PWN30 + each for each in synset.hypernyms])


def _hierarchy(entities: list[Entity]) -> Iterator[Triple]:
    for entity in entities:
        below = RDFS("subPropertyOf" if entity.is_property else "subClassOf")
        yield from ((NamedNode(entity.iri), below, NamedNode(each)) for each in entity.parents)
