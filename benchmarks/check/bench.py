"""Times `arbiter check`, and sets a check of `arbiter subject` against python-chess.

Arbiter generates cases, sends them to another process and compares the answers. python-chess only
turns the FENs that those cases reach into lists of UCI moves.
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import chess

from benchmarks.figure import report
from benchmarks.timing import run

SAMPLE_CASES = 10_000


def sample_fens(arbiter: str) -> list[str]:
    """The final position of each request in a short run."""
    with tempfile.TemporaryDirectory() as directory:
        log = Path(directory, "requests")
        tap = ["sh", "-c", 'tee -a "$0" | "$1" subject', str(log), arbiter]
        command = [arbiter, "check", "--protocol=lines", "--only=moves", f"--cases={SAMPLE_CASES}"]
        subprocess.run([*command, "--", *tap], check=True, capture_output=True)
        # The subject is killed at the end, perhaps in the middle of a line.
        requests = [json.loads(line) for line in log.read_text().splitlines() if line[-1:] == "}"]
    fens = []
    for request in requests:
        board = chess.Board(request["fen"])
        for move in request["moves"]:
            board.push_uci(move)
        fens.append(board.fen())
    return fens


def python_rate(fens: list[str]) -> float:
    """Positions for each second of processor time, which a busy machine does not lower."""
    start = time.process_time()
    for fen in fens:
        _ = [move.uci() for move in chess.Board(fen).legal_moves]
    return len(fens) / (time.process_time() - start)


def rates(arbiter: str, cases: int, *arguments: str) -> tuple[float, float]:
    """Positions for each second by the clock, and for each second of all its processes' time."""
    done = run([arbiter, "check", "--json", "--cases", str(cases), *arguments])
    positions: int = json.loads(done.output)["positions"]
    return positions / done.wall_seconds, positions / done.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cases", type=int, default=300_000, help="in each check")
    args = parser.parse_args()
    arbiter = str(args.arbiter.resolve())
    subject = ["--", arbiter, "subject"]
    moves = ["--only=moves", *subject]

    fens = sample_fens(arbiter)
    built_in, every_probe, outside, over_python, two_jobs = [], [], [], [], []
    for _ in range(args.rounds):
        built_in.append(rates(arbiter, args.cases)[0])
        every_probe.append(rates(arbiter, args.cases // 5, *subject)[0])
        by_clock, by_core = rates(arbiter, args.cases, *moves)
        outside.append(by_clock)
        over_python.append(by_core / python_rate(fens))
        two_jobs.append(rates(arbiter, args.cases, "--jobs", "2", *moves)[0] / by_clock)
    report("Positions of `arbiter check`, on the built-in engine", "a second", built_in)
    report("Positions of `arbiter check -- arbiter subject`", "a second", every_probe)
    report("The same with `--only moves`", "a second", outside)
    report("… with `--jobs 2` against one copy", "×", two_jobs)
    report("… against python-chess, both by processor time", "×", over_python)


if __name__ == "__main__":
    main()
