"""Rewrites that keep a program's meaning, and so have to keep its findings.

Each takes the dice and a list: the program and, if it has a fault, the program without it.
"""
from dressings import extract_helper
from machine import simulate
from program import CONTEXT, DEVICE, SIZE, assigned, blocks, splice, variables

ATTEMPTS = 12


def outcome(programs):
    return [(set(machine.breaches), machine.summed)
            for program in programs for machine in simulate(program, program.worlds())]


def rename(dice, programs):
    return [program._replace(naming=1) for program in programs]


def extract(dice, programs):
    return [extract_helper(dice, programs[0]), *programs[1:]]


def independent(one, other):
    shared = set(variables([one])) & set(variables([other]))
    only_read = {CONTEXT, DEVICE} - set(variables([one, other], assigned))
    return shared <= ({SIZE, *only_read} if one.kind == other.kind else {SIZE})


def exchanges(program):
    """For the ids of two neighbours that share no variable, how to splice them in reverse."""
    return {(one.id, other.id): (path, index, index + 2, (other, one))
            for path, block in blocks(program.body)
            for index, (one, other) in enumerate(zip(block, block[1:])) if independent(one, other)}


def reorder(dice, programs):
    """The machine may halt at a fault, so the legal program has to bear the exchange as well."""
    sites = [exchanges(program) for program in programs]
    pair = dice.pick([pair for pair in sites[0] if pair in sites[-1]])
    if not pair:
        return programs
    return [program._replace(body=splice(program.body, *site[pair]))
            for program, site in zip(programs, sites)]


REWRITES = {"rename": (rename, 1), "extract": (extract, 3), "reorder": (reorder, 6)}


def rewrite(dice, case, name):
    """Applies a rewrite several times. Different variables may name one object, and a helper ends
    the life of its locals, so the machine has to agree to each application."""
    step, wanted = REWRITES[name]
    programs = [case.program, *filter(None, [case.original])]
    before = outcome(programs)
    for _ in range(ATTEMPTS):
        candidates = step(dice, programs)
        if outcome(candidates) == before:
            programs, wanted = candidates, wanted - 1
        if not wanted:
            break
    return programs[0]
