#include "assumptions/Templates.h"

#include <set>

namespace cllint::assumptions {

void resolveTrialInstances(ir::Module &Program) {
  std::set<ir::Location> Real;
  for (const ir::Function &F : Program.Functions)
    if (F.Made == ir::Function::Instance && !F.Blocks.empty())
      Real.insert(F.Where);
  const ir::TextId Sentence = Program.Texts.size();
  for (ir::Function &F : Program.Functions) {
    if (F.Made != ir::Function::TrialInstance)
      continue;
    if (Real.contains(F.Where))
      F.Blocks.clear();
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Code)
        if (I.Does == ir::Opcode::Api)
          Program.Assumptions.emplace(I.Where, Sentence);
  }
  Program.Texts.emplace_back("no file instantiates this template, so each of its types is taken to "
                             "be a number of 4 bytes");
}

} // namespace cllint::assumptions
