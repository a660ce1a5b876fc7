"""Draws scenes: runs of statements that make images or grids, use them, and give them up.

Each size is legal for every array length that a program accepts, not only for that of its run.
"""
from typing import NamedTuple

from program import Var
from shape_kernels import GROUP
from shapes import COUNT, FORMATS, ONE, ZERO, Box, End, Picture, Range, Span, size

SIDES = (size(7), size(12), COUNT // 8, COUNT // 16 + 3)
LENGTHS = (size(37), size(100), COUNT, COUNT + 5, COUNT * 2 - 3)
# In words. All are multiples of 512 bytes, which suits common GPUs too.
ORIGINS = (ZERO, size(128), size(256), COUNT * 2)
TILE = 4


class Abandoned(Exception):
    """A statement of the scene cannot follow what came before."""


class Surface(NamedTuple):
    """An object with so many more columns and rows than the scene's own size."""
    var: Var
    columns: int
    rows: int


def rounded_up(length, multiple):
    return (length + (multiple - 1)) // multiple * multiple


class Scene:
    def __init__(self, builder):
        self.builder, self.plan, self.dice = builder, builder.plan, builder.dice
        self.width, self.height = self.dice.pick(SIDES), self.dice.pick(SIDES)
        self.format, self.words = None, 1
        self.objects, self.sheets = [], []
        self.parents = {}  # sub-buffer: its parent, and the parent's length

    def add(self, kind, **fields):
        if not self.builder.add(self.plan.op(kind, **fields)):
            raise Abandoned

    def command(self, kind, **fields):
        if not self.builder.command(kind, **fields):
            raise Abandoned

    # Objects

    def sheet(self, length):
        self.sheets.append(self.plan.var("sheet", "vector" if self.plan.bindings else "malloc"))
        self.add("sheet", target=self.sheets[-1], shape=length, **self.builder.number())
        return self.sheets[-1]

    def create(self, type, kind=None, **fields):
        var = self.plan.var(type)
        self.add(kind or type, target=var, **fields)
        self.objects.append(var)
        return var

    def creation_mode(self):
        # A creation from host data in a loop is a fault of cost.
        return self.dice.weighted({"plain": 3, "use": 1, "copy": 0 if self.builder.counter else 3})

    def flat(self, receiver, sender, length):
        whole = End(ZERO, ZERO, length)
        self.command("blit", subject=receiver, source=sender, mode="flat",
                     shape=Box(length, ONE, 1, whole, whole), blocking=self.dice.chance(60))

    def whole_grid(self, length):
        mode, sheet = self.creation_mode(), self.sheet(length)
        grid = self.create("grid", shape=length, mode=mode,
                           source=sheet if mode != "plain" else None)
        if mode == "plain":
            self.flat(grid, sheet, length)
        return grid

    def grid(self, length, part_percent=35):
        """A filled buffer, or a sub-buffer of one that goes on after it."""
        if not self.dice.chance(part_percent):
            return self.whole_grid(length)
        origin = self.dice.pick(ORIGINS)
        total = origin + length + self.dice.pick((48, 64))
        parent = self.whole_grid(total)
        part = self.create("grid", "part", source=parent, shape=Span(origin, length))
        self.parents[part] = parent, total
        return part

    def area(self, columns, rows):
        return (self.width + columns) * (self.height + rows) * self.words

    def margins(self):
        return self.dice.pick((0, 0, 1, 4)), self.dice.pick((0, 0, 2, 3))

    def linear(self, make):
        margins = self.margins()
        return Surface(make(self.area(*margins)), *margins)

    def image(self, columns=0, rows=0):
        mode, padding = self.creation_mode(), self.dice.pick((0, 0, 1, 4))
        picture = Picture(self.format, self.width + columns, self.height + rows)
        sheet, pitch = self.sheet(self.area(columns + padding, rows)), picture.width + padding
        if mode != "plain":
            given = pitch if padding or self.dice.chance(40) else ZERO
            image = self.create("image", shape=picture._replace(pitch=given), mode=mode,
                                source=sheet)
        else:
            image = self.create("image", shape=picture, mode=mode)
            ends = (End(ZERO, ZERO, each, picture.height) for each in (pitch, picture.width))
            self.command("blit", subject=image, source=sheet, blocking=self.dice.chance(60),
                         shape=Box(picture.width, picture.height, self.words, *ends))
        return Surface(image, columns, rows)

    # Commands

    def blit(self, receiver, sender):
        """Moves a box that is the scene's size, or a little less."""
        narrower, lower = self.dice.pick((0, 0, 1, 2)), self.dice.pick((0, 0, 1, 2))
        width, types = self.width - narrower, {receiver.var.type, sender.var.type}

        def end(surface):
            y, spare = size(self.dice.between(0, surface.rows + lower)), surface.columns + narrower
            has_no_gap = surface.var.type != "image" and (types == {"image", "grid"}
                                                          or self.dice.chance(25))
            if spare and has_no_gap:
                return End(ZERO, y, width)
            return End(size(self.dice.between(0, spare)), y, self.width + surface.columns,
                       self.height + surface.rows)

        self.command("blit", subject=receiver.var, source=sender.var,
                     shape=Box(width, self.height - lower, self.words, end(sender), end(receiver)),
                     blocking="sheet" in types and self.dice.chance(60))

    def read_back(self, surface):
        sheet = self.linear(self.sheet)
        self.blit(sheet, surface)
        self.add("digest", subject=sheet.var, shape=self.area(sheet.columns, sheet.rows))

    def read_all(self, grid, length):
        """A sub-buffer is read with its neighbours, through its parent."""
        grid, length = self.parents.get(grid, (grid, length))
        sheet = self.sheet(length)
        self.flat(sheet, grid, length)
        self.add("digest", subject=sheet, shape=length)

    def pause(self):
        """Lets a step that has nothing to do with the scene come between."""
        if self.dice.chance(20):
            self.builder.grow(1)

    def pass_along(self, makers):
        """Sends a box through a chain of new objects, and back to the host."""
        current = makers[0]()
        if self.dice.chance(50):
            self.blit(current, self.linear(self.sheet))
        for _ in range(self.dice.pick((0, 1, 1, 2))):
            self.pause()
            previous, current = current, self.dice.pick(makers)()
            if previous.var in self.parents or current.var in self.parents:
                # PoCL 3.1 crashes on such copies of a sub-buffer, so go through the host.
                previous, sender = self.linear(self.sheet), previous
                self.blit(previous, sender)
            self.blit(current, previous)
        if current.var.type == "grid" and self.dice.chance(30):
            self.read_all(current.var, self.area(current.columns, current.rows))
        else:
            self.read_back(current)

    def choose_format(self, formats):
        self.format = self.dice.pick(formats)
        self.words = self.format.words

    # Scenes

    def play_images(self):
        self.choose_format(FORMATS)
        self.pass_along([lambda: self.image(*self.margins()), lambda: self.linear(self.grid)])

    def play_rectangles(self):
        self.pass_along([lambda: self.linear(self.grid)])

    def play_launch(self):
        kernel = self.dice.pick(self.plan.shaped_kernels)
        if kernel.detail in ("plane", "texels"):
            numbers, length = [self.width, self.height], self.width * self.height
            shape = Range(tuple(rounded_up(side, TILE) for side in numbers), (TILE, TILE))
        else:
            length = self.dice.pick(LENGTHS)
            items = self.dice.pick((rounded_up(length, GROUP),
                                    ((length - 1) // GROUP + 1) * GROUP))
            numbers = [length]
            shape = Range((size(2 * GROUP) if kernel.detail == "strided" else items,), (GROUP,))
        if kernel.detail == "texels":
            self.choose_format([format for format in FORMATS if format.bits])
        operand = self.image().var if self.format else self.grid(length)
        arguments = [{"shape": number} for number in numbers]
        if kernel.detail == "totals":
            length = (length + (GROUP - 1)) // GROUP
            arguments.append({"shape": size(GROUP), "mode": "local"})
        result = self.grid(length, 65)
        for slot, fields in enumerate([{"source": result}, {"source": operand}, *arguments]):
            self.add("bind", subject=kernel, slot=slot, **fields)
        self.command("dispatch", subject=kernel, shape=shape)
        self.pause()
        self.read_all(result, length)

    def play(self):
        """Whether a scene was added to the builder."""
        try:
            self.dice.weighted({self.play_images: 3, self.play_rectangles: 2,
                                self.play_launch: 4})()
            for var in self.dice.shuffled(self.objects):
                if not self.builder.add(self.builder.release(var)):
                    raise Abandoned
            for var in self.sheets:
                self.add("free", subject=var)
        except Abandoned:
            return False
        return True
