"""Times the command against an earlier build of itself."""

import argparse
import json
import statistics
import sys
from pathlib import Path

from benchmarks.figure import report
from benchmarks.timing import Run, race

POSITIONS = Path(__file__).parent / "perft/standard.txt"
CASES = 300_000


def perft(old: Path, new: Path, rounds: int, *options: str) -> list[list[float]]:
    """For each position, the ratio of speeds in each round."""
    table = []
    for line in POSITIONS.read_text().splitlines():
        depth, fen = line.split(maxsplit=1)
        # One ply more makes starting the program negligible.
        count = ["perft", str(int(depth) + 1), "--fen", fen, "--threads=1", "--hash=0", *options]
        table.append([speed_up(*runs) for runs in race(rounds, [old, *count], [new, *count])])
    return table


def speed_up(old: Run, new: Run) -> float:
    if old.output != new.output:
        sys.exit(f"the divides differ:\n{old.output}\n{new.output}")
    return old.cpu_seconds / new.cpu_seconds


def means(table: list[list[float]]) -> list[float]:
    return [statistics.geometric_mean(ratios) for ratios in zip(*table, strict=True)]


def positions_a_second(check: Run) -> float:
    positions: int = json.loads(check.output)["positions"]
    return positions / check.wall_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    table = perft(args.old, args.new, args.rounds)
    report("Perft, geometric mean", "×", means(table), least=1.25)
    for number, ratios in enumerate(table, start=1):
        report(f"… position {number}", "×", ratios, least=1)
    plain = perft(args.old, args.new, args.rounds, "--plain")
    report("Perft with `--plain`, geometric mean", "×", means(plain), least=1.05)

    check = ["check", "--json", "--cases", str(CASES)]
    checks = race(args.rounds, [args.old, *check], [args.new, *check])
    ratios = [positions_a_second(new) / positions_a_second(old) for old, new in checks]
    report("`arbiter check` on the built-in engine, by the clock", "×", ratios, least=3)


if __name__ == "__main__":
    main()
