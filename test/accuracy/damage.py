#!/usr/bin/env python3
"""Takes headers and declarations from sources at seeded random, as a checkout with no build lacks
them. Fails if cl-lint then crashes, or reports something that it does not in the whole source.

The damaged copy is put beside its source for a moment, so that it finds the same headers.
"""
import json
import random
import re
import sys
from pathlib import Path

import copies

Span = tuple[int, int]

# What may hold a brace or a semicolon that is none, then those themselves.
TOKEN = re.compile(rb"""//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\r?\n|[^\n])*|R"(\w*)\(.*?\)\1"
                       |"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\S""", re.S | re.M | re.X)
INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*[<"]', re.M)
DEFINE = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+(?!_*CL_)(\w+)(?:\\\r?\n|[^\n])*", re.M)
CONDITION = re.compile(rb"^[ \t]*#[ \t]*(?:el)?if.*", re.M)


def declarations(text: bytes) -> list[Span]:
    """The types, variables and prototypes at file scope, and the macros that no #if tests."""
    tested = set(re.findall(rb"\w+", b" ".join(CONDITION.findall(text))))
    found = [macro.span() for macro in DEFINE.finditer(text) if macro[1] not in tested]
    depth, start = 0, None
    for token in TOKEN.finditer(text):
        word = token[0].lstrip()
        if word.startswith((b"//", b"/*", b"#")):
            start = start if depth else None
            continue
        start = token.start() if start is None else start
        depth += (word in b"{(") - (word in b"})")
        if not depth and word == b";":
            found.append((start, token.end()))
        ends_function = word == b"}" and not re.match(rb"[ \w*,]*;", text[token.end():])
        if not depth and (word == b";" or ends_function):
            start = None
    return found


def damage(text: bytes, draw: random.Random) -> bytes:
    """Every line keeps its number."""
    share = draw.choice([0.15, 0.4, 1])
    for start, end in declarations(text):
        if draw.random() < share / 2:
            text = text[:start] + re.sub(rb"[^\n]", b" ", text[start:end]) + text[end:]
    return INCLUDE.sub(lambda line: line[0] + b"no-" * (draw.random() < share), text)


def places(report: str, with_notes: bool) -> set[tuple[str, str, int]]:
    """A fault moves between a helper and its caller with what is known, so notes count too."""
    return {(finding["check"], "" if copies.PREFIX in place["file"] else place["file"],
             place["line"])
            for finding in json.loads(report or '{"findings": []}')["findings"]
            if finding["category"] != "coverage"
            for place in [finding, *(finding["notes"] if with_notes else [])]}


def trial(tool: Path, source: Path, draw: random.Random) -> str:
    text = source.read_bytes()
    damaged = damage(text, draw)
    whole, part = (copies.lint(tool, source, each) for each in (text, damaged))
    new = places(part.report, False) - places(whole.report, True)
    problem = whole.crash or part.crash or "".join(
        f"{check} at {file or source.name}:{line} is new\n" for check, file, line in sorted(new))
    return problem and problem + copies.keep(source, damaged)


if __name__ == "__main__":
    sys.exit(copies.main(__doc__, trial, "damaged sources"))
