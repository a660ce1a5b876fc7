"""depends.py DEB PROGRAM: require the package to depend on each package that the program uses."""
import re
import subprocess
import sys
from pathlib import Path


def output(*command):
    return subprocess.check_output(command, text=True)


deb, program = sys.argv[1:]
llvm = re.search(r"LLVM (\d+)", output(program, "--version"))[1]
field = output("dpkg-deb", "--field", deb, "Depends")
depends = {choice.split()[0] for choice in re.split(r"[,|]", field)}

needed = re.findall(r"NEEDED +(\S+)", output("llvm-objdump", "-p", program))
files = [f"*-linux-*/{library}" for library in needed]
files += [Path(output("clang", "-print-resource-dir").strip()).resolve() / "include/stddef.h"]
files += [f"/usr/include/{header}" for header in ("stdio.h", "CL/cl.h", "CL/opencl.hpp")]
for file in files:
    lines = output("dpkg-query", "--search", file).splitlines()
    owners = {line.split(":")[0] for line in lines}
    if not owners & depends:
        sys.exit(f"{file} is in {sorted(owners)}, but Depends is {field}")
assert "libstdc++-dev" in depends, field
assert f"clang-tidy-{llvm}" in output("dpkg-deb", "--field", deb, "Recommends")
