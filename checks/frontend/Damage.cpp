#include "frontend/Damage.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cllint::frontend {

using ir::Opcode;

void blurAround(ir::Function &F, llvm::ArrayRef<uint32_t> Lines) {
  std::set<uint32_t> Used, Blurred;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Code)
      if (I.Where.File == F.Where.File)
        Used.insert(I.Where.Line);
  for (const uint32_t Line : Lines) {
    const auto After = Used.upper_bound(Line);
    if (After != Used.end())
      Blurred.insert(*After);
    if (After != Used.begin())
      Blurred.insert(*std::prev(After));
  }

  ir::Instruction Anything{.Does = Opcode::Call, .Operands = {{}}};
  for (uint32_t Index = 0; Index < F.Locals.size(); ++Index) {
    if (F.Locals[Index].Name) {
      Anything.Operands.push_back({ir::Operand::Local, Index});
      Anything.Arguments.emplace_back();
    }
  }
  for (ir::Block &B : F.Blocks) {
    std::vector<ir::Instruction> Code;
    bool Open = false;
    for (ir::Instruction &I : B.Code) {
      const bool Near = I.Does != Opcode::Done && Blurred.contains(I.Where.Line);
      Anything.Where = I.Where;
      // Once where a statement starts, and again where it ends or a lifetime does.
      if (Near != Open || (Open && I.Does == Opcode::End))
        Code.push_back(Anything);
      Open = Near;
      Code.push_back(std::move(I));
    }
    if (Open && Code.back().Does != Opcode::End)
      Code.push_back(Anything);
    B.Code = std::move(Code);
  }
}

} // namespace cllint::frontend
