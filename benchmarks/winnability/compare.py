"""Sets `arbiter winnable` against chasolver on one thread: their answers and their times.

The exit status is 1 if any answer conflicts with the other solver's, or with a label.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

import chess

from benchmarks import games
from benchmarks.figure import report
from benchmarks.timing import run

# A FEN, and its label or nothing.
Question = tuple[str, str]


def read(files: list[Path]) -> list[Question]:
    questions = [(fen, "") for fen in games.positions(it for it in files if it.suffix == ".pgn")]
    for file in (it for it in files if it.suffix != ".pgn"):
        lines = re.findall(r"(?m)^(?:([W-][B-]) )?([^#\s].*?)\s*$", file.read_text())
        questions += [(fen, label) for label, fen in lines if label or is_ordinary(fen)]
    return questions


def is_ordinary(fen: str) -> bool:
    """chasolver knows no Chess960, and has room for the moves of 16 pieces a side."""
    board = chess.Board(fen, chess960=True)
    is_small = all(chess.popcount(side) <= 16 for side in board.occupied_co)
    return is_small and not board.has_chess960_castling_rights()


def count_open(questions: list[Question], ours: str, theirs: str) -> int:
    """Stops at a conflict, and counts the questions that Arbiter left undetermined."""
    undetermined = 0
    lines = zip(questions, ours.splitlines(), theirs.splitlines(), strict=True)
    for (fen, label), own, peers in lines:
        for index, side in enumerate(["white", "black"]):
            answers = [json.loads(own)[side], *peers.split()[index : index + 1]]
            if label:
                answers.append("unwinnable" if label[index] == "-" else "winnable")
            if {"winnable", "unwinnable"} <= set(answers):
                sys.exit(f"Arbiter, chasolver and any label differ on {side} in {fen}: {answers}")
            undetermined += answers[0] == "undetermined"
    return undetermined


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("peer", type=Path, help="a release build of winnability-peer")
    parser.add_argument("files", nargs="+", type=Path, help="positions, or PGN files")
    parser.add_argument("--name", default="positions", help="what they are")
    parser.add_argument("--rounds", type=int, default=5, help="each takes its share of them")
    parser.add_argument("--least", type=float, help="the least acceptable ratio")
    args = parser.parse_args()
    questions = read(args.files)

    ratios, undetermined = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "positions.txt")
        for first in range(args.rounds):
            share = questions[first :: args.rounds]
            file.write_text("".join(f"{fen}\n" for fen, _ in share))
            ours = run([args.arbiter, "winnable", "--json", "--threads=1", file])
            theirs = run([args.peer, file])
            undetermined += count_open(share, ours.output, theirs.output)
            ratios.append(theirs.cpu_seconds / ours.cpu_seconds)
    what = f"{len(questions):,} {args.name}, against chasolver"
    report(what, "×", ratios, args.least)
    report("… sides that Arbiter leaves undetermined", "", [undetermined])


if __name__ == "__main__":
    main()
