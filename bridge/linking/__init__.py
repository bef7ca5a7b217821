"""Records against records: which of them are of the same thing.

`facets` lines up what the sources say, in normal forms. `candidates` finds the pairs that are worth
comparing, and `comparing` measures them. `weighing` learns from those pairs, with no labels, what
each agreement is worth, and `clustering` joins the records. `linker` runs the steps in order.
"""
