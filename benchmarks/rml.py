"""Whether Morph-KGC makes the same triples of our RML as `enrich` does.

    rml.py MORPH_PYTHON FILE.csv KEY [OPTION...]

MORPH_PYTHON is a Python that has morph-kgc, whose pins conflict with ours. The status is 1 if the
triples about the rows differ.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from pyoxigraph import RdfFormat, parse

MORPH = """
import morph_kgc, sys
config = f"[CONFIGURATION]\\nnumber_of_processes=1\\nna_values=\\n[source]\\nmappings={sys.argv[1]}"
open(sys.argv[2], "w").writelines(f"{each} .\\n" for each in morph_kgc.materialize_set(config))
"""


def about_rows(path: Path) -> set[str]:
    triples = (each.triple for each in parse(path=path, format=RdfFormat.N_TRIPLES))
    return {str(each) for each in triples if "-key-" in each.subject.value}


def main(python: str, table: str, key: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        rml, ours, theirs = (Path(folder, name) for name in ("rml.ttl", "ours.nt", "theirs.nt"))
        enrich = ["-m", "kakehashi", "enrich", table, "-q", "--key", key, *options]
        subprocess.run([sys.executable, *enrich, "--rml", rml, "-o", ours], check=True)
        subprocess.run([python, "-c", MORPH, rml, theirs], check=True)
        mine, other = about_rows(ours), about_rows(theirs)
    print(f"{len(mine & other):,} alike, {len(mine - other):,} ours, {len(other - mine):,} theirs")
    print(
        *sorted(mine - other)[:2], *sorted(other - mine)[:2], sep="\n", end="\n" * (mine != other)
    )
    return mine != other


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
