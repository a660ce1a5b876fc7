// The way of an exception through destructors to its handler. Clang's CFG would go straight there.
#include "frontend/lowering/Lowering.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// ";Derived;" for a class, or for a pointer or a reference to it.
std::string exceptionName(QualType Type) {
  Type = Type.getNonReferenceType();
  if (const CXXRecordDecl *Class =
          Type->isPointerType() ? Type->getPointeeCXXRecordDecl() : Type->getAsCXXRecordDecl())
    return ";" + Class->getQualifiedNameAsString() + ";";
  return ";" + Type.getCanonicalType().getUnqualifiedType().getAsString() + ";";
}

std::string withBases(QualType Type) {
  std::string Names = exceptionName(Type);
  if (const CXXRecordDecl *Class =
          Type->isPointerType() ? Type->getPointeeCXXRecordDecl() : Type->getAsCXXRecordDecl();
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Names += withBases(Base.getType());
  return Names;
}

} // namespace

/// A declaration adds to `Innermost`, for the rest of the statement that holds it.
void Lowering::findCleanups(const Stmt *S, uint32_t &Innermost) {
  if (!S)
    return;
  if (Innermost)
    FirstCleanup[S] = Innermost;
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (!Variable)
        continue;
      FirstCleanup[Variable] = Innermost;
      findCleanups(Variable->getInit(), Innermost);
      if (Variable->hasLocalStorage() && !Variable->isInvalidDecl() &&
          Variable->getType().isDestructedType() &&
          standardName(Variable->getType()->getAsCXXRecordDecl()) != "basic_string") {
        Cleanups.push_back({.Variable = Variable, .Outer = Innermost});
        Innermost = Cleanups.size() - 1;
      }
    }
    return;
  }
  // An expression's parts are lowered with it, or soon before.
  if (isa<Expr>(S)) {
    llvm::SmallVector<const Stmt *, 16> Waiting(Innermost ? 1 : 0, S);
    while (!Waiting.empty())
      if (const Stmt *Part = Waiting.pop_back_val(); isa_and_nonnull<Expr>(Part)) {
        FirstCleanup[Part] = Innermost;
        llvm::append_range(Waiting, Part->children());
      }
    return;
  }
  uint32_t Inner = Innermost;
  const auto *Try = dyn_cast<CXXTryStmt>(S);
  for (const Stmt *Child : S->children()) {
    if (!Try || Child != Try->getTryBlock()) {
      findCleanups(Child, isa<LabelStmt, SwitchCase>(S) ? Innermost : Inner);
      continue;
    }
    Cleanups.push_back({.Try = Try, .Outer = Innermost});
    uint32_t Tried = Cleanups.size() - 1;
    findCleanups(Child, Tried);
  }
}

uint32_t Lowering::landing(uint32_t Innermost) {
  uint32_t &Block = Cleanups[Innermost].Block;
  // Only a constructor has work left when its variables are gone.
  if (Block == ir::NoIndex && (Innermost || isa<CXXConstructorDecl>(Declaration))) {
    Block = Code.addBlock();
    F.Blocks[Block].Is = ir::Block::Unwinds;
  }
  return Block;
}

void Lowering::lowerHandlers(const CXXTryStmt &Try) {
  for (unsigned Index = 0; Index < Try.getNumHandlers(); ++Index) {
    const CXXCatchStmt *Handler = Try.getHandler(Index);
    const auto Found = Handlers.find(Handler);
    if (Found == Handlers.end())
      continue;
    const QualType Caught = Handler->getCaughtType();
    const Operand Matches =
        Caught.isNull() || !isUnderstood(Caught.getNonReferenceType())
            ? Operand::constant(1)
            : Code.result(Code.emit(Opcode::Catches,
                                    Operand{Operand::String, Module.text(exceptionName(Caught))}));
    const uint32_t Otherwise = Code.addBlock();
    F.Blocks[Otherwise].Is = ir::Block::Unwinds;
    Code.endBlock(ir::Block::Branch, {Found->second, Otherwise}, Matches);
    Code.beginStatement(Otherwise);
  }
}

/// A step comes after those that it leads to, so they are asked for before their turn.
void Lowering::lowerCleanups() {
  for (size_t Index = Cleanups.size(); Index-- > 0;) {
    const Cleanup Step = Cleanups[Index];
    if (Step.Block == ir::NoIndex)
      continue;
    Code.beginStatement(Step.Block);
    Code.Where = F.End;
    Code.Landing = [] { return ir::NoIndex; };
    if (Step.Variable) {
      const Operand Object = variable(*Step.Variable);
      destroy(Object, Step.Variable->getType());
      if (Object.Is == Operand::Local)
        Code.end(Object);
    } else if (Step.Try) {
      lowerHandlers(*Step.Try);
    } else {
      // Which members are built, and so are destroyed, is not worked out.
      Code.emit(Opcode::Share, {self(), {}});
    }
    if (Index)
      Code.Landing = [&] { return landing(Step.Outer); };
    Code.emit(Opcode::Throw, Operand{});
    Code.endBlock(ir::Block::Stop);
  }
}

void Lowering::lowerThrow(const CXXThrowExpr &E) {
  const Expr *Thrown = E.getSubExpr();
  locate(&E);
  Code.emit(Opcode::Throw, Thrown
                               ? Operand{Operand::String, Module.text(withBases(Thrown->getType()))}
                               : Operand{});
  Stopped = true;
}

} // namespace cllint::frontend
