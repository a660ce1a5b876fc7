"""finds.py [--exits=N] ARGUMENT...: run cl-lint, and hold it to the marks in the project.

Each line marked `finds: NAME` in a file below the current folder must get one opencl-NAME finding,
and no other line may get any. If there is no mark, every call must have been checked.
The summary is printed, for FileCheck.
"""
import codecs
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def marks():
    for path in Path().rglob("*"):
        if ".git" in path.parts or path.is_symlink() or not path.is_file():
            continue
        data = path.read_bytes()
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        for number, line in enumerate(data.decode("utf-16" if wide else "latin-1").split("\n"), 1):
            for name in re.findall(r"finds: ([a-z-]+)", line):
                yield f"{path}:{number}: {name}"


def main():
    arguments = sys.argv[1:]
    wanted = Counter(marks())
    status = int(bool(wanted))
    if arguments and arguments[0].startswith("--exits="):
        status = int(arguments.pop(0).partition("=")[2])
    run = subprocess.run(["cl-lint", *arguments], capture_output=True, encoding="utf-8")
    warnings = re.findall(r"^(.+:\d+):\d+: warning: .* \[opencl-(.+)\]$", run.stdout, re.MULTILINE)
    found = Counter(f"{place}: {name}" for place, name in warnings)
    problems = [f"missed {each}" for each in wanted - found]
    problems += [f"unexpected {each}" for each in found - wanted]
    if run.returncode != status:
        problems.append(f"exited with {run.returncode}, not {status}")
    all_checked = re.search(r"\b(\d+) of \1 OpenCL calls? checked", run.stderr)
    if not wanted and not status and not all_checked:
        problems.append("silent, but not every call was checked")
    if problems:
        sys.exit("\n".join([*problems, run.stdout, run.stderr]))
    print(run.stderr, end="")


main()
