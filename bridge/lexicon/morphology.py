"""Regular English inflection, undone."""

_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")],
    "v": [
        *[("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")],
        *[("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    ],
    "a": [("est", ""), ("est", "e")],
}
_ANY_ENDING = {pos: tuple(ending for ending, _ in rules) for pos, rules in _ENDINGS.items()}
_ALL_ENDINGS = tuple({ending for endings in _ANY_ENDING.values() for ending in endings})


def may_be_inflected(form: str) -> bool:
    return form.endswith(_ALL_ENDINGS)


def bases(form: str, pos: str) -> list[str]:
    """What `form` would be inflected from. The caller checks which of them are words."""
    if form.endswith("ss") or not form.endswith(_ANY_ENDING[pos]):
        return []
    return [
        form[: -len(ending)] + base
        for ending, base in _ENDINGS[pos]
        if form.endswith(ending) and len(form) > len(ending) + 1
    ]
