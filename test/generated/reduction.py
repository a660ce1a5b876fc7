"""Shrinks the program of a false alarm or a miss, for as long as it stays one."""
from faults import broken_rules, culprits, well_formed
from machine import simulate
from program import CONTEXT, DEVICE, SIZE, SUM, blocks, mentioned, splice, variables, walk
from things import LEFT_OVER


def without(block, unwanted):
    kept = [op._replace(body=without(op.body, unwanted), orelse=without(op.orelse, unwanted))
            for op in block if not unwanted(op)]
    return tuple(op for op in kept
                 if op.body or op.orelse or op.kind not in ("if", "ifset", "loop", "helper"))


def unwrapped(block, wrapper, arm):
    for path, inner in blocks(block):
        for index, op in enumerate(inner):
            if op.id == wrapper.id:
                return splice(block, path, index, index + 1, getattr(op, arm))
    return block


def plain(block):
    """With no events, wait lists or loop counters."""
    return tuple(op._replace(event=None, waits=op.waits * (op.kind == "wait"), counter=None,
                             body=plain(op.body), orelse=plain(op.orelse)) for op in block)


def simplifications(program):
    """Functions that each make a program simpler."""
    def on_body(function, *arguments):
        return lambda current: current._replace(body=function(current.body, *arguments))

    for fields in ({"files": 1}, {"wrappers": False}, {"homes": {}}, {"errors": "macro"}):
        yield lambda current, fields=fields: current._replace(**fields)
    yield on_body(lambda body: plain(without(body, lambda op: any(
        var.type == "event" for var in (op.subject, *op.waits * (op.kind == "wait")) if var))))
    for var in variables(program.body):
        if var not in (DEVICE, CONTEXT, SIZE, SUM):
            yield on_body(without, lambda op, var=var: var in mentioned(op))
    for op in reversed(list(walk(program.body))):
        if op.target not in (DEVICE, CONTEXT):
            yield on_body(without, lambda other, op=op: other.id == op.id)
        for arm in ("body", "orelse"):
            if getattr(op, arm):
                yield on_body(unwrapped, op, arm)


def rules(case):
    """Pairs of an input's index and a rule that the program breaks on it."""
    machines = simulate(case.program, case.program.worlds())
    return {(index, name) for index, machine in enumerate(machines)
            for name in broken_rules(case.fault, machine) if name != LEFT_OVER}


def reduce(case, is_interesting):
    """The smallest case found that breaks no new rule, has its fault, and is still interesting."""
    allowed = rules(case)
    while True:
        start = case.program
        for simplify in simplifications(start):
            smaller = case._replace(program=simplify(case.program))
            if smaller == case or not well_formed(smaller.program.body):
                continue
            if case.fault:
                guilty = culprits(smaller.program, case.world, case.fault)
                smaller = smaller._replace(culprits=guilty)
            if ((smaller.culprits or not case.fault) and rules(smaller) <= allowed
                    and is_interesting(smaller)):
                case, allowed = smaller, rules(smaller)
        if case.program == start:
            named = (*variables(start.body), SUM, SIZE)
            return case._replace(program=start._replace(
                inputs=tuple(var for var in start.inputs if var in named),
                homes={var: home for var, home in start.homes.items() if var in named}))
