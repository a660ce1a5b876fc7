"""Lints format-sarif.test's project, and then one with more findings than GitHub shows."""
import json
import re
import subprocess
from pathlib import Path


def lint():
    done = subprocess.run(["cl-lint", "--format=sarif"], capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stderr
    (run,) = json.loads(done.stdout)["runs"]
    return run, json.dumps(run["invocations"])


run, remarks = lint()
steps = run["results"][0]["codeFlows"][0]["threadFlows"][0]["locations"]
lines = [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps]
assert lines == [6, 3, 7, 8], lines
assert "5,000" not in remarks.replace("5000", "5,000")

helps = [rule["help"] for rule in run["tool"]["driver"]["rules"]]
assert any("{{" in each["text"] for each in helps)
for each in helps:
    assert not re.search(r"```|^#+ |\]\(", each["text"], re.MULTILINE), each["text"]
    assert not re.search(r"\]\((?!https?:)", each["markdown"]), each["markdown"]
    for text in each.values():
        assert not re.search("[{}]", re.sub(r"\{\{|\}\}", "", text)), text

Path("many.c").write_text("#include <CL/cl.h>\n" + "".join(
    f"cl_mem f{n}(cl_context c) {{ return clCreateBuffer(c, CL_MEM_USE_HOST_PTR, 4, 0, 0); }}\n"
    for n in range(5000)))
run, remarks = lint()
assert len(run["results"]) == 5001
assert "5,000" in remarks.replace("5000", "5,000"), remarks
