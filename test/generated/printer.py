"""Prints a program: the files, functions, variables and host code that both languages share.

Printing draws nothing at random, so a statement reads the same before and after a rewrite.
"""
from typing import NamedTuple

from program import (CONTEXT, FLAG, HIGH, KERNEL_SOURCE, LENGTH, LEVEL, ROUNDS, SIZE, SUM, WHOLE,
                     assigned, mentioned, owners, variables, walk)
from shape_kernels import SHAPED_KERNELS, SHAPED_SOURCE

STEMS = {
    "device": ("device", "unit"), "context": ("context", "ctx"), "program": ("program", "code"),
    "queue": ("queue", "stream"), "kernel": ("kernel", "stage"), "buffer": ("buffer", "tile"),
    "svm": ("shared", "zone"), "host": ("host", "samples"), "pointer": ("mapped", "window"),
    "event": ("event", "ticket"), "sum": ("sum", "digest"), "size": ("count", "width"),
    "rounds": ("rounds", "passes"), "flag": ("flag", "extra"), "level": ("level", "detail"),
    "counter": ("round", "turn"), "helper": ("step", "phase"), "image": ("image", "picture"),
    "grid": ("grid", "matrix"), "sheet": ("sheet", "pixels"),
}
NUMBER_TYPES = {"sum": "cl_uint ", "size": "size_t ", "rounds": "int ", "flag": "int ",
                "level": "int ", "counter": "int ", "svm": "cl_uint *", "pointer": "cl_uint *"}
MAP_FLAGS = {"read": "CL_MAP_READ", "write": "CL_MAP_WRITE", "both": "CL_MAP_READ | CL_MAP_WRITE",
             "invalidate": "CL_MAP_WRITE_INVALIDATE_REGION"}
CREATION_FLAGS = {"pinned": "ALLOC_HOST_PTR", "copy": "COPY_HOST_PTR", "use": "USE_HOST_PTR"}
CONDITIONS = {(FLAG, 1): ("{}", "{} != 0"), (FLAG, 0): ("!{}", "{} == 0"),
              (LEVEL, 1): ("{} > 2", "{} >= 3", "2 < {}"), (LEVEL, 0): ("{} <= 2", "!({} > 2)")}

# The topics of Op.choice.
FORM, SIZING, CHECKING, WRAPPING, PLACING, PASSING = range(6)

LIBRARY = {
    "fail": ("void fail(cl_int status)",
             'fprintf(stderr, "OpenCL error %d\\n", status);', "_Exit(1);"),
    "check": ("void check(cl_int status)", "if (status != CL_SUCCESS)", "  fail(status);"),
    "fill_values": ("void fill_values(cl_uint *values, size_t count, cl_uint first)",
                    "for (size_t i = 0; i < count; ++i)", "  values[i] = first + i;"),
    "fold": ("cl_uint fold(cl_uint total, const cl_uint *values, size_t count)",
             "while (count--)", "  total = total * 31 + *values++;", "return total;"),
    "find_device": (
        "cl_device_id find_device(void)",
        'const char *wanted = getenv("CL_LINT_PLATFORM");',
        "cl_platform_id platforms[16];", "cl_uint found = 0;", "cl_device_id device = NULL;",
        "CHECK(clGetPlatformIDs(16, platforms, &found));",
        "for (cl_uint i = 0; i < found && i < 16 && !device; ++i) {", "  char name[256];",
        "  CHECK(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof(name), name, NULL));",
        '  if (strstr(name, wanted ? wanted : "Portable Computing Language"))',
        "    CHECK(clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL));", "}",
        "if (!device)", "  fail(CL_DEVICE_NOT_FOUND);", "return device;"),
}
LOGGERS = ("void log_note(const char *text)", "void log_status(const char *text, int status)")
# The file that is compiled, but not linted.
UNSEEN = "unseen.txt"
# A container's declaration, and its element.
HOLDERS = {
    "array": ("{type} {name}[{count}]", "{name}[{index}]"),
    "vector": ("std::vector<{type}> {name} = std::vector<{type}>({count})", "{name}[{index}]"),
    "map": ("std::unordered_map<int, {type}> {name}", "{name}[{index}]"),
    "named": ("std::map<std::string, {type}> {name}", '{name}["slot {index}"]'),
    "shared": ("std::shared_ptr<std::array<{type}, {count}>> {name} = "
               "std::make_shared<std::array<{type}, {count}>>()", "(*{name})[{index}]"),
}
CHECK_MACRO = ("#define CHECK(call) "
               "do { cl_int result = (call); if (result != CL_SUCCESS) fail(result); } while (0)")


class Listing(NamedTuple):
    files: dict  # name: text
    statements: dict  # (name, line): the ids of the statements that the line carries out
    helpers: tuple  # the ids of the statements that only call a helper
    hides_main: bool


class Function:
    """`lines` has pairs of a text and the ids of its statements."""

    def __init__(self, signature, file=0, lines=()):
        self.signature, self.file = signature, file
        self.users = []
        self.lines = [(line, self.users) for line in lines]
        self.indirect = ()  # parameters that point to the variable
        self.decayed = ()  # parameters that point to the elements of a container
        self.state = "app->"
        self.is_method = self.returns_status = False


def arguments_for(world, checksum):
    """The command line of a run."""
    return [str(value) for value in (world.get(FLAG, 0), 1 + 4 * world.get(LEVEL, 0),
                                     world.get(ROUNDS, 0), LENGTH, checksum)]


class Printer:
    """A subclass gives the types, and prints each OpenCL statement in a method `print_KIND`."""

    def __init__(self, program):
        self.program = program
        self.owners = owners(program)
        self.functions = {}
        self.function = self.op = None
        self.indent = 0
        self.arrays = {}
        for var, home in program.homes.items():
            if home.endswith("array"):
                self.arrays.setdefault((home, var.type), []).append(var)

    # Names

    def name(self, thing):
        stem = STEMS[getattr(thing, "type", "helper")][self.program.naming]
        return f"{stem}{900 - thing.id if self.program.naming else thing.id}"

    def array_name(self, home, type):
        return f"{home.split()[0]}_{STEMS[type][self.program.naming]}s"

    def holder(self, home):
        return HOLDERS[self.program.container if home.startswith("field") else "array"]

    def ref(self, var):
        home, name = self.program.homes.get(var, ""), self.name(var)
        owner = self.function.state * home.startswith("field")
        if home.endswith("array"):
            return self.holder(home)[1].format(name=owner + self.array_name(home, var.type),
                                               index=self.arrays[home, var.type].index(var))
        if home.startswith("field"):
            return owner + name
        return f"(*{name})" if var in self.function.indirect else name

    def address(self, var):
        return self.name(var) if var in self.function.indirect else "&" + self.ref(var)

    def declare(self, var):
        return f"{self.type_of(var)}{self.name(var)}"

    def type_of(self, var):
        return NUMBER_TYPES.get(var.type) or self.types[var.type]

    def declarations(self, place):
        """Those of the fields or of the globals."""
        single = [self.declare(var) for var, home in self.program.homes.items()
                  if home == place and not (var == SIZE and self.program.fixed_size)]
        return single + [self.holder(home)[0].format(type=self.types[type].strip(),
                                                     count=len(members),
                                                     name=self.array_name(home, type))
                         for (home, type), members in self.arrays.items() if home.startswith(place)]

    # Expressions

    def count(self, part=WHOLE):
        whole = "N" if self.program.fixed_size else self.ref(SIZE)
        return whole if part == WHOLE else f"{whole} / 2"

    def bytes(self, part=WHOLE):
        return self.op.choice(SIZING, ("{} * sizeof(cl_uint)", "sizeof(cl_uint) * ({})", "{} * 4UL")
                              ).format(self.count(part))

    def offset(self):
        return self.bytes(HIGH) if self.op.part == HIGH else "0"

    def extent(self):
        """The size of a transfer or map."""
        if self.op.twist == "count for bytes":
            return self.count(self.op.part)
        return "2 * " * (self.op.twist == "past the end") + self.bytes(self.op.part)

    def data(self, var):
        return self.ref(var)

    def elements(self, var):
        """The address of the first element that the statement covers."""
        starts_there = var.type == "pointer" and var.detail == HIGH
        if self.op.part == HIGH and (not starts_there or self.op.twist == "offset twice"):
            return f"({self.data(var)} + {self.count(HIGH)})"
        return self.data(var)

    def number(self):
        return str(self.op.value) + (f" + {self.ref(self.op.counter)}" if self.op.counter else "")

    def blocking(self):
        return self.op.choice(FORM, (("CL_FALSE", "CL_TRUE"), ("CL_NON_BLOCKING", "CL_BLOCKING"))
                              )[self.op.blocking]

    def creation_flags(self):
        op = self.op
        flags = [op.access, op.host_access and "HOST_" + op.host_access,
                 *(CREATION_FLAGS.get(word) for word in op.mode.split() if op.twist != "no flag"),
                 {"use and copy": "COPY_HOST_PTR", "two accesses": "WRITE_ONLY"}.get(op.twist)]
        return " | ".join("CL_MEM_" + flag for flag in flags if flag)

    def creation_source(self):
        return self.data(self.op.source) if self.op.source and self.op.twist != "no pointer" \
            else "NULL"

    def map_flags(self):
        return MAP_FLAGS[self.op.mode] + " | CL_MAP_READ" * (self.op.twist == "invalidate and read")

    def unmapped_pointer(self):
        return self.ref(self.op.source) + " + 1" * (self.op.twist == "moved pointer")

    def queue_flags(self):
        names = {"profiling": "CL_QUEUE_PROFILING_ENABLE",
                 "unordered": "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"}
        return " | ".join(names[word] for word in self.op.mode.split()) or "0"

    def kernel_name(self):
        suffix = "values" if self.op.twist == "misspelt" else self.op.mode
        return f'"{self.op.target.detail}{suffix and "_" + suffix}"'

    def scalar_type(self):
        return {"wide number": "cl_ulong", "float number": "cl_float"}.get(self.op.twist, "cl_uint")

    def group_size(self):
        return "24" if self.op.twist == "uneven groups" else self.op.mode and "16"

    def temporary(self, stem, declaration):
        """Declares a variable for this statement alone; `declaration` has {} for its name."""
        name = f"{stem}{self.op.id}"
        self.emit(declaration.replace("{}", name, 1) + ";")
        return name

    # Statements

    def emit(self, *lines):
        tags = (self.op.id,) if self.op else ()
        self.function.lines += [("  " * self.indent + line, tags) for line in lines]

    def use(self, name, definition=None):
        """Adds a function that statements share."""
        if name not in self.functions:
            signature, *lines = definition or LIBRARY[name]
            self.functions[name] = Function(signature, self.program.files - 1, lines)
        if self.op:
            self.functions[name].users.append(self.op.id)
        return name

    def test_status(self):
        errors = "return" if self.function.returns_status else self.program.errors
        if errors in ("macro", "function"):
            self.emit(f"{'CHECK' if errors == 'macro' else self.use('check')}(err);")
        else:
            leave = {"return": "return err;", "goto": "goto failed;"}.get(errors, "fail(err);")
            self.emit(self.op.choice(CHECKING, ("if (err != CL_SUCCESS)", "if (err)",
                                                "if (err < 0)")),
                      f'  {{ log_status("failed", err); {leave} }}' if self.program.logging
                      else "  " + leave)

    def checked(self, call):
        if self.program.errors in ("macro", "exceptions") and not self.function.returns_status:
            self.emit(f"CHECK({call});")
        else:
            self.emit(f"err = {call};")
            self.test_status()

    def block(self, block):
        outer = self.op
        for self.op in block:
            getattr(self, "print_" + self.op.kind)(self.op)
            if self.program.logging and self.op.id % self.program.logging == 0:
                self.emit(f'log_note("{self.op.kind} is done");')
        self.op = outer

    def nested(self, opening, block, closing="}"):
        self.emit(opening)
        self.indent += 1
        self.block(block)
        self.indent -= 1
        self.emit(*filter(None, [closing]))

    def print_if(self, op):
        condition = op.choice(FORM, CONDITIONS[op.subject, op.value]).format(self.ref(op.subject))
        self.nested(f"if ({condition}) {{", op.body, "" if op.orelse else "}")
        if op.orelse:
            self.nested("} else {", op.orelse)

    def print_ifset(self, op):
        test = op.choice(FORM, ("{}", "{} != NULL")).format(self.handle(op.subject))
        self.nested(f"if ({test}) {{", op.body)

    def print_loop(self, op):
        counter, bound = self.name(op.target), self.ref(op.subject) if op.subject else op.value
        self.nested(f"for (int {counter} = 0; {counter} < {bound}; ++{counter}) {{", op.body)

    def print_clear(self, op):
        self.emit(f"{self.ref(op.target)} = NULL;")

    def element_loop(self, statement):
        comparison = "<=" if self.op.twist == "one past the end" else "<"
        self.emit(f"for (size_t i = 0; i {comparison} {self.count(self.op.part)}; ++i)",
                  "  " + statement)

    def print_store(self, op):
        start = self.elements(op.subject)
        if op.twist != "one past the end" and op.choice(FORM, (True, False, False)):
            self.emit(f"{self.use('fill_values')}({start}, {self.count(op.part)}, "
                      f"{self.number()});")
        else:
            self.element_loop(f"{start}[i] = {self.number()} + i;")

    def print_sum(self, op):
        start, total = self.elements(op.subject), self.ref(SUM)
        if op.twist != "one past the end" and op.choice(FORM, (True, False, False)):
            self.emit(f"{total} = {self.use('fold')}({total}, {start}, {self.count(op.part)});")
        else:
            self.element_loop(f"{total} = {total} * 31 + {start}[i];")

    def add_to_sum(self, value):
        self.emit(f"{self.ref(SUM)} = {self.ref(SUM)} * 31 + {value};")

    def print_move(self, op):
        self.emit(f"memcpy({self.elements(op.subject)}, {self.elements(op.source)}, "
                  f"{self.bytes(op.part)});")

    # Shared virtual memory, for which the bindings lack most calls

    def allocate_svm(self, op):
        self.emit(f"{self.ref(op.target)} = (cl_uint *)clSVMAlloc({self.handle(CONTEXT)}, "
                  f"CL_MEM_READ_WRITE, {self.bytes()}, 0);", f"if (!{self.ref(op.target)})",
                  "  fail(CL_OUT_OF_RESOURCES);")

    def free_svm(self, op):
        block = self.ref(op.subject)
        self.emit(f"free({block});" if op.twist == "free"
                  else f"clSVMFree({self.handle(CONTEXT)}, {block});")

    def copy_svm(self, op):
        ends = [self.elements(op.subject), self.elements(op.source)]
        self.enqueue_raw("clEnqueueSVMMemcpy", self.blocking(),
                         *(ends[::-1] if op.kind == "read" else ends), self.extent())

    def fill_svm(self, op, pattern):
        self.enqueue_raw("clEnqueueSVMMemFill", self.elements(op.subject), "&" + pattern,
                         f"sizeof({pattern})", self.extent())

    # Functions

    def needs_state(self, block):
        return any(self.program.homes.get(var, "").startswith("field") for var in variables(block)
                   if not (var == SIZE and self.program.fixed_size))

    def result_of(self, op, parameters):
        """The variable that a helper returns: one that it assigns before any other use."""
        for var in parameters:
            first = next(inner for inner in op.body if var in variables([inner]))
            if (var in (first.target, first.event) and var.type not in ("host", "counter")
                    and mentioned(first).count(var) == 1):
                return var

    def print_helper(self, op):
        inside = [inner.id for inner in walk([op]) if inner.kind == "helper"]
        parameters = [var for var in variables(op.body)
                      if var in self.owners and self.owners[var] not in inside
                      and not (var == SIZE and self.program.fixed_size)]
        form = op.choice(FORM, ("void", "value", "value", "status"))
        result = self.result_of(op, parameters) if form == "value" else None
        if result:
            parameters.remove(result)
        helper = Function("", op.choice(PLACING, range(self.program.files)))
        helper.returns_status = form == "status" and self.program.errors != "exceptions"
        changed = variables(op.body, assigned)
        passed = [self.parameter(helper, var, var in changed) for var in parameters]
        callee = self.name(op)
        if self.needs_state(op.body):
            state = self.function.state
            helper.is_method = self.program.methods
            if helper.is_method:
                helper.state, callee = "", state + callee
            else:
                passed.insert(0, ("struct App *app", "&app" if state == "app." else "app"))
        returned = self.type_of(result) if result else "cl_int " if helper.returns_status \
            else "void "
        helper.signature = (f"{returned}{self.name(op)}"
                            f"({', '.join(formal for formal, _ in passed) or 'void'})")
        self.define(helper, op.id, op.body, result)
        self.functions[op.id] = helper
        call = f"{callee}({', '.join(actual for _, actual in passed)})"
        if helper.returns_status:
            self.checked(call)
        else:
            self.emit(f"{self.ref(result)} = {call};" if result else call + ";")

    def define(self, function, owner, body, result=None, opening=(), closing=()):
        outer = self.function, self.op, self.indent
        self.function, self.op, self.indent = function, None, 0
        for var in [var for var, helper in self.owners.items() if helper == owner] + [result]:
            if var and var.type != "counter" and not (var == SIZE and self.program.fixed_size):
                first = "" if var in self.program.bare else self.first_value(var)
                self.emit(self.declare(var) + first + ";")
        self.emit(*opening)
        self.block(body)
        self.emit(*closing)
        if result or function.returns_status:
            self.emit(f"return {self.name(result) if result else 'CL_SUCCESS'};")
        text = "".join(line for line, _ in function.lines)
        if "goto failed" in text:
            if owner and not result:
                self.emit("return;")
            self.emit("failed:", "fail(err);", *["return NULL;"] * bool(result))
        if "err = " in text or "&err" in text:
            function.lines.insert(0, ("cl_int err;", ()))
        self.function, self.op, self.indent = outer

    def main(self):
        main = self.function = Function("int main(int argc, char **argv)")
        main.state = "app."
        opening = [self.state_declaration] * bool(self.declarations("field"))
        opening += ["if (argc != 6)", "  return 2;"]
        opening += [f"{self.ref(var)} = atoi(argv[{position}]);"
                    for position, var in enumerate((FLAG, LEVEL, ROUNDS), 1)
                    if var in self.program.inputs]
        if not self.program.fixed_size:
            size = self.ref(SIZE)
            opening += [f"{size} = strtoul(argv[4], NULL, 10);",
                        f"if ({size} == 0 || {size} % {LENGTH} != 0)", "  return 2;"]
        self.define(main, 0, self.program.body, opening=opening, closing=(
            f"if ({self.ref(SUM)} != strtoul(argv[5], NULL, 10)) {{",
            '  fputs("wrong result\\n", stderr);', "  _Exit(1);", "}", "return 0;"))
        return main

    def entries(self):
        """The ids of the helpers that an unseen main calls; none unless it does nothing else."""
        calls = [op.body[0] if op.kind == "loop" and len(op.body) == 1 else op
                 for op in self.program.body]
        is_plain = [op.kind for op in self.program.body] == ["helper", "loop", "helper"] and all(
            op.kind == "helper" for op in calls)
        return [op.id for op in calls] if self.program.library and is_plain else []

    def listing(self):
        self.use("fail")
        main = self.main()
        functions = [*self.functions.values(), main]
        split = self.program.files > 1
        shared, fields = self.declarations("global"), self.declarations("field")
        members = fields + [function.signature for function in functions if function.is_method]
        header = [*self.prelude(), *[f"#define N {LENGTH}"] * self.program.fixed_size, CHECK_MACRO]
        if members:
            header += ["struct App {", *(f"  {member};" for member in members), "};"]
        entries = [self.functions[each] for each in self.entries()]
        header += [("extern " if split else "" if entries else "static ") + text + ";"
                   for text in shared]
        header += [("" if split or function in entries else "static ") + function.signature + ";"
                   for function in functions[:-1] if not function.is_method]
        header += [logger + ";" for logger in LOGGERS]
        has_scenes = any(var.detail in SHAPED_KERNELS for var in variables(self.program.body))
        kernels = KERNEL_SOURCE + SHAPED_SOURCE * has_scenes
        source = ['static const char *const kernel_source =',
                  *(f'    "{line}\\n"' for line in kernels.splitlines())]
        header += [*source[:-1], source[-1] + ";"]
        names = [stem + self.suffix for stem in ("main", "steps", "support")[:self.program.files]]
        texts = {name: ['#include "app.h"'] if split else header for name in names}
        if split:
            texts["app.h"] = ["#pragma once", *header]
            texts[names[-1]] += [text + ";" for text in shared]
        texts[UNSEEN] = [logger + " {}" for logger in LOGGERS]
        statements = {}
        for function in functions:
            name = UNSEEN if entries and function is main else names[function.file]
            signature = function.signature
            if function.is_method:
                stem = STEMS["helper"][self.program.naming]
                signature = signature.replace(stem, "App::" + stem, 1)
            texts[name] += ["", signature + " {"]
            for line, tags in function.lines:
                texts[name].append("  " + line)
                statements[name, len(texts[name])] = tuple(sorted(set(tags)))
            texts[name].append("}")
        return Listing({name: "\n".join(lines) + "\n" for name, lines in texts.items()}, statements,
                       tuple(op.id for op in walk(self.program.body) if op.kind == "helper"),
                       bool(entries))
