"""Words that two vocabularies use for one another, although no dictionary says so.

If one has "home game" and "away game", and the other "home match" and "away match", then a game
is a match.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from ..mapping.labels.affinity import Affinity
from ..mapping.labels.phrases import Slot
from ..names.overlap import MATCHED
from .model import TermPair
from .names import Names
from .wordings import Wording

_SETTLED = 0.8
"""A term with a name this like another's is no evidence: "left lung" and "right lung"."""
_LEAST_SHARE = 0.25
_STRONGEST = 0.95


def substitutions(
    names: Names, pairs: Iterable[TermPair], shared: Container[Slot]
) -> Iterator[tuple[Slot, Slot, Affinity]]:
    """The words that alone tell several pairs of names apart, unless both sides use both."""
    found = {pair: each for pair in pairs if (each := names.likeness(pair))}
    whole = [
        pair
        for pair, each in found.items()
        if each.score > _SETTLED and min(*each.our_matches, *each.their_matches) >= MATCHED
    ]
    settled = {a for a, _ in whole}, {b for _, b in whole}
    swaps = {
        (a, b): (ours, theirs)
        for (a, b), each in found.items()
        if a not in settled[0] and b not in settled[1]
        if (ours := _odd_word(each.ours, each.our_matches))
        if (theirs := _odd_word(each.theirs, each.their_matches))
    }
    rivals = [Counter(pair[side] for pair in swaps) for side in (0, 1)]
    uses = [
        Counter(word for _, word in {(pair[side], swaps[pair][side]) for pair in swaps})
        for side in (0, 1)
    ]
    witnesses: dict[tuple[Slot, Slot], list[TermPair]] = defaultdict(list)
    for pair, swap in swaps.items():
        if swap[0] not in shared or swap[1] not in shared:
            witnesses[swap].append(pair)
    for (ours, theirs), seen in witnesses.items():
        count = min(len({pair[side] for pair in seen}) for side in (0, 1))
        if count > 1 and count >= _LEAST_SHARE * max(uses[0][ours], uses[1][theirs]):
            mass = sum((rivals[0][a] * rivals[1][b]) ** -0.5 for a, b in seen)
            strength = _STRONGEST * mass / (mass + 0.7)
            yield ours, theirs, Affinity(strength, "stands in other names for")


def _odd_word(wording: Wording, matches: list[float]) -> Slot | None:
    """The one word that is not matched, if the others are."""
    odd = [word for word, match in zip(wording.words, matches, strict=True) if match < MATCHED]
    is_word = len(odd) == 1 < len(matches) and odd[0].text.isalpha()
    return odd[0] if is_word and len(odd[0].text.encode()) > 1 else None
