#!/usr/bin/env python3
"""Compares the time and memory of cl-lint with those of other tools; see docs/performance.md."""
import argparse
import os
import re
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import synthetic
from measure import medians
from tools import TOOLS, Subject, commands_for, read_commands


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_options(words):
    parser = argparse.ArgumentParser(description=__doc__, epilog="Compiler flags go after --.")
    add = parser.add_argument
    add("path", nargs="?", type=Path,
        help="a source file, a tree or a compile_commands.json (default: synthetic projects)")
    add("--match", metavar="REGEX", type=re.compile, help="take only the files whose path has it")
    add("--tools", default="clang,cl-lint,cl-lint-warm,analyzer,cppcheck", metavar="LIST",
        help=f"of {', '.join(TOOLS)}; the first is the yardstick (default: %(default)s)")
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
    if "cppcheck" in options.tools and not shutil.which("cppcheck"):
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
    return {name: partial(TOOLS[name], subject) for name in options.tools}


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
        # Every line moves, so the file's module changes and the analysis runs again.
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
        if options.path:
            return compare_on_path(options, scratch)
        if options.synthetic != "growth":
            compare_on_project(options, scratch)
        if options.synthetic != "project":
            compare_sizes(options, scratch)


if __name__ == "__main__":
    main()
