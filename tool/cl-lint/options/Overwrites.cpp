#include "options/Overwrites.h"

#include "common/Configs.h"
#include "system/Tree.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cllint::tool {

namespace fs = llvm::sys::fs;

llvm::Error refuseOverwrites(const Options &Given, llvm::ArrayRef<std::string> Inputs) {
  llvm::StringSet<> Written;
  for (const std::string &Output : {Given.Output, Given.ExportFixes, Given.WriteBaseline}) {
    llvm::SmallString<256> Whole(Output);
    if (Output.empty() || fs::make_absolute(Whole))
      continue;
    llvm::sys::path::remove_dots(Whole, true);
    if (!Written.insert(Whole).second)
      return failure("two options would both write '" + Output + "'");
  }
  for (const std::string &Output : {Given.Output, Given.ExportFixes}) {
    llvm::SmallString<256> Real;
    if (Output.empty() || fs::real_path(Output, Real) || !fs::is_regular_file(Real))
      continue;
    const llvm::StringRef Name = llvm::sys::path::filename(Real);
    if (kindOfFile(Real) != FileKind::Other || kernels::isKernelFile(Real) || isConfigName(Name) ||
        Name == "compile_commands.json" || fs::equivalent(Real, Given.Baseline) ||
        fs::equivalent(Real, Given.WriteBaseline) ||
        llvm::any_of(Inputs, [&](const std::string &Each) { return fs::equivalent(Real, Each); }))
      return failure("will not write a report over '" + Output + "', which is one of the inputs");
  }
  return llvm::Error::success();
}

} // namespace cllint::tool
