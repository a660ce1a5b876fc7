#include "ir/Verify.h"

#include "support/Assert.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::ir {
namespace {

/// Nothing if it takes any number.
std::optional<size_t> operandCount(const Instruction &I) {
  switch (I.Does) {
    using enum Opcode;
  case Success:
  case Done:
    return 0;
  case Load:
  case Convert:
  case Free:
  case Discard:
  case IsKnown:
  case Throw:
  case Catches:
    return 1;
  case Store:
  case Compute:
  case Zero:
  case Read:
  case Write:
  case Allocate:
  case Share:
    return 2;
  case Index:
  case Select:
  case Copy:
    return 3;
  case Call:
  case Dispatch:
    return 1 + I.Arguments.size();
  case Api:
    return I.Arguments.size() + (I.From >= Origin::Namesake);
  case End:
  case Text:
    return std::nullopt;
  }
  return std::nullopt;
}

class Verifier {
public:
  explicit Verifier(const Module &M) : M(M) {}

  std::vector<std::string> run() {
    for (const Global &G : M.Globals) {
      Subject = G.Name;
      for (const Global::Initializer &Each : G.Initializers)
        check(Each.Value);
    }
    for (const Class &C : M.Classes) {
      Subject = C.Name;
      for (const uint32_t Overrider : llvm::make_second_range(C.Overriders))
        require(Overrider < M.Functions.size(), "an overrider is no function");
    }
    for (const Function &F : M.Functions)
      check(F);
    return std::move(Problems);
  }

private:
  void require(bool Holds, const char *Problem) {
    if (!Holds)
      Problems.push_back((Subject < M.Texts.size() ? M.Texts[Subject] : "?") + ", line " +
                         std::to_string(Line) + ": " + Problem);
  }

  void checkTexts(std::initializer_list<TextId> Ids) {
    require(std::ranges::max(Ids) < M.Texts.size(), "a text is out of range");
  }

  void check(Operand Op) {
    const auto Below = [&](size_t Count) { require(Op.Index < Count, "an operand names nothing"); };
    switch (Op.Is) {
    case Operand::Unknown:
    case Operand::Constant:
      return;
    case Operand::Register:
      return require(Registers.contains(Op.Index), "a register is read before it is set");
    case Operand::Local:
      return Below(Locals);
    case Operand::Global:
      return Below(M.Globals.size());
    case Operand::Function:
      return Below(M.Functions.size());
    case Operand::String:
      return Below(M.Texts.size());
    case Operand::Class:
      return Below(M.Classes.size());
    }
  }

  void check(const Instruction &I) {
    Line = I.Where.Line;
    checkTexts({I.Spelling, I.Field, I.Where.File});
    require(operandCount(I).value_or(I.Operands.size()) == I.Operands.size(),
            "an instruction has the wrong number of operands");
    require(I.Arguments.empty() || I.calls() || I.Does == Opcode::Api, "only calls have arguments");
    require(I.Does != Opcode::Api || I.ApiIndex < api::functions().size(),
            "the API has no such function");
    require(I.Does != Opcode::Dispatch || I.ThisPosition < I.Arguments.size(),
            "a virtual call has no object");
    require(I.Does != Opcode::Text || I.Step == TextStep::Join || !I.Operands.empty(),
            "a step on strings has no string");
    for (const Operand Each : I.Operands)
      check(Each);
    for (const Argument &Each : I.Arguments)
      checkTexts({Each.Spelling, Each.Measures, Each.Field});
    if (I.Does == Opcode::Done)
      Registers.clear();
    else if (I.Result != NoIndex)
      require(Registers.insert(I.Result).second, "a register is set twice in one statement");
  }

  void check(const Function &F) {
    Subject = F.Name;
    Line = F.Where.Line;
    Locals = F.Locals.size();
    checkTexts({F.Name, F.Key, F.Where.File});
    if (F.Blocks.empty())
      return;
    require(F.Parameters <= Locals, "a parameter is no local");
    for (const uint32_t Special : {F.Result, F.Variadic})
      require(Special == NoIndex || Special < Locals, "the result or the list is no local");
    for (const Block &B : F.Blocks) {
      Registers.clear();
      for (const Instruction &I : B.Code) {
        check(I);
        require(I.Landing == NoIndex || I.Landing < F.Blocks.size(), "a landing is no block");
      }
      if (B.Ends == Block::Branch)
        check(B.Condition);
      const size_t Exits = B.Ends == Block::Branch ? 2 : B.Ends == Block::Jump;
      require(B.Successors.size() == Exits, "a block's successors do not fit its ending");
      for (const uint32_t Next : B.Successors)
        require(Next < F.Blocks.size(), "a successor is no block");
    }
  }

  const Module &M;
  TextId Subject = 0;
  uint32_t Line = 0;
  size_t Locals = 0;
  /// Those that the running statement has set.
  llvm::DenseSet<uint32_t> Registers;
  std::vector<std::string> Problems;
};

} // namespace

std::vector<std::string> verify(const Module &M) { return Verifier(M).run(); }

void assertSound(const Module &M) {
  CL_LINT_ASSERT(verify(M).empty(), "the IR is sound:\n" + llvm::join(verify(M), "\n"));
}

} // namespace cllint::ir
