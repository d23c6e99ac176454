"""Builds and runs the benchmarks, and writes their figures into docs/benchmarks.md.

The exit status is 1 if a median is below the least that its benchmark accepts.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from benchmarks.figure import TABLE_HEAD, Figure
from benchmarks.timing import Command

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/benchmarks.md"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
WORK = TARGET / "benchmarks"
RELEASE = "cd7e4df"
GAMES = ["shakmaty/lichess_db_100k.pgn", "chessjs/benchmark.pgn", "pgn-extract/fischer.pgn"]


def call(*command: str | Path, target: Path = TARGET) -> str:
    environment = os.environ | {
        "CARGO_TARGET_DIR": str(target),
        "PATH": f"{WORK / 'venv/bin'}:{os.environ['PATH']}:/usr/games",
        "PYTHONPATH": str(WORK / "stubs"),
    }
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return done.stdout


def data(name: str) -> Path:
    file = Path(os.environ.get("ARBITER_DATA", ""), name).resolve()
    if not file.exists():
        sys.exit(f"{file} is missing: set ARBITER_DATA, as docs/benchmarks.md says")
    return file


def games() -> list[Path]:
    return [data(f"pgn/{name}") for name in GAMES]


@cache
def arbiter() -> Path:
    """A copy of the command as it is shipped, since building the examples may link it anew."""
    call("cargo", "build", "-q", "--locked", "--release")
    return Path(shutil.copy(TARGET / "release/arbiter", WORK))


@cache
def python() -> Path:
    if not (WORK / "venv").exists():
        venv.create(WORK / "venv", with_pip=True)
    requirements = "examples/clients/python/requirements.txt"
    call("python3", "-m", "pip", "install", "-q", "chess==2.0.0", "-r", requirements)
    return WORK / "venv/bin/python"


def script(module: str, *arguments: str | Path) -> Command:
    return [python(), "-m", f"benchmarks.{module}", *arguments]


def perft() -> Iterator[Command]:
    yield ["benchmarks/perft/run.sh"]
    yield script("perft.threads", arbiter())


def release() -> Iterator[Command]:
    folder = WORK / RELEASE
    if not folder.exists():
        call("git", "archive", f"--prefix={RELEASE}/", "-o", WORK / "release.tar", RELEASE)
        call("tar", "-xf", WORK / "release.tar", "-C", WORK)
    build = ["cargo", "build", "-q", "--locked", "--release"]
    call(*build, "--manifest-path", folder / "Cargo.toml", target=folder / "target")
    yield script("release", folder / "target/release/arbiter", arbiter())


def check() -> Iterator[Command]:
    yield script("check.bench", arbiter())


def audit() -> Iterator[Command]:
    yield script("audit.compare", arbiter(), *games())


def winnability() -> Iterator[Command]:
    call("cargo", "build", "-q", "--release", "--manifest-path=benchmarks/winnability/Cargo.toml")
    compare = script("winnability.compare", arbiter(), TARGET / "release/winnability-peer")
    hard, mutants = data("winnability/chasolver-positions.txt"), WORK / "mutants.txt"
    breed = ["cargo", "run", "-q", "-p", "arbiter-fuzzing", "--example", "fresh_positions"]
    mutants.write_text(call(*breed, "--", "440", "1", hard))
    lichess = data("winnability/chasolver-lichess-cut.txt")
    yield [*compare, *games(), "--name=positions in real games"]
    yield [*compare, mutants, "--name=mutants of hard positions"]
    yield [*compare, lichess, "--name=final positions from Lichess (tuned on)", "--least=3"]
    yield [*compare, hard, "--name=hard positions (tuned on)"]


def service() -> Iterator[Command]:
    batching = script("service.batching", arbiter(), *games())
    (WORK / "stubs").mkdir(exist_ok=True)
    call("examples/clients/python/generate.sh", WORK / "stubs")
    call(
        "cargo", "build", "-q", "--release", "-p=chess-arbiter", "-p=arbiter-service", "--examples"
    )
    yield batching
    for measurement in ["rate", "latency", "fairness", "memory", "soak"]:
        yield [TARGET / "release/examples/load", arbiter(), measurement]


def faults() -> Iterator[Command]:
    yield script("faults", arbiter(), TARGET / "scoreboard")


def agreement() -> Iterator[Command]:
    yield script("agreement", arbiter(), WORK)


def build() -> Iterator[Command]:
    yield script("build")


PARTS: dict[str, Callable[[], Iterator[Command]]] = {
    part.__name__: part
    for part in (perft, release, check, audit, winnability, service, faults, agreement, build)
}


def write_table(part: str, figures: list[Figure]) -> None:
    table = "\n".join([TABLE_HEAD, *(figure.row() for figure in figures)])
    print(f"{table}\n", flush=True)
    place = re.compile(rf"(?s)(<!-- {part} -->).*?(<!-- end -->)")
    page, found = place.subn(
        lambda old: f"{old[1]}\n\n{table}\n\n{old[2]}", PAGE.read_text("utf-8")
    )
    if found != 1:
        sys.exit(f"{PAGE} must have one place for the table of {part}")
    PAGE.write_text(page, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"by default, all of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}")
    WORK.mkdir(parents=True, exist_ok=True)
    # Building comes first, so that what is missing shows before an hour of measuring.
    commands = {part: list(PARTS[part]()) for part in parts}

    short = []
    for part in parts:
        lines = "".join(call(*command) for command in commands[part]).splitlines()
        figures = [Figure(**json.loads(line)) for line in lines]
        write_table(part, figures)
        short += [f"{part}, below {it.least}: {it.row()}" for it in figures if it.falls_short()]
    print(*short, sep="\n", file=sys.stderr)
    return int(bool(short))


if __name__ == "__main__":
    sys.exit(main())
