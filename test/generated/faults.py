"""Injects one fault: a random edit, kept if the machine finds that it breaks the wanted rule alone.

An edit is a function of the dice and a program. It returns the new body, or None.
"""
from typing import NamedTuple

from machine import simulate
from program import (COMMANDS, HIGH, KERNELS, ROUNDS, WHOLE, Op, blocks, next_id, splice, variables,
                     walk)
from shape_kernels import SHAPED_KERNELS
from things import DOUBT, LEFT_OVER, RACE, SUSPECT

ATTEMPTS = 60


def where(*kinds, on=None, **fields):
    """A test for statements of some kinds; `on` has the types of their subject or target."""
    def matches(op):
        return (op.kind in kinds and (not on or (op.subject or op.target).type in on.split())
                and all(wanted(getattr(op, name)) if callable(wanted)
                        else getattr(op, name) == wanted for name, wanted in fields.items()))
    return matches


def edit(matches, replacement, language=None):
    """Replaces a statement with `replacement(op, dice, program)`, a list."""
    def apply(dice, program):
        if language not in (None, "C++" if program.bindings else "C"):
            return None
        site = dice.pick([(path, index, op) for path, block in blocks(program.body)
                          for index, op in enumerate(block) if matches(op)])
        if site:
            path, index, op = site
            return splice(program.body, path, index, index + 1, replacement(op, dice, program))
    return apply


def fresh(op, program, offset=0, **fields):
    return op._replace(id=next_id(program.body) + offset, **fields)


def delete(matches, language=None):
    return edit(matches, lambda *_: [], language)


def change(matches, language=None, **fields):
    return edit(matches, lambda op, *_: [op._replace(**fields)], language)


def twist(name, matches, language=None):
    return change(matches, language, twist=name)


def confuse(matches, field):
    """Names another variable of the same type."""
    def replacement(op, dice, program):
        old = getattr(op, field)
        return [op._replace(**{field: dice.pick(
            [var for var in variables(program.body)
             if (var.type, var.detail) == (old.type, old.detail)])})]
    return edit(matches, replacement)


def positions(block, path=()):
    """Each statement's path and index in the order of the text, and each block's end."""
    for index, op in enumerate(block):
        yield path, index, op
        for arm in ("body", "orelse"):
            if getattr(op, arm):
                yield from positions(getattr(op, arm), (*path, (index, arm)))
    yield path, len(block), None


def put(matches, direction, make=None):
    """Moves a statement earlier (-1) or later (1), or puts `make(op, dice)` there instead."""
    def apply(dice, program):
        places = list(positions(program.body))
        start = dice.pick([at for at, (_, _, op) in enumerate(places) if op and matches(op)])
        if start is None:
            return None
        end = start + direction * dice.between(1, dice.pick((3, 8, 30)))
        if not 0 <= end < len(places):
            return None
        op, (path, index, _) = places[start][2], places[end]
        new = make(op, dice) if make else op
        body = splice(program.body, path, index, index,
                      [fresh(new, program, counter=None, event=None if make else op.event)])
        return body if make else delete(op.__eq__)(dice, program._replace(body=body))
    return apply


def repeat(matches, **fields):
    return put(matches, 1, lambda op, _: op._replace(waits=(), **fields))


def access(field, kind=None, **fields):
    """Makes a host access through a variable of a statement."""
    def make(op, dice):
        var = getattr(op, field)
        return Op(kind or dice.pick(("sum", "sum", "store")), subject=var, value=1000,
                  part=var.detail if var.type == "pointer" else op.part, style=dice.style(),
                  **fields)
    return make


def precede(matches, make, language=None):
    return edit(matches, lambda op, _, program: [fresh(make(op), program), op], language)


def recreate(op, dice, program):
    """A release and a creation from the host's data, in place of a write."""
    return [fresh(Op("release", subject=op.subject, mode="clear"), program),
            fresh(Op("create", target=op.subject, source=op.source, mode="copy", style=op.style),
                  program, 1)]


def unchain(dice, program):
    """Drops a wait list, and the flush that went with it."""
    site = dice.pick([(path, index, op) for path, block in blocks(program.body)
                      for index, op in enumerate(block[1:]) if op.kind in COMMANDS and op.waits
                      and block[index].kind == "flush"])
    if site:
        path, index, op = site
        return splice(program.body, path, index, index + 2, [op._replace(waits=())])


def misguard(kind, on=None):
    """Edits that invert or drop the condition of a branch that has such a statement."""
    def matches(op):
        return op.kind in ("if", "ifset") and any(map(where(kind, on=on), walk([op])))
    return (edit(lambda op: op.kind == "if" and matches(op),
                 lambda op, *_: [op._replace(value=1 - op.value)]),
            edit(matches, lambda op, *_: op.body + op.orelse))


class Fault(NamedTuple):
    edits: tuple
    weight: int = 3
    also: tuple = ()  # other checks that describe the fault as well
    counter: str = ""  # the layer's counter that the fault raises, if it only costs time
    layer: bool = True  # the layer shows the fault, or at least does not hide it


def slip(*edits, also=()):
    return Fault(edits, 1, also)


def is_buffer(var):
    return bool(var) and var.type == "buffer"


def too_low(*types):
    """Edits that move a box until its last row is outside an object of one of the types."""
    return [twist(f"{end} too low", lambda op, end=end, field=field: (
        BOX(op) and getattr(op, field).type in types and getattr(op.shape, end).rows))
        for end, field in (("source", "source"), ("target", "subject"))]


def joins(*types):
    """A test for commands that move a box between objects of just these types."""
    return lambda op: BOX(op) and {op.source.type, op.subject.type} == set(types)


def has_careless_twin(var):
    return var.detail in SHAPED_KERNELS and len(SHAPED_KERNELS[var.detail].tests) > 1


def shorten(op, dice, program):
    """A sub-buffer with one word too few."""
    return [op._replace(shape=op.shape._replace(length=op.shape.length - 1))]


IMAGE, PART, BOX = where("image"), where("part"), where("blit", mode="")
MAP, UNMAP, RELEASE = where("map"), where("unmap"), where("release")
BUFFER_UNMAP, SVM_UNMAP = where("unmap", on="buffer"), where("unmap", on="svm")
POINTER_ACCESS = where("sum", "store", on="pointer")
TRANSFER = where("read", "write", on="buffer")
SYNCHRONIZATION = where("finish", "wait", "barrier")
MEMORY_RELEASE = where("release", on="buffer svm")
OBJECT_RELEASE = where("release", on="buffer event svm")
CREATE, LENDING = where("create", on="buffer"), where("create", mode="use")
NUMBER_ARG = where("arg", source=None, mode="")

# Each key is the name of the check that has to report the fault.
FAULTS = {
    "use-after-unmap": Fault((put(POINTER_ACCESS, 1), put(BUFFER_UNMAP, -1), *misguard("unmap"),
                              put(BUFFER_UNMAP, 1, access("source")),
                              confuse(POINTER_ACCESS, "subject")), 4),
    "double-unmap": Fault((repeat(UNMAP), *misguard("unmap"))),
    "missing-unmap": Fault((delete(UNMAP), put(UNMAP, 1), *misguard("unmap"))),
    "unmap-pointer-mismatch": Fault((
        twist("moved pointer", BUFFER_UNMAP), confuse(BUFFER_UNMAP, "subject"),
        confuse(BUFFER_UNMAP, "source")), 2),
    "use-while-mapped": Fault((put(UNMAP, 1), put(MAP, -1), put(where("launch", "fill"), 1),
                               repeat(where("launch"))), 4),
    "map-access-mode": Fault((change(MAP, mode="read"), change(MAP, mode="invalidate"),
                              put(where("map", mode="read"), 1, access("target", "store")))),
    "map-bounds": Fault((
        twist("one past the end", POINTER_ACCESS),
        twist("offset twice", where("sum", "store", subject=lambda var: var.detail == HIGH))),
        2),
    "overlapping-map": Fault((put(MAP, -1), put(UNMAP, 1), confuse(MAP, "subject")), 1),
    "svm-unmapped-access": Fault((
        put(where("read", "write", "fill", on="svm"), 1, access("subject")),
        put(SVM_UNMAP, 1, access("source")), put(SVM_UNMAP, -1)), also=("use-after-unmap",)),
    "host-ptr-flags": slip(twist("no pointer", where("create", source=bool)),
                           twist("no flag", where("create", source=bool)),
                           twist("use and copy", LENDING)),
    "host-ptr-unmapped-access": Fault((put(LENDING, 1, access("source")),
                                       put(where("sum", "store", on="host"), 1))),
    "host-ptr-lifetime": Fault((put(where("free"), -1),), 2, layer=False),
    "stale-host-copy": Fault((put(where("create", mode=lambda mode: "copy" in mode), 1,
                                  access("source", "store", mode="hopeful")),), 2),
    "uninitialized-buffer": Fault((
        delete(where("write", "fill", "copy", "launch")), *misguard("write"),
        change(where("create", source=bool), mode="plain", source=None))),
    "host-access-flags": Fault([change(CREATE, host_access=access)
                                for access in ("READ_ONLY", "WRITE_ONLY", "NO_ACCESS")], 1),
    "unfinished-transfer": Fault((
        delete(SYNCHRONIZATION), change(where("read", "write", "map"), blocking=False),
        put(SYNCHRONIZATION, 1), confuse(where("finish"), "queue"), *misguard("finish"),
        put(where("write", blocking=False), 1, access("source", "store"))), 4),
    "wait-list": slip(twist("count without list", where(*COMMANDS, waits=()), "C"),
                      twist("list without count", where(*COMMANDS, waits=bool), "C")),
    "queue-ordering": Fault((delete(SYNCHRONIZATION), unchain, confuse(where(*COMMANDS), "queue")),
                            also=("unfinished-transfer",)),
    "profiling": Fault((change(where("queue"), mode=""), delete(SYNCHRONIZATION),
                        put(where(*COMMANDS, event=bool), 1,
                            lambda op, _: Op("profile", subject=op.event))), 2),
    "svm-free-in-use": Fault((delete(SYNCHRONIZATION), put(where("release", on="svm"), -1)), 2),
    "leak": Fault((delete(OBJECT_RELEASE), *misguard("release"), repeat(where("retain")),
                   precede(where("release", on="buffer event"),
                           lambda op: Op("retain", subject=op.subject, mode="raw"))), 4),
    "use-after-release": Fault((put(RELEASE, -1), delete(where("retain")), *misguard("release"),
                                change(where("alias"), "C", mode="borrow")), 4),
    "double-release": Fault((
        repeat(OBJECT_RELEASE), change(where("alias"), "C", mode="borrow"), *misguard("release"),
        delete(where("retain")),
        precede(where("release", on="buffer event"), lambda op: op._replace(mode="raw"), "C++"))),
    "uninitialized-handle": Fault((change(where(*COMMANDS, event=bool), event=None),
                                   *misguard("release"), delete(CREATE)), 2, ("wait-list",)),
    "stale-kernel-arg": Fault((put(MEMORY_RELEASE, -1), delete(where("arg"))), 2),
    "wrong-deallocator": slip(twist("free", where("release", on="svm")),
                              twist("free", where("unmap", event=None))),
    "invalid-flags": slip(twist("two accesses", where("create", on="buffer", access="READ_ONLY")),
                          twist("invalidate and read", where("map", mode="invalidate"))),
    "handle-type": slip(twist("array for buffer", TRANSFER, "C")),
    "transfer-size": Fault((
        twist("count for bytes", TRANSFER),
        twist("past the end", where("read", "write", "copy", "fill", "map", on="buffer",
                                    part=lambda part: part in (HIGH, WHOLE))),
        *too_low("grid"), *too_low("sheet"), twist("past the parent", PART)), 5),
    "image-description": Fault((
        *(twist(name, IMAGE) for name in ("swapped format", "packed type", "no height")),
        twist("unset fields", IMAGE, "C"), twist("pitch without data", where("image", source=None)),
        twist("pitch in pixels", where("image", shape=lambda picture: picture.pitch.value)))),
    "transfer-region": Fault((
        *too_low("image"), twist("no depth", BOX), twist("region of ints", BOX, "C"),
        twist("region in bytes", joins("image", "sheet")), twist("region in bytes", joins("image")),
        twist("pitch in pixels", joins("grid", "sheet")), twist("pitch in pixels", joins("grid")),
        twist("pitch in pixels", joins("image", "sheet"))), 4),
    "sub-buffer": Fault((twist("misaligned", PART), twist("part of a part", PART)), 2),
    "kernel-bounds": Fault((change(where("kernel", target=has_careless_twin), mode="careless"),
                            edit(PART, shorten)), 4),
    "kernel-arg-value": slip(twist("bare handle", where("arg", source=is_buffer)),
                             twist("size of the data", where("arg", source=is_buffer), "C"),
                             also=("kernel-signature",)),
    "info-query": slip(twist("narrow result", where("query"))),
    "work-size": slip(twist("uneven groups", where("launch")),
                      twist("no dimensions", where("launch"), "C")),
    "property-list": slip(twist("property twice", where("queue"), "C")),
    "context-mismatch": Fault((change(where("create", mode="plain"), mode="foreign"),), 1),
    "program-not-built": Fault((change(where("build"), mode="unbuilt"),), 1),
    "kernel-name": slip(twist("misspelt", where("kernel"))),
    "kernel-signature": slip(
        twist("wide number", NUMBER_ARG), twist("float number", NUMBER_ARG),
        precede(NUMBER_ARG, lambda op: op._replace(slot=len(KERNELS[op.subject.detail]),
                                                   twist="no such parameter"))),
    "kernel-arg-unset": Fault((delete(where("arg")), put(where("arg"), 1), *misguard("arg")), 2),
    "kernel-access-flags": Fault((change(CREATE, access="READ_ONLY"),), 2),
    "repeated-copy-host-ptr": Fault((edit(where("write", on="buffer", part=WHOLE, event=None),
                                          recreate),), 1, counter="buffers created"),
    "redundant-transfer": Fault((repeat(where("read", "write", on="buffer"), blocking=True),),
                                2, counter="bytes"),
}


class Injection(NamedTuple):
    program: object
    world: dict  # an input on which the fault happens
    culprits: tuple


def runnable(program):
    return [world for world in program.worlds() if world.get(ROUNDS, 3) == 3]


def broken_rules(rule, machine):
    """The breaches of a run, with a twist named after the rule that it is meant to break."""
    return [rule if breach.rule == "twist" else breach.rule for breach in machine.breaches
            if breach.rule != SUSPECT]


def well_formed(block, counters=()):
    """Whether each loop counter is used inside its loop."""
    return all(op.counter in (None, *counters)
               and well_formed(op.body + op.orelse, (*counters, op.target)) for op in block)


def culprits(program, world, rule):
    """The statements that break `rule`. There are none unless it is the first to be broken on the
    given input, and no other is broken on any input."""
    if broken_rules(rule, *simulate(program, [world]))[:1] != [rule]:
        return ()
    machines = list(simulate(program, program.worlds()))
    breaches = [breach for machine in machines for breach in machine.breaches
                if breach.rule not in (DOUBT, RACE, SUSPECT, LEFT_OVER)]
    if (any(breach.rule not in (rule, "twist") for breach in breaches)
            or any(broken_rules(rule, machine)[:1] == [DOUBT] for machine in machines)):
        return ()
    return tuple(sorted({culprit for breach in breaches for culprit in breach.culprits}))


def inject(dice, program, rule):
    """An Injection of a fault against `rule`, or None if no edit that was tried gives one."""
    edits = dice.shuffled(FAULTS[rule].edits)
    tried = set()
    for attempt in range(ATTEMPTS):
        body = edits[attempt * len(edits) // ATTEMPTS](dice, program)
        if not body or body in tried or not well_formed(body):
            continue
        tried.add(body)
        faulty, world = program._replace(body=body), dice.pick(runnable(program))
        guilty = culprits(faulty, world, rule)
        if guilty:
            return Injection(faulty, world, guilty)
    return None
