"""Write C sources that hold the API table against the installed CL/cl.h.

api.py calls          a call of every function, and the FileCheck lines that expect each in the IR
api.py queries DEF    assertions about every row of DEF; fails if a core query has no row
"""
import re
import subprocess
import sys
from pathlib import Path

PRELUDE = "".join(
    ["#define CL_TARGET_OPENCL_VERSION 300\n"]
    + [f"#define CL_USE_DEPRECATED_OPENCL_{version}_APIS\n"
       for version in ("1_0", "1_1", "1_2", "2_0", "2_1", "2_2")]
    + ["#include <CL/cl.h>\n"])

# A second name of CL_DEVICE_QUEUE_PROPERTIES, which has the row.
ALIASES = {"CL_DEVICE_QUEUE_ON_HOST_PROPERTIES"}


def clang(*flags):
    return subprocess.run(["clang", "-xc", "-fsyntax-only", *flags, "-"], input=PRELUDE,
                          capture_output=True, text=True, check=True).stdout


def functions():
    """Each function's name and parameter types, as the compiler reads them."""
    found, parameters = {}, []
    for line in clang("-Xclang", "-ast-dump", "-fno-color-diagnostics").splitlines():
        if re.match(r"[|`]-", line):
            parameters = []
            if function := re.match(r"..FunctionDecl .* (cl[A-Z]\w+) '", line):
                found[function[1]] = parameters
        elif parameter := re.match(r"[| ] [|`]-ParmVarDecl [^']*'([^']+)'", line):
            parameters.append(parameter[1])
    return found


def calls():
    print(PRELUDE)
    for name, types in functions().items():
        declared = ", ".join(f"__typeof__({each}) p{i}" for i, each in enumerate(types))
        passed = ", ".join(f"p{i}" for i in range(len(types)))
        print(f"void call_{name}({declared or 'void'}) {{ {name}({passed}); }}")
        print(f"// CHECK-DAG: api {name}{{{{ }}}}")


def core_queries():
    """The constants under each comment of the header that names a cl_*_info type."""
    header = next(word for word in clang("-M").split() if word.endswith("CL/cl.h"))
    is_query = False
    for line in Path(header).read_text().splitlines():
        if heading := re.match(r"/\* (cl_\w+)", line):
            is_query = heading[1].endswith("_info") and heading[1] != "cl_kernel_exec_info"
        elif is_query and (constant := re.match(r"#define (CL_\w+)", line)):
            yield constant[1]


def queries(table):
    rows = set(re.findall(r"^QUERY\(\w+, (\w+)", table.read_text(), re.MULTILINE))
    core = set(core_queries()) - ALIASES
    if rows != core:
        sys.exit(f"without a row: {sorted(core - rows)}\nnot a core query: {sorted(rows - core)}")
    print(PRELUDE)
    print("#define QUERY(Of, Name, Value, Type, Size, Count) \\\n"
          '  _Static_assert(Name == Value, "the value of " #Name); \\\n'
          '  _Static_assert(sizeof(Type) == Size, "the size of " #Name); \\\n'
          '  _Static_assert(sizeof(&clGet##Of##Info), "the function of " #Name);\n'
          f'#include "{table.resolve()}"')


if sys.argv[1] == "calls":
    calls()
else:
    queries(Path(sys.argv[2]))
