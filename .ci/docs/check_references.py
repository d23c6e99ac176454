"""Checks that the links, files and cargo targets that the Markdown pages name all exist."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


TRACKED = [Path(name) for name in output("git", "ls-files").splitlines()]
FOLDERS = {path.parts[0] for path in TRACKED if len(path.parts) > 1}
METADATA = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
TARGETS = {
    package["name"]: {(target["kind"][0], target["name"]) for target in package["targets"]}
    for package in METADATA["packages"]
}


@cache
def tokens(page: Path) -> list[Token]:
    blocks = MarkdownIt().enable("table").parse(page.read_text())
    return [token for block in blocks for token in [block, *(block.children or [])]]


def anchors(page: Path) -> Iterator[str]:
    """The anchors that GitHub gives to the page's headings."""
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            yield re.sub(r"[^\w -]", "", heading.content.lower()).replace(" ", "-")


def is_broken_link(page: Path, link: str) -> bool:
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return not target.exists() or (anchor != "" and anchor not in anchors(target))


def missing_files(code: str) -> Iterator[str]:
    """A path is a word that starts with one of the repository's folders."""
    for word in re.findall(r"[\w./*-]+", code):
        is_path = "/" in word and word.split("/")[0] in FOLDERS
        has_placeholder = re.search(r"\b(?!README)[A-Z]{3,}\b", word)
        if is_path and not has_placeholder and not any(ROOT.glob(word.rstrip("/"))):
            # Git ignores what the commands themselves make.
            if subprocess.run(["git", "check-ignore", "-q", word], cwd=ROOT).returncode != 0:
                yield word


def missing_targets(code: str) -> Iterator[str]:
    for command in re.findall(r"cargo (?:run|test|build|bench) (?!.*--manifest-path).*", code):
        package = re.search(r" -p (\S+)", command)
        if package and package[1] not in TARGETS:
            yield package[1]
            continue
        targets = TARGETS[package[1]] if package else set().union(*TARGETS.values())
        for kind, name in re.findall(r"--(example|test|bench|bin) ([\w-]+)", command):
            if (kind, name) not in targets:
                yield f"--{kind} {name}"


def missing(page: Path) -> Iterator[str]:
    for token in tokens(page):
        link = str(token.attrs.get("href", ""))
        if link and "://" not in link and is_broken_link(page, link):
            yield link
        if token.type in ("code_inline", "fence"):
            yield from missing_files(token.content)
            yield from missing_targets(token.content)


if __name__ == "__main__":
    pages = [path for path in TRACKED if path.suffix == ".md"]
    problems = [f"{page}: there is no {name}" for page in pages for name in missing(ROOT / page)]
    sys.exit("\n".join(problems) or None)
