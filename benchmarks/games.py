"""Positions from real games."""

from collections.abc import Iterable
from pathlib import Path

import chess.pgn


def positions(files: Iterable[Path]) -> list[str]:
    """The FEN after each move of each game."""
    fens = []
    for file in files:
        with file.open(encoding="utf-8", errors="replace") as source:
            while game := chess.pgn.read_game(source):
                board = game.board()
                for move in game.mainline_moves():
                    board.push(move)
                    fens.append(board.fen())
    return fens
