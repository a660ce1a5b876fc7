#!/usr/bin/env python3
"""Cuts sources short at seeded random places, and fails if cl-lint crashes or hangs on one.

The cut copy is put beside its source for a moment, so that it finds the same headers.
"""
import random
import sys
from pathlib import Path

import copies


def trial(tool: Path, source: Path, draw: random.Random) -> str:
    text = source.read_bytes()
    cut = text[:draw.randrange(len(text))]
    crash = copies.lint(tool, source, cut).crash
    return crash and crash + copies.keep(source, cut)


if __name__ == "__main__":
    sys.exit(copies.main(__doc__, trial, "cuts"))
