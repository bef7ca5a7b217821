"""Whether a closure holds some triples, with their blank nodes standing for anything."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .arrays import union
from .facts import Facts
from .join import Atom, solutions
from .model import DATATYPE_OF, Model


def satisfied(model: Model, atoms: Sequence[Atom]) -> bool:
    """Whether one choice for the variables puts all the atoms in the model."""
    facts = _with_typings(model, atoms)
    parts = _independent(atoms)
    return all(next(solutions(part, [facts] * len(part)), None) for part in parts)


def _with_typings(model: Model, atoms: Sequence[Atom]) -> Facts:
    """The facts, with literals also typed by the datatypes that only the question names."""
    asked = {o for s, _, o in atoms if isinstance(s, str)}
    missing = [each for each in DATATYPE_OF if each in asked and each not in model.named_datatypes]
    if not missing:
        return model.facts
    keys = model.typings(np.arange(len(model.dictionary), dtype=np.int64), missing)
    keys = union([model.renamed(keys, model.groups.representative)])
    facts = model.facts.without([])
    facts.absorb(Facts(model.packing, facts.lacking(keys)))
    return facts


def _independent(atoms: Sequence[Atom]) -> Iterator[list[Atom]]:
    """Groups of atoms that share no variables. Matched together, their solutions would multiply."""
    using = defaultdict(list)
    for atom in atoms:
        for slot in atom:
            if isinstance(slot, str):
                using[slot].append(atom)
    placed: set[Atom] = set()
    for first in atoms:
        part, waiting = [], [first]
        while waiting:
            if (atom := waiting.pop()) not in placed:
                placed.add(atom)
                part.append(atom)
                waiting += [each for slot in atom if slot in using for each in using.pop(str(slot))]
        if part:
            yield part
