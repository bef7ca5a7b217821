"""One vocabulary against another: which of their terms mean the same, and which lie below which.

`terminology` reads each side. `matcher` scores the candidates that `candidates` finds, from their
`names`, `definitions` and `structure`, and `joint` chooses among them together. `subsumption` adds
the broader matches, and `coherence` withdraws what the reasoner refutes.
"""
