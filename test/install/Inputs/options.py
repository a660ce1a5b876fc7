"""options.py FILE: require the file to name every option and format that cl-lint --help lists."""
import re
import subprocess
import sys
from pathlib import Path

usage = subprocess.check_output(["cl-lint", "--help"], text=True)
# --help-list is LLVM's own variant of --help.
words = set(re.findall(r"^ +=?((?<==)\w+|--?[a-z][a-z-]*)", usage, re.M)) - {"--help-list"}
assert {"-p", "--checks", "sarif"} <= words, words
text = Path(sys.argv[1]).read_text()
missing = sorted(word for word in words if not re.search(rf"(?<![\w-]){word}(?![\w-])", text))
if missing:
    sys.exit(f"{sys.argv[1]} lacks {' '.join(missing)}")
