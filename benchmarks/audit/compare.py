"""Times `arbiter audit` against python-chess and pgn-extract, and checks that its memory is flat.

Needs pgn-extract and GNU time on the PATH.
"""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.figure import report
from benchmarks.timing import Command, Run, run

MEMORY_GROWTH_LIMIT = 1.5

# python-chess gets this much less of the same games, so that a round takes seconds.
PYTHON_SHARE = 20

# Arbiter's status 1 only says that some game has a problem.
AUDITED = (0, 1)


def repeated(games: bytes, copies: int, path: Path) -> Path:
    with path.open("wb") as file:
        for _ in range(copies):
            file.write(games)
    return path


def counts(audit: Run) -> tuple[int, int]:
    found = re.search(r"Audited (\d+) games? \((\d+) pl", audit.errors)
    if found is None:
        sys.exit(f"arbiter gave no summary: {audit.errors}")
    return int(found[1]), int(found[2])


def peak_megabytes(command: Command) -> float:
    # A child's own figure would include this interpreter, from which it was forked.
    return int(run(["time", "-f", "%M", *command], statuses=AUDITED).errors.split()[-1]) / 1e3


def python_seconds(small: Path, ours: Run) -> float:
    """What python-chess would take for the games of our run, without starting and importing."""
    peer = Path(__file__).with_name("replay.py")
    python = run([sys.executable, peer, small])
    start_up = run([sys.executable, "-c", "import chess.pgn"])
    theirs = tuple(int(count) * PYTHON_SHARE for count in python.output.split()[:2])
    if theirs != counts(ours):
        sys.exit(f"games and plies differ: python-chess {theirs}, arbiter {counts(ours)}")
    return (python.cpu_seconds - start_up.cpu_seconds) * PYTHON_SHARE


def compare(source: Path, arbiter: Path, megabytes: float, rounds: int, scratch: Path) -> None:
    games = source.read_bytes() + b"\n\n"
    copies = max(1, round(megabytes * 1e6 / PYTHON_SHARE / len(games)))
    small = repeated(games, copies, scratch / "small.pgn")
    large = repeated(games, copies * PYTHON_SHARE, scratch / "large.pgn")
    audit: Command = [arbiter, "audit", "--json"]

    speeds, over_python, over_extract, speed_ups = [], [], [], []
    for _ in range(rounds):
        ours = run([*audit, "--threads", "1", large], statuses=AUDITED)
        speeds.append(counts(ours)[0] / ours.cpu_seconds)
        over_python.append(python_seconds(small, ours) / ours.cpu_seconds)
        extract = run(["pgn-extract", "-r", "-s", "--quiet", large])
        over_extract.append(extract.cpu_seconds / ours.cpu_seconds)
        on_two = run([*audit, "--threads", "2", large], statuses=AUDITED)
        speed_ups.append(ours.wall_seconds / on_two.wall_seconds)

    report(f"Games of `{source.name}`", "a second", speeds)
    report("… against python-chess", "×", over_python, least=50)
    report("… against pgn-extract", "×", over_extract, least=1)
    report("… two threads against one, by the clock", "×", speed_ups)

    huge = repeated(games, copies * PYTHON_SHARE * 10, scratch / "huge.pgn")
    before, after = (peak_megabytes([*audit, file]) for file in (large, huge))
    report(f"… peak memory for {huge.stat().st_size / 1e6:.0f} MB of them", "MB", [after])
    if after > before * MEMORY_GROWTH_LIMIT:
        sys.exit(f"memory grows from {before} MB to {after} MB for ten times the games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("files", nargs="+", type=Path, help="PGN files of legal games")
    parser.add_argument("--megabytes", type=float, default=10, help="repeat each file to this size")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    for program in (args.arbiter, "pgn-extract", "time"):
        if shutil.which(program) is None:
            parser.error(f"cannot find {program}")
    with tempfile.TemporaryDirectory() as scratch:
        for file in args.files:
            compare(file, args.arbiter, args.megabytes, args.rounds, Path(scratch))


if __name__ == "__main__":
    main()
