"""Lints a project of awkward names in the current folder, and reads each format back."""
import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

AWKWARD = "a b/50%25, {0} [x](y)::é.c"
LATIN = os.fsdecode(b"caf\xe9.c")
KERNEL = "%0A,::{0}[a](b)é"
SOURCE = f"""#include <CL/cl.h>
int größe(cl_command_queue q, cl_mem m, int *ü) {{
  /* é */ clEnqueueReadBuffer(q, m, CL_FALSE, 0, 4, ü, 0, 0, 0);
  /* é */ return *ü;
}}
void named(cl_context c, cl_program *p, cl_kernel *k) {{
  const char *source = "kernel void k() {{}}";
  *p = clCreateProgramWithSource(c, 1, &source, 0, 0);
  clBuildProgram(*p, 0, 0, 0, 0, 0);
  *k = clCreateKernel(*p, "{KERNEL}\\n::error::\\xe9", 0);
}}
"""
LEAK = """#include <CL/cl.h>
void lose(cl_context c) { /* café */ cl_mem m = clCreateBuffer(c, 1, 4, 0, 0); }
cl_mem make(cl_context c) {
  return clCreateBuffer(c, CL_MEM_READ_ONLY || CL_MEM_ALLOC_HOST_PTR, 4, 0, 0);
}
"""
CHECKS = ["opencl-unfinished-transfer", "opencl-kernel-name", "opencl-leak", "opencl-invalid-flags"]
PATHS = [AWKWARD, AWKWARD, "caf\ufffd.c", "caf\ufffd.c"]


def same(found, wanted):
    assert found == wanted, f"{found!r} is not {wanted!r}"


def lint(form):
    run = subprocess.run(["cl-lint", f"--format={form}"], capture_output=True, encoding="utf-8")
    same(run.returncode, 2)
    assert "cannot analyse 'binary.c'" in run.stderr, run.stderr
    return run.stdout


def own_json():
    report = json.loads(lint("json"))
    findings = report["findings"]
    same(report["version"], 1)
    same([each["check"] for each in findings], CHECKS)
    same([each["file"] for each in findings], PATHS)
    same(findings[0]["function"], "größe")
    same(findings[0]["notes"][0]["line"], 3)
    same((findings[0]["fix"]["old"], findings[0]["fix"]["new"]), ("CL_FALSE", "CL_TRUE"))
    assert KERNEL in findings[1]["message"]
    same(report["summary"]["filesNotAnalysed"], [{"file": "binary.c", "cause": "it is not text"}])
    same([each["file"] for each in report["summary"]["filesAnalysedPartly"]], ["partial.c"])
    return findings


def text():
    lines = lint("text").splitlines()
    same([line.split(".c:")[0] for line in lines if ": warning: " in line],
         [AWKWARD[:-2]] * 2 + ["caf<E9>"] * 2)
    assert not any(line.startswith("::") for line in lines)


def covered(source, region):
    def offset(end):
        before = source.splitlines(keepends=True)[:region[end + "Line"] - 1]
        assert region[end + "Column"] <= len(source.splitlines()[len(before)]) + 1, region
        return len("".join(before)) + region[end + "Column"] - 1
    return source[offset("start"):offset("end")]


def sarif(findings):
    (run,) = json.loads(lint("sarif"))["runs"]
    results = run["results"]
    same([each["ruleId"] for each in results], CHECKS)
    for result, path in zip(results, [AWKWARD, AWKWARD, LATIN, LATIN]):
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        same(rule["id"], result["ruleId"])
        assert rule["id"] in rule["help"]["markdown"]
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        assert re.fullmatch(r"[\w%/.~-]+", uri, re.ASCII), uri
        same(unquote_to_bytes(uri), os.fsencode(path))
    same([each["level"] for each in results], ["error", "error", "warning", "error"])
    same([each["partialFingerprints"]["clLint/v1"] for each in results],
         [each["fingerprint"] for each in findings])
    assert r"{{0}}\[a\](b)é" in results[1]["message"]["text"]
    related = results[0]["relatedLocations"][0]["physicalLocation"]["region"]
    same(covered(SOURCE, related), "clEnqueueReadBuffer")
    same(len(results[0]["codeFlows"][0]["threadFlows"][0]["locations"]),
         len(findings[0]["notes"]) + 1)
    for index, source in ((0, SOURCE), (3, LEAK)):
        (edit,) = results[index]["fixes"][0]["artifactChanges"][0]["replacements"]
        same(covered(source, edit["deletedRegion"]), findings[index]["fix"]["old"])
    (invocation,) = run["invocations"]
    same(invocation["executionSuccessful"], False)
    same([each["level"] for each in invocation["toolExecutionNotifications"]], ["error", "warning"])


def github(findings):
    commands = []
    for line in lint("github").splitlines():
        level, properties, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
        fields = dict(each.split("=", 1) for each in properties.split(","))
        commands.append((level, unquote(fields["file"]), fields["title"], unquote(message)))
    same([each[:3] for each in commands],
         [("error", "binary.c", "cl-lint"), *(("error", *each) for each in zip(PATHS, CHECKS)),
          ("notice", "partial.c", "cl-lint")])
    same(commands[1][3].splitlines()[1], f"{AWKWARD}:3: {findings[0]['notes'][0]['message']}")
    assert KERNEL in commands[2][3]


def gitlab():
    issues = json.loads(lint("gitlab"))
    same([each["check_name"] for each in issues], CHECKS + ["cl-lint-not-analysed"])
    same([each["location"]["path"] for each in issues], PATHS + ["binary.c"])
    same([each["severity"] for each in issues],
         ["critical", "critical", "major", "critical", "blocker"])
    same(issues[0]["location"]["lines"], {"begin": 4})
    same(len({each["fingerprint"] for each in issues}), len(issues))
    assert KERNEL in issues[1]["description"]


def baseline():
    Path("binary.c").unlink()
    subprocess.run(["cl-lint", "--write-baseline=b.json"], check=True)
    same(len(json.loads(Path("b.json").read_bytes())["findings"]), len(CHECKS))
    subprocess.run(["cl-lint", "--baseline=b.json"], check=True)


def main():
    Path(AWKWARD).parent.mkdir()
    Path(AWKWARD).write_bytes(SOURCE.encode())
    Path(LATIN).write_bytes(LEAK.encode("latin-1"))
    Path("binary.c").write_bytes(bytes(256))
    Path("partial.c").write_text('#include <CL/cl.h>\n#include "absent.h"\n'
                                 "void wait(cl_command_queue q) { clFinish(q); }\n")
    findings = own_json()
    text()
    sarif(findings)
    github(findings)
    gitlab()
    Path(AWKWARD).write_bytes(SOURCE.replace("\n", "\n\n\t").encode())
    same([each["fingerprint"] for each in json.loads(lint("json"))["findings"]],
         [each["fingerprint"] for each in findings])
    baseline()


main()
