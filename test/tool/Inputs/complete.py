"""complete.py ROOT: name each page, test and reproduction that a check listed on stdin lacks."""
import sys
from pathlib import Path

root = Path(sys.argv[1])
names = [line.split()[0].removeprefix("opencl-") for line in sys.stdin]
if not names:
    sys.exit("no check is listed")
missing = [f"opencl-{name} lacks {pattern}" for name in names
           for pattern in (f"docs/checks/{name}.md", f"test/checks/{name}*",
                           f"test/runtime/{name}*")
           if not any(root.glob(pattern))]
if missing:
    sys.exit("\n".join(missing))
