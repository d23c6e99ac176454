"""Times perft on two threads against two separate processes, which share nothing."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.figure import report
from benchmarks.timing import run

POSITIONS = {
    "the start": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    # White must take the queen, so only a split below the root can scale.
    "one legal move": "rnb1kbnr/pppp1ppp/4p3/8/8/5P2/PPPPPqPP/RNBQKBNR w KQkq - 0 4",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()

    for name, fen in POSITIONS.items():
        count = [args.arbiter, "perft", "7", "--fen", fen, "--hash=0", "--threads"]
        over_one, over_processes = [], []
        for _ in range(args.rounds):
            one, two = (run([*count, threads]).wall_seconds for threads in "12")
            started = time.perf_counter()
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(run, [[*count, "1"]] * 2))
            each = (time.perf_counter() - started) / 2
            over_one.append(one / two)
            over_processes.append(each / two)
        report(f"Two threads against one, from {name}", "×", over_one)
        report("… against the throughput of two processes", "×", over_processes, least=0.9)


if __name__ == "__main__":
    main()
