"""Turns a seed into a program, legal or with one fault, and the input to run it on."""
from typing import NamedTuple

from dice import Dice
from dressings import dress
from faults import FAULTS, inject, runnable
from machine import simulate
from print_bindings import BindingsPrinter
from print_c import CPrinter
from printer import arguments_for
from program import Program
from sequences import Stuck, draw

BINDINGS_PERCENT = 20
# After so many programs with no place for the fault, it may be one that the language cannot have.
PATIENCE = 8


class Case(NamedTuple):
    program: Program
    world: dict
    fault: str = ""
    culprits: tuple = ()
    original: Program = None  # before the fault


def legal_program(dice, bindings):
    while True:
        try:
            program = dress(dice, draw(dice, bindings))
        except Stuck:
            continue
        if not any(machine.breaches for machine in simulate(program, program.worlds())):
            return program


def make_case(seed, fault=None):
    """Odd seeds get a fault, which is drawn unless it is given."""
    dice = Dice(seed)
    bindings = dice.chance(BINDINGS_PERCENT)
    if seed % 2 == 0:
        program = legal_program(dice, bindings)
        return Case(program, dice.pick(runnable(program)))
    drawn = dice.weighted({name: kind.weight for name, kind in FAULTS.items()})
    fault = fault or drawn
    while True:
        for _ in range(PATIENCE):
            program = legal_program(dice, bindings)
            injection = inject(dice, program, fault)
            if injection:
                return Case(injection.program, injection.world, fault, injection.culprits, program)
        bindings = dice.chance(BINDINGS_PERCENT)


def listing(program):
    return (BindingsPrinter if program.bindings else CPrinter)(program).listing()


def command_line(program, world):
    """The arguments of a run: the input, and the checksum that it should give."""
    machine, = simulate(program, [world])
    return arguments_for(world, machine.checksum())
