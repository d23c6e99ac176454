"""Two long comparisons of the engines, one on each core. Any finding is an error."""

import argparse
import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figure import report
from benchmarks.timing import Command, run

SEEDS = 10


def positions(arbiter: Path, cases: int) -> int:
    check: Command = [arbiter, "check", "--json", "--chess960", "--jobs=1"]
    runs = [run([*check, f"--cases={cases // SEEDS}", f"--seed={seed}"]) for seed in range(SEEDS)]
    return sum(json.loads(done.output)["positions"] for done in runs)


def night(arbiter: Path, store: Path, time: str) -> Command:
    shutil.rmtree(store, ignore_errors=True)
    options = ["--json", "--threads=1", "--bitboard", "--fuzz-dir=fuzz", "--sanitizer=none"]
    build = "--build-arg=--codegen-units=16"
    return [arbiter, "campaign", "run", "--dir", store, "--time", time, *options, build]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("scratch", type=Path, help="where its folder `night` is made afresh")
    parser.add_argument("--cases", type=int, default=10**8, help="for the check")
    parser.add_argument("--time", default="30m", help="for the campaign")
    args = parser.parse_args()
    store = args.scratch / "night"

    # This builds the targets, so that the real night's processor time is all testing.
    run(night(args.arbiter, store, "1s"))
    # A process of its own keeps the check's processor time apart from the night's.
    with ProcessPoolExecutor(1) as pool:
        compared = pool.submit(positions, args.arbiter, args.cases)
        done = run(night(args.arbiter, store, args.time))
        report("Positions that the check compares, with no finding", "", [compared.result()])
    report("The campaign by the clock, with no finding", "minutes", [done.wall_seconds / 60])
    report("… its processor time", "minutes", [done.cpu_seconds / 60])
    for target in json.loads(done.output)["targets"]:
        rate = target["executions"] / target["seconds"]
        report(f"… inputs of `{target['name']}`", "a second", [rate])


if __name__ == "__main__":
    main()
