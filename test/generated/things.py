"""What the machine keeps track of: objects, accesses and broken rules."""
from typing import NamedTuple

from program import WHOLE

# Neither surely legal nor surely one fault with one outcome. No program may do it.
DOUBT = "doubt"
# The same, for a command that races with one that has been flushed.
RACE = "race"
# Not for a legal program, and a fault if the right statement follows.
SUSPECT = "suspect"
# What lives until the process ends is no fault, but the layer counts it.
LEFT_OVER = "left over"


class Breach(NamedTuple):
    rule: str
    culprits: tuple  # the statements at which it is fair to report it


class Halt(Exception):
    """Nothing can be said about the rest of the run."""


class Thing:
    """An object, a host array or a mapping. No attribute is changed in place.

    `cells` has a pair (first value, step) for each half, or None where it is undefined.
    `remains` is what an array's last use left in it, if the text does not give the array back.
    """
    refs = 1
    cells = remains = (None, None)
    filled = launched = ahead = lingers = foreign = False
    maps = last = every = origin = 0
    storage = owner = behind = orphaned = stale = unheeded = parent = None
    copies = unsent = invalid = releases = ()

    def __init__(self, **attributes):
        self.__dict__ = attributes

    def put(self, part, cells):
        self.cells = tuple(cells[half] if half in part else self.cells[half] for half in WHOLE)
        self.filled = True


class Touch(NamedTuple):
    thing: int
    writes: bool
    part: tuple
