"""Times `arbiter check -- arbiter subject` against python-chess, in alternate rounds.

    cargo build --release && pip install chess
    python3 benchmarks/check/bench.py target/release/arbiter

Arbiter generates cases, sends them to another process and compares every field. python-chess only
turns FENs into lists of UCI moves; it is timed on the positions that those cases reach, which
have few pieces, and on positions from random games, which cost it more. The exit status is 1 if
either median ratio is below the least acceptable ratio.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess

LEAST_RATIO = 10
SAMPLE_CASES = 10_000
GAME_PLIES = 80


def sample_fens(arbiter: str) -> list[str]:
    """The final position of each request in a short run."""
    with tempfile.TemporaryDirectory() as directory:
        log = Path(directory, "requests")
        tap = ["sh", "-c", 'tee -a "$0" | "$1" subject', str(log), arbiter]
        command = [arbiter, "check", "--protocol", "lines", "--cases", str(SAMPLE_CASES)]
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


def game_fens() -> list[str]:
    """Positions from seeded random games of an ordinary length."""
    dice, board, fens = random.Random(0), chess.Board(), list[str]()
    while len(fens) < SAMPLE_CASES:
        if board.ply() == GAME_PLIES or not board.legal_moves:
            board.reset()
        board.push(dice.choice(list(board.legal_moves)))
        fens.append(board.fen())
    return fens


def python_rate(fens: list[str]) -> float:
    """Positions for each second of processor time, which a busy machine does not lower."""
    start = time.process_time()
    for fen in fens:
        _ = [move.uci() for move in chess.Board(fen).legal_moves]
    return len(fens) / (time.process_time() - start)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def arbiter_rates(arbiter: str, seconds: int) -> tuple[float, float]:
    """Positions for each second by the clock, and for each second of both processes' time."""
    command = [arbiter, "check", "--json", "--time", f"{seconds}s", "--", arbiter, "subject"]
    start, used = time.perf_counter(), children_seconds()
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    positions: int = report["positions"]
    return positions / (time.perf_counter() - start), positions / (children_seconds() - used)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time arbiter check against python-chess.")
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10, help="of checking in each round")
    options = parser.parse_args()
    arbiter = str(options.arbiter.resolve())

    samples = {"the same positions": sample_fens(arbiter), "games": game_fens()}
    ratios: dict[str, list[float]] = {name: [] for name in samples}
    print(f"Positions a second, against python-chess {chess.__version__}")
    for _ in range(options.rounds):
        by_clock, by_core = arbiter_rates(arbiter, options.seconds)
        line = f"Arbiter {by_clock:,.0f} ({by_core:,.0f} a core); python-chess"
        for name, fens in samples.items():
            peer = python_rate(fens)
            ratios[name].append(by_clock / peer)
            line += f" {peer:,.0f} on {name},"
        print(line.rstrip(","), flush=True)
    medians = {name: statistics.median(each) for name, each in ratios.items()}
    for name, median in medians.items():
        print(f"Median ratio on {name}: {median:.1f} (least acceptable: {LEAST_RATIO})")
    return int(min(medians.values()) < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
