#include "parse/Compile.h"

#include "parse/Attempt.h"

namespace cllint::tool {
namespace {

/// One remedy may bring to light the need for another.
constexpr int MostRetries = 2;

/// The greater, the better.
std::tuple<bool, size_t, ptrdiff_t> qualityOf(const Parsed &Result) {
  return {!Result.Met.Failed,
          llvm::count_if(Result.Module.Calls,
                         [](const ir::WrittenCall &Each) {
                           return Each.Is != ir::WrittenCall::Undeclared &&
                                  Each.Is != ir::WrittenCall::Mismatched;
                         }),
          -std::ssize(Result.Met.Errors) - std::ssize(Result.Met.Missing)};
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
  Parsed Best = std::move(First.Result);
  Job Again = *First.ToDo;
  std::vector<std::string> Remedies = std::move(First.Remedies);
  for (int Retry = 0; Retry < MostRetries && !Remedies.empty(); ++Retry) {
    llvm::append_range(Again.Flags, Remedies);
    Attempt Next(Again, First.In);
    Next.run();
    llvm::append_range(Best.Inputs, Next.Result.Inputs);
    if (qualityOf(Next.Result) <= qualityOf(Best))
      break;
    // Macros that were made up hide the errors, but the file still has them.
    if (Next.Result.Met.isClean() && !Best.Met.Errors.empty() && Remedies.front().starts_with("-D"))
      Next.Result.Met.Errors.push_back(Best.Met.Errors.front());
    Next.Result.Inputs = std::move(Best.Inputs);
    Best = std::move(Next.Result);
    Remedies = Next.Remedies == Remedies ? std::vector<std::string>() : std::move(Next.Remedies);
  }
  return Best;
}

Parsed parse(const Job &ToDo, const Project &In) {
  Attempt First(ToDo, In);
  First.run();
  return conclude(First);
}

} // namespace cllint::tool
