"""FENs to Python lists of UCI moves: BatchLegalMoves against python-chess in process.

It starts a server of its own on loopback, and needs the package that
examples/clients/python/generate.sh writes on PYTHONPATH.
"""

import argparse
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import chess
import grpc
from arbiter.v1.moves_pb2 import BatchLegalMovesRequest
from arbiter.v1.rules_service_pb2_grpc import RulesServiceStub

from benchmarks import games
from benchmarks.figure import report

BATCH_SIZE = 500
PEER = "python-chess"

MoveLists = Iterator[list[str]]


def in_process(fens: list[str]) -> MoveLists:
    for fen in fens:
        yield [move.uci() for move in chess.Board(fen).legal_moves]


def batches(fens: list[str]) -> Iterator[BatchLegalMovesRequest]:
    for start in range(0, len(fens), BATCH_SIZE):
        batch = BatchLegalMovesRequest()
        for fen in fens[start : start + BATCH_SIZE]:
            batch.requests.add(fen=fen)
        yield batch


def one_at_a_time(rules: RulesServiceStub, fens: list[str]) -> MoveLists:
    for batch in batches(fens):
        for result in rules.BatchLegalMoves(batch).results:
            yield result.answer.legal[:]


def one_ahead(rules: RulesServiceStub, fens: list[str]) -> MoveLists:
    """The server works on the next batch while Python reads this one."""
    calls = map(rules.BatchLegalMoves.future, batches(fens))
    pending = deque(islice(calls, 1))
    while pending:
        pending.extend(islice(calls, 1))
        for result in pending.popleft().result().results:
            yield result.answer.legal[:]


def compare(ways: dict[str, Callable[[], MoveLists]], positions: int, rounds: int) -> None:
    expected = [sorted(moves) for moves in ways[PEER]()]
    for name, way in ways.items():
        if [sorted(moves) for moves in way()] != expected:
            raise SystemExit(f"{name} disagrees with {PEER}")

    seconds: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(rounds):
        for name, way in ways.items():
            start = time.perf_counter()
            deque(way(), maxlen=0)
            seconds[name].append(time.perf_counter() - start)
    peer_times = seconds.pop(PEER)
    for name, times in seconds.items():
        report(f"Positions in Python, {name}", "a second", [positions / own for own in times])
        ratios = [peer / own for peer, own in zip(peer_times, times, strict=True)]
        report(f"… against {PEER}", "×", ratios, least=10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", help="the binary")
    parser.add_argument("files", nargs="+", type=Path, help="PGN files of standard games")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    fens = games.positions(args.files)

    command = [args.arbiter, "serve", "--listen", "127.0.0.1:0", "--log-level", "warn"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = server.stdout.readline().strip().partition("//")[2]
            with grpc.insecure_channel(address) as channel:
                rules = RulesServiceStub(channel)
                ways: dict[str, Callable[[], MoveLists]] = {
                    PEER: partial(in_process, fens),
                    "one batch at a time": partial(one_at_a_time, rules, fens),
                    "one batch ahead": partial(one_ahead, rules, fens),
                }
                compare(ways, len(fens), args.rounds)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
