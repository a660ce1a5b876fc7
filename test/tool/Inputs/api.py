"""Write C sources that hold the API table against the installed CL/*.h headers.

api.py calls [HEADER]     a call of every function, and FileCheck lines that expect each in the IR
api.py pointers [HEADER]  the same for a call through every clXxx_fn pointer type
api.py queries DEF        assertions about every row of DEF; fails if a core query has no row

HEADER is read as one more of them. Compile the sources with -I for the folder `foreign`.
"""
import re
import subprocess
import sys
from pathlib import Path

# What stands in for the headers of Direct3D and VA-API.
FOREIGN = Path(__file__).resolve().parent / "foreign"

CORE = "".join(
    ["#define CL_TARGET_OPENCL_VERSION 300\n"]
    + [f"#define CL_USE_DEPRECATED_OPENCL_{version}_APIS\n"
       for version in ("1_0", "1_1", "1_2", "2_0", "2_1", "2_2")]
    + ["#include <CL/cl.h>\n"])

# A second name of CL_DEVICE_QUEUE_PROPERTIES, which has the row.
ALIASES = {"CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"}


def clang(source, *flags):
    return subprocess.run(["clang", "-xc", "-fsyntax-only", f"-I{FOREIGN}", *flags, "-"],
                          input=source, capture_output=True, text=True, check=True).stdout


def core_header():
    return Path(next(word for word in clang(CORE, "-M").split() if word.endswith("CL/cl.h")))


def prelude(more=()):
    """Includes every header. Parts of cl_dx9_media_sharing.h are only for Windows."""
    first = ["#define _WIN32\n#include <CL/cl_dx9_media_sharing.h>\n#undef _WIN32\n"]
    headers = [f"<CL/{each.name}>" for each in sorted(core_header().parent.glob("*.h"))]
    headers += [f'"{Path(each).resolve()}"' for each in more]
    return "".join([CORE] + first + [f"#include {each}\n" for each in headers])


def split(parameters):
    """A parameter list, cut at the commas that are outside parentheses."""
    found, depth = [""], 0
    for letter in parameters:
        depth += (letter == "(") - (letter == ")")
        if letter == "," and not depth:
            found.append("")
        else:
            found[-1] += letter
    return [each.strip() for each in found if each != "void"]


def signatures(source):
    """The parameter types of each function and of each pointer type, by name."""
    tree = clang(source, "-Xclang", "-ast-dump", "-fno-color-diagnostics")
    declared = r"^..(?:Function|Typedef)Decl .* (cl[A-Z]\w+) '[^'(]*(?:\(\*\))?\(([^']*)\)'"
    return {name: split(types) for name, types in re.findall(declared, tree, re.MULTILINE)}


def calls(through_pointers, more):
    source = prelude(more)
    print(source)
    every = signatures(source)
    for name, types in every.items():
        if name.endswith("_fn") != through_pointers:
            continue
        declared = [f"__typeof__({each}) p{i}" for i, each in enumerate(types)]
        passed = ", ".join(f"p{i}" for i in range(len(types)))
        if through_pointers:
            declared.append(f"{name} target")
        print(f"void call_{name}({', '.join(declared) or 'void'}) "
              f"{{ {'target' if through_pointers else name}({passed}); }}")
        function = name.removesuffix("_fn")
        twin = re.sub(r"(KHR|EXT|ARM)$", "", function)
        lowered = f"{function}|{twin}" if twin in every else function
        print(f"// CHECK-LABEL: call_{name}{{{{[^A-Za-z0-9_]}}}}")
        print(f"// CHECK: api {{{{({lowered})( |$)}}}}")


def core_queries():
    """The constants under each comment of the header that names a cl_*_info type."""
    is_query = False
    for line in core_header().read_text().splitlines():
        if heading := re.match(r"/\* (cl_\w+)", line):
            is_query = heading[1].endswith("_info") and heading[1] != "cl_kernel_exec_info"
        elif is_query and (constant := re.match(r"#define (CL_\w+)", line)):
            yield constant[1]


def queries(table):
    core_rows = table.read_text().partition("// Extensions")[0]
    rows = set(re.findall(r"^QUERY\(\w+, (\w+)", core_rows, re.MULTILINE))
    core = set(core_queries()) - ALIASES
    if rows != core:
        sys.exit(f"without a row: {sorted(core - rows)}\nnot a core query: {sorted(rows - core)}")
    print(prelude())
    print("#define QUERY(Of, Name, Value, Type, Size, Count) \\\n"
          '  _Static_assert(Name == Value, "the value of " #Name); \\\n'
          '  _Static_assert(sizeof(Type) == Size, "the size of " #Name); \\\n'
          '  _Static_assert(sizeof(&clGet##Of##Info), "the function of " #Name);\n'
          f'#include "{table.resolve()}"')


if sys.argv[1] == "queries":
    queries(Path(sys.argv[2]))
else:
    calls(sys.argv[1] == "pointers", sys.argv[2:])
