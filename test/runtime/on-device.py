#!/usr/bin/env python3
"""Runs each check's reproduction, faulty and fixed, on an OpenCL platform and says what happened.

Exits with 0 if every fixed program passed or was skipped, 1 if one failed, and 2 if it could not do
its work.
"""
import argparse
import os
import re
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

SOURCES = Path(__file__).resolve().parent
FORMS = ("faulty", "fixed")
PROBE = "describe-device"
PASSED = "exit 0"
SKIPPED = "skipped"
# The status of a program that needs what the platform lacks; see Inputs/extensions.h.
SKIP_STATUS = 77
# What MUST and EXPECT print.
COMPLAINT = re.compile(r"\.[ch]:\d+: (OpenCL error|got) ")


class Run(NamedTuple):
    ending: str
    lines: list


def fail(message):
    print(f"on-device.py: {message}", file=sys.stderr)
    sys.exit(2)


def run_lines(check):
    """A reproduction's RUN lines, with its DEFINE lines substituted."""
    text = (SOURCES / f"{check}.c").read_text()
    for name, value in re.findall(r"^// DEFINE: (\S+) = (.*)", text, re.M):
        text = text.replace(name, value)
    return re.findall(r"^// RUN: (.*)", text, re.M)


def compiler_flags(check, form):
    for line in run_lines(check):
        if match := re.fullmatch(rf"%compile (.*)-o %t\.{form}", line):
            return shlex.split(match[1])
    fail(f"{check}.c has no RUN line that compiles %t.{form}")


def settings(check):
    """The environments to run in: the user's, then each that a RUN line adds to it."""
    found = [()]
    for line in run_lines(check):
        if match := re.search(r"\benv (.*) %plain %t\.faulty", line):
            found.append(tuple(shlex.split(match[1])))
    return list(dict.fromkeys(found))


def compile_program(source, flags, program):
    command = [*shlex.split(os.environ.get("CC", "cc")), "-std=gnu11", "-g", "-pthread", *flags,
               source, *shlex.split(os.environ.get("CFLAGS", "")), "-lOpenCL", "-o", str(program)]
    if subprocess.run(command, cwd=SOURCES).returncode != 0:
        fail(f"cannot compile {source}; this step needs the OpenCL headers and libOpenCL.so")


def build(checks, folder):
    folder.mkdir(parents=True, exist_ok=True)
    compile_program(f"Inputs/{PROBE}.c", [], folder / PROBE)
    for check in checks:
        for form in FORMS:
            compile_program(f"{check}.c", compiler_flags(check, form), folder / f"{check}.{form}")


def run_once(program, setting, options):
    # The report is asked for in case the strict layer is loaded: some faults show only as a count.
    environment = {**os.environ, "CL_LINT_PLATFORM": options.platform, "CL_LINT_STRICT_REPORT": "1"}
    environment.update(assignment.split("=", 1) for assignment in setting)
    try:
        process = subprocess.run([program], env=environment, timeout=options.timeout,
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT)
        status, output = process.returncode, process.stdout
        ending = f"exit {status}" if status >= 0 else signal.Signals(-status).name
        if status == SKIP_STATUS:
            ending = SKIPPED
    except subprocess.TimeoutExpired as expired:
        ending, output = "time-out", expired.output or b""
    lines = [line for line in output.decode(errors="replace").splitlines() if line.strip()]
    if options.log:
        print("==", *setting, f"{program.name}: {ending}", file=options.log)
        print(*(f"{line}\n" for line in lines), sep="", end="", file=options.log, flush=True)
    return Run(ending, lines)


def telling_line(run, usual):
    """The rig's complaint, or a line that no passing fixed run prints, or how far a failure got."""
    candidates = [line for line in run.lines if COMPLAINT.search(line)]
    candidates += [line for line in run.lines if line not in usual]
    if candidates:
        return candidates[0]
    return f"after '{run.lines[-1]}'" if run.lines and run.ending != PASSED else ""


def outcomes(runs, usual):
    """Each ending with its line and count, commonest first. Wrong values count as one outcome."""
    groups = {}
    for run in runs:
        line = telling_line(run, usual)
        groups.setdefault((run.ending, re.sub(r"got -?\d+", "got", line)), []).append(line)
    for (ending, _), lines in sorted(groups.items(), key=lambda group: -len(group[1])):
        yield ending, lines[0] + (" (the value varies)" if len(set(lines)) > 1 else ""), len(lines)


def print_row(check, form, count, ending, line):
    print(f"{check:<26}{form:<8}{count:<8}{ending:<10}{line}".rstrip(), flush=True)


def describe_device(folder, options):
    probe = run_once(folder / PROBE, (), options)
    if probe.ending != PASSED:
        fail(f"cannot open the platform ({probe.ending}): " + "\n".join(probe.lines[:1]) +
             "\n'clinfo -l' lists the installed platforms; give --platform a part of a name")
    print(*(line for line in probe.lines if not line.startswith("strict: ")), sep="\n")
    layered = any(line.startswith("strict: ") for line in probe.lines)
    print("Strict layer:", "on" if layered else "off")


def run_all(checks, folder, options):
    for name in (PROBE, *(f"{check}.{form}" for check in checks for form in FORMS)):
        if not (folder / name).is_file():
            fail(f"{folder} lacks {name}; make it with --build")
    # Many of the programs crash on purpose.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    describe_device(folder, options)
    print()
    print_row("Check", "Form", "Runs", "Ending", "Output")
    notes, broken, skipped = [], [], []
    for check in checks:
        for setting in settings(check):
            runs = {form: [run_once(folder / f"{check}.{form}", setting, options)
                           for _ in range(options.runs)] for form in FORMS}
            usual = {line for run in runs["fixed"] if run.ending == PASSED for line in run.lines}
            for form in FORMS:
                for ending, line, count in outcomes(runs[form], usual):
                    print_row(check, form + "*" * bool(setting), f"{count}/{options.runs}", ending,
                              line)
            if setting:
                notes.append(f"* {check}: with {' '.join(setting)}")
            endings = {run.ending for run in runs["fixed"]}
            if SKIPPED in endings and check not in skipped:
                skipped.append(check)
            if endings - {PASSED, SKIPPED} and check not in broken:
                broken.append(check)
    if skipped:
        notes.append("Skipped on this platform: " + ", ".join(skipped))
    verdict = ("A fixed program failed: " + ", ".join(broken) if broken
               else f"Every {'other ' * bool(skipped)}fixed program passed.")
    print("", *notes, verdict, sep="\n")
    return 1 if broken else 0


def positive(kind):
    def number(text):
        if not 0 < kind(text) < float("inf"):
            raise ValueError(text)
        return kind(text)
    number.__name__ = f"positive {kind.__name__}"
    return number


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK",
                        help="a check's name, with or without 'opencl-' (default: all)")
    parser.add_argument("--platform", metavar="NAME",
                        default=os.environ.get("CL_LINT_PLATFORM", "Portable Computing Language"),
                        help="a part of the platform's name (default: %(default)s)")
    parser.add_argument("--runs", type=positive(int), default=10, metavar="N",
                        help="runs of each program (default: %(default)s)")
    parser.add_argument("--timeout", type=positive(float), default=20, metavar="SECONDS",
                        help="time limit of one run (default: %(default)s)")
    parser.add_argument("--log", type=argparse.FileType("w"), metavar="FILE",
                        help="write the whole output of every run to FILE")
    step = parser.add_mutually_exclusive_group()
    step.add_argument("--build", type=Path, metavar="FOLDER",
                      help="only compile the programs, into FOLDER; honours CC and CFLAGS")
    step.add_argument("--run", type=Path, metavar="FOLDER",
                      help="only run the programs that --build left in FOLDER")
    return parser.parse_intermixed_args()


def main():
    options = parse_options()
    known = sorted(path.stem for path in SOURCES.glob("*.c") if not path.match("layer-*"))
    checks = [name.removeprefix("opencl-") for name in options.checks] or known
    for check in checks:
        if check not in known:
            fail(f"no check is named '{check}'")
    if options.build:
        build(checks, options.build.resolve())
        return 0
    if options.run:
        return run_all(checks, options.run.resolve(), options)
    with tempfile.TemporaryDirectory() as folder:
        build(checks, Path(folder))
        return run_all(checks, Path(folder), options)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        fail(error)
