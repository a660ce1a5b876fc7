#!/usr/bin/env python3
"""Plants faults in a copy of each checkout, and counts those that cl-lint reports.

The places are drawn from the text, so code that cl-lint cannot read gets its share. A fault is
found if one of its checks has a new finding, or a note of one, in its file.
"""
import argparse
import csv
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mutations import MUTATIONS
from statements import Statement, statements

SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp")
# A project's copy of the OpenCL headers is not its own code.
STANDARD_HEADER = re.compile(r"\bCL_API_ENTRY\b|\bclass Wrapper\b.*\bReferenceHandler\b", re.S)
# It keeps every byte of a file as it is.
ENCODING = "latin-1"


class Plant(NamedTuple):
    fault: str
    file: str
    call: Statement
    faulty: str


class Finding(NamedTuple):
    check: str
    places: tuple[tuple[str, int], ...]


def plants_in(tree: Path, file: str) -> Iterator[Plant]:
    source = (tree / file).read_bytes().decode(ENCODING)
    if ".h" in Path(file).suffix and STANDARD_HEADER.search(source):
        return
    if names := {name for each in MUTATIONS.values() for name in each.places if name in source}:
        for call in statements(source, names):
            for fault, mutation in MUTATIONS.items():
                if faulty := mutation.apply(call):
                    yield Plant(fault, file, call, faulty)


def drawn(tree: Path, seed: int, count: int) -> Iterator[Plant]:
    files = sorted(path.relative_to(tree).as_posix() for path in tree.rglob("*")
                   if path.suffix in SUFFIXES and path.is_file() and not path.is_symlink())
    possible = [plant for file in files for plant in plants_in(tree, file)]
    for fault in MUTATIONS:
        choice = [plant for plant in possible if plant.fault == fault]
        yield from random.Random(f"{seed} {fault}").sample(choice, min(count, len(choice)))


def listed(tree: Path, table: Path) -> Iterator[Plant]:
    with table.open(newline="") as text:
        rows = list(csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        if row["repository"].split("/")[-1] != tree.name:
            continue
        found = [plant for plant in plants_in(tree, row["file"])
                 if (plant.fault, plant.call.line) == (row["fault"], int(row["line"]))]
        if not found:
            raise ValueError(f"{row['file']}:{row['line']} has no call for {row['fault']}; "
                             "is the checkout at the table's commit?")
        yield found[0]


def rounds(plants: list[Plant]) -> list[dict[str, Plant]]:
    """Plants in different files share a run."""
    made: list[dict[str, Plant]] = []
    for plant in plants:
        if all(plant.file in each for each in made):
            made.append({})
        next(each for each in made if plant.file not in each)[plant.file] = plant
    return made


def lint(tool: Path, tree: Path) -> set[Finding]:
    done = subprocess.run([tool, "--format=json", "--cache-dir=../cache"], cwd=tree,
                          capture_output=True, text=True, errors="replace")
    if not done.stdout:
        raise ValueError(f"cl-lint wrote no report:\n{done.stderr}")
    return {Finding(each["check"].removeprefix("opencl-"),
                    tuple((place["file"], place["line"]) for place in (each, *each["notes"])))
            for each in json.loads(done.stdout)["findings"]}


def write(path: Path, source: str) -> None:
    """Replaces a link, so that nothing outside the copy changes."""
    path.unlink()
    path.write_bytes(source.encode(ENCODING))


def outcomes(tool: Path, checkout: Path, plants: list[Plant]) -> Iterator[tuple[Plant, bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        shutil.copytree(checkout, tree, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        # The empty .git marks the project's root, below which cl-lint looks for headers.
        (tree / ".git").mkdir()
        for plant in plants:
            if not (tree / plant.file).parent.resolve().is_relative_to(tree.resolve()):
                raise ValueError(f"{plant.file} is outside the checkout")
        known = lint(tool, tree) if plants else set()
        for together in rounds(plants):
            for file, plant in together.items():
                write(tree / file, plant.call.replaced_by(plant.faulty))
            new = lint(tool, tree) - known
            for file, plant in together.items():
                write(tree / file, plant.call.source)
                yield plant, any(each.check in MUTATIONS[plant.fault].checks
                                 and file in dict(each.places) for each in new)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkouts", metavar="CHECKOUT", nargs="+", type=Path)
    add("--tool", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin/cl-lint")
    add("--seed", type=int, default=1)
    add("--count", type=int, default=3, help="of each fault in each checkout (default: 3)")
    add("--places", metavar="TABLE", type=Path,
        help="draw nothing, but take the rows of a table such as plants.tsv; "
             "each checkout has the name of its repository")
    options = parser.parse_args()

    planted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for checkout in map(Path.resolve, options.checkouts):
        try:
            plants = list(listed(checkout, options.places) if options.places
                          else drawn(checkout, options.seed, options.count))
            for plant, is_found in outcomes(options.tool.resolve(), checkout, plants):
                planted[plant.fault] += 1
                found[plant.fault] += is_found
                print("found" if is_found else "missed", checkout.name, plant.fault,
                      f"{plant.file}:{plant.call.line}", sep="\t", flush=True)
        except (OSError, ValueError, KeyError) as error:
            parser.error(f"{checkout}: {error}")
    if not planted:
        parser.error("those checkouts have no place for a fault")
    for fault in MUTATIONS:
        if planted[fault]:
            print(f"{fault:24}{found[fault]:4} of {planted[fault]}")
    print(f"{'all':24}{found.total():4} of {planted.total()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
