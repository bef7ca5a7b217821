"""`link` as a whole process: its CPU time beside Splink's, and how it grows.

python -m venv splink && splink/bin/pip install splink pandas
python -m benchmarks.linking [--splink splink/bin/python] [--large]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .linking_tasks import duplicates, person

LINK = [sys.executable, "-m", "kakehashi", "link", "-f", "csv", "-q"]
SPLINK = """
import sys, pandas, splink.comparison_library as cl
from splink import DuckDBAPI, Linker, SettingsCreator, block_on
frame = pandas.read_csv(sys.argv[1], dtype=object)
frame = frame.rename(columns=lambda c: c.lower().replace(" ", "_"))
frame["unique_id"] = range(len(frame))
rules = [block_on("first_name", "last_name"), block_on("date_of_birth"), block_on("postcode")]
comparisons = [cl.NameComparison("first_name"), cl.NameComparison("last_name")]
comparisons += [cl.DamerauLevenshteinAtThresholds(c) for c in ("date_of_birth", "postcode")]
comparisons += [cl.JaroWinklerAtThresholds(c) for c in ("address", "city")]
settings = SettingsCreator("dedupe_only", comparisons, rules)
api = DuckDBAPI()
linker = Linker(api.register(frame), settings)
linker.training.estimate_probability_two_random_records_match(rules[:1], recall=0.7)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
for rule in rules[:2]:
    linker.training.estimate_parameters_using_expectation_maximisation(rule)
pairs = linker.inference.predict(threshold_match_probability=0.5)
clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.5)
clusters.as_pandas_dataframe().to_csv(sys.stdout)
"""


def cost(name: str, command: list[str]) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed")
    seconds = used.ru_utime + used.ru_stime
    print(f"{name:36} {seconds:6.1f} s {used.ru_maxrss // 1024:6,} MB", flush=True)
    return seconds


def main(folder: Path, splink: str | None, sizes: list[int]) -> None:
    file, times = str(folder / "left.csv"), []
    for size in sizes:
        duplicates(folder, person, size, (1, 1, 1, 2, 3))
        times.append(cost(f"link, {size:,} people", [*LINK, file]))
        if splink and size <= 20_000:
            theirs = cost("Splink", [splink, "-c", SPLINK, file])
            print(f"  of Splink's time: {times[-1] / theirs:.2f}")
    print(f"  the last over the one before: {times[-1] / times[-2]:.1f}")
    for size in (4000, 16_000):
        lines = (
            f"Central Library,{n} Main Street,{n * 7919 % 90_000 + 10_000}\n" for n in range(size)
        )
        Path(file).write_text("Name,Address,Postcode\n" + "".join(lines))
        cost(f"link, {size:,} with one name", [*LINK, file])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--splink", help="a Python that has splink and pandas")
    parser.add_argument("--large", action="store_true", help="also link 200,000 records")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), arguments.splink, [5000, 20_000, *[200_000] * arguments.large])
