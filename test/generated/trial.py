"""Compiles, runs and lints the program of one seed, and judges what cl-lint said."""
import fcntl
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from cases import command_line, listing, make_case
from dice import Dice
from faults import FAULTS
from print_bindings import prelude
from printer import UNSEEN
from reduction import reduce
from rewrites import REWRITES, rewrite

RUN_SECONDS, LINT_SECONDS = 60, 120
# A run that uses freed or unset memory then fails, instead of finding the old contents.
COMPILE_FLAGS = ("-O0", "-w", "-pipe", "-ftrivial-auto-var-init=pattern")
SCRIBBLE = "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0"


@dataclass
class Verdict:
    seed: int
    bindings: bool
    fault: str
    shown: bool = False
    found: bool = False
    confirmed: bool = False
    rewritten: bool = False
    library: bool = False
    remarks: list = field(default_factory=list)  # pairs of a heading and a text


@dataclass
class Bench:
    build: Path
    scratch: Path
    keep: Path
    rewrite_percent: int
    fault: str

    def precompiled_header(self, exceptions):
        header = self.scratch / f"bindings-{int(exceptions)}.hpp"
        with open(header.with_suffix(".lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not header.exists():
                header.write_text("\n".join(prelude(exceptions)) + "\n")
                subprocess.run(["g++", *COMPILE_FLAGS, "-x", "c++-header", header], check=True)
        return header

    def compile(self, program, folder):
        """Compiles all files as one, which is quicker. Returns the compiler's errors."""
        command = ["gcc", "-x", "c"]
        if program.bindings:
            header = self.precompiled_header(program.errors == "exceptions")
            command = ["g++", "-include", header, "-x", "c++"]
        unity = "".join(f'#include "{path.name}"\n'
                        for path in (*sorted(folder.glob("*.c*")), folder / UNSEEN))
        done = subprocess.run([*command, *COMPILE_FLAGS, "-", "-lOpenCL", "-o", "program"],
                              input=unity, cwd=folder, capture_output=True, text=True)
        return done.returncode and done.stderr

    def run(self, program, world, folder, layer=True):
        """What went wrong in a run, if anything, and the layer's counters."""
        environment = {"POCL_CACHE_DIR": str(self.build / "pocl-cache"), **os.environ,
                       "GLIBC_TUNABLES": SCRIBBLE, "CL_LINT_STRICT_REPORT": "1"}
        if layer:
            environment["OPENCL_LAYERS"] = str(self.build / "lib/libcl-lint-strict.so")
        try:
            done = subprocess.run(["./program", *command_line(program, world)], cwd=folder,
                                  env=environment, capture_output=True, text=True,
                                  errors="replace", timeout=RUN_SECONDS)
        except subprocess.TimeoutExpired:
            return "the run did not end", {}
        counters = {name: int(value)
                    for name, value in re.findall(r"^strict: (.*): (-?\d+)$", done.stderr, re.M)}
        if done.returncode:
            return f"status {done.returncode} {done.stderr.partition(chr(10))[0]}", counters
        if layer and not counters:
            raise RuntimeError("the strict layer did not load")
        return ", ".join(f"{value} {name}" for name, value in counters.items()
                         if value and name.startswith(("live", "open"))), counters

    def lint(self, printed, folder, verdict):
        """The findings, each with the statements on its line. None if cl-lint failed."""
        try:
            done = subprocess.run([self.build / "bin/cl-lint", "-j1", "--verbose", "--format=json",
                                   "--no-cache", ".", "--"], cwd=folder, capture_output=True,
                                  text=True, timeout=LINT_SECONDS)
            failure = done.returncode not in (0, 1) and f"status {done.returncode} {done.stderr}"
        except subprocess.TimeoutExpired:
            failure = "cl-lint did not end"
        if failure:
            verdict.remarks.append(("crashes", failure[:300]))
            return None
        report = json.loads(done.stdout)
        gaps = [entry["cause"] for entry in report["summary"]["filesAnalysedPartly"]]
        if gaps and not verdict.rewritten:
            verdict.remarks.append(("incompletely analysed", gaps[0]))
        for finding in report["findings"]:
            finding["check"] = finding["check"].removeprefix("opencl-")
            finding["place"] = place_of(finding)
            finding["statements"] = blamed(finding, printed)
        return report["findings"]

    def witness(self, case, folder, verdict):
        """Runs the program, to see that a legal one passes, and whether a fault shows."""
        fault = FAULTS.get(case.fault)
        errors = self.compile(case.program, folder)
        if errors:
            verdict.remarks.append(("generator errors", errors[:600]))
            return
        self.run_checked(case, folder, verdict)
        failure, counters = self.run(case.program, case.world, folder, not fault or fault.layer)
        if fault and fault.counter:
            original = folder.with_name(folder.name + "-original")
            write(case.original, original)
            self.compile(case.original, original)
            _, before = self.run(case.original, case.world, original)
            verdict.shown = any(counters.get(name, 0) > value for name, value in before.items()
                                if name.startswith(fault.counter))
        elif fault:
            verdict.shown = bool(failure)
        elif failure:
            verdict.remarks.append(("generator errors", "a legal program fails: " + failure))

    def run_checked(self, case, folder, verdict):
        """Runs the program under cl-lint-run, which must leave a legal one as it is."""
        report = folder / "run.json"
        command = [self.build / "bin/cl-lint-run", "--format=json", f"--output={report}",
                   "./program", *command_line(case.program, case.world)]
        environment = {"POCL_CACHE_DIR": str(self.build / "pocl-cache"), **os.environ}
        done = subprocess.run(["timeout", str(RUN_SECONDS), *command], cwd=folder, env=environment,
                              capture_output=True, text=True, errors="replace")
        if case.fault:
            checks = {each["check"].removeprefix("opencl-")
                      for each in json.loads(report.read_text())["findings"]}
            verdict.confirmed = bool(checks & {case.fault, *FAULTS[case.fault].also})
        elif done.returncode:
            verdict.remarks.append(("false alarms of cl-lint-run",
                                    f"status {done.returncode} {done.stderr.splitlines()[0]}"))

    def compare_rewrite(self, case, findings, folder, verdict):
        dice = Dice(~verdict.seed)
        # A rewrite of a library's main would bring it into sight.
        if verdict.library or not dice.chance(self.rewrite_percent):
            return
        verdict.rewritten = True
        case = case._replace(program=case.program._replace(library=False))
        name = dice.pick(list(REWRITES))
        folder = folder.with_name(f"{folder.name}-{name}")
        after = self.lint(write(rewrite(dice, case, name), folder), folder, verdict)
        if after is not None and essence(after) != essence(findings):
            verdict.remarks.append(("changed by a rewrite",
                                    f"{name}: {describe(findings)} became {describe(after)}"))

    def reduced(self, case):
        """A small case with the same false alarm, or the same miss."""
        def complaints(candidate):
            folder, verdict = self.scratch / "candidate", Verdict(0, False, case.fault)
            printed = write(candidate.program, folder)
            findings = self.lint(printed, folder, verdict)
            shutil.rmtree(folder)
            if findings is None:
                return {"crash"}
            judge(candidate, printed, findings, verdict)
            if case.fault:
                return set() if verdict.found else {("miss", bool(findings))}
            return {finding["check"] for finding in findings}

        first = complaints(case)
        return reduce(case, lambda candidate: first & complaints(candidate))

    def __call__(self, seed):
        case = make_case(seed, self.fault)
        verdict = Verdict(seed, case.program.bindings, case.fault)
        folder = self.scratch / str(seed)
        printed = write(case.program, folder)
        verdict.library = printed.hides_main
        self.witness(case, folder, verdict)
        findings = self.lint(printed, folder, verdict)
        if findings is not None:
            judge(case, printed, findings, verdict)
            self.compare_rewrite(case, findings, folder, verdict)
        for made in (folder, *self.scratch.glob(f"{seed}-*")):
            if self.keep and verdict.remarks:
                shutil.copytree(made, self.keep / made.name, dirs_exist_ok=True)
            shutil.rmtree(made)
        return verdict


def write(program, folder):
    printed = listing(program)
    folder.mkdir()
    for name, text in printed.files.items():
        (folder / name).write_text(text)
    return printed


def place_of(entry):
    return Path(entry["file"]).name, entry["line"]


def blamed(finding, printed):
    """The statements on a finding's line or, if that calls a helper, on its first note's."""
    lines = (printed.statements.get(place_of(entry), ()) for entry in (finding, *finding["notes"]))
    return next((ids for ids in lines if not set(ids) & set(printed.helpers)), ())


def essence(findings):
    return {(finding["check"], finding["statements"]) for finding in findings}


def describe(findings):
    return "; ".join("{}:{} {check}: {message}".format(*finding["place"], **finding)
                     for finding in findings) or "nothing"


def fault_lines(case, printed):
    return ", ".join(f"{name}:{line}" for (name, line), statements in printed.statements.items()
                     if set(statements) & set(case.culprits))


def judge(case, printed, findings, verdict):
    if not case.fault:
        if findings:
            verdict.remarks.append(("false alarms", describe(findings)))
        return
    checks = (case.fault, *FAULTS[case.fault].also)
    others = [finding for finding in findings if finding["check"] not in checks
              or not set(finding["statements"]) & set(case.culprits)]
    verdict.found = len(others) < len(findings)
    if verdict.shown and not verdict.found:
        verdict.remarks.append(("misses", f"{case.fault} at {fault_lines(case, printed)}"))
    if others:
        verdict.remarks.append(("findings beside the fault", f"{case.fault}: {describe(others)}"))
