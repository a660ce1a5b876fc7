"""The part of the machine that follows images, grids and sheets, word by word."""
from program import WHOLE
from shape_kernels import SHAPED_KERNELS
from things import DOUBT, Touch

# A sheet's words rise by this, so that every channel of a pixel varies.
STRIDE = 0x01030507


class ShapeRules:
    """`words` is a thing's contents, with None where they are undefined. A sub-buffer has none,
    and names the `parent` that does."""

    def storage_of(self, thing):
        return thing if thing.parent is None else self.things[thing.parent]

    def load(self, thing, start, count):
        start += thing.origin
        words = self.storage_of(thing).words[start:start + count]
        if start + count > thing.origin + thing.length or None in words:
            self.halt(DOUBT)
        return words

    def save(self, thing, start, words):
        if start + len(words) > thing.length:
            self.halt(DOUBT)
        storage, start = self.storage_of(thing), start + thing.origin
        storage.words = storage.words[:start] + words + storage.words[start + len(words):]

    def touch(self, op, thing, writes):
        if thing.type != "host":
            self.reach(op, thing)
        return Touch(self.storage_of(thing).id, writes, WHOLE)

    def do_sheet(self, op):
        first, length = self.number(op), op.shape.value
        words = tuple((first + index * STRIDE) % 2**32 for index in range(length))
        self.make(op, op.target, length=length, words=words).type = "host"

    def do_digest(self, op):
        sheet, total = self.live(op, op.subject), 0
        self.await_users(op, self.touch(op, sheet, False), "unfinished-transfer")
        for word in sheet.words:
            total = (total * 31 + word) % 2**32
        self.summed += ((total, 0, 1),)

    def make_memory(self, op, rows, row, pitch, **attributes):
        """Modes: "plain", "copy" and "use"; `source` is the sheet, with rows `pitch` apart."""
        sheet = op.source and self.live(op, op.source)
        words = (sum((self.load(sheet, y * pitch, row) for y in range(rows)), ()) if sheet
                 else (None,) * (rows * row))
        memory = self.make(op, op.target, length=len(words), words=words, **attributes)
        if op.mode == "use":
            sheet.owner, memory.storage = memory.id, sheet.id

    def do_grid(self, op):
        self.make_memory(op, 1, op.shape.value, 0)

    def do_image(self, op):
        format, width, height, pitch = op.shape
        self.make_memory(op, height.value, width.value * format.words,
                         (pitch.value or width.value) * format.words, format=format)

    def do_part(self, op):
        parent = self.live(op, op.source)
        self.make(op, op.target, parent=parent.id, origin=op.shape.origin.value,
                  length=op.shape.length.value)

    def do_blit(self, op):
        """Moves a box from `source` to `subject`. In the mode "flat", it is all of a grid."""
        box, sender, receiver = op.shape, self.live(op, op.source), self.live(op, op.subject)
        touches = self.touch(op, sender, False), self.touch(op, receiver, True)
        self.enqueue(op._replace(kind="write") if sender.type == "host" else op, touches)
        for start, end in zip(box.row_starts(box.source), box.row_starts(box.target)):
            self.save(receiver, end, self.load(sender, start, box.width.value * box.words))

    def do_bind(self, op):
        """Sets an argument to `source` or to the number `shape`, which may be of local words."""
        value = (self.live(op, op.source).id,) if op.source else op.shape.value
        self.arguments[self.live(op, op.subject).id, op.slot] = op.id, value

    def reader(self, thing):
        """A function from an index to a word or a pixel's first channel, and to 0 past the end."""
        words = self.load(thing, 0, thing.length)
        if thing.type == "image":
            words = [word % 2**thing.format.bits for word in words[::thing.format.words]]
        return lambda index: words[index] if index < len(words) else 0

    def do_dispatch(self, op):
        """A forgiving driver drops the stores past the end of the output."""
        kernel, source = self.live(op, op.subject), SHAPED_KERNELS[op.subject.detail]
        slots = [(kernel.id, slot) for slot in range(source.parameters.count(",") + 1)]
        if any(slot not in self.arguments for slot in slots):
            self.halt("kernel-arg-unset", op.id)
        values = [self.arguments[slot][1] for slot in slots]
        result, operand = (self.things[value[0]] for value in values[:2])
        if not result.refs or not operand.refs:
            self.halt(DOUBT)
        self.enqueue(op, (self.touch(op, operand, False), self.touch(op, result, True)))
        stores = dict(source.model([items.value for items in op.shape.items], kernel.careless,
                                   self.reader(operand), *values[2:]))
        if max(stores) >= result.length:
            self.breach("kernel-bounds", op.id)
        self.save(result, 0, tuple(stores[index] % 2**32
                                   for index in range(min(len(stores), result.length))))
