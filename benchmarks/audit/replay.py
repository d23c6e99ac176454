"""The peer: python-chess reads a PGN file and replays each game. Prints the games and plies.

Usage: replay.py FILE
"""

import sys
from typing import TextIO

import chess
import chess.pgn


class PlyCounter(chess.pgn.BaseVisitor[int]):
    def __init__(self) -> None:
        self.plies = 0

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.plies += 1

    def result(self) -> int:
        return self.plies


def replay(source: TextIO) -> int | None:
    """The fastest way: its reader plays each move anyway, so keep nothing, not even the tags."""
    return chess.pgn.read_game(source, Visitor=PlyCounter)


def main() -> None:
    games = plies = 0
    with open(sys.argv[1], encoding="utf-8", errors="replace") as source:
        while (count := replay(source)) is not None:
            games += 1
            plies += count
    print(games, plies)


if __name__ == "__main__":
    main()
