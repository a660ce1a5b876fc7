"""Prints a program as C."""
from print_shapes import CShapes
from printer import CHECKING, FORM, PASSING, WRAPPING, Printer
from program import CONTEXT, DEVICE, HANDLES

OBJECT_NAMES = {"context": "Context", "program": "Program", "kernel": "Kernel",
                "queue": "CommandQueue", "buffer": "MemObject", "event": "Event",
                "image": "MemObject", "grid": "MemObject"}

# The calls that may go through a function of the program's own, which checks the status.
ORDERING = "cl_uint waits, const cl_event *list, cl_event *event"
RANGE = "size_t offset, size_t size"
ON_BUFFER = "cl_command_queue queue, cl_mem buffer"
WRAPPERS = {
    "clCreateBuffer": ("cl_mem ", "cl_context context, cl_mem_flags flags, size_t size, "
                                  "void *from"),
    "clEnqueueMapBuffer": ("void *", f"{ON_BUFFER}, cl_bool blocks, cl_map_flags flags, {RANGE}, "
                                     f"{ORDERING}"),
    "clEnqueueUnmapMemObject": ("", f"{ON_BUFFER}, void *mapped, {ORDERING}"),
    "clEnqueueReadBuffer": ("", f"{ON_BUFFER}, cl_bool blocks, {RANGE}, void *to, {ORDERING}"),
    "clEnqueueWriteBuffer": ("", f"{ON_BUFFER}, cl_bool blocks, {RANGE}, const void *from, "
                                 f"{ORDERING}"),
    "clSetKernelArg": ("", "cl_kernel kernel, cl_uint index, size_t size, const void *value"),
    "clEnqueueNDRangeKernel": ("", "cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, "
                                   "const size_t *offset, const size_t *global, "
                                   f"const size_t *local, {ORDERING}"),
    "clWaitForEvents": ("", "cl_uint waits, const cl_event *list"),
    "clFinish": ("", "cl_command_queue queue"),
    "clReleaseMemObject": ("", "cl_mem buffer"),
    "clReleaseEvent": ("", "cl_event event"),
}


def wrapper_of(function):
    returned, parameters = WRAPPERS[function]
    names = ", ".join(parameter.split()[-1].lstrip("*") for parameter in parameters.split(","))
    signature = f"{returned or 'void '}checked{function[2:]}({parameters})"
    if not returned:
        return signature, f"CHECK({function}({names}));"
    return (signature, "cl_int err;", f"{returned}made = {function}({names}, &err);", "CHECK(err);",
            "return made;")


class CPrinter(CShapes, Printer):
    suffix = ".c"
    state_declaration = "struct App app = {0};"
    types = {"device": "cl_device_id ", "context": "cl_context ", "program": "cl_program ",
             "kernel": "cl_kernel ", "queue": "cl_command_queue ", "buffer": "cl_mem ",
             "event": "cl_event ", "host": "cl_uint *", "image": "cl_mem ", "grid": "cl_mem ",
             "sheet": "cl_uint *"}

    def prelude(self):
        return ["#define CL_TARGET_OPENCL_VERSION 300", "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS",
                *(f"#include <{name}.h>" for name in ("CL/cl", "stdio", "stdlib", "string"))]

    def declare(self, var):
        return f"cl_uint {self.name(var)}[N]" if var.detail == "array" else super().declare(var)

    def first_value(self, var):
        if var.detail == "array":
            return ""
        return " = NULL" if var.type in HANDLES or "*" in self.type_of(var) else " = 0"

    def parameter(self, helper, var, changed):
        """The declaration of a helper's parameter, and the argument."""
        if not changed or var.detail == "array":
            return f"{self.type_of(var)}{self.name(var)}", self.ref(var)
        helper.indirect += (var,)
        return f"{self.type_of(var)}*{self.name(var)}", self.address(var)

    def handle(self, var):
        return self.ref(var)

    def call(self, function, *arguments, result=None):
        """Prints a call and the test of its status. `result` is the text of what it assigns."""
        store, listed = f"{result} = " if result else "", ", ".join(arguments)
        if self.program.wrappers and function in WRAPPERS and self.op.choice(WRAPPING, (1, 1, 0)):
            self.emit(f"{store}{self.use('checked' + function[2:], wrapper_of(function))}"
                      f"({listed});")
        elif result and self.op.choice(PASSING, (0, 0, 0, 0, 1)):
            self.emit(f"{store}{function}({listed}, NULL);", f"if (!{result})",
                      "  fail(CL_INVALID_VALUE);")
        elif result:
            self.emit(f"{store}{function}({listed}, &err);")
            self.test_status()
        elif self.op.kind == "release" and self.op.choice(CHECKING, (0, 1)):
            self.emit(f"{function}({listed});")
        else:
            self.checked(f"{function}({listed})")

    def wait_list(self):
        waits = self.op.waits
        count = {"count without list": 1, "list without count": 0}.get(self.op.twist, len(waits))
        if len(waits) > 1:
            events = ", ".join(map(self.ref, waits))
            return str(count), self.temporary("after", f"cl_event {{}}[] = {{{events}}}")
        return str(count), self.address(waits[0]) if waits else "NULL"

    def enqueue_raw(self, function, *arguments, result=None):
        self.call(function, self.ref(self.op.queue), *arguments, *self.wait_list(),
                  self.address(self.op.event) if self.op.event else "NULL", result=result)

    def print_device(self, op):
        self.emit(f"{self.ref(DEVICE)} = {self.use('find_device')}();")

    def print_context(self, op):
        self.call("clCreateContext", "NULL", "1", self.address(DEVICE), "NULL", "NULL",
                  result=self.ref(CONTEXT))

    def print_queue(self, op):
        function, properties = "clCreateCommandQueue", self.queue_flags()
        if op.twist or op.choice(FORM, (0, 1)):
            pairs = f"CL_QUEUE_PROPERTIES, {properties}, " * (2 if op.twist else 1)
            function += "WithProperties"
            properties = self.temporary("properties", f"cl_queue_properties {{}}[] = {{{pairs}0}}")
        self.call(function, self.ref(CONTEXT), self.ref(DEVICE), properties,
                  result=self.ref(op.target))

    def print_build(self, op):
        text = self.temporary("text", "const char *{} = kernel_source")
        self.call("clCreateProgramWithSource", self.ref(CONTEXT), "1", "&" + text, "NULL",
                  result=self.ref(op.target))
        if op.mode != "unbuilt":
            self.call("clBuildProgram", self.ref(op.target), "1", self.address(DEVICE), "NULL",
                      "NULL", "NULL")

    def print_kernel(self, op):
        self.call("clCreateKernel", self.ref(op.source), self.kernel_name(),
                  result=self.ref(op.target))

    def print_alloc(self, op):
        if op.target.detail != "array":
            call = op.choice(FORM, (f"malloc({self.bytes()})",
                                    f"calloc({self.count()}, sizeof(cl_uint))"))
            self.emit(f"{self.ref(op.target)} = {call};")

    def print_free(self, op):
        if op.subject.detail != "array":
            self.emit(f"free({self.ref(op.subject)});")

    def print_create(self, op):
        if op.target.type == "svm":
            return self.allocate_svm(op)
        context = self.ref(CONTEXT)
        if op.mode == "foreign":
            device = self.temporary("same", "cl_device_id {} = find_device()")
            context = self.temporary("other", "cl_context {}")
            self.call("clCreateContext", "NULL", "1", "&" + device, "NULL", "NULL", result=context)
        self.call("clCreateBuffer", context, self.creation_flags(), self.bytes(),
                  self.creation_source(), result=self.ref(op.target))
        if op.mode == "foreign":
            self.call("clReleaseContext", context)

    def print_alias(self, op):
        self.emit(f"{self.ref(op.target)} = {self.ref(op.source)};")
        if op.mode == "retain":
            self.print_retain(op._replace(subject=op.choice(FORM, (op.target, op.source))))

    def print_retain(self, op):
        self.call("clRetain" + OBJECT_NAMES[op.subject.type], self.ref(op.subject))

    def print_release(self, op):
        if op.subject.type == "svm":
            self.free_svm(op)
        else:
            self.call("clRelease" + OBJECT_NAMES[op.subject.type], self.ref(op.subject))
        if op.mode == "clear":
            self.emit(f"{self.ref(op.subject)} = NULL;")

    def print_swap(self, op):
        one, other = self.ref(op.subject), self.ref(op.source)
        spare = self.temporary("spare", f"cl_mem {{}} = {one}")
        self.emit(f"{one} = {other};", f"{other} = {spare};")

    def print_write(self, op):
        if op.subject.type == "svm":
            return self.copy_svm(op)
        buffer = (f"(cl_mem){self.ref(op.source)}" if op.twist == "array for buffer"
                  else self.ref(op.subject))
        self.enqueue_raw(f"clEnqueue{op.kind.title()}Buffer", buffer, self.blocking(),
                         self.offset(), self.extent(), self.elements(op.source))

    print_read = print_write

    def print_copy(self, op):
        if op.subject.type == "svm":
            return self.copy_svm(op)
        self.enqueue_raw("clEnqueueCopyBuffer", self.ref(op.source), self.ref(op.subject),
                         self.offset(), self.offset(), self.extent())

    def print_fill(self, op):
        pattern = self.temporary("pattern", f"cl_uint {{}} = {self.number()}")
        if op.subject.type == "svm":
            return self.fill_svm(op, pattern)
        self.enqueue_raw("clEnqueueFillBuffer", self.ref(op.subject), "&" + pattern,
                         f"sizeof({pattern})", self.offset(), self.extent())

    def print_arg(self, op):
        start = self.ref(op.subject), str(op.slot)
        if op.mode == "local":
            self.call("clSetKernelArg", *start, self.bytes(), "NULL")
        elif not op.source:
            value = self.temporary("value", f"{self.scalar_type()} {{}} = {self.number()}")
            self.call("clSetKernelArg", *start, f"sizeof({value})", "&" + value)
        elif op.source.type == "svm":
            self.call("clSetKernelArgSVMPointer", *start, self.ref(op.source))
        else:
            size = self.bytes() if op.twist == "size of the data" else "sizeof(cl_mem)"
            spell = self.ref if op.twist == "bare handle" else self.address
            self.call("clSetKernelArg", *start, size, spell(op.source))

    def print_launch(self, op):
        items = self.temporary("items", f"size_t {{}}[1] = {{{self.count()}}}")
        group = self.group_size() and self.temporary("group", f"size_t {{}} = {self.group_size()}")
        self.enqueue_raw("clEnqueueNDRangeKernel", self.ref(op.subject),
                         "0" if op.twist == "no dimensions" else "1", "NULL", items,
                         "&" + group if group else "NULL")

    def print_map(self, op):
        if op.subject.type == "svm":
            self.emit(f"{self.ref(op.target)} = {self.elements(op.subject)};")
            self.enqueue_raw("clEnqueueSVMMap", self.blocking(), self.map_flags(),
                             self.ref(op.target), self.extent())
        else:
            self.enqueue_raw("clEnqueueMapBuffer", self.ref(op.subject), self.blocking(),
                             self.map_flags(), self.offset(), self.extent(),
                             result=self.ref(op.target))

    def print_unmap(self, op):
        if op.twist == "free":
            self.emit(f"free({self.ref(op.source)});")
        elif op.subject.type == "svm":
            self.enqueue_raw("clEnqueueSVMUnmap", self.unmapped_pointer())
        else:
            self.enqueue_raw("clEnqueueUnmapMemObject", self.ref(op.subject),
                             self.unmapped_pointer())

    def print_marker(self, op):
        self.enqueue_raw(f"clEnqueue{op.kind.title()}WithWaitList")

    print_barrier = print_marker

    def print_finish(self, op):
        self.call("cl" + op.kind.title(), self.ref(op.queue))

    print_flush = print_finish

    def print_wait(self, op):
        self.call("clWaitForEvents", *self.wait_list())

    def print_profile(self, op):
        time = self.temporary("time", "cl_ulong {}")
        self.call("clGetEventProfilingInfo", self.ref(op.subject), "CL_PROFILING_COMMAND_END",
                  f"sizeof({time})", "&" + time, "NULL")

    def print_query(self, op):
        size = self.temporary("size", "cl_uint {}" if op.twist else "size_t {}")
        self.call("clGetMemObjectInfo", self.ref(op.subject), "CL_MEM_SIZE", f"sizeof({size})",
                  "&" + size, "NULL")
