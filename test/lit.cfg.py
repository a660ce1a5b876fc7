"""The lit suite. Run it through test/run, or: lit --param build=BUILD_FOLDER test"""
import os
import subprocess
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
llvm = Path(lit_config.params.get("llvm", "/usr/lib/llvm-22")) / "bin"
llvm_version = subprocess.check_output([llvm / "llvm-config", "--version"], text=True)

config.name = "cl-lint"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "unit", "bench"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test-output")
config.build_root = str(build)
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), str(llvm), os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = str(build / "test-output" / "cache")
config.environment["CL_LINT_ASSERT"] = "1"
config.substitutions += [
    ("%llvm-major", llvm_version.split(".")[0]),
    ("%expect", f"python3 {tests / 'expect.py'} --plugin {build / 'lib/libcl-lint-tidy.so'}"),
    ("%tidy", f"clang-tidy --quiet --load={build / 'lib/libcl-lint-tidy.so'}"),
    ("%llvm_include", str(llvm.parent / "include")),
    ("%root", str(tests.parent)),
    ("%build", str(build)),
]
