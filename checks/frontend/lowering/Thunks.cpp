// Bodies for functions that the source does not define.
#include "frontend/lowering/ModuleBuilder.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// Ends the function with the call that was emitted last, and returns its result if it has one.
void returnFrom(ir::Function &F, Emitter &Code, std::optional<ir::Type> Result) {
  if (Result) {
    const Operand Value = Code.result(Code.last()), Slot = Code.addLocal(0, *Result, Result->Size);
    F.Result = Slot.Index;
    Code.store(Slot, Value, *Result);
  }
  Code.endBlock(ir::Block::Return);
  Code.finish();
  F.IsLibrary = true;
  F.Links = ir::Linkage::Internal;
}

} // namespace

Operand ModuleBuilder::helper(StringRef Purpose, QualType Type,
                              llvm::function_ref<void(ir::Function &)> Build) {
  const auto [Entry, IsNew] = Helpers.try_emplace(
      {Purpose, Type.getCanonicalType().getUnqualifiedType()}, M.Functions.size());
  const Operand Result{Operand::Function, Entry->second};
  if (!IsNew)
    return Result;
  ir::Function F;
  F.Name = text(Purpose);
  F.Links = ir::Linkage::Internal;
  F.Effects = ir::Function::Arguments;
  F.IsLibrary = true;
  F.Made = ir::Function::Instance;
  F.WordSize = sizeType().Size;
  M.Functions.push_back(F);
  Build(F);
  M.Functions[Result.Index] = std::move(F);
  return Result;
}

/// An API function whose address is taken gets a body, so that a call through a pointer finds it.
void ModuleBuilder::buildThunk(ir::Function &F, const api::Function &Api) {
  Emitter Code(F);
  Code.beginStatement(Code.addBlock());
  llvm::SmallVector<Operand, 12> Values;
  std::vector<ir::Argument> Arguments;
  for (const api::Role Plays : Api.Parameters) {
    Values.push_back(Code.load(Code.addLocal(0, Address, Address.Size), Address));
    Arguments.emplace_back().Plays = Plays;
  }
  F.Parameters = F.Locals.size();
  ir::Instruction &Call = Code.emit(Opcode::Api, Values);
  Call.ApiIndex = &Api - api::functions().data();
  Call.Spelling = text(Api.Name);
  Call.Arguments = std::move(Arguments);
  returnFrom(F, Code, Address);
}

/// The function that a lambda converts to calls the lambda's body.
void ModuleBuilder::buildInvoker(uint32_t Index, const CXXMethodDecl &Body) {
  llvm::SmallVector<Operand, 8> Values{function(Body)};
  if (!Body.isStatic())
    Values.push_back(Operand::constant(0));
  ir::Function &F = M.Functions[Index];
  Emitter Code(F);
  Code.beginStatement(Code.addBlock());
  for (const ParmVarDecl *Parameter : Body.parameters()) {
    const ir::Type Ty = type(Parameter->getType());
    Values.push_back(Code.load(Code.addLocal(0, Ty, Ty.Size), Ty));
  }
  F.Parameters = F.Locals.size();
  ir::Instruction &Call = Code.emit(Opcode::Call, Values);
  Call.Arguments.resize(Values.size() - 1);
  if (Body.getReturnType()->isVoidType())
    return returnFrom(F, Code, std::nullopt);
  Call.Ty = type(Body.getReturnType());
  returnFrom(F, Code, Call.Ty);
}

} // namespace cllint::frontend
