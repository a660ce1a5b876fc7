"""Tests cl-lint on generated OpenCL programs; see docs/generated-programs.md."""
import argparse
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from cases import command_line, listing, make_case
from faults import FAULTS
from trial import Bench, fault_lines

FAILURES = ("false alarms", "false alarms of cl-lint-run", "crashes", "generator errors",
            "changed by a rewrite")
HEADINGS = (*FAILURES, "misses", "incompletely analysed", "findings beside the fault")


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, help="the first program's seed; odd seeds have a fault")
    add("--count", type=int, default=100, help="the number of programs (default: %(default)s)")
    add("--print", action="store_true", help="print the program of --seed, and do nothing else")
    add("--reduce", action="store_true",
        help="as --print, but first shrink the program around its false alarm, miss or crash")
    add("--fault", choices=FAULTS, metavar="CHECK", help="inject only this kind of fault")
    add("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build",
        metavar="DIR", help="the build folder")
    add("--keep", type=Path, metavar="DIR", help="save each program that the report lists")
    add("--min-found", type=float, default=95, metavar="PERCENT",
        help="of the faults that a run shows (default: %(default)s)")
    add("--rewrite", type=int, default=25, metavar="PERCENT",
        help="the share of programs that are also linted after a rewrite (default: %(default)s)")
    add("-j", type=int, default=len(os.sched_getaffinity(0)), metavar="N", dest="jobs",
        help="the number of programs to work on at once (default: all cores)")
    return parser.parse_args()


def print_program(case):
    printed = listing(case.program)
    print("// Arguments:", *command_line(case.program, case.world))
    print(f"// Fault: {case.fault} at {fault_lines(case, printed)}" if case.fault else "// Legal")
    for name, text in printed.files.items():
        print(f"\n//--- {name}\n{text}", end="")


def tally(verdicts):
    """Injected, shown, shown and found, not shown but found, reported by cl-lint-run."""
    return (len(verdicts), sum(v.shown for v in verdicts),
            sum(v.shown and v.found for v in verdicts),
            sum(v.found and not v.shown for v in verdicts), sum(v.confirmed for v in verdicts))


def report(verdicts, min_found):
    """Prints the results, and returns whether they pass."""
    remarks = {heading: [(v.seed, text) for v in verdicts for kind, text in v.remarks
                         if kind == heading] for heading in HEADINGS}
    for heading, entries in remarks.items():
        if entries:
            print(f"{heading.capitalize()}:", *(f"  seed {seed}: {text}" for seed, text in entries),
                  "", sep="\n")
    row = "{:26}{:>9}{:>7}{:>7}{:>18}{:>13}".format
    print(row("Fault", "Injected", "Shown", "Found", "Found, not shown", "cl-lint-run"))
    for fault in FAULTS:
        if any(v.fault == fault for v in verdicts):
            print(row(fault, *tally([v for v in verdicts if v.fault == fault])))
    injected, shown, found, *_ = totals = tally([v for v in verdicts if v.fault])
    print(row("All", *totals))
    print(row("Of those, with no main", *tally([v for v in verdicts if v.fault and v.library])))
    print(f"\nprograms: {len(verdicts)} ({len(verdicts) - injected} legal, "
          f"{sum(v.bindings for v in verdicts)} with the bindings, "
          f"{sum(v.library for v in verdicts)} with no main, "
          f"{sum(v.rewritten for v in verdicts)} rewritten)")
    for heading, entries in remarks.items():
        print(f"{heading}: {len(entries)}")
    share = 100 * found / shown if shown else 100
    print(f"found: {share:.1f}% of the faults shown")
    return share >= min_found and not any(remarks[heading] for heading in FAILURES)


def main():
    options = parse_options()
    if options.print:
        print_program(make_case(options.seed, options.fault))
        return 0
    for needed in ("bin/cl-lint", "bin/cl-lint-run", "lib/libcl-lint-strict.so"):
        if not (options.build / needed).exists():
            sys.exit(f"{options.build / needed} is missing; build first, or pass --build")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build.resolve(), Path(scratch), options.keep, options.rewrite,
                      options.fault)
        if options.reduce:
            print_program(bench.reduced(make_case(options.seed, options.fault)))
            return 0
        with multiprocessing.Pool(options.jobs) as pool:
            verdicts = pool.map(bench, range(options.seed, options.seed + options.count), 1)
    return 0 if report(verdicts, options.min_found) else 1


if __name__ == "__main__":
    sys.exit(main())
