"""`kakehashi reason` beside owlrl and sparq-rdf, as whole processes from load to write.

python benchmarks/reasoning.py [WORKLOAD...]

The workloads are 1000, 10000 and 125000 (rows of catalogue_graph.py), brick and shapes. The
comparison with sparq-rdf is left out where it is not installed, and at 125000 it takes 10 GB.
Needs a Unix.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

SHARED = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).parents[2] / "shared"))

# Each peer is run as its own users would run it: OUTPUT INPUT...
PEERS = {
    "owlrl": """
import sys, owlrl, rdflib
graph = rdflib.Graph()
for name in sys.argv[2:]:
    graph.parse(name)
owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
graph.serialize(sys.argv[1], format="nt", encoding="utf-8")
""",
    # It has no writer, but a term's repr is "Term(...)" around its N-Triples form.
    "sparq": """
import sys, sparq
graph = sparq.Graph.load(sys.argv[2])
graph.reason("owl")
with open(sys.argv[1], "w", encoding="utf-8") as file:
    for s, p, o in graph.construct("CONSTRUCT WHERE { ?s ?p ?o }"):
        file.write(f"{repr(s)[5:-1]} {repr(p)[5:-1]} {repr(o)[5:-1]} .\\n")
""",
}
# The peer for each workload, and how many times as fast we mean to be.
TARGETS = {
    "1000": ("owlrl", 50),
    "10000": ("sparq", 2),
    "125000": ("sparq", 2),
    "brick": ("owlrl", 40),
}


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:6.2f} s CPU {self.wall:6.2f} s wall {self.megabytes:6.0f} MB"


def cost(*arguments: str | Path, runs: int = 1) -> Cost:
    """The median cost of a Python process."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments])
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {arguments}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        costs.append((usage.ru_utime + usage.ru_stime, time.perf_counter() - start, peak))
    return Cost(*map(median, zip(*costs, strict=True)))


def inputs(workload: str, folder: Path) -> list[Path]:
    if workload == "brick":
        return sorted((SHARED / "suites" / "brick").glob("*.ttl"))
    with (folder / "catalogue.nt").open("wb") as file:
        generator = [sys.executable, "-X", "utf8", Path(__file__).with_name("catalogue_graph.py")]
        subprocess.run([*generator, workload], stdout=file, check=True)
    return [folder / "catalogue.nt"]


def lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def compare(workload: str, folder: Path) -> None:
    if not (files := inputs(workload, folder)):
        print(f"{workload}: left out, as {SHARED} lacks it")
        return
    output = folder / "closure.nt"
    reason = "-m", "kakehashi", "reason", *files, "-o"
    ours = cost(*reason, output, runs=1 if workload == "125000" else 5)
    print(f"{workload}\n  kakehashi {ours} {lines(output):>10,} triples", flush=True)
    if workload == "125000":
        print(f"  as Turtle {cost(*reason, folder / 'closure.ttl')}", flush=True)
    peer, target = TARGETS[workload]
    if find_spec(peer):
        theirs = cost("-c", PEERS[peer], output, *files)
        print(f"  {peer:9} {theirs} {lines(output):>10,} triples")
        ratios = f"{theirs.cpu / ours.cpu:.1f} by CPU, {theirs.wall / ours.wall:.1f} by the clock"
        print(f"  times as fast: {ratios} (target: {target})", flush=True)


def shapes() -> Iterator[tuple[str, int, list]]:
    """Graphs that are small and frequent, or that make a plain rule engine take cubic time."""
    from kakehashi.extract.rdf.terms import OWL, RDFS, TYPE, WN

    def chain(link, length, name="n"):
        return [(WN(f"{name}{i}"), link, WN(f"{name}{i + 1}")) for i in range(length)]

    subclass, p = RDFS("subClassOf"), WN("p0")
    page = chain(subclass, 10) + chain(RDFS("subPropertyOf"), 3, "p")
    page += [(WN(f"row{i}"), TYPE, WN("n0")) for i in range(40)] + chain(p, 250, "row")
    yield "a page of 300 triples", 200, page
    yield "2,000 equal terms", 1, chain(OWL("sameAs"), 1999) + chain(p, 1999)
    yield "a cycle of 1,000 classes", 1, [*chain(subclass, 999), (WN("n999"), subclass, WN("n0"))]
    yield "a chain of 5,000 classes", 1, [*chain(subclass, 4999), (WN("x"), TYPE, WN("n0"))]
    kinds = [(p, TYPE, OWL("SymmetricProperty")), (p, TYPE, OWL("TransitiveProperty"))]
    yield "1,000 terms, symmetric and transitive", 1, kinds + chain(p, 999)


def time_shapes() -> None:
    from kakehashi.reasoning import materialise

    materialise([])
    for name, runs, triples in shapes():
        start = time.process_time()
        for _ in range(runs):
            materialise(triples)
        print(f"{name}: {(time.process_time() - start) / runs * 1000:,.1f} ms CPU")


if __name__ == "__main__":
    chosen = sys.argv[1:] or [*TARGETS, "shapes"]
    if unknown := set(chosen) - {*TARGETS, "shapes"}:
        sys.exit(f"no such workload: {', '.join(sorted(unknown))}")
    with TemporaryDirectory() as scratch:
        for name in filter(chosen.__contains__, TARGETS):
            compare(name, Path(scratch))
    # Last, because a child's peak memory starts from its parent's.
    if "shapes" in chosen:
        time_shapes()
