"""save-meanwhile.py FILE: add a line to FILE at several stages of `cl-lint --fix`.

The line must survive, and the fix must be made in the right place or not at all.
"""
import shutil
import subprocess
import sys
import time
from pathlib import Path

SAVED = "// Saved.\n"
file, store = Path(sys.argv[1]), Path(".store")
before = file.read_text()
subprocess.run(["cl-lint", "--fix", file], check=True)
mended = file.read_text()
assert mended != before

# The bindings take long to parse, which keeps the run busy after it has read FILE.
Path("z.cpp").write_text("#include <CL/opencl.hpp>\nvoid z(cl::CommandQueue q) { q.finish(); }\n")
for entries in range(1, 5):
    shutil.rmtree(store, ignore_errors=True)
    file.write_text(before)
    run = subprocess.Popen(["cl-lint", "--fix", "-j1", f"--cache-dir={store}", file, "z.cpp"])
    while run.poll() is None and len(list(store.glob("cl-lint-*"))) < entries:
        time.sleep(0.001)
    Path("next").write_text(SAVED + before)
    Path("next").replace(file)
    run.wait()
    assert file.read_text() in (SAVED + before, SAVED + mended), file.read_text()
