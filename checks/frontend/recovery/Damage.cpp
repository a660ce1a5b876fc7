#include "frontend/recovery/Damage.h"

#include "assumptions/Macros.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Searches.h"
#include <set>

using namespace clang;

namespace cllint::frontend {
namespace {

using ir::Opcode;
using Statement = llvm::ArrayRef<ir::Instruction>;

/// Takes the first statement off a block's code, and the `Done` that ends it.
Statement takeStatement(Statement &Code) {
  const Statement First =
      Code.take_until([](const ir::Instruction &I) { return I.Does == Opcode::Done; });
  Code = Code.drop_front(std::min(First.size() + 1, Code.size()));
  return First;
}

/// The statements that one use of a macro expands to all start at the same place.
std::optional<ir::Location> startOf(Statement S, const ir::Function &F) {
  std::optional<ir::Location> Start;
  for (const ir::Instruction &I : S)
    if (const ir::Location At{I.Where.File, I.Where.Line, I.Where.Column};
        At.File == F.Where.File && (!Start || At < *Start))
      Start = At;
  return Start;
}

std::set<ir::Location> statementStarts(const ir::Function &F) {
  std::set<ir::Location> Starts;
  for (const ir::Block &B : F.Blocks)
    for (Statement Rest = B.Code; !Rest.empty();)
      if (const std::optional<ir::Location> Start = startOf(takeStatement(Rest), F))
        Starts.insert(*Start);
  return Starts;
}

/// A call to unknown code that is given every variable of the function.
ir::Instruction callToAnything(const ir::Function &F) {
  ir::Instruction Call{.Does = Opcode::Call, .Operands = {{}}};
  for (uint32_t Index = 0; Index < F.Locals.size(); ++Index) {
    if (F.Locals[Index].Name) {
      Call.Operands.push_back({ir::Operand::Local, Index});
      Call.Arguments.emplace_back();
    }
  }
  return Call;
}

/// Puts that call where each of these statements starts, where it ends, and where a lifetime does.
void blur(ir::Function &F, const std::set<ir::Location> &Starts) {
  ir::Instruction Anything = callToAnything(F);
  for (ir::Block &B : F.Blocks) {
    std::vector<ir::Instruction> Code;
    for (Statement Rest = B.Code; !Rest.empty();) {
      const Statement S = takeStatement(Rest);
      const std::optional<ir::Location> Start = startOf(S, F);
      const bool IsBlurred = Start && Starts.contains(*Start);
      for (const ir::Instruction &I : S) {
        Anything.Where = I.Where;
        if (IsBlurred && (&I == S.begin() || I.Does == Opcode::End))
          Code.push_back(Anything);
        Code.push_back(I);
      }
      if (IsBlurred && S.back().Does != Opcode::End)
        Code.push_back(Anything);
      if (!Rest.empty())
        Code.push_back(*S.end());
    }
    B.Code = std::move(Code);
  }
}

} // namespace

void allowForErrors(ir::Function &F, const FunctionDecl &Definition, ArrayRef<ir::Location> Errors,
                    llvm::function_ref<ir::Location(SourceLocation)> InFile) {
  if (Errors.empty())
    return;
  // In a class that is broken, Clang drops statements without an error.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
      Method && Method->getParent()->isInvalidDecl())
    return blur(F, statementStarts(F));
  const ArrayRef<ir::Location> Inside(llvm::lower_bound(Errors, F.Where),
                                      llvm::upper_bound(Errors, std::max(F.Where, F.End)));
  if (Inside.empty())
    return;

  // What Clang recovered from is still in the tree, and was lowered as an unknown call.
  std::vector<std::pair<ir::Location, ir::Location>> Recovered;
  for (const Expr *Each : recoveredIn(Definition.getBody(), Definition.getASTContext()))
    Recovered.emplace_back(InFile(Each->getBeginLoc()), InFile(Each->getEndLoc()));
  const std::set<ir::Location> Starts = statementStarts(F);
  std::set<ir::Location> Neighbours;
  for (const ir::Location &At : Inside) {
    if (llvm::any_of(Recovered, [&](const auto &R) { return R.first <= At && At <= R.second; }))
      continue;
    const auto After = Starts.upper_bound(At);
    if (After != Starts.end())
      Neighbours.insert(*After);
    if (After != Starts.begin())
      Neighbours.insert(*std::prev(After));
  }
  blur(F, Neighbours);
}

bool isLostMacro(const Expr &Call, ASTContext &Context) {
  const auto *Whole = dyn_cast<CallExpr>(&Call);
  return Whole && assumptions::isMacroName(plainName(Whole->getDirectCallee())) &&
         passesNumbersToUndeclared(Call, Context);
}

} // namespace cllint::frontend
