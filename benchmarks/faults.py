"""Runs the scoreboard, which fails if a fault is missed or a correct subject is accused."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.figure import report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arbiter", type=Path, help="a release build")
    parser.add_argument("reports", type=Path, help="where the scoreboard leaves its reports")
    args = parser.parse_args()

    for stale in args.reports.glob("*.html"):
        stale.unlink()
    scoreboard = [sys.executable, "scoreboard/run.py", args.arbiter]
    subprocess.run(scoreboard, stdout=sys.stderr, check=True)
    # Its other JSON files, which are no subject's report, have no HTML beside them.
    pages = args.reports.glob("*.html")
    checks = [json.loads(page.with_suffix(".json").read_text()) for page in pages]
    report("A default run on one subject", "s", [check["seconds"] for check in checks])
    report("… positions compared", "", [float(check["positions"]) for check in checks])


if __name__ == "__main__":
    main()
