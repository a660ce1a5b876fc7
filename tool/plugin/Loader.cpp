// What clang-tidy loads. The checks would bring their own LLVM into another version's clang-tidy,
// which crashes before any code of theirs runs. So this library needs no LLVM, and looks first.
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>

[[noreturn]] static void refuse(const std::string &Why) {
  std::fprintf(stderr, "cl-lint: error: %s\n", Why.c_str());
  std::_Exit(1);
}

[[gnu::constructor]] static void loadChecks() {
  unsigned Major = 0, Minor = 0, Patch = 0;
  // LLVM has had this function since version 16.
  if (void *Version = dlsym(RTLD_DEFAULT, "LLVMGetVersion"))
    reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(Version)(&Major, &Minor, &Patch);
  if (Major != CL_LINT_LLVM_MAJOR)
    refuse("this plugin needs clang-tidy-" + std::to_string(CL_LINT_LLVM_MAJOR) +
           ", but is loaded into " +
           (Major ? "version " + std::to_string(Major)
                  : "an older one, or one without LLVM's shared library"));

  Dl_info Own{};
  dladdr(reinterpret_cast<void *>(&loadChecks), &Own);
  std::error_code Ignored;
  if (!dlopen(std::filesystem::canonical(Own.dli_fname, Ignored)
                  .replace_filename(CL_LINT_CHECKS)
                  .c_str(),
              RTLD_LAZY | RTLD_GLOBAL))
    refuse(std::string("the plugin cannot load its checks, which belong beside it: ") + dlerror());
}
