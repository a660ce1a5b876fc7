"""generate.py KIND [NUMBER]: write, into the current folder, input that is awkward to check in."""
import codecs
import sys
from pathlib import Path

INCLUDE = "#include <CL/cl.h>\n"
MAP = "clEnqueueMapBuffer(q, {}, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, 0, 0, 0)"


def fault(name, comment="plain"):
    return f"""{INCLUDE}void {name}(cl_command_queue q, cl_mem m) {{
  int *p = (int *){MAP.format("m")};
  // {comment}
  clEnqueueUnmapMemObject(q, m, p, 0, 0, 0);
  /* {comment} */ *p = 1; // finds: use-after-unmap
}}
"""


def encodings():
    def windows(name, comment="plain"):
        return fault(name, comment).replace("\n", "\r\n")

    files = {
        "plain.c": fault("plain").encode(),
        "crlf.c": windows("crlf").encode(),
        "bom.c": fault("bom", "größe").encode("utf-8-sig"),
        "latin1.c": fault("latin1", "déjà copié").encode("latin-1"),
        # The last character ends in the byte of a backslash, which must not continue the comment.
        "gbk.c": fault("gbk", "缓冲区" + b"\x81\\".decode("gbk")).encode("gbk"),
        "utf16le.cpp": codecs.BOM_UTF16_LE + windows("little", "缓冲区").encode("utf-16-le"),
        "utf16be.c": codecs.BOM_UTF16_BE + fault("big").encode("utf-16-be"),
        "utf16.h": windows("header").encode("utf-16"),
        "includer.c": b'#include "utf16.h"\n',
    }
    for name, data in files.items():
        Path(name).write_bytes(data)


def paths():
    for index, name in enumerate(["my code/a file.c", "données/缓冲.c", "real/target.c"]):
        Path(name).parent.mkdir()
        Path(name).write_text(fault(f"f{index}"), encoding="utf-8")
    for suffix in ["C", "cc", "cxx"]:
        Path(f"source.{suffix}").write_text(fault(f"f_{suffix}") + "class OnlyCxx {};\n")
    links = {"link.c": "real/target.c", "linked": "real", "real/loop": "..", "dangling.c": "gone.c"}
    for name, target in links.items():
        Path(name).symlink_to(target)


def many(count):
    for index in range(count):
        Path(f"file{index}.c").write_text(fault(f"f{index}"))


def nested(depth):
    value = "(" * (depth - 1) + "1" + ")" * (depth - 1)
    Path("nested.c").write_text(f"{INCLUDE}int f(cl_command_queue q) {{\n"
                                f"  clFinish(q);\n  return {value};\n}}\n")


def large(size):
    text = f"{INCLUDE}void f(cl_command_queue q) {{ clFinish(q); }}\n"
    Path("large.c").write_text(text.ljust(size - 1) + "\n")


def optional(count):
    each = range(count)
    lines = [INCLUDE + "void f(cl_context c, cl_command_queue q, cl_mem m, const int *wanted) {"]
    lines += [f"  cl_mem b{i} = 0;\n"
              f"  if (wanted[{i}]) b{i} = clCreateBuffer(c, CL_MEM_READ_WRITE, 4, 0, 0);"
              for i in each]
    lines += [f"  if (b{i}) clReleaseMemObject(b{i});" for i in each]
    lines += [f"  int *p = {MAP.format('m')};", "  clEnqueueUnmapMemObject(q, m, p, 0, 0, 0);",
              "  *p = 1; // finds: use-after-unmap", "}\n"]
    Path("optional.c").write_text("\n".join(lines))


KINDS = {kind.__name__: kind for kind in (encodings, paths, many, nested, large, optional)}
KINDS[sys.argv[1]](*map(int, sys.argv[2:]))
