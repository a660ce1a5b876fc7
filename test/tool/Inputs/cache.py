"""cache.py TRIAL: treat the cache badly, and hold every run to the output of one with no cache."""
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

COMMAND = ["cl-lint", "--verbose", "--format=json", "--cache-dir=.store"]
STORE = Path(".store")


def start(*options):
    return subprocess.Popen([*COMMAND, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def outcome(process):
    return *process.communicate(), process.returncode


def check(process):
    if (found := outcome(process)) != WANTED:
        sys.exit(f"the output is\n{found}\nand not\n{WANTED}")


def check_all_is_cached():
    summary = outcome(start("--cache-stats"))[1].decode()
    if "0 parsed after shared headers; the analysis was in the cache" not in summary:
        sys.exit("the cache was not rebuilt:\n" + summary)


def damage():
    dice = random.Random(8)

    def flipped(data):
        at = dice.randrange(len(data))
        return data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1:]

    check(start())
    another = min(STORE.glob("cl-lint-*")).read_bytes()
    for harm in (flipped, flipped, lambda data: data[:dice.randrange(len(data))], lambda _: b"",
                 lambda data: data + b"\0", lambda _: another):
        for entry in sorted(STORE.glob("cl-lint-*")):
            entry.write_bytes(harm(entry.read_bytes()))
        check(start())
        check_all_is_cached()


def race():
    for process in [start() for _ in range(4)]:
        check(process)
    check_all_is_cached()


def kill():
    for entries in range(1, 5):
        shutil.rmtree(STORE, ignore_errors=True)
        process = start()
        while process.poll() is None and len(list(STORE.glob("cl-lint-*"))) < entries:
            time.sleep(0.001)
        process.kill()
        outcome(process)
        check(start())


WANTED = outcome(start("--no-cache"))
if WANTED[2] != 1 or STORE.exists():
    sys.exit(f"the project should have findings, and no cache: {WANTED}")
{trial.__name__: trial for trial in (damage, race, kill)}[sys.argv[1]]()
