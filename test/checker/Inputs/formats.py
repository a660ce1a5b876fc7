"""Checks each format of cl-lint-run's report. It is given the folder of steps.c."""
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes

NAME = b'a "b" 50%#\\\x1b\xc3\xa9\xff.c'
CHECK = "opencl-use-after-unmap"

inputs = Path(sys.argv[1])
source = (inputs / "steps.c").read_text()
Path(os.fsdecode(NAME)).write_text(source)
subprocess.check_call(["cc", "-g", "-I", inputs, NAME, "-lOpenCL", "-o", "steps"])


def line_of(text):
    return source[:source.index(text)].count("\n") + 1


def run(*words):
    return subprocess.run(["cl-lint-run", *words], capture_output=True)


FAULT, MAP, UNMAP = map(line_of, ["value %d", "clEnqueueMapBuffer", "clEnqueueUnmapMemObject"])

ended = run("--output=report.txt", "./steps", "fault")
text = Path("report.txt").read_bytes()
assert ended.returncode == 1 and ended.stdout == b"value 7\n" and text == ended.stderr, ended
assert text.startswith(NAME.replace(b"\x1b", b"?") + b":%d:" % FAULT), text

# The report is written after a crash too.
ended = run("--format=json", "--output=report.json", "./steps", "fault", "fault", "crash")
report = json.loads(Path("report.json").read_bytes())
[finding] = report["findings"]
assert ended.returncode == -signal.SIGSEGV and report["summary"]["signal"] == signal.SIGSEGV, ended
assert (finding["check"], finding["category"], finding["count"]) == (CHECK, "correctness", 2)
assert (finding["file"], finding["line"]) == (NAME.decode(errors="replace"), FAULT), finding
assert [each["function"] for each in finding["stack"]] == ["readAfterUnmap", "take", "main"]
assert [each["line"] for each in finding["notes"]] == [MAP, UNMAP], finding

ended = run("--format=sarif", "--output=report.sarif", "./steps", "fault", "fault")
[log] = json.loads(Path("report.sarif").read_bytes())["runs"]
[result] = log["results"]
assert ended.returncode == 1 and log["invocations"][0]["executionSuccessful"], ended
assert (result["ruleId"], result["level"], result["occurrenceCount"]) == (CHECK, "error", 2)
assert result["message"]["text"] == finding["message"], result
assert CHECK in [each["id"] for each in log["tool"]["driver"]["rules"]]
places = [each["physicalLocation"] for each in result["locations"] + result["relatedLocations"]]
assert [each["region"]["startLine"] for each in places] == [FAULT, MAP, UNMAP], places
uri = places[0]["artifactLocation"]["uri"]
assert unquote_to_bytes(uri) == NAME and uri.isascii() and not set(uri) & set(' "#\\'), uri
assert [len(each["frames"]) for each in result["stacks"]] == [3, 3, 3], result

# Without --output, it goes to standard output.
ended = run("--format=json", "./steps", "leak")
report = json.loads(ended.stdout)
assert ended.returncode == 0 and report["findings"] == [], ended
assert report["summary"]["callsSeen"] > 0 and report["summary"]["onlyWithStrict"] == 1, report
