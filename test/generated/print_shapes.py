"""Prints the statements on images, grids and sheets, for each of the two printers."""
from printer import FORM, PLACING, SIZING
from program import CONTEXT, DEVICE
from shape_rules import STRIDE
from shapes import ONE, WORD, ZERO, Size, size

# For the types of the source and the target: the command, without clEnqueue.
BLITS = {("sheet", "image"): "WriteImage", ("image", "sheet"): "ReadImage",
         ("image", "image"): "CopyImage", ("image", "grid"): "CopyImageToBuffer",
         ("grid", "image"): "CopyBufferToImage", ("sheet", "grid"): "WriteBufferRect",
         ("grid", "sheet"): "ReadBufferRect", ("grid", "grid"): "CopyBufferRect"}


class ShapePrinter:
    """What both languages share, which is most of each call's arguments."""

    def spell(self, number):
        return size(number).text.format(n=self.count())

    def in_bytes(self, number, words=1):
        pixel = Size(f"{4 * words}UL", 4 * words)
        return self.spell(self.op.choice(SIZING, (number * words * WORD, number * pixel)))

    def listed(self, numbers):
        return ", ".join(each if type(each) is str else self.spell(each) for each in numbers)

    def print_sheet(self, op):
        self.allocate_sheet(op)
        self.emit(f"for (size_t i = 0; i < {self.spell(op.shape)}; ++i)",
                  f"  {self.ref(op.target)}[i] = {self.number()} + i * {STRIDE:#x}u;")

    def print_digest(self, op):
        self.add_to_sum(f"{self.use('fold')}(0, {self.data(op.subject)}, {self.spell(op.shape)})")

    def picture(self):
        """An image's order, type, width, height and row pitch."""
        twist, (format, width, height, pitch) = self.op.twist, self.op.shape
        names = {"swapped format": (format.type, format.order),
                 "packed type": (format.order, "CL_UNORM_SHORT_565")}.get(twist, format[:2])
        pitch = width if twist == "pitch without data" else pitch
        return (*names, self.spell(width), "0" if twist == "no height" else self.spell(height),
                self.spell(pitch) if twist == "pitch in pixels"
                else self.in_bytes(pitch, format.words))

    def buffer_region(self):
        """The last arguments that create a sub-buffer."""
        op, (origin, length) = self.op, self.op.shape
        start = self.in_bytes(origin + (op.twist == "misaligned") * 1)
        if not op.twist and origin != ZERO and op.choice(PLACING, (0, 0, 1)):
            bits = self.alignment()
            start = f"({start} + {bits} / 8 - 1) / ({bits} / 8) * ({bits} / 8)"
        extent = self.in_bytes(length + (op.twist == "past the parent") * 65)
        region = self.temporary("span", f"cl_buffer_region {{}} = {{{start}, {extent}}}")
        return (op.choice(FORM, ("0", "CL_MEM_READ_WRITE")), "CL_BUFFER_CREATE_TYPE_REGION",
                "&" + region)

    def print_part(self, op):
        parent, arguments = self.ref(op.source), self.buffer_region()
        if op.twist == "part of a part":
            outer = self.temporary("outer", self.types["grid"] + "{}")
            whole = self.temporary("front", "cl_buffer_region {} = "
                                   f"{{0, {self.in_bytes(op.shape.origin + op.shape.length)}}}")
            self.sub_buffer(outer, parent, *arguments[:2], "&" + whole)
            self.sub_buffer(self.ref(op.target), outer, *arguments)
            self.let_go(outer)
        else:
            self.sub_buffer(self.ref(op.target), parent, *arguments)

    def end(self, name):
        end = getattr(self.op.shape, name)
        if self.op.twist == name + " too low":
            return end._replace(y=end.rows - self.op.shape.height + 1)
        return end

    def row_pitch(self, end):
        box = self.op.shape
        if self.op.twist == "pitch in pixels":
            return self.spell(end.pitch)
        if end.pitch == box.width and self.op.choice(FORM, (1, 1, 0)):
            return "0"
        return self.in_bytes(end.pitch, box.words)

    def pitches(self, end):
        given = end.rows and self.op.choice(PLACING, (0, 0, 1))
        return (self.row_pitch(end),
                self.in_bytes(end.pitch * end.rows, self.op.shape.words) if given else "0")

    def region(self, counts_bytes):
        box = self.op.shape
        return self.triple("region", self.in_bytes(box.width, box.words) if counts_bytes
                           else box.width, box.height, ZERO if self.op.twist == "no depth" else ONE)

    def rectangle_arguments(self, ends):
        origins = [self.triple(stem, self.in_bytes(end.x, self.op.shape.words), end.y, ZERO)
                   for stem, end in zip(("origin", "corner"), ends)]
        return *origins, self.region(True), *self.pitches(ends[0]), *self.pitches(ends[1])

    def image_arguments(self, variables, ends):
        words = self.op.shape.words
        places = [self.triple(stem, end.x, end.y, ZERO) if var.type == "image"
                  else self.in_bytes(end.start(), words)
                  for stem, var, end in zip(("origin", "corner"), variables, ends)]
        region = self.region(self.op.twist == "region in bytes")
        if variables[1].type == "sheet":
            return places[0], region, self.row_pitch(ends[1]), "0"
        if variables[1].type == "grid":
            return places[0], region, places[1]
        return *places, region

    def print_blit(self, op):
        name = BLITS[op.source.type, op.subject.type]
        variables, ends = [op.source, op.subject], [self.end("source"), self.end("target")]
        if op.source.type == "sheet":
            variables, ends = variables[::-1], ends[::-1]
        skipped = ZERO
        if op.mode == "flat":
            name, middle = name.removesuffix("Rect"), ("0", self.in_bytes(op.shape.width))
        elif name.endswith("Rect"):
            middle = self.rectangle_arguments(ends)
        else:
            middle = self.image_arguments(variables, ends)
            skipped = ends[1].start() * op.shape.words
        if variables[1].type == "sheet":
            pointer = self.data(variables[1]) + f" + {self.spell(skipped)}" * (skipped != ZERO)
            self.enqueue(name, self.ref(variables[0]), self.blocking(), *middle, pointer)
        else:
            self.enqueue(name, *map(self.ref, variables), *middle)


class CShapes(ShapePrinter):
    def enqueue(self, name, *arguments):
        self.enqueue_raw("clEnqueue" + name, *arguments)

    def triple(self, stem, *numbers):
        if stem == "region" and self.op.twist == "region of ints":
            return "(size_t *)" + self.temporary(stem, f"int {{}}[3] = {{{self.listed(numbers)}}}")
        return self.temporary(stem, f"size_t {{}}[3] = {{{self.listed(numbers)}}}")

    def allocate_sheet(self, op):
        self.emit(f"{self.ref(op.target)} = malloc({self.in_bytes(op.shape)});")

    def alignment(self):
        bits = self.temporary("bits", "cl_uint {}")
        self.call("clGetDeviceInfo", self.ref(DEVICE), "CL_DEVICE_MEM_BASE_ADDR_ALIGN",
                  f"sizeof({bits})", "&" + bits, "NULL")
        return bits

    def sub_buffer(self, target, parent, *arguments):
        self.call("clCreateSubBuffer", parent, *arguments, result=target)

    def let_go(self, name):
        self.call("clReleaseMemObject", name)

    def print_grid(self, op):
        self.call("clCreateBuffer", self.ref(CONTEXT), self.creation_flags(),
                  self.in_bytes(op.shape), self.creation_source(), result=self.ref(op.target))

    def print_image(self, op):
        order, type, *sizes = self.picture()
        format = self.temporary("format", f"cl_image_format {{}} = {{{order}, {type}}}")
        start = self.ref(CONTEXT), self.creation_flags(), "&" + format
        form = "fields" if op.twist == "unset fields" else op.choice(
            FORM, ("old", "designated", "fields", "memset"))
        if form == "old":
            return self.call("clCreateImage2D", *start, *sizes, self.creation_source(),
                             result=self.ref(op.target))
        fields = [f".image_{field} = {value}" for field, value in zip(
            ("type", "width", "height", "row_pitch"), ("CL_MEM_OBJECT_IMAGE2D", *sizes))
            if value != "0"]
        first = {"designated": f" = {{{', '.join(fields)}}}", "fields": " = {0}"}.get(form, "")
        name = self.temporary("layout", "cl_image_desc {}" + first * (op.twist != "unset fields"))
        if form == "memset":
            self.emit(f"memset(&{name}, 0, sizeof({name}));")
        if form != "designated":
            self.emit(*(f"{name}{field};" for field in fields))
        self.call("clCreateImage", *start, "&" + name, self.creation_source(),
                  result=self.ref(op.target))

    def print_bind(self, op):
        if op.source:
            value = "sizeof(cl_mem)", self.address(op.source)
        elif op.mode == "local":
            value = self.in_bytes(op.shape), "NULL"
        else:
            name = self.temporary("value", f"cl_uint {{}} = {self.spell(op.shape)}")
            value = f"sizeof({name})", "&" + name
        self.call("clSetKernelArg", self.ref(op.subject), str(op.slot), *value)

    def print_dispatch(self, op):
        sizes = [self.temporary(stem, f"size_t {{}}[] = {{{self.listed(numbers)}}}")
                 for stem, numbers in zip(("items", "group"), op.shape)]
        self.enqueue("NDRangeKernel", self.ref(op.subject), str(len(op.shape.items)), "NULL",
                     *sizes)


class BindingsShapes(ShapePrinter):
    def triple(self, stem, *numbers):
        type = "cl::array<cl::size_type, 3>"
        if self.op.choice(FORM, (0, 0, 0, 1)):
            return f"{type}{{{self.listed(numbers)}}}"
        return self.temporary(stem, f"{type} {{}} = {{{self.listed(numbers)}}}")

    def allocate_sheet(self, op):
        form = op.choice(FORM, ("{}.resize({});", "{} = std::vector<cl_uint>({});"))
        self.emit(form.format(self.ref(op.target), self.spell(op.shape)))

    def alignment(self):
        bits = self.temporary("bits", "cl_uint {}")
        self.produce(bits, f"{self.ref(DEVICE)}.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>")
        return bits

    def sub_buffer(self, target, parent, *arguments):
        self.produce(target, parent + ".createSubBuffer", *arguments)

    def let_go(self, name):
        self.emit(f"{name} = cl::Buffer();")

    def print_grid(self, op):
        self.construct(self.ref(CONTEXT), self.creation_flags(), self.in_bytes(op.shape),
                       self.creation_source())

    def print_image(self, op):
        order, type, *sizes = self.picture()
        self.construct(self.ref(CONTEXT), self.creation_flags(),
                       f"cl::ImageFormat({order}, {type})", *sizes, self.creation_source())

    def print_bind(self, op):
        value = (self.ref(op.source) if op.source
                 else f"cl::Local({self.in_bytes(op.shape)})" if op.mode == "local"
                 else f"cl_uint({self.spell(op.shape)})")
        self.method(op.subject, "setArg", str(op.slot), value)

    def print_dispatch(self, op):
        self.enqueue("NDRangeKernel", self.ref(op.subject), "cl::NullRange",
                     *(f"cl::NDRange({self.listed(numbers)})" for numbers in op.shape))
