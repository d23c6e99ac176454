"""Verifies a finding of the play probe with python-chess, which shares no code with Arbiter.

It reads the finding's JSON from standard input, and exits with 0 if the engine's words are wrong.
"""

import json
import re
import sys
from typing import Any

import chess

MOVE = re.compile(r"\b[a-h][1-8][a-h][1-8][a-zA-Z]?\b")
FAILURES = {"crash", "hang", "garbage", "flood", "refusal"}


def is_legal_line(board: chess.Board, moves: list[str]) -> bool:
    board = board.copy()
    try:
        for move in moves:
            board.push_uci(move.lower())
    except ValueError:
        return False
    return True


def can_mate(board: chess.Board, moves: int) -> bool:
    for move in list(board.legal_moves):
        board.push(move)
        is_mate = is_lost(board, moves - 1)
        board.pop()
        if is_mate:
            return True
    return False


def is_lost(board: chess.Board, moves: int) -> bool:
    replies = list(board.legal_moves)
    if moves == 0 or not replies:
        return board.is_checkmate()
    for reply in replies:
        board.push(reply)
        is_mated = can_mate(board, moves)
        board.pop()
        if not is_mated:
            return False
    return True


def is_wrong(finding: dict[str, Any]) -> bool:
    board = chess.Board(finding["fen"], chess960=finding["chess960"])
    for move in finding["moves"]:
        board.push_uci(move)
    if not board.is_valid() or board.is_game_over():
        return False
    if finding["kind"] in FAILURES:
        # Only the question can be verified here. The transcript shows the failure.
        return True
    said: str = finding["actual"]
    if mate := re.search(r"mate in (-?\d+)", said):
        moves = int(mate[1])
        return not (can_mate(board, moves + 1) if moves > 0 else is_lost(board, 1 - moves))
    line = MOVE.findall(said)
    return not line or not is_legal_line(board, line)


if __name__ == "__main__":
    sys.exit(0 if is_wrong(json.load(sys.stdin)) else 1)
