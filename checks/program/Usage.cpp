#include "program/Usage.h"

#include "api/Flags.h"
#include "api/Queries.h"
#include "ir/Inspect.h"
#include "llvm/ADT/STLExtras.h"

namespace cllint::program {

using namespace ir;

namespace {

void addReleasedThroughQueries(const Function &F, EnumSet<api::ObjectKind> &Into) {
  EnumSet<api::ObjectKind> Queried;
  llvm::SmallVector<api::ObjectKind, 8> Released;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Code) {
      if (does(I, api::Action::Release) && I.From == Origin::Direct)
        Released.push_back(api::objectOf(I.api().Parameters.front()));
      const Operand Name =
          does(I, api::Action::Query) ? argument(I, api::Role::QueryName) : Operand();
      if (const api::Query *Row =
              Name.Is == Operand::Constant ? api::findQuery(Name.Offset) : nullptr)
        Queried.add(api::objectWithTag("_" + Row->Type.str()));
    }
  for (const api::ObjectKind Each : Released)
    Into.addIf(Queried.has(Each), Each);
}

} // namespace

Usage::Usage(const Module &Program, const CallGraph &Graph)
    : First(Program.Functions.data()), InCallback(Program.Functions.size()) {
  NamesOpenGLEvents = llvm::any_of(Program.Texts, [](std::string_view Each) {
    return Each.find(api::OpenGLEvents) != Each.npos;
  });
  std::vector<uint32_t> Callbacks;
  const auto Visit = [&](const Instruction &I) {
    if (I.Does == Opcode::Call && I.Operands[0].Is == Operand::Function) {
      const Function &Callee = Program.Functions[I.Operands[0].Index];
      if (std::optional<Location> &Only =
              OnlyCalls.try_emplace(Callee.Where, I.Where).first->second;
          Only != I.Where)
        Only.reset();
    }
    if (I.Does != Opcode::Api)
      return;
    if (auto &Known = ApiCalls[I.Where]; !llvm::is_contained(Known, &I.api()))
      Known.push_back(&I.api());
    SignalsUserEvents |= I.api().Does == api::Action::SignalEvent;
    for (const auto &[Given, Value] : llvm::zip_equal(I.Arguments, I.Operands)) {
      if (Given.Plays == api::Role::PromptCallback && Value.Is == Operand::Function)
        Callbacks.push_back(Value.Index);
      if (Given.Plays == api::Role::MemoryFlags && !Given.Logical)
        ForbidsHostWrites |= Value.Is != Operand::Constant ||
                             Value.Offset & (api::mem::HostReadOnly | api::mem::HostNoAccess);
    }
  };
  for (const Function &F : Program.Functions) {
    for (const Block &B : F.Blocks)
      llvm::for_each(B.Code, Visit);
    addReleasedThroughQueries(F, ReleasedThroughQueries);
  }
  while (!Callbacks.empty()) {
    const uint32_t Next = Callbacks.back();
    Callbacks.pop_back();
    if (!InCallback[Next])
      llvm::append_range(Callbacks, Graph.Callees[Next]);
    InCallback[Next] = true;
  }
  Elsewhere = InCallback;
  Elsewhere.flip();
  for (const uint32_t Caller : Graph.TopDown)
    if (Elsewhere[Caller])
      for (const uint32_t Callee : Graph.Callees[Caller])
        Elsewhere[Callee] = true;
}

llvm::ArrayRef<const api::Function *> Usage::apiAt(Location Where) const {
  const auto Found = ApiCalls.find(Where);
  return Found == ApiCalls.end() ? llvm::ArrayRef<const api::Function *>() : Found->second;
}

bool Usage::hasOneCaller(const Function &F) const {
  const auto Found = OnlyCalls.find(F.Where);
  return Found != OnlyCalls.end() && Found->second;
}

} // namespace cllint::program
