"""Timing commands in turn, so that a change in the machine's speed falls on all alike."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    # Of the command and the children that it waited for.
    cpu_seconds: float
    wall_seconds: float
    output: str
    errors: str


def run(command: Command, *, statuses: tuple[int, ...] = (0,)) -> Run:
    """Its output goes to files, so that no reader competes with it."""
    with TemporaryFile("w+", errors="replace") as out, TemporaryFile("w+", errors="replace") as err:
        before, started = children_seconds(), time.perf_counter()
        status = subprocess.run(command, stdout=out, stderr=err, check=False).returncode
        cpu, wall = children_seconds() - before, time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        done = Run(cpu, wall, out.read(), err.read())
    if status not in statuses:
        sys.exit(f"{command[0]} exited with {status}: {done.errors}{done.output[-2000:]}")
    return done


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def race(rounds: int, *commands: Command) -> list[list[Run]]:
    """For each round, a run of each command."""
    return [[run(command) for command in commands] for _ in range(rounds)]
