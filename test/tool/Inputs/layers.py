"""Hold the includes of each folder against what `add_layer` in its CMakeLists.txt declares."""
import re
import sys
from pathlib import Path

table, root = map(Path, sys.argv[1:])
PROGRAMS = ("tool/cl-lint/Main.cpp", "tool/plugin/Module.cpp", "tool/plugin/Loader.cpp")

layers, uses = {}, {}
for line in table.read_text().splitlines():
    folder, name, *used = line.split()
    layers[folder] = name
    uses[name] = {name, *used}

faults = []
for path in sorted([*root.glob("checks/**/*"), *root.glob("tool/**/*")]):
    file = path.relative_to(root)
    if path.suffix not in (".h", ".cpp") or str(file) in PROGRAMS:
        continue
    own = layers.get(str(file.parent)) or layers.get(f"{file.parent.parent}/*")
    if not own:
        faults.append(f"{file} is in no target")
        continue
    for header in re.findall(r'^#include "((?!llvm/|clang/|clang-tidy/).*/.*)"', path.read_text(),
                             re.MULTILINE):
        other = str(Path(header).parent)
        if other not in uses[own] and file.parent != "checks" / Path(other):
            faults.append(f"{file} includes {header}, but '{own}' does not use '{other}'")
print(*faults, sep="\n")
sys.exit(bool(faults))
