"""Long comparisons of the two engines. Any finding ends the run with an error."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.figure import report
from benchmarks.timing import Command, run

SEEDS = 10


def positions(arbiter: Path, cases: int) -> None:
    check: Command = [arbiter, "check", "--json", "--chess960", f"--cases={cases // SEEDS}"]
    reports = [json.loads(run([*check, f"--seed={seed}"]).output) for seed in range(SEEDS)]
    report("Positions compared, with no finding", "", [sum(it["positions"] for it in reports)])


def night(arbiter: Path, time: str) -> None:
    fuzzing = ["--fuzz-dir=fuzz", "--sanitizer=none", "--build-arg=--codegen-units=16"]
    with tempfile.TemporaryDirectory() as scratch:
        campaign: Command = [arbiter, "campaign", "run", "--json", "--bitboard", *fuzzing]
        # A first night builds the targets, so that the second's processor time is all testing.
        run([*campaign, "--dir", f"{scratch}/first", "--time", "1s"])
        done = run([*campaign, "--dir", f"{scratch}/second", "--time", time])
    report("The night by the clock, with no finding", "minutes", [done.wall_seconds / 60])
    report("Its processor time", "minutes", [done.cpu_seconds / 60])
    for target in json.loads(done.output)["targets"]:
        rate = target["executions"] / target["seconds"]
        report(f"Inputs of `{target['name']}`, on one core", "a second", [rate])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("--cases", type=int, help="check the built-in engine on so many")
    parser.add_argument("--night", metavar="TIME", help="run a campaign over every target")
    args = parser.parse_args()
    if args.cases:
        positions(args.arbiter, args.cases)
    if args.night:
        night(args.arbiter, args.night)


if __name__ == "__main__":
    main()
