"""Times `arbiter audit` against python-chess and pgn-extract, and checks that its memory is flat.

Needs python-chess in this interpreter, and pgn-extract and GNU time on the PATH.
Exits with 1 if a ratio is below the least acceptable, or the memory grows.
"""

import argparse
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

LEAST_PYTHON_RATIO = 50.0
LEAST_PGN_EXTRACT_RATIO = 1.0
MEMORY_GROWTH_LIMIT = 1.5

# python-chess gets this much less of the same games, so that a round takes seconds.
PYTHON_SHARE = 20

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    cpu_seconds: float
    wall_seconds: float
    output: str


def run(command: Command, *, keep: int = subprocess.DEVNULL) -> Run:
    """Runs a command. Its output is standard error, and standard output too if that is kept."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    started = time.perf_counter()
    done = subprocess.run(
        command, stdout=keep, stderr=subprocess.PIPE, text=True, errors="replace", check=False
    )
    wall = time.perf_counter() - started
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    # Arbiter's status 1 only says that some game has a problem.
    if done.returncode not in (0, 1):
        sys.exit(f"{command[0]} failed: {done.stderr}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(cpu, wall, (done.stdout or "") + done.stderr)


def repeated(games: bytes, copies: int, path: Path) -> Path:
    with path.open("wb") as file:
        for _ in range(copies):
            file.write(games)
    return path


def counts(audit: Run) -> tuple[int, int]:
    found = re.search(r"Audited (\d+) games? \((\d+) pl", audit.output)
    if found is None:
        sys.exit(f"arbiter gave no summary: {audit.output}")
    return int(found[1]), int(found[2])


def peak_kilobytes(command: Command) -> int:
    # A child's own figure would include this interpreter, from which it was forked.
    return int(run(["time", "-f", "%M", *command]).output.split()[-1])


def python_seconds(method: str, small: Path, ours: Run) -> float:
    """What python-chess would take for the games of our run, without starting and importing."""
    peer = Path(__file__).with_name("replay.py")
    python = run([sys.executable, peer, method, small], keep=subprocess.PIPE)
    start_up = run([sys.executable, "-c", "import chess.pgn"])
    theirs = tuple(int(count) * PYTHON_SHARE for count in python.output.split()[:2])
    if theirs != counts(ours):
        sys.exit(f"games and plies differ: python-chess {theirs}, arbiter {counts(ours)}")
    return (python.cpu_seconds - start_up.cpu_seconds) * PYTHON_SHARE


def report(name: str, ratios: Sequence[float], least: float | None = None) -> bool:
    median = statistics.median(ratios)
    is_enough = least is None or median >= least
    verdict = "" if least is None else f"; {'at least' if is_enough else 'BELOW'} {least:g}x"
    print(f"  {median:6.1f}x {name} ({min(ratios):.1f} to {max(ratios):.1f}){verdict}")
    return is_enough


def compare(source: Path, arbiter: Path, megabytes: float, rounds: int, scratch: Path) -> bool:
    games = source.read_bytes() + b"\n\n"
    copies = max(1, round(megabytes * 1e6 / PYTHON_SHARE / len(games)))
    small = repeated(games, copies, scratch / "small.pgn")
    large = repeated(games, copies * PYTHON_SHARE, scratch / "large.pgn")
    audit: Command = [arbiter, "audit", "--json"]

    over_python, over_visitor, over_extract, speeds, speed_ups = [], [], [], [], []
    for _ in range(rounds):
        ours = run([*audit, "--threads", "1", large])
        over_python.append(python_seconds("games", small, ours) / ours.cpu_seconds)
        over_visitor.append(python_seconds("visitor", small, ours) / ours.cpu_seconds)
        extract = run(["pgn-extract", "-r", "-s", "--quiet", large])
        over_extract.append(extract.cpu_seconds / ours.cpu_seconds)
        speeds.append(counts(ours)[0] / ours.cpu_seconds)
        speed_ups.append(ours.wall_seconds / run([*audit, large]).wall_seconds)

    print(f"{source.name}: {statistics.median(speeds):,.0f} games a second on one thread")
    is_fast = report("python-chess", over_python, LEAST_PYTHON_RATIO)
    report("python-chess with a visitor that keeps nothing", over_visitor)
    is_fast &= report("pgn-extract", over_extract, LEAST_PGN_EXTRACT_RATIO)
    report("one thread, on all cores by the wall clock", speed_ups)

    huge = repeated(games, copies * PYTHON_SHARE * 10, scratch / "huge.pgn")
    peaks = [peak_kilobytes([*audit, file]) for file in (large, huge)]
    is_flat = peaks[1] <= peaks[0] * MEMORY_GROWTH_LIMIT
    for file, peak in zip((large, huge), peaks, strict=True):
        print(f"  {peak / 1e3:6.1f} MB of memory for {file.stat().st_size / 1e6:.0f} MB of PGN")
    print(f"  memory is {'flat' if is_flat else 'NOT FLAT'}")
    return is_fast and is_flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="PGN files of legal games")
    parser.add_argument("--arbiter", type=Path, default=Path("target/release/arbiter"))
    parser.add_argument("--megabytes", type=float, default=10, help="repeat each file to this size")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    for program in (args.arbiter, "pgn-extract", "time"):
        if shutil.which(program) is None:
            parser.error(f"cannot find {program}")
    with tempfile.TemporaryDirectory() as scratch:
        results = [
            compare(file, args.arbiter, args.megabytes, args.rounds, Path(scratch))
            for file in args.files
        ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
