"""How alike two names are, in and across Japanese and English.

`parsing` takes a name apart, `matcher` compares two, and `index` finds the few that are worth
comparing. The matcher goes `by_spelling`, `by_sound`, `by_meaning` and by known `aliases`, and
holds their `conflicts` against two names. `folding` is the one normal form of text.
"""
