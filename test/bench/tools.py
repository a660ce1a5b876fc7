"""The programs that are compared, each on the same files with the same flags."""
import json
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from measure import measure

SOURCES = (".c", ".cc", ".cpp", ".cxx")
CHEAP_CHECK = "misc-unused-alias-decls"


def commands_for(root, flags, folder=None):
    """Entries of a compilation database for a tree that has none."""
    files = [root] if root.is_file() else sorted(root.rglob("*"))
    return [{"directory": str(folder or Path.cwd()), "file": str(path),
             "arguments": ["cc", *flags]}
            for path in files if path.suffix in SOURCES]


def read_commands(database, flags):
    """The entries, one for each file, without the words that name an input or an output."""
    entries = {}
    for entry in json.loads(database.read_text()):
        folder = Path(entry["directory"])
        file = (folder / entry["file"]).resolve()
        words, kept = iter((entry.get("arguments") or shlex.split(entry["command"]))[1:]), []
        for word in words:
            if word in ("-o", "-MF", "-MT", "-MQ"):
                next(words, None)
            elif word not in ("-c", "-MD", "-MMD") and (folder / word).resolve() != file:
                kept.append(word)
        if file.suffix in SOURCES:
            entries[file] = {"directory": str(folder), "file": str(file),
                             "arguments": ["cc", *kept, *flags]}
    return list(entries.values())


@dataclass
class Subject:
    """Source files, and the means to run each tool on them."""
    entries: list
    paths: list  # what cl-lint is given: the files, or the folder that holds just them
    build: Path
    scratch: Path
    jobs: int

    def __post_init__(self):
        cache = (self.build / "CMakeCache.txt").read_text()
        self.llvm = Path(re.search(r"^LLVM_LIBRARY:\w+=(.*)/lib/", cache, re.M)[1]) / "bin"
        self.cache = self.scratch / "cache"
        (self.scratch / "compile_commands.json").write_text(json.dumps(
            [{**entry, "arguments": [*entry["arguments"], "-c", entry["file"]]}
             for entry in self.entries]))

    def on_each_file(self, command):
        return measure([(command(entry["file"], entry["arguments"][1:]), entry["directory"])
                        for entry in self.entries], self.jobs)

    def tidy(self, *options):
        return self.on_each_file(lambda file, flags: [
            self.llvm / "clang-tidy", "--quiet", "--config={}", *options, file, "--", *flags, "-w"])

    def clang(self):
        return self.on_each_file(
            lambda file, flags: [self.llvm / "clang", "-fsyntax-only", *flags, "-w", file])

    def warm(self, jobs=None, options=(), folder="."):
        command = [self.build / "bin/cl-lint", f"-j{jobs or self.jobs}", "-p", self.scratch,
                   f"--cache-dir={self.cache}", *options, *self.paths]
        return measure([(command, folder)], success=(0, 1))

    def cold(self, jobs=None):
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.warm(jobs)

    def cppcheck(self):
        return self.on_each_file(lambda file, flags: [
            "cppcheck", "--quiet", *(flag for flag in flags if re.match("-[IDU].", flag)), file])


TOOLS = {
    "clang": Subject.clang,
    "cl-lint": Subject.cold,
    "cl-lint-warm": Subject.warm,
    "cl-lint-j1": lambda subject: subject.cold(1),
    "analyzer": lambda subject: subject.tidy("--checks=-*,clang-analyzer-*"),
    "cppcheck": Subject.cppcheck,
    "cheap-check": lambda subject: subject.tidy(f"--checks=-*,{CHEAP_CHECK}"),
    "plugin": lambda subject: subject.tidy(
        f"--load={subject.build / 'lib/libcl-lint-tidy.so'}",
        "--checks=-*,opencl-*,-opencl-unchecked-error"),
}
