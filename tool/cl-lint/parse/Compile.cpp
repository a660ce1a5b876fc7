#include "parse/Compile.h"

#include "parse/Attempt.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"

using namespace clang;

namespace cllint::tool {
namespace {

/// The job again, with the flags that a first attempt has shown to be missing.
Job mended(const Attempt &First) {
  Job ToDo = *First.ToDo;
  // A C file that comes to a header of the C++ library is only ever compiled as C++.
  if (const StringRef Missing =
          First.Result.Met.Missing.empty() ? StringRef() : First.Result.Met.Missing.front().Text;
      ToDo.IsInferred && llvm::is_contained(ToDo.Flags, "-xc") &&
      tooling::stdlib::Header::named(("<" + Missing + ">").str(), tooling::stdlib::Lang::CXX) &&
      !Missing.contains('.'))
    ToDo.Flags.insert(ToDo.Flags.end(), {"-xc++", "-std=gnu++17"});
  for (const std::string &Macro : First.Names->EmptyMacros)
    ToDo.Flags.push_back("-D" + Macro + "=");
  if (First.Result.Module.Calls.empty() && !callsApi(First.Result.Module))
    llvm::append_range(ToDo.Flags, ToDo.Guards);
  return ToDo;
}

} // namespace

bool callsApi(const ir::Module &M) {
  return llvm::any_of(M.Functions, [](const ir::Function &F) {
    return !F.IsLibrary && llvm::any_of(F.Blocks, [](const ir::Block &B) {
      return llvm::any_of(B.Code, [](const ir::Instruction &I) {
        return I.Does == ir::Opcode::Api && I.From != ir::Origin::Implicit;
      });
    });
  });
}

Parsed conclude(Attempt &First) {
  const Job Again = mended(First);
  if (Again == *First.ToDo)
    return std::move(First.Result);
  First.Result.Module = {};
  Attempt Second(Again, First.In);
  Second.Result.Inputs = std::move(First.Result.Inputs);
  Second.run();
  // Macros that were made empty hide the error, but the file still has it.
  if (std::vector<Complaint> &Errors = Second.Result.Met.Errors;
      Errors.empty() && !First.Names->EmptyMacros.empty() && !First.Result.Met.Errors.empty())
    Errors.push_back(First.Result.Met.Errors.front());
  return std::move(Second.Result);
}

Parsed parse(const Job &ToDo, const Project &In) {
  Attempt First(ToDo, In);
  First.run();
  return conclude(First);
}

} // namespace cllint::tool
