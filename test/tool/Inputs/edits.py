"""edits.py COUNT [SEED]: edits the sources in the current folder at random, and holds each run with
the cache to the output of one without."""
import random
import re
import subprocess
import sys
from pathlib import Path

COMMAND = ["cl-lint", "--verbose", "--format=json", "--checks=*", "--cache-dir=.store"]
SOURCES = (".c", ".cc", ".cpp", ".h", ".hpp", ".cl")
dice = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)


def other_number(line):
    return re.sub(rb"\b\d+\b", lambda old: b"%d" % (int(old[0]) + dice.randrange(2)), line)


EDITS = (lambda line: b"\n", lambda line: b"", lambda line: line * 2, other_number,
         lambda line: b"\n" * dice.randrange(1, 9) + line)


def edit(path):
    lines = path.read_bytes().splitlines(keepends=True)
    statements = [at for at, line in enumerate(lines) if re.match(rb"\s+\w.*;\s*$", line)]
    if statements:
        at = dice.choice(statements)
        lines[at] = dice.choice(EDITS)(lines[at])
    path.write_bytes(b"".join(lines))


def run(*options):
    done = subprocess.run([*COMMAND, *options], capture_output=True, text=True)
    return done.stdout + done.stderr + f"exit {done.returncode}\n"


files = [each for each in sorted(Path().rglob("*")) if each.suffix in SOURCES and each.is_file()]
# The files with many calls are edited most, since that is where the roots are.
weights = [len(re.findall(rb"\bcl[A-Z]\w+\(|enqueue|kernel void", each.read_bytes()))
           for each in files]
outputs, recalled = {run()}, 0
for step in range(int(sys.argv[1])):
    edit(edited := dice.choices(files, weights)[0])
    found = run("--cache-stats")
    if counts := re.search(r"run for (\d+) of (\d+) entry point", found):
        recalled += int(counts[2]) - int(counts[1])
    found, wanted = re.sub(r"cl-lint: .* from the cache, .*\n", "", found), run("--no-cache")
    if found != wanted:
        Path("found.txt").write_text(found)
        Path("wanted.txt").write_text(wanted)
        sys.exit(f"after edit {step + 1}, to {edited}, found.txt differs from wanted.txt")
    outputs.add(wanted)
print(f"{len(outputs)} different outputs; {recalled} roots came from the cache")
