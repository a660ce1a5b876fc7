"""exits.py [--one-line] STATUS COMMAND...: require an exit status, and print all that was said.

With --one-line, the command must say one line on standard error and nothing on standard output.
"""
import subprocess
import sys

words = sys.argv[1:]
one_line = words[0] == "--one-line"
status, *command = words[one_line:]
run = subprocess.run(command, capture_output=True, encoding="utf-8")
said = run.stdout + run.stderr
if run.returncode != int(status):
    sys.exit(f"exited with {run.returncode}, not {status}:\n{said}")
if one_line and (run.stdout or len(run.stderr.splitlines()) != 1):
    sys.exit(f"expected one line on standard error, but got:\n{said}")
print(said, end="")
