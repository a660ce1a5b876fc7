"""Writes projects of any size. Each has one planted fault, a store after an unmap."""

FINDING = "[opencl-use-after-unmap]"

COMMON = """#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
"""
CXX_HEADERS = "#include <algorithm>\n#include <map>\n#include <string>\n#include <vector>\n"
MAP = "(int *)clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_WRITE, 0, 64, 0, NULL, NULL, NULL)"
UNMAP = "clEnqueueUnmapMemObject(queue, data, view, 0, NULL, NULL);"
PARAMETERS = "cl_context context, cl_command_queue queue, cl_mem data"


def plain_function(name, in_cxx):
    if in_cxx:
        return f"""std::size_t {name}(const std::vector<std::string> &words) {{
  std::map<std::string, int> counts;
  for (const std::string &word : words)
    if (!word.empty())
      ++counts[word + "{name}"];
  return counts.size();
}}
"""
    return f"""int {name}(const char *text, int *totals, int count) {{
  int sum = 0;
  for (int i = 0; i < count; ++i) {{
    totals[i] += (int)strlen(text) * i;
    sum += totals[i] > 100 ? atoi(text) : totals[i];
  }}
  return printf("{name} %d\\n", sum);
}}
"""


def device_function(name, faulty):
    return f"""cl_int {name}({PARAMETERS}, size_t items) {{
  const char *source = "kernel void {name}(global int *v, int k) {{ v[get_global_id(0)] += k; }}";
  cl_int status, step = 2;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  if (status != CL_SUCCESS)
    return status;
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "{name}", NULL);
  clSetKernelArg(kernel, 0, sizeof data, &data);
  clSetKernelArg(kernel, 1, sizeof step, &step);
  for (int round = 0; round < 10; ++round) {{
    int *view = {MAP};
    view[0] = round;
    {UNMAP}{" view[0] = 0;" if faulty else ""}
    status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
  }}
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return status;
}}
"""


def added_fault(number):
    """Statements for any function that sees the OpenCL headers. Each number gives other code, on
    another count of lines."""
    return "\n" * number + f"""{{
  cl_mem added = clCreateBuffer(NULL, CL_MEM_READ_WRITE, {number}, NULL, NULL);
  clReleaseMemObject(added);
  clReleaseMemObject(added);
}}
"""


def project(folder, files, every=20):
    """One file in `every` uses OpenCL, and one in five of either kind is C++. Gives a file of each
    language that does."""
    (folder / "common.h").write_text(COMMON)
    samples = {}
    for number in range(files):
        uses_opencl = number % every == 0
        in_cxx = (number // every if uses_opencl else number) % 5 == 0
        text = '#include "../common.h"\n' if uses_opencl else COMMON.split("cl.h>\n")[1]
        text += CXX_HEADERS * in_cxx
        text += "".join(plain_function(f"plain{number}_{each}", in_cxx) for each in range(20))
        if uses_opencl:
            text += "".join(device_function(f"device{number}_{each}", not number and not each)
                            for each in range(3))
        path = folder / f"part{number // 50}" / f"file{number}.{'cpp' if in_cxx else 'c'}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        if uses_opencl:
            samples.setdefault("C++" if in_cxx else "C", path)
    return samples


def spanning(folder, middle, before=""):
    """A function that unmaps at its start, and ends with the fault or with a call that has it."""
    (folder / "main.c").write_text(
        f"{COMMON.partition(chr(10))[2]}{before}void run({PARAMETERS}, const int *wanted) {{\n"
        f"  int *view = {MAP};\n  {UNMAP}\n{middle}}}\n")


def length(folder, buffers):
    spanning(folder, "".join(f"""  cl_mem b{n} = clCreateBuffer(context, 0, 64, NULL, NULL);
  clEnqueueWriteBuffer(queue, b{n}, CL_TRUE, 0, 64, wanted, 0, NULL, NULL);
  clReleaseMemObject(b{n});
""" for n in range(buffers)) + "  *view = 1;\n")


def branches(folder, buffers):
    spanning(folder, "".join(f"""  cl_mem b{n} = NULL;
  if (wanted[{n}])
    b{n} = clCreateBuffer(context, 0, 64, NULL, NULL);
""" for n in range(buffers)) + "".join(f"""  if (b{n})
    clReleaseMemObject(b{n});
""" for n in range(buffers)) + "  *view = 1;\n")


def depth(folder, calls):
    chain = "static void level0(cl_context context, int *view) { *view = 1; }\n"
    chain += "".join(f"""static void level{n}(cl_context context, int *view) {{
  cl_mem held = clCreateBuffer(context, 0, 64, NULL, NULL);
  level{n - 1}(context, view);
  clReleaseMemObject(held);
}}
""" for n in range(1, calls))
    spanning(folder, f"  level{calls - 1}(context, view);\n", chain)


def folders(folder, count):
    """Each has a program of its own, and a header of the same name."""
    spanning(folder, "  *view = 1;\n")
    for number in range(count):
        part = folder / f"part{number}"
        part.mkdir()
        (part / "common.h").write_text(f"int helper{number}(int);\n")
        (part / "main.c").write_text('#include "common.h"\nint main(void) { return 0; }\n')


def findings(folder, count):
    """Each has a note and a fix."""
    spanning(folder, "  *view = 1;\n", "".join(f"""int early{n}({PARAMETERS}, int *to) {{
  clEnqueueReadBuffer(queue, data, CL_FALSE, 0, 4, to, 0, NULL, NULL);
  return *to;
}}
""" for n in range(count)))


def holder(name, methods):
    """A class that owns a buffer, and has no caller."""
    return f"""class {name} {{
  cl_command_queue queue;
  cl_mem held;
public:
  {name}(cl_context context, cl_command_queue given) : queue(given) {{
    held = clCreateBuffer(context, 0, 64, NULL, NULL);
  }}
  ~{name}() {{ clReleaseMemObject(held); }}
""" + "".join(f"""  void store{n}(const int *from) {{
    clEnqueueWriteBuffer(queue, held, CL_TRUE, 0, 4, from + {n}, 0, NULL, NULL);
  }}
""" for n in range(methods)) + "};\n"


def in_cxx(folder, before):
    spanning(folder, "  *view = 1;\n", before)
    (folder / "main.c").rename(folder / "main.cpp")


def classes(folder, count):
    in_cxx(folder, "".join(holder(f"Holder{n}", 3) for n in range(count)))


def methods(folder, count):
    in_cxx(folder, holder("Holder", count))


def directives(folder, count):
    """Each function has a call under a macro of its own."""
    spanning(folder, "  *view = 1;\n", "".join(f"""void optional{n}(cl_command_queue queue) {{
#ifdef FEATURE{n}
  clFlush(queue);
#endif
  clFinish(queue);
}}
""" for n in range(count)))


def table(folder, rows):
    spanning(folder, "  static const struct { int key, value; const char *name; } rows[] = {\n"
             + "".join(f'    {{{n}, {n * 7}, "row{n}"}},\n' for n in range(rows))
             + "  };\n  *view = rows[*wanted].value;\n")


# What can grow, the smaller of the two sizes that are compared, and cl-lint's options.
GROWTH = {
    "files": (project, 100),
    "length": (length, 400),
    "branches": (branches, 400),
    "depth": (depth, 40),
    "folders": (folders, 400),
    "classes": (classes, 200),
    "methods": (methods, 200),
    "#if branches": (directives, 200),
    "table rows": (table, 10000),
    "findings, as SARIF": (findings, 400, "--format=sarif", "--output=log.sarif"),
    "findings, with --export-fixes": (findings, 400, "--export-fixes=fixes.yaml"),
    "findings, with --fix": (findings, 400, "--fix"),
}
