"""Runs an abstract program on one input, and notes each rule of OpenCL that it breaks.

Values are those of a forgiving driver, which shares memory with the host, starts it at zero and
runs each command at once. They are what the author of a faulty program expects.
"""
from program import ARRAYS, KERNELS, LENGTH, LOW, HEAP_STORAGE, HANDLES, WHOLE, owners
from shape_rules import ShapeRules
from things import DOUBT, LEFT_OVER, RACE, SUSPECT, Breach, Halt, Thing, Touch

HALF = LENGTH // 2


def ramp(first, part):
    return (first, 1), (first + (HALF if part == WHOLE else 0), 1)


def overlap(one, other):
    return any(half in other for half in one)


class Machine(ShapeRules):
    def __init__(self, world, bindings, scopes=None):
        self.bindings = bindings
        self.scopes = scopes or {}
        self.numbers = dict(world)
        self.bound = {}  # variable: index in `things`
        self.owned = {}  # variable: the references that the program means to release through it
        self.things = []
        self.arguments = {}
        self.pending = ()  # (bit, statement, touches); a set of commands is a mask of their bits
        self.commands = self.done = self.flushed = self.depth = 0
        self.summed = self.breaches = ()
        self.lingering = ()  # wrappers that may still hold what the program is done with

    def fork(self):
        twin = Machine.__new__(Machine)
        twin.__dict__ = self.__dict__.copy()
        for table in ("numbers", "bound", "owned", "arguments"):
            setattr(twin, table, getattr(self, table).copy())
        twin.things = [Thing(**thing.__dict__) if thing.refs or thing.type != "event" else thing
                       for thing in self.things]
        return twin

    def run(self, block):
        """Whether the block ran with no breach."""
        try:
            self.block(block)
        except Halt:
            pass
        return not self.breaches

    def block(self, block):
        for op in block:
            if op.twist:
                self.breach("twist", op.id)
            getattr(self, "do_" + op.kind)(op)

    def end(self):
        for thing in self.things:
            if thing.refs and thing.unheeded:
                self.breach("stale-host-copy", *thing.unheeded)
            elif thing.refs:
                self.breach(LEFT_OVER)

    def checksum(self):
        total = 0
        for first, step, length in self.summed:
            for index in range(length):
                total = (total * 31 + first + step * index) % 2**32
        return total

    def breach(self, rule, *culprits):
        self.breaches += (Breach(rule, culprits),)

    def halt(self, rule, *culprits):
        self.breach(rule, *culprits)
        raise Halt

    def doubt(self, condition):
        if condition:
            self.breach(DOUBT)

    # Variables and references

    def thing(self, var):
        return self.things[self.bound[var]] if var in self.bound else None

    def live(self, op, var):
        thing = self.thing(var)
        if not thing:
            unset = var.type in HANDLES and var not in self.lingering
            self.halt("uninitialized-handle" if unset else DOUBT, op.id)
        if not thing.refs:
            self.halt(DOUBT if thing.lingers or var.type in ARRAYS else "use-after-release", op.id)
        return thing

    def make(self, op, var, **attributes):
        thing = Thing(id=len(self.things), type=var.type, makers=(op.id,), **attributes)
        self.things.append(thing)
        self.bind(var, thing)
        return thing

    def bind(self, var, thing, owned=1):
        self.forget(var)
        self.bound[var], self.owned[var] = thing.id, owned

    def forget(self, var):
        thing = self.thing(var)
        self.bound.pop(var, None)
        owned = self.owned.pop(var, 0)
        if not thing or not thing.refs or var.type == "device":
            return
        if owned and self.bindings and var.type in HANDLES:
            self.halt(DOUBT)
        if thing.id in self.bound.values():
            return
        if var.type != "pointer":
            self.breach(DOUBT if var.type in ARRAYS or thing.lingers else "leak", *thing.makers)
        elif self.things[thing.memory].type != "svm":  # The block's own pointer can still unmap it.
            self.left_mapped(thing)

    def left_mapped(self, mapping, *culprits):
        memory = self.things[mapping.memory]
        staging = memory.maps == 1 and not memory.launched
        self.breach(DOUBT if staging else "missing-unmap", *mapping.makers, *culprits)

    def do_device(self, op):
        self.make(op, op.target, refs=0)
        self.owned[op.target] = 0

    def do_context(self, op):
        self.make(op, op.target)

    def do_queue(self, op):
        self.make(op, op.target, mode=op.mode)

    def do_build(self, op):
        self.make(op, op.target, built=op.mode != "unbuilt")

    def do_kernel(self, op):
        if not self.live(op, op.source).built:
            self.halt("program-not-built", op.id)
        self.make(op, op.target, careless=op.mode == "careless")

    def do_alias(self, op):
        thing = self.live(op, op.source)
        self.bind(op.target, thing, owned=0)
        if op.mode == "retain":
            self.do_retain(op._replace(subject=op.target, mode=""))

    def do_retain(self, op):
        thing = self.live(op, op.subject)
        thing.refs += 1
        thing.makers += (op.id,)
        self.owned[op.subject] += op.mode != "raw"

    def do_swap(self, op):
        self.live(op, op.subject), self.live(op, op.source)
        for table in (self.bound, self.owned):
            table[op.subject], table[op.source] = table[op.source], table[op.subject]

    def do_clear(self, op):
        self.forget(op.target)

    def do_release(self, op):
        """Modes: "clear" nulls the variable, "implicit" leaves the release to a wrapper's next
        assignment or destructor, and "raw" goes past the wrapper."""
        thing = self.thing(op.subject)
        if not thing:
            self.halt(DOUBT if self.bindings else "uninitialized-handle", op.id)
        if not thing.refs:
            self.halt(DOUBT if thing.lingers else "double-release", op.id, *thing.releases)
        thing.refs -= 1
        if op.mode == "raw":
            thing.releases += (op.id,)
        elif self.owned[op.subject]:
            self.owned[op.subject] -= 1
        if op.mode == "implicit":
            thing.lingers = True
            self.lingering += (op.subject,)
            self.doubt(thing.storage is not None)
        if not thing.refs and thing.type in ("buffer", "svm"):
            for mapping in self.mappings(thing):
                self.left_mapped(mapping, op.id)
                mapping.refs = 0
            if thing.type == "svm":
                self.await_users(op, Touch(thing.id, True, WHOLE), "svm-free-in-use")
        if thing.type == "queue":
            self.flushed |= thing.every
        if op.mode in ("clear", "implicit"):
            self.forget(op.subject)

    # Ordering

    def conflicts(self, touch, before):
        return [(bit, statement, other) for bit, statement, touches in self.pending
                if not bit & before for other in touches
                if other.thing == touch.thing and (other.writes or touch.writes)]

    def await_users(self, op, touch, rule, before=0):
        """No command that conflicts with `touch` may be unfinished, other than those `before`."""
        for bit, statement, other in self.conflicts(touch, before):
            if overlap(touch.part, other.part):
                self.breach(RACE if bit & self.flushed else rule, op.id, statement)
            elif self.things[touch.thing].type != "host":
                self.breach(RACE)

    def complete(self, commands):
        self.done |= commands
        self.pending = tuple(entry for entry in self.pending if not entry[0] & self.done)

    def enqueue(self, op, touches):
        """Returns the command and all that precede it."""
        queue = self.live(op, op.queue)
        orders_all = op.kind in ("marker", "barrier") and not op.waits
        before = self.done | (queue.every if orders_all else queue.last)
        for var in op.waits:
            event = self.live(op, var)
            before |= event.commands
            self.doubt(event.queue != queue.id and event.commands & ~self.flushed)
        for touch in touches:
            on_host = self.things[touch.thing].type == "host"
            self.await_users(op, touch, "unfinished-transfer" if on_host else "queue-ordering",
                             before)
        bit = 1 << self.commands
        self.commands += 1
        queue.every |= before | bit
        if "unordered" not in queue.mode or op.kind == "barrier":
            queue.last = before | bit
        if op.event:
            self.make(op, op.event, commands=before | bit, queue=queue.id)
        if op.blocking and op.kind == "write":
            # Early versions of OpenCL promise only that the source can be reused.
            touches = touches[:1]
        self.pending += ((bit, op.id, touches),)
        if op.blocking:
            self.flushed |= queue.every
            if op.kind != "write":
                self.complete(before | bit)
        return before | bit

    def do_marker(self, op):
        self.enqueue(op, ())

    do_barrier = do_marker

    def do_flush(self, op):
        self.flushed |= self.live(op, op.queue).every

    def do_finish(self, op):
        self.do_flush(op)
        self.complete(self.thing(op.queue).every)

    def do_wait(self, op):
        for event in [self.live(op, var) for var in op.waits]:
            self.flushed |= self.things[event.queue].every
            self.complete(event.commands)

    def do_profile(self, op):
        event = self.live(op, op.subject)
        unfinished = event.commands & ~self.done
        if "profiling" not in self.things[event.queue].mode or unfinished & ~self.flushed:
            self.breach("profiling", op.id)
        elif unfinished:
            self.breach(RACE)

    # Device memory

    def mappings(self, memory):
        return [thing for thing in self.things
                if thing.type == "pointer" and thing.refs and thing.memory == memory.id]

    def do_create(self, op):
        """Modes: "plain", "pinned", "copy", "pinned copy" and "use"; `source` is the host array."""
        host = op.source and self.host_side(op, op.source, False, WHOLE)
        if host:
            self.await_users(op, Touch(host.id, op.mode == "use", WHOLE), "unfinished-transfer")
        if "copy" in op.mode and self.depth:
            earlier = [thing for thing in self.things if thing.makers[0] == op.id]
            if not earlier:
                self.breach(SUSPECT)
            elif earlier[-1].refs or self.conflicts(Touch(earlier[-1].id, True, WHOLE), 0):
                self.breach(DOUBT)
            else:
                self.breach("repeated-copy-host-ptr", op.id)
        memory = self.make(op, op.target, access=op.access, host_access=op.host_access,
                           foreign=op.mode == "foreign")
        if op.mode == "use":
            host.owner, memory.storage = memory.id, host.id
        elif host:
            host.copies += (memory.id,)
        if host:
            memory.put(WHOLE, host.cells)

    def do_query(self, op):
        self.live(op, op.subject)

    def reach(self, op, memory):
        """What holds for every command on `memory`."""
        if memory.orphaned:
            self.breach("host-ptr-lifetime", memory.orphaned, op.id)
        if memory.foreign:
            self.halt("context-mismatch", op.id, *(
                setter for setter, value in self.arguments.values() if value == (memory.id,)))

    def device_side(self, op, memory, reads, writes):
        self.reach(op, memory)
        for mapping in self.mappings(memory):
            if writes or mapping.mode != "read":
                self.breach("use-while-mapped", op.id)
        if reads:
            self.need_defined(op, memory, op.part)
            if memory.behind:
                self.breach("host-ptr-unmapped-access", memory.behind, op.id)
        if writes:
            memory.ahead = True
        if writes and op.kind != "launch":
            memory.stale = None
        return Touch(memory.id, writes, op.part)

    def need_defined(self, op, thing, part):
        if any(thing.cells[half] is None for half in part):
            partly = thing.filled or thing.type == "host"
            self.breach(DOUBT if partly else "uninitialized-buffer", op.id)
            thing.cells = tuple(cell or (0, 0) for cell in thing.cells)

    def need_host_access(self, op, memory, reads, writes):
        if (memory.host_access == "NO_ACCESS" or reads and memory.host_access == "WRITE_ONLY"
                or writes and memory.host_access == "READ_ONLY"):
            self.halt("host-access-flags", op.id)

    def do_write(self, op):
        reads = op.kind == "read"
        memory = self.live(op, op.subject)
        self.need_host_access(op, memory, reads, not reads)
        touch = self.device_side(op, memory, reads, not reads)
        host = self.host_side(op, op.source, reads, op.part)
        self.enqueue(op, (touch, Touch(host.id, reads, op.part)))
        same = [host.cells[half] == memory.cells[half] for half in op.part]
        if any(same):
            self.breach("redundant-transfer" if all(same) else DOUBT, op.id)
        self.doubt(reads and any(host.remains[half] and host.remains[half] == memory.cells[half]
                                 for half in op.part if not host.cells[half]))
        receiver, sender = (host, memory) if reads else (memory, host)
        receiver.put(op.part, sender.cells)

    do_read = do_write

    def do_copy(self, op):
        receiver, sender = self.live(op, op.subject), self.live(op, op.source)
        self.doubt(receiver is sender)
        self.enqueue(op, (self.device_side(op, sender, True, False),
                          self.device_side(op, receiver, False, True)))
        receiver.put(op.part, sender.cells)

    def do_fill(self, op):
        memory = self.live(op, op.subject)
        self.enqueue(op, (self.device_side(op, memory, False, True),))
        memory.put(op.part, [(self.number(op), 0)] * 2)

    def number(self, op):
        return op.value + self.numbers.get(op.counter, 0)

    def do_arg(self, op):
        if op.source and op.source not in self.bound:
            self.halt(DOUBT)  # A null buffer is a legal argument.
        value = (self.live(op, op.source).id,) if op.source else self.number(op)
        self.arguments[self.live(op, op.subject).id, op.slot] = op.id, value

    def do_launch(self, op):
        kernel = self.live(op, op.subject)
        touches, operands = [], []
        for slot, role in enumerate(KERNELS[op.subject.detail]):
            if (kernel.id, slot) not in self.arguments:
                self.halt("kernel-arg-unset", op.id)
            setter, value = self.arguments[kernel.id, slot]
            if role not in ("number", "local"):
                value = self.things[value[0]]
                touches.append(self.pass_to_kernel(op, setter, value, role))
            operands.append(value)
        result = operands[0]
        self.doubt(result in operands[1:])
        self.enqueue(op, tuple(touches))
        result.put(WHOLE, [compute(op.subject.detail, half, *operands) for half in WHOLE])

    def pass_to_kernel(self, op, setter, memory, role):
        reads, writes = role != "write", role != "read"
        if not memory.refs:
            self.halt(DOUBT if memory.lingers else "stale-kernel-arg", op.id)
        if writes and memory.access == "READ_ONLY" or reads and memory.access == "WRITE_ONLY":
            self.breach("kernel-access-flags", setter)
        if reads and memory.stale:
            host, store = memory.stale
            self.things[host].unheeded = store, op.id
        memory.launched = True
        return self.device_side(op, memory, reads, writes)

    def do_map(self, op):
        """Modes: "read", "write", "both" and "invalidate"."""
        memory = self.live(op, op.subject)
        writes = op.mode != "read"
        self.reach(op, memory)
        self.need_host_access(op, memory, op.mode in ("read", "both"), writes)
        memory.maps += 1
        self.forget(op.target)
        for other in self.mappings(memory):
            if memory.type == "svm" or writes != (other.mode != "read"):
                self.breach(DOUBT)
            elif writes and overlap(op.part, other.part):
                named = other.id in self.bound.values()
                self.breach("overlapping-map" if named else DOUBT, op.id)
        if not writes and not all(memory.cells[half] for half in op.part):
            self.breach(SUSPECT)
        commands = self.enqueue(op, (Touch(memory.id, writes, op.part),))
        self.make(op, op.target, memory=memory.id, mode=op.mode, part=op.part, commands=commands,
                  invalid=op.part if op.mode == "invalidate" else (), map=op)
        memory.ahead = False
        if writes:
            memory.stale = None

    def do_unmap(self, op):
        memory, mapping = self.live(op, op.subject), self.thing(op.source)
        if not mapping:
            self.halt(DOUBT)
        if mapping.memory != memory.id:
            self.halt(DOUBT if memory.type == "svm" else "unmap-pointer-mismatch", op.id)
        if not mapping.refs:
            self.halt(DOUBT if self.mappings(memory) else "double-unmap", op.id)
        if mapping.commands & ~self.done:
            self.breach(RACE)
        self.enqueue(op, (Touch(memory.id, mapping.mode != "read", mapping.part),))
        if mapping.invalid:
            memory.put(mapping.invalid, (None, None))
        mapping.refs = self.owned[op.source] = 0

    # Host memory

    def do_alloc(self, op):
        before = self.things[self.bound[op.target]] if op.target in self.bound else Thing
        self.make(op, op.target, remains=before.remains)

    def do_free(self, op):
        host = self.live(op, op.subject)
        really = op.subject.detail in HEAP_STORAGE and op.mode != "implicit"
        if host.owner is not None and self.things[host.owner].refs:
            self.breach(SUSPECT if really else DOUBT)
            self.things[host.owner].orphaned = op.id
        else:
            self.reclaim(host)
        self.await_users(op, Touch(host.id, True, WHOLE), "unfinished-transfer" if really else RACE)
        if host.unheeded:
            self.breach("stale-host-copy", *host.unheeded)
        elif not really:
            # The text shows no end of the array, so a later launch would make this a fault.
            self.doubt(any(self.things[copy].stale for copy in host.copies))
        host.refs = self.owned[op.subject] = 0
        host.remains = Thing.remains if really else host.cells

    def reclaim(self, host):
        """Takes an array back from the released buffer that it was the storage of."""
        if host.owner is not None:
            if self.conflicts(Touch(host.owner, True, WHOLE), 0):
                self.breach(RACE)
            host.owner, host.cells = None, (None, None)

    def host_side(self, op, var, writes, part):
        """An array that is no buffer's storage."""
        host = self.live(op, var)
        if host.owner is not None and self.things[host.owner].refs:
            self.halt(DOUBT)
        self.reclaim(host)
        if not writes:
            self.need_defined(op, host, part)
        if writes and op.kind in ("store", "move"):
            host.unsent = tuple(half for half in WHOLE if half in part + host.unsent)
            stale = host.id, op.id
        else:
            host.unsent = tuple(half for half in host.unsent if half not in part)
            if host.unsent:
                return host
            stale = host.unheeded = None
        for copy in host.copies:
            self.things[copy].stale = stale
        return host

    def access(self, op, var, writes):
        """The thing whose cells the host reaches through an array, a mapped pointer or SVM."""
        if var.type == "pointer":
            mapping = self.thing(var)
            if not mapping:
                self.halt(DOUBT)
            memory = self.things[mapping.memory]
            if mapping.refs:
                return self.through(op, mapping, writes)
            if not memory.refs and memory.type == "svm" or self.mappings(memory):
                self.halt(DOUBT)
            self.breach("svm-unmapped-access" if memory.type == "svm" else "use-after-unmap", op.id)
            return memory
        memory = self.live(op, var)
        if var.type == "host":
            if memory.owner is None or not self.things[memory.owner].refs:
                host = self.host_side(op, var, writes, op.part)
                self.await_users(op, Touch(host.id, writes, op.part), "unfinished-transfer")
                return host
            memory = self.things[memory.owner]
        for mapping in self.mappings(memory):
            if all(half in mapping.part for half in op.part):
                return self.through(op, mapping, writes)
        if self.mappings(memory):
            self.breach(DOUBT)
        elif var.type == "svm":
            self.breach("svm-unmapped-access", op.id)
        elif writes:
            self.breach(SUSPECT)
            memory.behind = op.id
        elif memory.ahead:
            self.breach("host-ptr-unmapped-access", op.id)
        else:
            self.doubt(memory.maps)
        return memory

    def through(self, op, mapping, writes):
        memory = self.things[mapping.memory]
        self.doubt(any(half not in mapping.part for half in op.part))
        unfinished = mapping.commands & ~self.done
        if unfinished:
            self.breach("unfinished-transfer" if unfinished & ~self.flushed else RACE, op.id)
        if writes:
            if mapping.mode == "read":
                self.breach("map-access-mode", op.id)
            mapping.invalid = tuple(half for half in mapping.invalid if half not in op.part)
        elif overlap(mapping.invalid, op.part):
            self.breach("map-access-mode" if mapping.invalid == mapping.part else DOUBT, op.id)
        else:
            self.need_defined(op, memory, op.part)
        return memory

    def do_store(self, op):
        """In the mode "hopeful", the author expects the buffers copied from the array to follow."""
        thing = self.access(op, op.subject, True)
        cells = ramp(self.number(op), op.part)
        thing.put(op.part, cells)
        for copy in thing.copies if op.mode == "hopeful" else ():
            self.things[copy].put(op.part, cells)

    def do_sum(self, op):
        thing = self.access(op, op.subject, False)
        self.summed += tuple((*(thing.cells[half] or (0, 0)), HALF) for half in op.part)

    def do_move(self, op):
        sender, receiver = self.access(op, op.source, False), self.access(op, op.subject, True)
        self.doubt(sender is receiver)
        receiver.put(op.part, sender.cells)

    # Control

    def do_if(self, op):
        self.block(op.body if self.numbers[op.subject] == op.value else op.orelse)

    def do_ifset(self, op):
        if op.subject in self.bound:
            self.block(op.body)
        else:
            self.doubt(op.subject in self.lingering)

    def do_loop(self, op):
        self.depth += 1
        for self.numbers[op.target] in range(self.numbers.get(op.subject, op.value)):
            self.block(op.body)
        self.depth -= 1

    def do_helper(self, op):
        self.block(op.body)
        for var in self.scopes.get(op.id, ()):
            self.forget(var)


def compute(kernel, half, result, *operands):
    """One half of a kernel's result."""
    x, y = (operand.cells[half] if isinstance(operand, Thing) else operand
            for operand in (result, *operands)[-2:])
    if kernel == "ramp":
        return y + (0 if (half,) == LOW else HALF), 1
    if kernel == "scale":
        return x[0] * y % 2**32, x[1] * y % 2**32
    if kernel == "combine":
        return x[0] + y[0], x[1] + y[1]
    return x[0] + (y if kernel == "add" else 1), x[1]


def simulate(program, worlds):
    """Yields the machine at the end of the program, for each of the inputs."""
    scopes = {}
    for var, helper in owners(program).items():
        scopes.setdefault(helper, []).append(var)
    for world in worlds:
        machine = Machine(world, program.bindings, scopes)
        if machine.run(program.body):
            machine.end()
        yield machine
