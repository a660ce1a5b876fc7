"""Runs a program under cl-lint-run, and compares the findings with the comments in its source.

    verify.py [--silent] SOURCE REPORT [OPTION...] PROGRAM [ARGUMENT...]

A comment is about the next line of code. TEXT is a part of the message:

    // warning: TEXT [CHECK]        a finding, seen once; CHECK lacks its "opencl-"
    // warning: TEXT [CHECK] x20    one that is seen 20 times; with x20+, at least that often
    // minor: TEXT [CHECK]          one that only --strict shows
    // note: TEXT                   a note of a finding

Every comment must be met, and every finding must have its comment. With --silent the comments do
not count, and even --strict must find nothing. The program itself must succeed.
"""
import json
import re
import subprocess
import sys
from pathlib import Path

COMMENT = re.compile(r"\s*// (warning|minor|note): (.*?)(?: \[([a-z-]+)\](?: x(\d+\+?))?)?")


def comments_in(source):
    """Yields the kind, line, text, check and count of each."""
    waiting = []
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := COMMENT.fullmatch(line):
            waiting.append(match.groups())
        elif not line.lstrip().startswith("//"):
            for kind, text, check, count in waiting:
                yield kind, number, text, f"opencl-{check}", count or "1"
            waiting = []


def line_in(source, remark):
    """The innermost line of the source, so that a helper's call counts for its caller."""
    frames = (each for each in remark["stack"] if Path(each["file"]).name == source.name)
    return next(frames, {"line": 0})["line"]


def is_seen(finding, check, count):
    times = finding["count"]
    return finding["check"] == check and (
        times >= int(count[:-1]) if count.endswith("+") else times == int(count))


def differences(source, comments, findings):
    notes = [note for each in findings for note in each["notes"]]
    left = list(findings)
    for kind, line, text, check, count in comments:
        met = [each for each in (notes if kind == "note" else left)
               if line_in(source, each) == line and text in each["message"]
               and (kind == "note" or is_seen(each, check, count))]
        if not met:
            yield f"{source}:{line}: missing {kind}: {text}"
        elif kind != "note":
            left.remove(met[0])
    for each in left:
        yield (f"{source}:{line_in(source, each)}: unexpected: {each['message']} "
               f"[{each['check']}] x{each['count']}")


def main(words):
    is_silent = words[0] == "--silent"
    source, output, *command = words[is_silent:]
    source, output = Path(source), Path(output)
    if is_silent:
        command.insert(0, "--strict")
    comments = [each for each in comments_in(source)
                if not is_silent and (each[0] != "minor" or "--strict" in command)]
    output.unlink(missing_ok=True)
    status = subprocess.call(["cl-lint-run", "--format=json", f"--output={output}", *command])
    report = json.loads(output.read_text())
    problems = list(differences(source, comments, report["findings"]))
    if report["summary"].get("exitStatus") != 0:
        problems.append(f"the program failed: {report['summary']}")
    elif status != (0 if is_silent else 1):
        problems.append(f"cl-lint-run ended with {status}")
    return "\n".join(problems) or 0


sys.exit(main(sys.argv[1:]))
