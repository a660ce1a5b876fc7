"""Run both front ends on a test file, and hold each against the file's FileCheck lines.

A warning that no line expects fails the test, and so does a wrong exit status. A test that
expects no warning also fails unless all its OpenCL calls were checked.
"""
import argparse
import json
import re
import subprocess
import sys
from pathlib import Path


def verify(name, output, options):
    expects = f"{options.prefix}:" in Path(options.file).read_text(errors="replace")
    if not expects:
        if "warning:" in output or "error:" in output:
            sys.exit(f"{name} should be silent, but said:\n{output}")
        return False
    command = ["FileCheck", options.file, f"--check-prefix={options.prefix}",
               "--implicit-check-not=warning:", "--implicit-check-not=error:"]
    if subprocess.run(command, input=output, text=True).returncode:
        sys.exit(f"{name} did not say what the test expects")
    return True


def require_checked(summary):
    """Silence proves nothing if the analysis gave up."""
    counts = re.search(r"(\d+) of (\d+) OpenCL calls? checked", summary)
    if not counts or counts[1] != counts[2] or "budgets hit" in summary:
        sys.exit(f"cl-lint is silent, but did not check every call within its budgets:\n{summary}")


def run(command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def messages(output):
    """The output without the quoted source lines, which hold the expectations themselves."""
    return "".join(line for line in output.splitlines(True) if not line.startswith(" "))


def main():
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    flags = ["--"] + words[split + 1:]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--strict", action="store_true", help="set the checks' Strict option")
    parser.add_argument("--prefix", default="CHECK")
    parser.add_argument("checks", help="names without 'opencl-', comma-separated; or 'all'")
    parser.add_argument("file")
    options = parser.parse_args(words[:split])

    names = [f"opencl-{name}" for name in options.checks.split(",")]
    if options.checks == "all":
        names = [line.split()[0] for line in run(["cl-lint", "--list-checks"]).stdout.splitlines()
                 if "off by default" not in line]
    checks = "--checks=-*," + ",".join(names)
    strict = [f"{name}.Strict" for name in names if options.strict]

    tool = run(["cl-lint", checks, *(f"--option={key}=true" for key in strict), options.file,
                *flags])
    found = verify("cl-lint", messages(tool.stdout), options)
    if tool.returncode != int(found):
        sys.exit(f"cl-lint exited with {tool.returncode}:\n{tool.stderr}")

    if not found:
        require_checked(tool.stderr)

    config = json.dumps({"CheckOptions": {key: True for key in strict}})
    tidy = run(["clang-tidy", "--quiet", f"--load={options.plugin}", checks, f"--config={config}",
                options.file, *flags, "-w"])
    verify("the plugin", messages(tidy.stdout), options)
    if tidy.returncode:
        sys.exit(f"clang-tidy exited with {tidy.returncode}:\n{tidy.stderr}")


main()
