"""complete.py ROOT: name each page, outcome, test and reproduction that a check on stdin lacks."""
import re
import sys
from pathlib import Path

OUTCOMES = {"Plain PoCL": "Plain PoCL", "Strict layer": "Strict layer", "GPU": r"GPU( \(.+\))?"}


def lacking(root, name):
    page = f"docs/checks/{name}.md"
    for pattern in (page, f"test/checks/{name}*", f"test/runtime/{name}*"):
        if not any(root.glob(pattern)):
            yield pattern
    if not (root / page).exists():
        return
    why = (root / page).read_text().partition("\n## Why\n")[2].partition("\n## ")[0]
    if f"`test/runtime/{name}.c`" not in why:
        yield f"the name of its reproduction under 'Why' in {page}"
    for label, pattern in OUTCOMES.items():
        if not re.search(rf"^- {pattern}: \S", why, re.M):
            yield f"the outcome '- {label}: ...' under 'Why' in {page}"


names = [line.split()[0].removeprefix("opencl-") for line in sys.stdin]
if not names:
    sys.exit("no check is listed")
missing = [f"opencl-{name} lacks {part}" for name in names
           for part in lacking(Path(sys.argv[1]), name)]
if missing:
    sys.exit("\n".join(missing))
