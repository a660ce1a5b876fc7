"""Prints a program as C++, with CL/opencl.hpp."""
from print_c import OBJECT_NAMES
from print_shapes import BindingsShapes
from printer import FORM, NUMBER_TYPES, PASSING, Printer
from program import ARRAYS, CONTEXT, DEVICE, walk

CONTAINERS = {"vector": "std::vector<cl_uint> ", "unique": "std::unique_ptr<cl_uint[]> ",
              "array": "std::array<cl_uint, N> "}
HEADERS = ("CL/opencl.hpp", "array", "cstdio", "cstdlib", "cstring", "map", "memory", "string",
           "unordered_map", "utility", "vector")


def prelude(exceptions):
    return ["#define CL_HPP_TARGET_OPENCL_VERSION 300",
            *["#define CL_HPP_ENABLE_EXCEPTIONS"] * exceptions,
            *(f"#include <{header}>" for header in HEADERS)]


class BindingsPrinter(BindingsShapes, Printer):
    suffix = ".cpp"
    state_declaration = "App app{};"
    types = {"device": "cl::Device ", "context": "cl::Context ", "program": "cl::Program ",
             "kernel": "cl::Kernel ", "queue": "cl::CommandQueue ", "buffer": "cl::Buffer ",
             "event": "cl::Event ", "image": "cl::Image2D ", "grid": "cl::Buffer "}

    @property
    def throws(self):
        return self.program.errors == "exceptions"

    def prelude(self):
        return prelude(self.throws)

    def type_of(self, var):
        return CONTAINERS[var.detail] if var.type in ARRAYS else super().type_of(var)

    def first_value(self, var):
        return "{}" if var.type in NUMBER_TYPES else ""

    def parameter(self, helper, var, changed):
        """The declaration of a helper's parameter, and the argument."""
        if var.type == "host" and not changed and var.id % 2:
            helper.decayed += (var,)
            return f"cl_uint *{self.name(var)}", self.data(var)
        releases = any(op.kind == "release" for op in walk(self.op.body))
        if changed or var.type in (*ARRAYS, "kernel", "grid"):
            form = "{}&{}"
        elif var.type in NUMBER_TYPES or not releases and self.op.choice(PASSING, (0, 0, 1)):
            form = "{}{}"
        else:
            form = "const {}&{}"
        return form.format(self.type_of(var), self.name(var)), self.ref(var)

    def data(self, var):
        if var.type not in ARRAYS or var in self.function.decayed:
            return self.ref(var)
        return self.ref(var) + (".get()" if var.detail == "unique" else ".data()")

    def handle(self, var):
        return self.ref(var) + "()" * (var.type in self.types)

    def main(self):
        main = super().main()
        if self.throws:
            main.signature += " try"
            main.lines += [("} catch (const cl::Error &error) {", ()), ("fail(error.err());", ())]
        return main

    def method(self, var, name, *arguments):
        call = f"{self.ref(var)}.{name}({', '.join(arguments)})"
        self.emit(call + ";") if self.throws else self.checked(call)

    def produce(self, target, function, *arguments, defaults=()):
        """Assigns the result of a call whose last parameter takes the status."""
        status = () if self.throws else (*defaults, "&err")
        self.emit(f"{target} = {function}({', '.join((*arguments, *status))});")
        if not self.throws:
            self.test_status()

    def construct(self, *arguments, defaults=()):
        self.produce(self.ref(self.op.target), self.type_of(self.op.target).strip(), *arguments,
                     defaults=defaults)

    def wait_list(self):
        events = [self.ref(event) for event in self.op.waits]
        if self.op.choice(FORM, (0, 1)):
            return self.temporary("after", f"std::vector<cl::Event> {{}}{{{', '.join(events)}}}")
        name = self.temporary("after", "std::vector<cl::Event> {}")
        self.emit(*(f"{name}.push_back({event});" for event in events))
        return name

    def ordering(self, in_full=False):
        """A command's wait list and event."""
        waits = "&" + self.wait_list() if self.op.waits else "nullptr"
        if self.op.event or in_full:
            return waits, self.address(self.op.event) if self.op.event else "nullptr"
        return (waits,) if self.op.waits else ()

    def block(self, block):
        # A wait list holds references, so it ends with its statement.
        outer = self.op
        for op in block:
            self.op = op
            if op.waits:
                self.emit("{")
                self.indent += 1
            super().block([op])
            if op.waits:
                self.indent -= 1
                self.emit("}")
        self.op = outer

    def enqueue(self, name, *arguments):
        self.method(self.op.queue, "enqueue" + name, *arguments, *self.ordering())

    def enqueue_raw(self, function, *arguments):
        op = self.op
        events = ", ".join(map(self.handle, op.waits))
        waits = self.temporary("after", f"cl_event {{}}[] = {{{events}}}") if events else "nullptr"
        event = op.event and self.temporary("raw", "cl_event {}")
        self.checked(f"{function}({self.handle(op.queue)}, {', '.join(arguments)}, "
                     f"{len(op.waits)}, {waits}, {'&' + event if event else 'nullptr'})")
        if event:
            adopted = op.choice(FORM, (event, f"cl::Event({event})"))
            self.emit(f"{self.ref(op.event)} = {adopted};")

    def print_device(self, op):
        self.emit(f"{self.ref(DEVICE)} = cl::Device({self.use('find_device')}());")

    def print_context(self, op):
        self.construct(self.ref(DEVICE), defaults=("nullptr",) * 3)

    def print_queue(self, op):
        self.construct(self.ref(CONTEXT), self.ref(DEVICE),
                       f"cl_command_queue_properties({self.queue_flags()})")

    def print_build(self, op):
        at_once = op.mode != "unbuilt" and op.choice(FORM, (0, 1))
        self.construct(self.ref(CONTEXT), "kernel_source", "true" if at_once else "false")
        if op.mode != "unbuilt" and not at_once:
            self.method(op.target, "build")

    def print_kernel(self, op):
        self.construct(self.ref(op.source), self.kernel_name())

    def print_alloc(self, op):
        host, count = self.ref(op.target), self.count()
        if op.target.detail == "vector":
            self.emit(op.choice(FORM, (f"{host}.resize({count});", f"{host}.assign({count}, 0);",
                                       f"{host} = std::vector<cl_uint>({count});")))
        elif op.target.detail == "unique":
            self.emit(op.choice(FORM, (f"{host}.reset(new cl_uint[{count}]);",
                                       f"{host} = std::make_unique<cl_uint[]>({count});")))

    def print_free(self, op):
        if op.mode != "implicit" and op.subject.detail != "array":
            self.emit(self.ref(op.subject) + (".reset();" if op.subject.detail == "unique"
                                              else " = std::vector<cl_uint>();"))

    def print_create(self, op):
        if op.target.type == "svm":
            return self.allocate_svm(op)
        context = self.ref(CONTEXT)
        if op.mode == "foreign":
            context = "cl::Context(cl::Device(find_device()))"
        self.construct(context, self.creation_flags(), self.bytes(), self.creation_source())

    def print_alias(self, op):
        retained = f"{self.type_of(op.source).strip()}({self.handle(op.source)}, true)"
        self.emit(f"{self.ref(op.target)} = {op.choice(FORM, (self.ref(op.source), retained))};")

    def print_retain(self, op):
        self.checked(f"cl{op.kind.title()}{OBJECT_NAMES[op.subject.type]}"
                     f"({self.handle(op.subject)})")

    def print_release(self, op):
        var = op.subject
        if var.type == "svm":
            self.free_svm(op)
            self.emit(*[f"{self.ref(var)} = nullptr;"] * (op.mode == "clear"))
        elif op.mode == "raw":
            self.print_retain(op)
        # OpenCL need not work in the destructor of a global, and a sub-buffer that waited for its
        # own would keep its parent's storage in use.
        elif (op.mode == "clear" or var.type == "grid"
              or self.program.homes.get(var, "").startswith("global")):
            self.emit(f"{self.ref(var)} = {self.type_of(var).strip()}();")

    def print_swap(self, op):
        self.emit(f"std::swap({self.ref(op.subject)}, {self.ref(op.source)});")

    def print_write(self, op):
        if op.subject.type == "svm":
            return self.copy_svm(op)
        self.enqueue(op.kind.title() + "Buffer", self.ref(op.subject), self.blocking(),
                     self.offset(), self.extent(), self.elements(op.source))

    print_read = print_write

    def print_copy(self, op):
        if op.subject.type == "svm":
            return self.copy_svm(op)
        self.enqueue("CopyBuffer", self.ref(op.source), self.ref(op.subject), self.offset(),
                     self.offset(), self.extent())

    def print_fill(self, op):
        if op.subject.type == "svm":
            return self.fill_svm(op, self.temporary("pattern", f"cl_uint {{}} = {self.number()}"))
        self.enqueue("FillBuffer", self.ref(op.subject), f"cl_uint({self.number()})", self.offset(),
                     self.extent())

    def print_arg(self, op):
        if op.source:
            value = (self.handle if op.twist == "bare handle" else self.ref)(op.source)
        elif op.mode == "local":
            value = f"cl::Local({self.bytes()})"
        else:
            value = f"{self.scalar_type()}({self.number()})"
        self.method(op.subject, "setArg", str(op.slot), value)

    def print_launch(self, op):
        group = f"cl::NDRange({self.group_size()})" if self.group_size() else "cl::NullRange"
        self.enqueue("NDRangeKernel", self.ref(op.subject), "cl::NullRange",
                     f"cl::NDRange({self.count()})", group)

    def print_map(self, op):
        pointer = self.ref(op.target)
        if op.subject.type == "svm":
            self.emit(f"{pointer} = {self.elements(op.subject)};")
            self.enqueue("MapSVM", pointer, self.blocking(), self.map_flags(), self.extent())
        else:
            self.produce(pointer, f"(cl_uint *){self.ref(op.queue)}.enqueueMapBuffer",
                         self.ref(op.subject), self.blocking(), self.map_flags(), self.offset(),
                         self.extent(), *self.ordering(in_full=not self.throws))

    def print_unmap(self, op):
        if op.twist == "free":
            self.emit(f"delete[] {self.ref(op.source)};")
        elif op.subject.type == "svm":
            self.enqueue("UnmapSVM", self.unmapped_pointer())
        else:
            self.enqueue("UnmapMemObject", self.ref(op.subject), self.unmapped_pointer())

    def print_marker(self, op):
        self.enqueue(op.kind.title() + "WithWaitList")

    print_barrier = print_marker

    def print_finish(self, op):
        self.method(op.queue, op.kind)

    print_flush = print_finish

    def print_wait(self, op):
        if len(op.waits) == 1:
            self.method(op.waits[0], "wait")
        else:
            self.checked(f"cl::WaitForEvents({self.wait_list()})")

    def print_profile(self, op):
        self.produce(self.temporary("time", "cl_ulong {}"),
                     f"{self.ref(op.subject)}.getProfilingInfo<CL_PROFILING_COMMAND_END>")

    def print_query(self, op):
        size = self.temporary("size", "cl_uint {}" if op.twist else "size_t {}")
        self.method(op.subject, "getInfo", "CL_MEM_SIZE", "&" + size)
