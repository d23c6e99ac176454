"""Runs the commands of each Markdown page that it is given, in order, in a temporary folder.

A `sh` block holds commands. In a `console` block they follow `$ `, and the other lines must appear
in their output, in order, with `...` for a gap. A command must exit with 0, unless its comment
ends in `exit status N`.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]


def commands(page: Path) -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that the page says it prints."""
    for block in MarkdownIt().parse(page.read_text()):
        text = block.content.replace("\\\n", " ")
        if block.info == "sh":
            yield from ((line, []) for line in text.splitlines() if line)
        elif block.info == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *shown = example.splitlines()
                yield command, [line.strip() for line in shown if line.strip() != "..."]


def require_a_step_to_run(command: str) -> None:
    """Building takes minutes, so cargo's commands are run once, by the steps that need them."""
    bare = command.partition("#")[0].strip()
    if not any(bare in step.read_text().splitlines() for step in ROOT.glob(".ci/steps/*.sh")):
        sys.exit(f"no step in .ci/steps has the line `{bare}`")


def start_server(command: str, cleanup: ExitStack) -> None:
    """A server is ready once it has printed a line."""
    shell = ["bash", "-c", f"exec {command.removesuffix('&')}"]
    server = cleanup.enter_context(subprocess.Popen(shell, stdout=subprocess.PIPE))
    cleanup.callback(server.terminate)
    if not (server.stdout and server.stdout.readline()):
        sys.exit("the server did not start")


def run(command: str, shown: list[str]) -> None:
    stated = re.search(r"#.*exit status (\d)$", command)
    status = int(stated[1]) if stated else 0
    shell = ["bash", "-o", "pipefail", "-c", command]
    ran = subprocess.run(shell, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if ran.returncode != status:
        sys.exit(f"{ran.stdout}{ran.stderr}it exited with {ran.returncode} instead of {status}")
    # Each search carries on from the line that the last one found.
    printed = (line.strip() for line in ran.stdout.splitlines())
    for line in filter(None, shown):
        if line not in printed:
            sys.exit(f"{ran.stdout}it did not print this in its place: {line}")


def run_page(page: Path) -> None:
    with ExitStack() as cleanup:
        checkout = Path(cleanup.enter_context(TemporaryDirectory()), "arbiter")
        checkout.mkdir()
        for name in ["examples", "scoreboard"]:
            (checkout / name).symlink_to(ROOT / name)
        os.chdir(checkout)
        cleanup.callback(os.chdir, ROOT)
        for command, shown in commands(page):
            print(f"{page.name}: {command}", flush=True)
            if command.startswith("cargo "):
                require_a_step_to_run(command)
            elif command.startswith("cd "):
                os.chdir(command.removeprefix("cd "))
            elif command.endswith("&"):
                start_server(command, cleanup)
            else:
                run(command, shown)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        run_page(ROOT / name)
