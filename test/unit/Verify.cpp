// The verifier accepts a sound module, and names what is wrong with each damaged copy of it.
#include "ir/Verify.h"

using namespace cllint::ir;

namespace {

/// `void f(long n) { if (n) n = 0; }`
Module sound() {
  Module M;
  M.Texts.emplace_back("f");
  Function &F = M.Functions.emplace_back();
  F.Name = F.Parameters = 1;
  F.Locals.emplace_back();
  F.Blocks.resize(2);
  const Operand N{Operand::Local, 0};
  F.Blocks[0].Code = {{.Does = Opcode::Load, .Result = 0, .Operands = {N}}};
  F.Blocks[0].Ends = Block::Branch;
  F.Blocks[0].Condition = {Operand::Register, 0};
  F.Blocks[0].Successors = {1, 1};
  F.Blocks[1].Code = {{.Does = Opcode::Store, .Operands = {N, Operand::constant(0)}}};
  F.Blocks[1].Ends = Block::Return;
  return M;
}

void report(llvm::StringRef Name, llvm::function_ref<void(std::vector<Block> &)> Damage) {
  Module M = sound();
  Damage(M.Functions[0].Blocks);
  llvm::outs() << Name << ':';
  for (const std::string &Each : verify(M))
    llvm::outs() << ' ' << Each << ';';
  llvm::outs() << '\n';
}

} // namespace

int main() {
  report("sound", [](auto &) {});
  report("register", [](auto &Blocks) { Blocks[0].Code.emplace_back(); });
  report("operands", [](auto &Blocks) { Blocks[1].Code[0].Operands.pop_back(); });
  report("local", [](auto &Blocks) { Blocks[1].Code[0].Operands[0].Index = 1; });
  report("successor", [](auto &Blocks) { Blocks[0].Successors[1] = 2; });
}
