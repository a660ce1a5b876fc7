"""terminal.py COMMAND...: run on a terminal, and print the output with ESC and CR spelled out."""
import contextlib
import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
child = subprocess.Popen(sys.argv[1:], stdout=theirs, stderr=theirs,
                         env={**os.environ, "TERM": "xterm"})
os.close(theirs)
output = b""
# Linux ends a terminal's output with an error.
with contextlib.suppress(OSError):
    while chunk := os.read(ours, 4096):
        output += chunk
print(output.decode().replace("\r\n", "\n").replace("\r", "<CR>").replace("\x1b", "<ESC>"))
sys.exit(child.wait())
