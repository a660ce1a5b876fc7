"""The geometry of images, rectangles, sub-buffers and launches: what `Op.shape` holds.

Their variables are of the types "image", "grid" (a buffer) and "sheet" (a host array). Unlike the
other arrays, each has a length of its own, in words of four bytes.
"""
from typing import NamedTuple

from program import LENGTH

ATOM, PRODUCT, TERMS = range(3)


class Size(NamedTuple):
    """A C expression, in which {n} is the program's array length, and its value in a run."""
    text: str
    value: int
    binding: int = ATOM

    def within(self, binding):
        return self.text if self.binding <= binding else f"({self.text})"

    def __add__(self, other):
        other = size(other)
        if ZERO in (self, other):
            return other if self == ZERO else self
        return Size(f"{self.text} + {other.text}", self.value + other.value, TERMS)

    def __sub__(self, other):
        other = size(other)
        return self if other == ZERO else Size(f"{self.text} - {other.within(PRODUCT)}",
                                               self.value - other.value, TERMS)

    def __mul__(self, other):
        other = size(other)
        if self == ZERO or other == ONE:
            return self
        return Size(f"{self.within(PRODUCT)} * {other.within(ATOM)}", self.value * other.value,
                    PRODUCT)

    def __floordiv__(self, divisor):
        return Size(f"{self.within(PRODUCT)} / {divisor}", self.value // divisor, PRODUCT)


def size(number):
    return number if isinstance(number, Size) else Size(str(number), number)


ZERO, ONE, COUNT, WORD = size(0), size(1), Size("{n}", LENGTH), Size("sizeof(cl_uint)", 4)


class Format(NamedTuple):
    order: str
    type: str
    words: int  # of a pixel
    bits: int = 0  # of a channel, if read_imageui can read it


FORMATS = (Format("CL_R", "CL_UNSIGNED_INT32", 1, 32), Format("CL_RGBA", "CL_UNSIGNED_INT8", 1, 8),
           Format("CL_RGBA", "CL_UNSIGNED_INT16", 2, 16),
           Format("CL_RGBA", "CL_UNSIGNED_INT32", 4, 32), Format("CL_RGBA", "CL_UNORM_INT8", 1),
           Format("CL_BGRA", "CL_UNORM_INT8", 1), Format("CL_R", "CL_FLOAT", 1),
           Format("CL_RGBA", "CL_HALF_FLOAT", 2), Format("CL_RGBA", "CL_FLOAT", 4))


class Picture(NamedTuple):
    """A 2D image. `pitch` is that of its host data in pixels, or ZERO for rows with no gap."""
    format: Format
    width: Size
    height: Size
    pitch: Size = ZERO


class End(NamedTuple):
    """Where a box lies in an image or in memory with rows of `pitch` pixels."""
    x: Size
    y: Size
    pitch: Size
    rows: Size = None  # that the object has, if it is a whole number of them

    def start(self):
        return self.y * self.pitch + self.x


class Box(NamedTuple):
    """The pixels that a command moves."""
    width: Size
    height: Size
    words: int  # of a pixel
    source: End
    target: End

    def row_starts(self, end):
        """In words."""
        first = end.start().value
        return [(first + row * end.pitch.value) * self.words for row in range(self.height.value)]


class Span(NamedTuple):
    """The words of its parent that a sub-buffer has."""
    origin: Size
    length: Size


class Range(NamedTuple):
    """The sizes of a launch."""
    items: tuple
    group: tuple
