"""The faults that plant.py makes, each by rewriting one statement."""
import re
from collections.abc import Callable
from typing import NamedTuple

from statements import Statement

# For each function, the index of the argument that a fault is about.
MAPPED_POINTER = {"clEnqueueUnmapMemObject": 2, "enqueueUnmapMemObject": 1}
MAP_FLAGS = {"clEnqueueMapBuffer": 3, "clEnqueueMapImage": 3, "enqueueMapBuffer": 2}
BLOCKING_READ = {"clEnqueueReadBuffer": 2, "enqueueReadBuffer": 1}
TRANSFERRED = {"clEnqueueReadBuffer": 1, "clEnqueueWriteBuffer": 1}
BYTES = {"clEnqueueReadBuffer": 4, "clEnqueueWriteBuffer": 4, "enqueueReadBuffer": 3,
         "enqueueWriteBuffer": 3}
RELEASED = {"clReleaseMemObject": 0, "clReleaseKernel": 0, "clReleaseEvent": 0}
ARGUMENT_INDEX = {"clSetKernelArg": 1, "setArg": 0}

Rewrite = Callable[[Statement, int], str]


class Mutation(NamedTuple):
    # The checks that may report it, without `opencl-`.
    checks: list[str]
    places: dict[str, int]
    rewrite: Rewrite
    # What the argument has to look like.
    pattern: str = ".*"

    def apply(self, call: Statement) -> str | None:
        """The faulty statement, if this fault can be made there."""
        try:
            index = self.places[call.name]
            fits = re.fullmatch(self.pattern, call.argument(index))
            return self.rewrite(call, index) if fits else None
        except LookupError:
            return None


def argument_as(form: str) -> Rewrite:
    return lambda call, index: call.with_argument(index, form.format(call.argument(index)))


def argument_with(old: str, new: str) -> Rewrite:
    return lambda call, index: call.with_argument(index, re.sub(old, new, call.argument(index)))


def then_reading(statement: str, pointer: str) -> str:
    return f"{statement} {{ volatile char first = ((const char *)({pointer}))[0]; (void)first; }}"


def read_pointer(call: Statement, index: int) -> str:
    return then_reading(call.text, call.argument(index))


def read_without_waiting(call: Statement, index: int) -> str:
    return then_reading(call.with_argument(index, "CL_FALSE"), call.argument(index + 3))


def release_again(call: Statement, index: int) -> str:
    return f"{call.text} {call.callee}({call.argument(index)});"


def release_first(call: Statement, index: int) -> str:
    release = call.callee.removesuffix(call.name) + "clReleaseMemObject"
    return f"{release}({call.argument(index)}); {call.text}"


def delete(call: Statement, index: int) -> str:
    return ";"


RELEASE_CHECKS = ["double-release", "use-after-release"]
MUTATIONS = {
    "read-after-unmap": Mutation(["use-after-unmap", "host-ptr-unmapped-access"], MAPPED_POINTER,
                                 read_pointer),
    "unmap-other-pointer": Mutation(["unmap-pointer-mismatch"], MAPPED_POINTER,
                                    argument_as("(char *)({}) + 4")),
    "drop-unmap": Mutation(["missing-unmap", "use-while-mapped", "overlapping-map"],
                           MAPPED_POINTER, delete),
    "write-through-read-map": Mutation(["map-access-mode"], MAP_FLAGS, argument_as("CL_MAP_READ"),
                                       "CL_MAP_WRITE"),
    "read-too-early": Mutation(["unfinished-transfer"], BLOCKING_READ, read_without_waiting,
                               "CL_TRUE|true|1"),
    "release-twice": Mutation(RELEASE_CHECKS, RELEASED, release_again, r"\S+"),
    "release-before-use": Mutation(RELEASE_CHECKS, TRANSFERRED, release_first),
    "transfer-too-much": Mutation(["transfer-size"], BYTES, argument_as("({}) * 4")),
    "drop-argument": Mutation(["kernel-arg-unset"], ARGUMENT_INDEX, delete, r"\d+"),
    "argument-past-end": Mutation(["kernel-signature"], ARGUMENT_INDEX, argument_as("({}) + 200")),
    "misspell-kernel": Mutation(["kernel-name"], {"clCreateKernel": 1}, argument_with('"$', 'x"'),
                                r'"\w+"'),
    "output-read-only": Mutation(["kernel-access-flags", "uninitialized-buffer"],
                                 {"clCreateBuffer": 1}, argument_with("WRITE_ONLY", "READ_ONLY"),
                                 ".*CL_MEM_WRITE_ONLY.*"),
}
