"""Times a cold build of the command, once its dependencies have been downloaded."""

import tempfile

from benchmarks.figure import report
from benchmarks.timing import run


def main() -> None:
    run(["cargo", "fetch", "--locked"])
    with tempfile.TemporaryDirectory() as target:
        done = run(["cargo", "build", "--locked", "--release", "--target-dir", target])
    report("A cold `cargo build --release`, by the clock", "s", [done.wall_seconds])
    report("Its processor time", "s", [done.cpu_seconds])


if __name__ == "__main__":
    main()
