#include "frontend/lowering/Owners.h"

#include "frontend/matchers/Searches.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool onlyCounts(const ir::Instruction &I) {
  return I.Does != ir::Opcode::Api || I.api().Does == api::Action::Retain ||
         I.api().Does == api::Action::Release;
}

} // namespace

void markIfOwner(const FunctionDecl &Declaration, ir::Function &F) {
  if (!belongsToOwner(Declaration) ||
      !llvm::all_of(F.Blocks, [](const ir::Block &B) { return llvm::all_of(B.Code, onlyCounts); }))
    return;
  F.Forwards = true;
  for (ir::Local &Each : F.Locals)
    Each.Name = 0;
  for (ir::Block &B : F.Blocks) {
    for (ir::Instruction &I : B.Code) {
      if (I.Does == ir::Opcode::Store)
        I.Spelling = 0;
      for (ir::Argument &Each : I.Arguments)
        Each.Spelling = 0;
    }
  }
}

} // namespace cllint::frontend
