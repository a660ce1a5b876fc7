#!/usr/bin/env python3
"""Cuts sources short at seeded random places, and fails if cl-lint crashes or hangs on one.

The cut copy is put beside its source for a moment, so that it finds the same headers.
"""
import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CRASH = re.compile(r"crashed|Sanitizer|runtime error:|raise --timeout|damaged result")
SECONDS = 300


def fails(tool: Path, source: Path, text: bytes) -> str:
    """What cl-lint said, if it did not survive the text."""
    with tempfile.NamedTemporaryFile(dir=source.parent, prefix="cut-", suffix=source.suffix) as cut:
        cut.write(text)
        cut.flush()
        done = subprocess.run([tool, "-j1", "--memory-limit=0", f"--timeout={SECONDS}", cut.name],
                              capture_output=True, text=True, errors="replace")
    survived = done.returncode in (0, 1, 2) and not CRASH.search(done.stderr)
    return "" if survived else f"exit status {done.returncode}\n{done.stderr}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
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

    draw = random.Random(options.seed)
    failures = 0
    for source in draw.choices(sources, k=options.count):
        text = source.read_bytes()
        length = draw.randrange(len(text))
        if problem := fails(options.tool, source, text[:length]):
            print(f"{source}, cut to {length} bytes: {problem}", flush=True)
            failures += 1
    print(f"{options.count} cuts, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
