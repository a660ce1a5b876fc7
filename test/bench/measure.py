"""Runs commands, and measures their time and memory."""
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    cpu: float
    wall: float
    mib: float
    failures: int = 0
    output: str = ""


def descendants(process):
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        for child in children.read_text().split():
            yield child
            yield from descendants(child)


def kib_in_use():
    """Of all our child processes together. A page that several share counts once."""
    total = 0
    try:
        for process in descendants(os.getpid()):
            for line in Path(f"/proc/{process}/smaps_rollup").read_text().splitlines():
                total += int(line.split()[1]) if line.startswith("Pss:") else 0
    except OSError:
        pass  # One has just ended.
    return total


def execute(command, folder):
    with TemporaryFile() as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return process.returncode, usage, output.read().decode(errors="replace")


def measure(commands, jobs=1, success=(0,)):
    """Runs pairs of a command and its folder, `jobs` at a time."""
    samples, done = [0], threading.Event()

    def sample():
        while not done.wait(SAMPLE_SECONDS):
            samples.append(kib_in_use())

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    start = time.monotonic()
    with ThreadPoolExecutor(jobs) as pool:
        statuses, usages, outputs = zip(*pool.map(lambda pair: execute(*pair), commands))
    wall = time.monotonic() - start
    done.set()
    sampler.join()
    return Cost(sum(usage.ru_utime + usage.ru_stime for usage in usages), wall,
                max(*samples, *(usage.ru_maxrss for usage in usages)) / 1024,
                sum(status not in success for status in statuses), "".join(outputs))


def medians(trials, runs):
    """Takes the trials in turn, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(runs)]
    return {name: Cost(*(median(each[name][field] for each in rounds) for field in range(3)),
                       max(each[name].failures for each in rounds), rounds[-1][name].output)
            for name in trials}
