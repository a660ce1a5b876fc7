"""Kernels that test their index: their source, and what each stores.

A kernel's careless twin, NAME_careless, has a test that is missing or wrong. A model takes the
launch's global size, whether it is the twin, and the arguments after the first, which is the
output. It yields pairs of an index and a value. A buffer is a function from an index to its word.
"""
from typing import NamedTuple

GROUP = 16
LINE = "global uint *out, global const uint *in, uint n"
PLANE = "global uint *out, global const uint *in, uint w, uint h"


class Kernel(NamedTuple):
    parameters: str
    body: str  # with TEST for one of the tests
    tests: tuple  # the right one and, if there is a twin, the careless one
    model: object


def line(items, careless, source, n):
    return ((i, source(i) * 3 + 1) for i in range(items[0] if careless else min(items[0], n)))


def strided(items, careless, source, n):
    return ((i, source(i) + i) for i in range(n + careless))


def plane(items, careless, source, w, h):
    return ((y * w + x, source(y * w + x) + y)
            for y in range(items[1] if careless else min(items[1], h))
            for x in range(min(items[0], w)))


def totals(items, careless, source, n, scratch):
    return ((first // GROUP, sum(map(source, range(first, min(first + GROUP, n)))))
            for first in range(0, items[0], GROUP))


XY = "uint x = get_global_id(0), y = get_global_id(1);"
SHAPED_KERNELS = {
    "guarded": Kernel(LINE, "size_t i = I; TEST out[i] = in[i] * 3 + 1;", ("if (i < n)", ""), line),
    "early": Kernel(LINE, "int i = I; if (TEST) return; out[i] = in[i] * 3 + 1;",
                    ("i >= n", "i >= get_global_size(0)"), line),
    "strided": Kernel(LINE, "for (uint i = I; TEST; i += get_global_size(0)) out[i] = in[i] + i;",
                      ("i < n", "i <= n"), strided),
    "plane": Kernel(PLANE, XY + " if (TEST) out[y * w + x] = in[y * w + x] + y;",
                    ("x < w && y < h", "x < w"), plane),
    "texels": Kernel("global uint *out, read_only image2d_t in, uint w, uint h",
                     XY + " if (TEST) return;\n"
                     "  out[y * w + x] = read_imageui(in, (int2)(x, min(y, h - 1))).x + y;",
                     ("x >= w || y >= h", "x >= w"), plane),
    "totals": Kernel(LINE + ", local uint *t",
                     "uint l = get_local_id(0); t[l] = TEST ? in[I] : 0;\n"
                     "  for (uint s = get_local_size(0) / 2; s > 0; s /= 2) {\n"
                     "    barrier(CLK_LOCAL_MEM_FENCE);\n    if (l < s) t[l] += t[l + s];\n  }\n"
                     "  if (l == 0) out[get_group_id(0)] = t[0];", ("I < n",), totals),
}
SHAPED_SOURCE = "".join(
    f"kernel void {name}{suffix}({kernel.parameters}) {{\n"
    f"  {kernel.body.replace('TEST', test)}\n}}\n"
    for name, kernel in SHAPED_KERNELS.items()
    for suffix, test in zip(("", "_careless"), kernel.tests))
