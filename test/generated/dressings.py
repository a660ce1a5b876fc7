"""Chooses how a program is written: its helpers, files, error checks and homes of variables."""
from program import (ROUNDS, SIZE, SUM, Op, assigned, blocks, next_id, splice, variables, walk)

LIBRARY_PERCENT = 20
IN_ARRAYS = ("buffer", "event", "queue", "kernel", "image", "grid")


def extract_helper(dice, program):
    """Moves a random run of statements into a function."""
    path, block = dice.pick([(path, block) for path, block in blocks(program.body)
                             for _ in block])
    start = dice.below(len(block))
    stop = start + dice.pick((1, 2, 3, 4, 6, 9, 14))
    helper = Op("helper", next_id(program.body), body=block[start:stop], style=dice.style())
    return program._replace(body=splice(program.body, path, start, stop, [helper]))


def as_library(dice, program):
    """Makes three functions of what comes before a loop, in it and after it, if there is a loop."""
    body = program.body
    at = dice.pick([at for at, op in enumerate(body[:-1])
                    if op.kind == "loop" and op.subject == ROUNDS])
    if not at:
        return program
    opens, frame, closes = (Op("helper", next_id(body) + index, body=part)
                            for index, part in enumerate((body[:at], body[at].body, body[at + 1:])))
    return program._replace(body=(opens, body[at]._replace(body=(frame,)), closes), library=True)


def choose_homes(dice, program):
    weights = {None: 4, "field": dice.pick((0, 0, 3, 30)), "global": dice.pick((0, 0, 2, 12))}
    if program.library:
        weights = {dice.pick(("field", "field", "global")): 1}
    arrays = dice.pick((0, 0, 70))
    homes = {}
    for var in dict.fromkeys((SUM, SIZE, *program.inputs, *variables(program.body))):
        home = dice.weighted(weights)
        if home and var.type != "counter":
            in_array = var.type in IN_ARRAYS and dice.chance(arrays)
            homes[var] = home + " array" * in_array
    return homes


def choose_bare(dice, program):
    """Variables that need no first value: none is tested, or assigned under a condition."""
    guarded = [var for op in walk(program.body) if op.kind in ("if", "ifset")
               for var in (op.subject, *variables([op], assigned))]
    share = dice.pick((0, 60, 100))
    return tuple(var for var in variables(program.body, assigned)
                 if var not in guarded and var != SUM and dice.chance(share))


def dress(dice, program):
    for _ in range(dice.pick((0, 2, 4, 7, 11))):
        program = extract_helper(dice, program)
    if dice.chance(LIBRARY_PERCENT):
        program = as_library(dice, program)
    errors = (("exceptions",) * 3 + ("macro", "inline") if program.bindings
              else ("macro", "function", "inline", "goto"))
    return program._replace(
        homes=choose_homes(dice, program), bare=choose_bare(dice, program),
        errors=dice.pick(errors), files=dice.pick((1, 1, 2) if program.bindings else (1, 2, 3)),
        wrappers=dice.chance(40), methods=program.bindings and dice.chance(70),
        container=dice.pick(("array", "vector", "map", "named", "shared")
                            if program.bindings else ("array",)),
        logging=dice.pick((0, 0, 2, 5)))
