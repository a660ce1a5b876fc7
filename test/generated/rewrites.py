"""Rewrites that keep a program's meaning, and so have to keep its findings."""
from dressings import extract_helper
from machine import simulate
from program import CONTEXT, DEVICE, SIZE, blocks, splice, variables

ATTEMPTS = 12


def outcome(program):
    return [(set(machine.breaches), machine.summed)
            for machine in simulate(program, program.worlds())]


def rename(dice, program):
    return program._replace(naming=1)


def reorder(dice, program):
    """Exchanges two neighbours that share no variable."""
    def independent(one, other):
        shared = set(variables([one])) & set(variables([other]))
        return shared <= {SIZE} or one.kind == other.kind and shared <= {SIZE, CONTEXT, DEVICE}

    site = dice.pick([(path, index, (other, one)) for path, block in blocks(program.body)
                      for index, (one, other) in enumerate(zip(block, block[1:]))
                      if independent(one, other)])
    if not site:
        return program
    path, index, pair = site
    return program._replace(body=splice(program.body, path, index, index + 2, pair))


REWRITES = {"rename": (rename, 1), "extract": (extract_helper, 3), "reorder": (reorder, 6)}


def rewrite(dice, program, name):
    """Applies a rewrite several times. Different variables may name one object, and a helper ends
    the life of its locals, so the machine has to agree to each application."""
    step, wanted = REWRITES[name]
    before = outcome(program)
    for _ in range(ATTEMPTS):
        candidate = step(dice, program)
        if outcome(candidate) == before:
            program, wanted = candidate, wanted - 1
        if not wanted:
            break
    return program
