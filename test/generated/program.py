"""The abstract program: a tree of operations on variables, free of any language."""
from itertools import product
from typing import NamedTuple

# Every array has LENGTH unsigned ints. An operation covers one of its halves, or both.
LENGTH = 64
LOW, HIGH, WHOLE = (0,), (1,), (0, 1)

# The parameters of each kernel: a buffer that it reads, writes or updates, a number, local memory.
KERNELS = {
    "add": ("update", "number"),
    "ramp": ("write", "number"),
    "scale": ("write", "read", "number"),
    "combine": ("write", "read", "read"),
    "relay": ("write", "read", "local"),
}
KERNEL_SOURCE = """\
#define I get_global_id(0)
kernel void add(global uint *v, uint k) { v[I] += k; }
kernel void ramp(global uint *out, uint k) { out[I] = k + I; }
kernel void scale(global uint *out, global const uint *in, uint k) { out[I] = in[I] * k; }
kernel void combine(global uint *out, global uint *a, global uint *b) { out[I] = a[I] + b[I]; }
kernel void relay(global uint *out, global const uint *in, local uint *t) {
  t[get_local_id(0)] = in[I];
  out[I] = t[get_local_id(0)] + 1;
}
"""


class Var(NamedTuple):
    """`detail` is a kernel's name, a host array's storage, or the part that a pointer maps."""
    id: int
    type: str
    detail: object = None


DEVICE, CONTEXT, PROGRAM = Var(0, "device"), Var(1, "context"), Var(2, "program")
SUM, SIZE, ROUNDS = Var(3, "sum"), Var(4, "size"), Var(5, "rounds")
FLAG, LEVEL = Var(6, "flag"), Var(7, "level")
FIRST_FREE_ID = 8

# The values of each input under which a program is checked. A run takes the last count of rounds.
INPUTS = {FLAG: (0, 1), LEVEL: (0, 1), ROUNDS: (0, 1, 3)}

HANDLES = ("context", "program", "kernel", "queue", "buffer", "event", "image", "grid")
ARRAYS = ("host", "sheet")
HEAP_STORAGE = ("malloc", "vector", "unique")
COMMANDS = ("write", "read", "copy", "fill", "launch", "map", "unmap", "marker", "blit",
            "dispatch")


class Op(NamedTuple):
    """A statement. `Machine` has a method for each kind, which defines the fields that it uses."""
    kind: str
    id: int = 0
    target: Var = None  # is assigned
    subject: Var = None
    source: Var = None
    queue: Var = None
    waits: tuple = ()
    event: Var = None  # is assigned
    counter: Var = None  # a loop's counter, which is added to `value`
    value: int = 0
    slot: int = 0
    part: tuple = WHOLE
    blocking: bool = False
    mode: str = ""
    access: str = "READ_WRITE"
    host_access: str = ""
    shape: tuple = None  # one of shapes.py
    twist: str = ""  # a fault in how the statement is written
    style: int = 0
    body: tuple = ()
    orelse: tuple = ()

    def choice(self, topic, options):
        """One of the options, the same whenever this statement is printed."""
        return options[(self.style >> 5 * topic) % len(options)]


class Program(NamedTuple):
    body: tuple
    bindings: bool
    inputs: tuple
    fixed_size: bool
    homes: dict = {}  # "global", "field", "global array" or "field array"; otherwise a local
    bare: tuple = ()  # locals that are declared without a value
    errors: str = "macro"
    files: int = 1
    wrappers: bool = False
    methods: bool = False
    container: str = "array"  # or "vector", "map", "named" or "shared"
    logging: int = 0  # one statement in so many is followed by a call of an unseen logger
    library: bool = False  # main is not linted, if it only opens, repeats a frame, and closes
    naming: int = 0

    def worlds(self):
        """Every combination of inputs."""
        return [dict(zip(self.inputs, values))
                for values in product(*(INPUTS[var] for var in self.inputs))]


def walk(block):
    for op in block:
        yield op
        if op.body or op.orelse:
            yield from walk(op.body + op.orelse)


def assigned(op):
    """The variables that a statement itself assigns."""
    changes_subject = op.kind in ("swap", "free") or op.kind == "release" and op.mode == "clear"
    return [var for var in (op.target, op.event, changes_subject and op.subject,
                            op.kind == "swap" and op.source, op.kind in ("sum", "digest") and SUM)
            if var]


IMPLIED = {
    "context": (DEVICE,), "queue": (CONTEXT, DEVICE), "build": (CONTEXT, DEVICE),
    **dict.fromkeys(("create", "grid", "image"), (CONTEXT, SIZE)),
    "sum": (SUM, SIZE), "digest": (SUM, SIZE), "part": (DEVICE, SIZE),
    **dict.fromkeys(("alloc", "write", "read", "copy", "fill", "launch", "map", "store", "move",
                     "query", "arg", "sheet", "blit", "bind", "dispatch"), (SIZE,)),
}


def mentioned(op):
    """The variables that a statement itself names."""
    named = (op.queue, op.subject, op.source, op.target, op.event, op.counter, *op.waits)
    frees_svm = op.kind == "release" and op.subject.type == "svm"
    return [*filter(None, named), *((CONTEXT,) if frees_svm else IMPLIED.get(op.kind, ()))]


def variables(block, which=mentioned):
    """The variables of a block, in order of appearance."""
    return list(dict.fromkeys(var for op in walk(block) for var in which(op)))


def blocks(block, path=()):
    """Each block in a tree, with its path: pairs of an index and "body" or "orelse"."""
    yield path, block
    for index, op in enumerate(block):
        for arm in ("body", "orelse"):
            if getattr(op, arm):
                yield from blocks(getattr(op, arm), (*path, (index, arm)))


def splice(block, path, start, stop, ops):
    """The tree with `ops` in place of a range of the block at `path`."""
    if not path:
        return (*block[:start], *ops, *block[stop:])
    index, arm = path[0]
    inner = splice(getattr(block[index], arm), path[1:], start, stop, ops)
    return (*block[:index], block[index]._replace(**{arm: inner}), *block[index + 1:])


def next_id(block):
    return max(op.id for op in walk(block)) + 1


def owners(program):
    """For each local, the id of the innermost helper that holds all its uses; 0 is main."""
    chains = dict.fromkeys((SUM, SIZE, *program.inputs), (0,))

    def visit(block, chain):
        for op in block:
            for var in mentioned(op):
                known = chains.setdefault(var, chain)
                if known is not chain:
                    chains[var] = tuple(helper for helper in known if helper in chain)
            if op.body or op.orelse:
                visit(op.body + op.orelse, (*chain, op.id) if op.kind == "helper" else chain)

    visit(program.body, (0,))
    return {var: chain[-1] for var, chain in chains.items() if var not in program.homes}
