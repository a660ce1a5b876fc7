#!/usr/bin/env python3
"""Holds runs of cl-lint on public repositories against the labels in labels.tsv.

Each RUN is the JSON output of cl-lint in a repository's root, in a file named after the repository,
such as clpeak.json. Exits with 1 if a finding that is labelled true has gone.
"""
import argparse
import csv
import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

VERDICTS = ("true", "false", "deliberate", "unlabelled")
SAMPLE_SIZE = 25


class Finding(NamedTuple):
    repository: str
    file: str
    line: int
    check: str


def read_labels(path: Path) -> dict[Finding, str]:
    with path.open(newline="") as table:
        return {Finding(row["repository"].split("/")[-1], row["file"], int(row["line"]),
                        row["check"]): row["verdict"]
                for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)}


def read_run(path: Path) -> set[Finding]:
    return {Finding(path.stem, each["file"], each["line"], each["check"])
            for each in json.loads(path.read_text())["findings"]
            if each["category"] != "coverage"}


def sample(findings: list[Finding], seed: int | None) -> list[Finding]:
    """A draw for one check, which does not depend on the findings of the others."""
    if seed is None or len(findings) <= SAMPLE_SIZE:
        return findings
    return sorted(random.Random(seed).sample(findings, SAMPLE_SIZE))


def print_row(name: str, total: int, counts: Counter[str]) -> None:
    judged = counts["true"] + counts["false"]
    share = f"{counts['true'] / judged:.1%}" if judged else "-"
    print(f"{name:32}{total:9}", *(f"{counts[each]:10}" for each in VERDICTS), f"{share:>10}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", metavar="RUN", nargs="+", type=Path)
    parser.add_argument("--labels", type=Path, default=Path(__file__).with_name("labels.tsv"))
    parser.add_argument("--seed", type=int,
                        help=f"judge a random {SAMPLE_SIZE} of each check that has more")
    options = parser.parse_args()
    try:
        labels = read_labels(options.labels)
        found = {each for run in options.runs for each in read_run(run)}
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read a run or the labels: {error!r}")

    by_check: dict[str, list[Finding]] = defaultdict(list)
    for each in sorted(found):
        by_check[each.check].append(each)
    print(f"{'check':32}{'findings':>9}", *(f"{each:>10}" for each in (*VERDICTS, "precision")))
    judged: list[Finding] = []
    for check, findings in sorted(by_check.items()):
        drawn = sample(findings, options.seed)
        print_row(check, len(findings), Counter(labels.get(each, "unlabelled") for each in drawn))
        judged += drawn
    print_row("all", len(found), Counter(labels.get(each, "unlabelled") for each in judged))

    repositories = {run.stem for run in options.runs}
    gone = [each for each, verdict in labels.items()
            if verdict == "true" and each.repository in repositories and each not in found]
    for kind, findings in (("unlabelled", [each for each in judged if each not in labels]),
                           ("gone", gone)):
        for each in findings:
            print(kind, *each, sep="\t")
    return 1 if gone else 0


if __name__ == "__main__":
    sys.exit(main())
