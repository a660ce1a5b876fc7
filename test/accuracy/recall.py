#!/usr/bin/env python3
"""Lints each commit of fixes.tsv and its parent, and says whether cl-lint saw the fault go.

A hit is a finding that the parent has and the fix has not, by the row's check, at the row's line.
"""
import argparse
import csv
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

Row = dict[str, str]


def export(clone: Path, revision: str, tree: Path) -> None:
    if tree.exists():
        return
    archive = subprocess.run(["git", "-C", clone, "archive", revision], stdout=subprocess.PIPE,
                             check=True)
    # The empty .git marks the project's root, below which cl-lint looks for headers.
    (tree / ".git").mkdir(parents=True)
    subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)


def lint(tool: Path, tree: Path, row: Row, *options: str) -> str:
    flags = json.dumps(shlex.split(row["compiler flags"]))
    (tree / ".cl-lint.yaml").write_text(f"Version: 1\nExtraArgs: {flags}\n")
    paths = [row["file"], *row["linked with"].split()]
    done = subprocess.run([tool, *row["options"].split(), *options, *paths], cwd=tree,
                          capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1):
        sys.exit(f"cl-lint could not analyse {tree}:\n{done.stderr}")
    return done.stdout


def is_hit(tool: Path, clones: Path, trees: Path, row: Row) -> bool:
    clone = clones / row["repository"].split("/")[-1]
    parent, fix = trees / row["commit"] / "parent", trees / row["commit"] / "fix"
    export(clone, row["commit"] + "^", parent)
    export(clone, row["commit"], fix)
    baseline = fix / "baseline.json"
    lint(tool, fix, row, f"--write-baseline={baseline}")
    (parent / baseline.name).write_bytes(baseline.read_bytes())
    gone = json.loads(lint(tool, parent, row, f"--baseline={baseline.name}", "--format=json"))
    return any(each["check"] == row["check"] and place["file"] == row["file"]
               and place["line"] == int(row["line"])
               for each in gone["findings"] for place in (each, *each["notes"]))


def main() -> int:
    here = Path(__file__).resolve().parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a clone of each repository")
    parser.add_argument("--tool", type=Path, default=here.parents[1] / "build/bin/cl-lint")
    parser.add_argument("--fixes", type=Path, default=here / "fixes.tsv")
    parser.add_argument("--trees", type=Path, help="keeps the exported revisions for the next run")
    options = parser.parse_args()
    with options.fixes.open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

    hits = by_default = 0
    with tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            try:
                hit = is_hit(options.tool.resolve(), options.clones,
                             (options.trees or Path(scratch)).resolve(), row)
            except (OSError, subprocess.CalledProcessError) as error:
                parser.error(f"{row['repository']} at {row['commit']}: {error}")
            hits += hit
            by_default += hit and not row["options"]
            print("hit " if hit else "miss", row["repository"], row["commit"][:9],
                  f"{row['file']}:{row['line']}", row["check"], flush=True)
    print(f"{hits} of {len(rows)} found, {by_default} of them with no option")
    return 0


if __name__ == "__main__":
    sys.exit(main())
