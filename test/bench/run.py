#!/usr/bin/env python3
"""Compares the time and memory of cl-lint with those of other tools; see docs/performance.md."""
import argparse
import os
import re
import shutil
import sys
import tempfile
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import synthetic
from measure import medians
from tools import TOOLS, Subject, commands_for, read_commands


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def place(text):
    file, _, line = text.rpartition(":")
    return Path(file), positive(line)


def parse_options(words):
    parser = argparse.ArgumentParser(description=__doc__, epilog="Compiler flags go after --.")
    add = parser.add_argument
    add("path", nargs="?", type=Path,
        help="a source file, a tree or a compile_commands.json (default: synthetic projects)")
    add("--match", metavar="REGEX", type=re.compile, help="take only the files whose path has it")
    add("--tools", default="clang,cl-lint,cl-lint-warm,analyzer,cppcheck", metavar="LIST",
        help=f"of {', '.join(TOOLS)}; the first is the yardstick (default: %(default)s)")
    add("--against", metavar="DIR", type=Path,
        help="another build of cl-lint, to be the yardstick before all the tools")
    add("--edit", metavar="FILE:LINE", type=place,
        help="time the runs after a fault is added below that line, in a copy of the tree")
    add("--synthetic", choices=("project", "growth"), help="run only one of the two")
    add("--files", type=positive, default=1000, metavar="N",
        help="of the synthetic project (default: %(default)s)")
    add("--runs", type=positive, default=3, metavar="N",
        help="for each median (default: %(default)s)")
    add("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build", metavar="DIR")
    add("-j", type=positive, default=len(os.sched_getaffinity(0)), metavar="N", dest="jobs")
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    options.flags, options.tools = words[split + 1:], options.tools.split(",")
    if unknown := [name for name in options.tools if name not in TOOLS]:
        parser.error(f"there is no tool '{unknown[0]}'")
    if not (options.build / "bin/cl-lint").exists():
        parser.error(f"{options.build} has no cl-lint; build first, or pass --build")
    if options.against and not (options.against / "bin/cl-lint").exists():
        parser.error(f"{options.against} has no bin/cl-lint")
    if options.edit and not (options.path and (options.path / options.edit[0]).is_file()):
        parser.error("--edit needs a tree, and a file in it")
    if options.edit and (options.edit[0].is_absolute() or ".." in options.edit[0].parts):
        parser.error("--edit needs a path within the tree, counted from its top")
    if not options.edit and "cppcheck" in options.tools and not shutil.which("cppcheck"):
        parser.error("cppcheck is missing; install it, or leave it out of --tools")
    return options


def show(title, costs):
    """Prints each cost, and its ratio to the first."""
    first = next(iter(costs.values()))
    print(title)
    print(" " * 20 + "".join(f"{unit:>9}{'ratio':>8}" for unit in ("CPU s", "wall s", "MiB")))
    for name, cost in costs.items():
        print(f"{name:20}" + "".join(f"{mine:9.2f}{mine / theirs:8.3f}"
                                     for mine, theirs in zip(cost[:3], first))
              + (f"  {cost.failures} failed" if cost.failures else ""))
    print(flush=True)


def subject_for(entries, paths, options, scratch):
    return Subject(entries, paths, options.build.resolve(), Path(tempfile.mkdtemp(dir=scratch)),
                   options.jobs)


def trials_for(subject, options):
    trials = {name: partial(TOOLS[name], subject) for name in options.tools}
    if not options.against:
        return trials
    other = replace(subject, build=options.against.resolve(),
                    scratch=Path(tempfile.mkdtemp(dir=subject.scratch)))
    return {"the other build": other.cold, **trials}


def compare_on_path(options, scratch):
    path = options.path.resolve()
    try:
        entries = (read_commands if path.suffix == ".json" else commands_for)(path, options.flags)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"cannot read '{options.path}': {error!r}")
    entries = [each for each in entries if not options.match or options.match.search(each["file"])]
    if not entries:
        sys.exit(f"'{options.path}' has no C or C++ file to measure")
    whole = path.is_dir() and not options.match
    subject = subject_for(entries, [path] if whole else [each["file"] for each in entries],
                          options, scratch)
    show(f"{options.path}: {len(entries)} files",
         medians(trials_for(subject, options), options.runs))


def compare_after_edit(options, scratch):
    copy = shutil.copytree(options.path, Path(scratch) / "tree", symlinks=True)
    file, line = (copy / options.edit[0]).resolve(), options.edit[1]
    if not file.is_relative_to(copy.resolve()):
        sys.exit(f"'{options.edit[0]}' is a link to a file outside the tree")
    lines, rounds = file.read_bytes().splitlines(keepends=True), count(1)
    whole = subject_for(commands_for(copy, options.flags, copy), [copy], options, scratch)
    alone = subject_for(commands_for(file, options.flags, copy), [file], options, scratch)

    def first_run():
        file.write_bytes(b"".join(lines))
        return whole.cold()

    def after_an_edit():
        fault = synthetic.added_fault(next(rounds)).encode()
        file.write_bytes(b"".join([*lines[:line], fault, *lines[line:]]))
        return whole.warm()

    costs = medians({"clang, that file": alone.clang, "cl-lint": first_run,
                     "cl-lint-edited": after_an_edit}, options.runs)
    show(f"{options.path}: an edit to {options.edit[0]}", costs)
    if costs["cl-lint-edited"].output == costs["cl-lint"].output:
        sys.exit("the fault was not found; choose a line inside a function")
    if costs["cl-lint-edited"].output != whole.warm(options=["--no-cache"]).output:
        sys.exit("the findings differ from those of a run with no cache")
    print("The findings equal those of a run with no cache.")


def write(make, size, options, scratch):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    result = make(folder, size)
    return subject_for(commands_for(folder, options.flags), [folder], options, scratch), result


def require_fault(costs):
    for name, cost in costs.items():
        if name.startswith("cl-lint") and cost.output.count(synthetic.FINDING) != 1:
            sys.exit(f"{name} did not report the planted fault once:\n{cost.output}")


def compare_on_project(options, scratch):
    subject, samples = write(synthetic.project, options.files, options, scratch)

    def after_an_edit(edited):
        edited.write_text("\n" + edited.read_text())
        return subject.warm()

    trials = trials_for(subject, options)
    if "cl-lint" in trials:
        for language, path in samples.items():
            trials[f"cl-lint-edited, {language}"] = partial(after_an_edit, path)
    costs = medians(trials, options.runs)
    show(f"{options.files} files, 5% of them with OpenCL", costs)
    require_fault(costs)


def compare_sizes(options, scratch):
    def trial(make, size, extra):
        # Written anew for each run, since --fix edits it.
        subject = write(make, size, options, scratch)[0]
        return subject.warm(options=extra, folder=subject.paths[0])

    for name, (make, size, *extra) in synthetic.GROWTH.items():
        costs = medians({f"cl-lint, {each}": partial(trial, make, each, extra)
                         for each in (size, 10 * size)}, options.runs)
        show(f"Ten times the {name}", costs)
        require_fault(costs)


def main():
    options = parse_options(sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        if options.edit:
            return compare_after_edit(options, scratch)
        if options.path:
            return compare_on_path(options, scratch)
        if options.synthetic != "growth":
            compare_on_project(options, scratch)
        if options.synthetic != "project":
            compare_sizes(options, scratch)


if __name__ == "__main__":
    main()
