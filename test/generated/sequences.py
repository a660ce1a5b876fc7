"""Draws legal programs: each random step is kept only if it breaks no rule on any input."""
from itertools import count

from machine import Machine
from program import (COMMANDS, CONTEXT, DEVICE, FIRST_FREE_ID, FLAG, HIGH, KERNELS, LEVEL, LOW,
                     PROGRAM, ROUNDS, WHOLE, Op, Program, Var)
from scenes import Scene
from shape_kernels import SHAPED_KERNELS
from things import RACE

STEPS = {"create": 7, "transfer": 14, "copy": 3, "fill": 3, "launch": 16, "map": 13, "access": 14,
         "move": 3, "close": 12, "share": 3, "swap": 2, "synchronize": 4, "inspect": 3,
         "branch": 7, "loop": 5, "scene": 14}
SCENE_PERCENT = 50
# The breaches that waiting can mend.
HAZARDS = (RACE, "unfinished-transfer", "queue-ordering", "svm-free-in-use", "profiling")
CLOSING_ORDER = ("pointer", "event", "buffer", "svm", "host")


class Stuck(Exception):
    """The steps so far have no legal ending."""


class Plan:
    """What all blocks of one program share."""

    def __init__(self, dice, bindings):
        self.dice, self.bindings = dice, bindings
        self.op_ids, self.var_ids = count(1), count(FIRST_FREE_ID)
        self.inputs = tuple(var for var in (FLAG, LEVEL, ROUNDS) if dice.chance(70))
        self.fixed_size = dice.chance(60)
        self.svm = dice.chance(35)
        self.events = dice.pick((10, 35, 60))
        self.queues = [self.var("queue") for _ in range(dice.between(1, 2))]
        self.kernels = [self.var("kernel", name)
                        for name in dice.shuffled(KERNELS)[:dice.between(2, 3)]]
        self.scenes = dice.between(1, 2) * dice.chance(SCENE_PERCENT)  # that may still be added
        self.shaped_kernels = [self.var("kernel", name)
                               for name in dice.shuffled(SHAPED_KERNELS)[:self.scenes]]

    def var(self, type, detail=None):
        return Var(next(self.var_ids), type, detail)

    def op(self, kind, **fields):
        return Op(kind, next(self.op_ids), style=self.dice.style(), **fields)


class Builder:
    """A block under construction, with the state at its end for each input that reaches it."""

    def __init__(self, plan, machines, depth=0, counter=None, kept=()):
        self.plan, self.dice, self.op = plan, plan.dice, plan.op
        self.machines, self.depth, self.counter, self.kept = machines, depth, counter, kept
        self.guide = machines[0]
        self.ops = []
        self.obstacle = None

    def inner(self, machines, **changes):
        settings = {"counter": self.counter, "kept": self.kept, **changes}
        return Builder(self.plan, machines, self.depth + 1, **settings)

    def attempt(self, *ops):
        after = []
        for machine in self.machines:
            after.append(machine.fork())
            if not after[-1].run(ops):
                self.obstacle = after[-1].breaches[0].rule
                return False
        self.guide = after[self.machines.index(self.guide)]
        self.machines = after
        self.ops += ops
        return True

    def add(self, *ops):
        """Appends the statements, with one of the ways to wait if the last of them needs it."""
        if self.attempt(*ops):
            return True
        if self.obstacle not in HAZARDS:
            return False
        *first, last = ops
        finishes = [self.op("finish", queue=queue) for queue in self.plan.queues]
        cures = [(finish, last) for finish in finishes]
        if last.kind in COMMANDS:
            cures.append((self.op("barrier", queue=last.queue), last))
        eager = []
        for event in self.held("event")[-3:]:
            eager.append((self.op("wait", waits=(event,)), last))
            if last.kind in COMMANDS and event not in last.waits:
                eager += [self.after_events(last, (*last.waits, event))] * 2
        return any(self.attempt(*first, *cure) for cure in (
            *self.dice.shuffled(eager), *self.dice.shuffled(cures), (*finishes, last)))

    def after_events(self, op, events):
        sources = [self.guide.thing(event).queue for event in events]
        flushes = [self.op("flush", queue=queue) for queue in self.plan.queues
                   if queue != op.queue and self.guide.bound[queue] in sources]
        return *flushes, op._replace(waits=events)

    def held(self, *types):
        return [var for var in self.guide.bound if var.type in types and self.guide.thing(var).refs]

    def some(self, *types):
        return self.dice.pick(self.held(*types))

    def memory(self):
        return self.some("buffer", "svm")

    def variable(self, type, detail=None):
        """A new variable, or one whose object is gone."""
        spent = [var for var in self.guide.bound if (var.type, var.detail) == (type, detail)
                 and not self.guide.thing(var).refs and var not in self.kept]
        if spent and self.dice.chance(50):
            return self.dice.pick(spent)
        return self.plan.var(type, detail)

    def part(self):
        return self.dice.weighted({WHOLE: 6, LOW: 1, HIGH: 2})

    def number(self):
        return {"value": self.dice.between(2, 999), "counter": self.counter}

    def command(self, kind, *before, **fields):
        op = self.op(kind, queue=self.dice.pick(self.plan.queues), **fields)
        if kind == "marker" or self.dice.chance(self.plan.events):
            op = op._replace(event=self.variable("event"))
        if self.held("event") and self.dice.chance(15):
            events = tuple(self.dice.shuffled(self.held("event"))[:self.dice.between(1, 2)])
            return self.add(*before, *self.after_events(op, events))
        return self.add(*before, op)

    def grow(self, steps):
        for _ in range(steps * 4):
            self.guide = self.dice.pick(self.machines)
            steps -= bool(getattr(self, "step_" + self.dice.weighted(STEPS))())
            if steps <= 0:
                break
        return self

    def new_host(self, filled):
        storages = ["vector", "vector", "unique"] if self.plan.bindings else ["malloc"]
        host = self.plan.var("host", self.dice.pick(storages + ["array"] * self.plan.fixed_size))
        self.attempt(self.op("alloc", target=host))
        if filled:
            self.attempt(self.op("store", subject=host, **self.number()))
        return host

    def host(self, filled):
        free = [var for var in self.held("host") if self.guide.thing(var).owner is None]
        return self.dice.pick(free) if self.dice.below(len(free) + 1) else self.new_host(filled)

    def step_create(self):
        if len(self.held("buffer", "svm")) > 4 + self.depth:
            return False
        if self.plan.svm and self.dice.chance(45):
            var, fields = self.variable("svm"), {}
        else:
            modes = {"plain": 5, "pinned": 2, "use": 3}
            mode = self.dice.weighted(modes if self.counter else
                                      {**modes, "copy": 4, "pinned copy": 1})
            var, fields = self.variable("buffer"), {
                "mode": mode,
                "source": None if mode in ("plain", "pinned") else self.host(True),
                "access": self.dice.weighted({"READ_WRITE": 7, "READ_ONLY": 2, "WRITE_ONLY": 1}),
                "host_access": self.dice.weighted(
                    {"": 20, "READ_ONLY": 1, "WRITE_ONLY": 1, "NO_ACCESS": 1})}
        if not self.add(self.op("create", target=var, **fields)):
            return False
        if not fields.get("source") and self.dice.chance(75):
            self.dice.pick((self.upload, self.upload, self.step_fill, self.step_map))(var, WHOLE)
        return True

    def upload(self, memory, part):
        host = self.host(True)
        if self.dice.chance(60):
            self.add(self.op("store", subject=host, part=part, **self.number()))
        return self.command("write", subject=memory, source=host, part=part,
                            blocking=self.dice.chance(50))

    def download(self, memory, part, summed):
        if not all(self.guide.thing(memory).cells):
            return False
        host = self.host(False)
        if not self.command("read", subject=memory, source=host, part=part,
                            blocking=self.dice.chance(50)):
            return False
        return not self.dice.chance(summed) or self.add(self.op("sum", subject=host, part=part))

    def step_transfer(self):
        memory, part = self.memory(), self.part()
        return memory and (self.upload(memory, part) if self.dice.chance(45)
                           else self.download(memory, part, 75))

    def step_copy(self):
        memory = self.memory()
        return memory and self.command("copy", subject=memory, source=self.some(memory.type),
                                       part=self.part())

    def step_fill(self, memory=None, part=None):
        memory = memory or self.memory()
        return memory and self.command("fill", subject=memory, part=part or self.part(),
                                       **self.number())

    def step_launch(self):
        kernel = self.dice.pick(self.plan.kernels)
        unused = self.dice.shuffled(var for var in self.held("buffer", "svm")
                                    if not self.guide.mappings(self.guide.thing(var))
                                    or self.dice.chance(20))
        setters = []
        for slot, role in enumerate(KERNELS[kernel.detail]):
            _, current = self.guide.arguments.get((self.guide.bound[kernel], slot), (0, None))
            if role in ("number", "local"):
                fields = self.number() if role == "number" else {"mode": "local"}
                persists = current is not None
            else:
                if not unused:
                    return False
                fields = {"source": unused.pop() if slot == 0 else self.dice.pick(unused)}
                persists = current == (self.guide.bound[fields["source"]],)
            if not persists or self.dice.chance(50):
                setters.append(self.op("arg", subject=kernel, slot=slot, **fields))
        if self.dice.chance(25):
            setters = self.dice.shuffled(setters)
        return self.command("launch", *setters, subject=kernel, mode=self.dice.pick(("", "groups")))

    def step_map(self, memory=None, part=None, mode=None):
        memory, part = memory or self.memory(), part or self.part()
        if not memory:
            return False
        defined = all(self.guide.thing(memory).cells)
        mode = mode or self.dice.weighted(
            {"read": 4 * defined, "write": 3, "both": 3 * defined, "invalidate": 2})
        pointer = self.variable("pointer", part)
        if not self.command("map", target=pointer, subject=memory, part=part, mode=mode,
                            blocking=self.dice.chance(70)):
            return False
        if mode in ("read", "both"):
            self.add(self.op("sum", subject=self.view(pointer), part=part))
        if mode != "read":
            self.add(self.op("store", subject=self.view(pointer), part=part, **self.number()))
        if self.dice.chance(60):
            self.close(pointer)
        return True

    def view(self, pointer):
        """The pointer, or another way to the same memory: the SVM block or the buffer's storage."""
        memory = self.guide.things[self.guide.thing(pointer).memory]
        others = [var for var in self.held("svm", "host")
                  if self.guide.bound[var] in (memory.id, memory.storage)]
        return others[0] if others and self.dice.chance(50) else pointer

    def step_access(self):
        var = self.some("host", "pointer")
        if not var:
            return False
        part = var.detail if var.type == "pointer" and var.detail != WHOLE else self.part()
        fields = self.number() if self.dice.chance(35) else {}
        return self.add(self.op("store" if fields else "sum", subject=var, part=part, **fields))

    def step_move(self):
        pointer, host = self.some("pointer"), self.some("host")
        if not pointer or not host:
            return False
        receiver, sender = self.dice.shuffled((pointer, host))
        return self.add(self.op("move", subject=receiver, source=sender, part=pointer.detail))

    def step_share(self):
        var = self.some("buffer", "event")
        mode = "retain" if self.plan.bindings else self.dice.pick(("retain", "borrow", "same"))
        if var and mode == "same":
            return var not in self.kept and self.attempt(self.op("retain", subject=var))
        return var and self.attempt(
            self.op("alias", target=self.plan.var(var.type), source=var, mode=mode))

    def step_swap(self):
        pair = self.dice.shuffled(var for var in self.held("buffer") if self.guide.owned[var] == 1
                                  and self.guide.thing(var).storage is None
                                  and not self.guide.mappings(self.guide.thing(var)))[:2]
        return (len(pair) == 2 and (pair[0] in self.kept) == (pair[1] in self.kept)
                and self.attempt(self.op("swap", subject=pair[0], source=pair[1])))

    def step_synchronize(self):
        kind = self.dice.pick(("finish", "flush", "barrier", "marker", "wait", "wait"))
        if kind == "marker":
            return self.command(kind)
        if kind == "wait":
            events = tuple(self.dice.shuffled(self.held("event"))[:self.dice.between(1, 3)])
            return events and self.attempt(self.op(kind, waits=events))
        return self.attempt(self.op(kind, queue=self.dice.pick(self.plan.queues)))

    def step_inspect(self):
        var = self.some("event", "buffer")
        return var and self.add(self.op("profile" if var.type == "event" else "query", subject=var))

    def step_scene(self):
        if not self.plan.scenes:
            return False
        self.plan.scenes -= 1
        stage = Builder(self.plan, self.machines, self.depth, self.counter, self.kept)
        if not Scene(stage).play():
            return False
        self.machines, self.guide = stage.machines, stage.guide
        self.ops += stage.ops
        return True

    def step_close(self):
        var = self.dice.pick([var for var in self.held(*CLOSING_ORDER) if self.guide.owned[var]
                              and (var not in self.kept or var.type == "pointer")])
        return var and self.close(var)

    def conditions(self):
        return [var for var in (FLAG, LEVEL)
                if len({machine.numbers.get(var) for machine in self.machines}) > 1]

    def branch(self, condition, value, fill_body, fill_orelse):
        """Appends an `if` whose arms the two functions fill."""
        arms = [self.inner([machine for machine in self.machines
                            if (machine.numbers[condition] == value) == taken])
                for taken in (True, False)]
        fill_body(arms[0]), fill_orelse(arms[1])
        if not arms[0].ops:
            arms, value = arms[::-1], 1 - value
        if arms[0].ops:
            self.ops.append(self.op("if", subject=condition, value=value, body=tuple(arms[0].ops),
                                    orelse=tuple(arms[1].ops)))
            self.machines = arms[0].machines + arms[1].machines
            self.guide = self.machines[0]
        return arms[0].ops

    def step_branch(self):
        return self.depth < 3 and self.conditions() and self.branch(
            self.dice.pick(self.conditions()), self.dice.below(2),
            lambda arm: arm.grow(self.dice.between(1, 3)),
            lambda arm: arm.grow(self.dice.pick((0, 0, 1, 2))))

    def step_loop(self):
        if self.depth > 1:
            return False
        counter = self.plan.var("counter")
        bound = ({"subject": ROUNDS} if ROUNDS in self.plan.inputs and self.dice.chance(65)
                 else {"value": self.dice.pick((2, 3, 5) if self.depth else (2, 3, 5, 12))})
        entry = [machine.fork() for machine in self.machines]
        for machine in entry:
            machine.numbers[counter] = 0
        kept = [var for machine in entry for var, owned in machine.owned.items() if owned]
        mappings = [self.guide.thing(var).map for var in self.held("pointer")]
        body = self.inner(entry, counter=counter, kept=kept).grow(self.dice.between(2, 5))
        try:
            body.close_all()
        except Stuck:
            return False
        for op in mappings:
            if op.target not in body.held("pointer"):
                body.command("map", target=op.target, subject=op.subject, part=op.part,
                             mode=op.mode, blocking=True)
        finishes = [self.op("finish", queue=queue) for queue in self.plan.queues]
        return body.ops and any(
            self.attempt(self.op("loop", target=counter, body=(*body.ops, *ending), **bound))
            for ending in ((), finishes))

    def release(self, var):
        if var.type == "svm" or not self.plan.bindings:
            last = self.guide.owned[var] == 1
            mode = "clear" if last and self.dice.chance(25) else ""
        else:
            lends = self.guide.thing(var).storage is not None
            mode = "clear" if lends or self.dice.chance(50) else "implicit"
        return self.op("release", subject=var, mode=mode)

    def close(self, var):
        """Gives up one reference, mapping or array, often after a look at what it holds."""
        thing = self.guide.thing(var)
        if var.type == "pointer":
            names = [name for name in self.held("buffer", "svm")
                     if self.guide.bound[name] == thing.memory]
            closed = any(self.command("unmap", subject=name, source=var)
                         for name in self.dice.shuffled(names) * 2)
            if closed and self.dice.chance(20):
                self.attempt(self.op("clear", target=var))
            return closed
        if var.type == "host":
            implicit = self.plan.bindings and self.dice.chance(60)
            free = self.op("free", subject=var, mode="implicit" if implicit else "")
            return self.add(free) or self.add(self.op("sum", subject=var)) and self.add(free)
        if var.type != "event" and thing.refs == 1 and self.dice.chance(75):
            if self.dice.chance(60):
                self.download(var, WHOLE, 100)
            elif all(thing.cells):
                self.step_map(var, WHOLE, "read")
        for pointer in self.held("pointer"):
            if self.guide.thing(pointer).memory == thing.id and pointer not in self.kept:
                self.close(pointer)
        return self.add(self.release(var))

    def close_everywhere(self, var):
        """Closes a variable on the inputs where it is open, behind the test that this takes."""
        def owners(machines):
            return [machine for machine in machines if machine.owned.get(var)]

        def decides(condition):
            return len({machine.numbers[condition] for machine in owners(self.machines)}) == 1

        while owners(self.machines):
            self.guide = owners(self.machines)[0]
            if owners(self.machines) == self.machines:
                if self.close(var):
                    continue
            elif var.type != "host" and self.dice.chance(40):
                arm = self.inner(owners(self.machines))
                if arm.close(var) and self.attempt(self.op("ifset", subject=var, body=(*arm.ops,))):
                    continue
            if not self.conditions():
                raise Stuck
            condition = max(self.conditions(), key=decides)
            self.branch(condition, self.dice.below(2), *[lambda arm: arm.close_everywhere(var)] * 2)

    def close_all(self):
        while True:
            remaining = [var for machine in self.machines for var, owned in machine.owned.items()
                         if owned and var.type in CLOSING_ORDER and var not in self.kept]
            if not remaining:
                return
            self.close_everywhere(min(self.dice.shuffled(remaining),
                                      key=lambda var: CLOSING_ORDER.index(var.type)))


def draw(dice, bindings):
    """A legal program with no dressing. Raises Stuck now and then."""
    plan = Plan(dice, bindings)
    program = Program((), bindings, plan.inputs, plan.fixed_size)
    main = Builder(plan, [Machine(world, bindings) for world in program.worlds()])
    kernels = plan.kernels + plan.shaped_kernels
    modes = {"": 5, "profiling": 4, "unordered": 1, "unordered profiling": 1}
    main.attempt(plan.op("device", target=DEVICE), plan.op("context", target=CONTEXT),
                 *(plan.op("queue", target=var, mode=dice.weighted(modes)) for var in plan.queues),
                 plan.op("build", target=PROGRAM),
                 *(plan.op("kernel", target=var, source=PROGRAM) for var in kernels))
    rest = [*kernels, *plan.queues, PROGRAM]
    if dice.chance(40):
        main.attempt(main.release(rest.pop()))
    for _ in range(dice.between(2, 3)):
        main.step_create()
    main.grow(dice.between(6, 16)).close_all()
    main.attempt(*(plan.op("finish", queue=queue) for queue in plan.queues),
                 *map(main.release, (*dice.shuffled(rest), CONTEXT)))
    return program._replace(body=tuple(main.ops))
