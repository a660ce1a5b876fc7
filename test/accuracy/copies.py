"""Lints changed copies of sources, which a seed chooses."""
import argparse
import random
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CRASH = re.compile(r"crashed|Sanitizer|runtime error:|raise --timeout|damaged result")
SECONDS = 300
PREFIX = "changed-"


class Run(NamedTuple):
    report: str
    # What cl-lint said, if it did not survive.
    crash: str


def lint(tool: Path, source: Path, text: bytes) -> Run:
    with tempfile.NamedTemporaryFile(dir=source.parent, prefix=PREFIX,
                                     suffix=source.suffix) as copy:
        copy.write(text)
        copy.flush()
        done = subprocess.run([tool, "-j1", "--no-cache", "--format=json", "--memory-limit=0",
                               f"--timeout={SECONDS}", copy.name],
                              capture_output=True, text=True, errors="replace")
    survived = done.returncode in (0, 1, 2) and not CRASH.search(done.stderr)
    return Run(done.stdout, "" if survived else f"exit status {done.returncode}\n{done.stderr}")


def keep(source: Path, text: bytes) -> str:
    with tempfile.NamedTemporaryFile(prefix=source.stem + "-", suffix=source.suffix,
                                     delete=False) as kept:
        kept.write(text)
    return f"the copy is {kept.name}"


def main(about: str, trial: Callable[[Path, Path, random.Random], str], noun: str) -> int:
    """A trial is given the tool and a source, and tells what went wrong."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    parser.add_argument("--tool", type=Path,
                        default=Path(__file__).resolve().parents[2] / "build/bin/cl-lint")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    sources = sorted(path for folder in options.folders for path in folder.rglob("*")
                     if path.suffix in (".c", ".cc", ".cpp") and path.is_file()
                     and re.search(rb"clEnqueue|\.enqueue", path.read_bytes()))
    if not sources:
        parser.error("no source in those folders enqueues a command")

    failures = 0
    for seed in range(options.seed, options.seed + options.count):
        draw = random.Random(seed)
        source = draw.choice(sources)
        if problem := trial(options.tool, source, draw):
            print(f"{source}, seed {seed}: {problem}", flush=True)
            failures += 1
    print(f"{options.count} {noun}, {failures} failed")
    return 1 if failures else 0
