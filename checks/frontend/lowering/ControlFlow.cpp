// From clang::CFG to blocks and statements.
#include "frontend/lowering/Lowering.h"

#include "frontend/lowering/Owners.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Searches.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "frontend/recovery/Damage.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// The cases of a switch that may each leave the function by itself.
constexpr int64_t MostOwnExits = 64;

/// Room for testing a status and logging it.
constexpr int64_t MostBlocksInWrapper = 12;

void markDescendants(const Stmt *Root, llvm::SmallPtrSetImpl<const Stmt *> &Covered) {
  llvm::SmallVector<const Stmt *, 32> Waiting{Root};
  while (!Waiting.empty()) {
    const Stmt *S = Waiting.pop_back_val();
    // The statements of `({ ... })` stay statements of their own.
    if (S && Covered.insert(S).second && !isa<StmtExpr, CompoundStmt>(S))
      llvm::append_range(Waiting, S->children());
  }
}

/// The CFG lists subexpressions before the expression that holds them. Lowering works from the
/// top, so that an object is built where it belongs, and needs only the outermost ones.
llvm::SmallVector<CFGElement, 16> outermostElements(const CFGBlock &Block) {
  llvm::SmallVector<CFGElement, 16> Found;
  llvm::SmallPtrSet<const Stmt *, 32> Covered;
  for (const CFGElement &Element : llvm::reverse(Block)) {
    if (const std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>()) {
      if (Covered.contains(Statement->getStmt()))
        continue;
      markDescendants(Statement->getStmt(), Covered);
    } else if (const std::optional<CFGInitializer> Init = Element.getAs<CFGInitializer>()) {
      markDescendants(Init->getInitializer()->getInit(), Covered);
    } else if (Element.getAs<CFGDeleteDtor>()) {
      continue; // The delete expression runs it.
    } else if (Element.getAs<CFGTemporaryDtor>()) {
      Covered.clear(); // What comes before a destructor has to run before it.
    }
    Found.push_back(Element);
  }
  std::ranges::reverse(Found);
  return Found;
}

/// Where a scope is left: at the jump, or at the closing brace.
SourceLocation exitOf(const Stmt *Trigger) {
  if (!Trigger)
    return {};
  return isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(Trigger) ? Trigger->getBeginLoc()
                                                                     : Trigger->getEndLoc();
}

/// For each local variable, all those of its scope.
Lowering::Scopes variablesByScope(const Stmt *Body) {
  Lowering::Scopes Found;
  llvm::SmallVector<std::pair<const Stmt *, Lowering::Scope>, 64> Waiting{
      {Body, std::make_shared<std::vector<const VarDecl *>>()}};
  while (!Waiting.empty()) {
    auto [S, Scope] = Waiting.pop_back_val();
    if (!S || isa<LambdaExpr>(S))
      continue;
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->hasLocalStorage())
          (Found[Variable] = Scope)->push_back(Variable);
    for (const Stmt *Child : S->children()) {
      // The parts of a `for` or an `if` end one by one; those of a block end together.
      const bool Opens =
          isa_and_nonnull<CompoundStmt>(Child) ||
          (isa_and_nonnull<DeclStmt>(Child) && !isa<CompoundStmt, LabelStmt, SwitchCase>(S));
      if (Opens)
        Waiting.emplace_back(Child, std::make_shared<std::vector<const VarDecl *>>());
      else
        Waiting.emplace_back(Child, Scope);
    }
  }
  return Found;
}

/// The bindings' objects are stored to by their constructors, which have no name for them.
void nameMembers(ModuleBuilder &Module, QualType Type, int64_t At, const Twine &Name,
                 std::vector<ir::Member> &Into) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() || inSystemHeader(*Class))
    return;
  for (const FieldDecl *Field : Class->fields()) {
    const int64_t Offset = At + Module.offset(*Field);
    const std::string Whole =
        (Name + (plainName(Field).empty() ? "" : ".") + plainName(Field)).str();
    if (wrappedKind(Field->getType()->getAsCXXRecordDecl()) != api::ObjectKind::None)
      Into.push_back({Offset, Module.text(Whole)});
    else
      nameMembers(Module, Field->getType(), Offset, Whole, Into);
  }
}

/// True if the block ends in a `break` that leads straight to the function's closing brace.
bool breaksToExit(const CFGBlock &Block) {
  return Block.succ_size() == 1 && *Block.succ_begin() == &Block.getParent()->getExit() &&
         !Block.hasNoReturnElement() && isa_and_nonnull<BreakStmt>(Block.getTerminatorStmt());
}

bool buildsInResult(const VarDecl &Variable) {
  return Variable.isNRVOVariable() && isAggregate(Variable.getType());
}

} // namespace

void Lowering::run() {
  CFG::BuildOptions Options;
  Options.AddImplicitDtors = Options.AddTemporaryDtors = Options.AddInitializers = true;
  // Ends of scopes, not of lifetimes: those would list every variable at every return.
  Options.AddScopes = Options.AddStaticInitBranches = true;
  const bool IsSound = hasSoundParts(Declaration);
  const std::unique_ptr<CFG> Built = CFG::buildCFG(IsSound ? &Declaration : nullptr,
                                                   Declaration.getBody(), &Module.Context, Options);
  if (!Built)
    return;
  Graph = Built.get();
  Siblings = variablesByScope(Declaration.getBody());
  if (!F.IsLibrary)
    for (const ValueDecl *Each : comparedWithSuccess(Declaration.getBody(), Module.Context))
      StatusNames.insert(Module.text(plainName(Each)));

  // Block 0 is ours. The CFG is built backwards, so falling numbers evaluate operands first.
  for (unsigned I = 0; I <= Graph->getNumBlockIDs(); ++I)
    Code.addBlock();
  Code.beginStatement(0);
  Code.Where = F.Where;
  declareParameters();
  declareTemporaryFlags();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Declaration);
      Constructor || isa<CXXDestructorDecl>(Declaration))
    setDynamicType();
  if (!IsSound)
    escape(self());
  Code.endBlock(ir::Block::Jump, blockIndex(Graph->getEntry()));
  if (Module.Context.getLangOpts().CPlusPlus) {
    uint32_t Outermost = 0;
    findCleanups(Declaration.getBody(), Outermost);
    Code.Landing = [this] { return landing(Pending); };
  }
  // Leaving a function takes time for each of its objects, so the cases of a large switch do it
  // once.
  if (llvm::count_if(*Graph, [](const CFGBlock *Each) { return breaksToExit(*Each); }) >
      MostOwnExits) {
    SharedExit = Code.addBlock();
    Code.beginStatement(SharedExit);
    Code.Where = F.End;
    Code.emit(Opcode::End);
    Code.endBlock(ir::Block::Jump, blockIndex(Graph->getExit()));
  }
  for (const CFGBlock *Block : llvm::reverse(*Graph))
    lowerBlock(*Block);
  lowerCleanups();
  Code.finish();
  F.Forwards &= llvm::count_if(F.Blocks, [](const ir::Block &B) {
                  return B.Is != ir::Block::Unwinds;
                }) <= MostBlocksInWrapper;
  markIfOwner(Declaration, F);
}

Operand Lowering::helper(StringRef Purpose, QualType Type, unsigned Parameters,
                         llvm::function_ref<void(Lowering &, ArrayRef<Operand>)> Body) {
  return Module.helper(Purpose, Type, [&](ir::Function &New) {
    Lowering Inner(Module, Declaration, New);
    llvm::SmallVector<Operand, 2> Given;
    while (Given.size() < Parameters)
      Given.push_back(Inner.Code.addLocal(0, Address, Address.Size));
    New.Parameters = Parameters;
    Inner.Code.beginStatement(Inner.Code.addBlock());
    Body(Inner, Given);
    Inner.Code.endBlock(ir::Block::Return);
    Inner.Code.finish();
  });
}

uint32_t Lowering::blockIndex(const CFGBlock &Block) const {
  return Graph->getNumBlockIDs() - Block.getBlockID();
}

void Lowering::declareParameters() {
  const QualType Result = Declaration.getReturnType();
  if (isAggregate(Result))
    Code.addLocal(Module.text("result"), Address, Address.Size);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Declaration);
      Method && Method->isImplicitObjectMemberFunction()) {
    ThisLocal = Code.addLocal(Module.text("this"), Address, Address.Size);
    F.Locals.back().PointsTo = Module.record(Method->getParent());
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  for (const ParmVarDecl *Parameter : Declaration.parameters()) {
    const ir::Type Ty = Module.type(Parameter->getType());
    Locals[Parameter] = Code.addLocal(Module.text(plainName(Parameter)), Ty, Ty.Size);
    F.Locals.back().PointsTo = Module.pointedRecord(Parameter->getType());
  }
  F.Parameters = F.Locals.size();
  if (!isAggregate(Result) && !Result->isVoidType()) {
    const ir::Type Ty = Module.type(Result);
    F.Result = Code.addLocal(0, Ty, Ty.Size).Index;
  }
}

void Lowering::declareTemporaryFlags() {
  for (const CFGBlock *Block : *Graph)
    if (const Stmt *Bound = Block->getTerminatorStmt();
        Block->getTerminator().isTemporaryDtorsBranch() && Unflagged.insert(Bound).second)
      Code.store(IsMade[Bound] = Code.addLocal(0, Truth, Truth.Size), Operand::constant(0), Truth);
}

/// An arm of a conditional is lowered before the expression that holds it, and so finds them first.
void Lowering::flagTemporaries(const Stmt *In) {
  for (llvm::SmallVector<const Stmt *, 16> Waiting{In}; !Waiting.empty() && !Unflagged.empty();)
    if (const Stmt *S = Waiting.pop_back_val()) {
      if (Unflagged.erase(S))
        Code.store(IsMade[S], Operand::constant(1), Truth);
      llvm::append_range(Waiting, S->children());
    }
}

void Lowering::setDynamicType() {
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Declaration).getParent();
  if (!Class->isPolymorphic() || Class->isInvalidDecl() || Class->isDependentContext())
    return;
  Code.store(self(), Module.polymorphicClass(*Class), Address);
  hideSecondaryTypes(*Class, 0);
}

/// A call through a base that does not start the object would need `this` adjusted.
void Lowering::hideSecondaryTypes(const CXXRecordDecl &Class, int64_t At) {
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
    const std::optional<int64_t> Offset = Module.offset(&Class, Base);
    if (!Offset || !Part->isPolymorphic())
      continue;
    if (*Offset)
      Code.store(self() + At + *Offset, {}, Address);
    hideSecondaryTypes(*Part, At + *Offset);
  }
}

void Lowering::lowerBlock(const CFGBlock &Block) {
  Stopped = Block.hasNoReturnElement();
  Code.beginStatement(blockIndex(Block));
  const bool SharesExit = SharedExit && breaksToExit(Block);
  const bool Returns =
      !Stopped && !SharesExit && Block.succ_size() == 1 && *Block.succ_begin() == &Graph->getExit();
  ir::Location Exit = F.End;
  if (isa_and_nonnull<CXXCatchStmt>(Block.getLabel()))
    Handlers[Block.getLabel()] = blockIndex(Block);
  if (isa_and_nonnull<GotoStmt, ContinueStmt>(Block.getTerminatorStmt()))
    F.Blocks[blockIndex(Block)].Is = ir::Block::Leaves;
  for (const CFGElement &Element : outermostElements(Block)) {
    if (Element.getAs<CFGScopeBegin>() || (Returns && Element.getAs<CFGScopeEnd>()))
      continue;
    if (const auto Statement = Element.getAs<CFGStmt>();
        Statement && isa<ReturnStmt>(Statement->getStmt())) {
      Exit = Module.location(Statement->getStmt()->getBeginLoc());
      F.Blocks[blockIndex(Block)].Is = ir::Block::Leaves;
    }
    Code.beginStatement(blockIndex(Block));
    lowerElement(Element);
  }
  if (Returns && !Stopped) {
    Code.beginStatement(blockIndex(Block));
    Code.Where = Exit;
    Code.emit(Opcode::End);
  }
  if (SharesExit && !Stopped)
    Code.endBlock(ir::Block::Jump, SharedExit);
  else
    lowerTerminator(Block);
}

void Lowering::lowerElement(const CFGElement &Element) {
  Pending = 0;
  if (const auto Statement = Element.getAs<CFGStmt>()) {
    Pending = FirstCleanup.lookup(Statement->getStmt());
    flagTemporaries(Statement->getStmt());
    lowerStatement(Statement->getStmt());
  } else if (const auto Init = Element.getAs<CFGInitializer>()) {
    lowerInitializer(*Init->getInitializer());
  } else if (const auto End = Element.getAs<CFGScopeEnd>()) {
    Code.Where = Module.location(exitOf(End->getTriggerStmt()));
    if (const auto Scope = Siblings.find(End->getVarDecl()); Scope != Siblings.end())
      for (const VarDecl *Variable : *Scope->second)
        if (const auto Found = Locals.find(Variable); Found != Locals.end())
          Code.end(Found->second);
  } else if (const auto Automatic = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Variable = *Automatic->getVarDecl();
    Code.Where = Module.location(exitOf(Automatic->getTriggerStmt()));
    if (const auto Held = Extended.find(&Variable);
        Held != Extended.end() && Variable.getType()->isReferenceType())
      destroy(Held->second.first, Held->second.second);
    else if (!isa<ParmVarDecl>(Variable) && !buildsInResult(Variable))
      destroy(variable(Variable), Variable.getType().getNonReferenceType());
  } else if (const auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    // The temporary of an elided copy was never made.
    const CXXBindTemporaryExpr *Bound = Temporary->getBindTemporaryExpr();
    if (const auto Found = Temporaries.find(Bound); Found != Temporaries.end()) {
      const Operand Object = Found->second;
      locate(Bound);
      destroy(Object, Bound->getType());
      Code.end(Object);
    }
  } else if (const auto Member = Element.getAs<CFGMemberDtor>()) {
    Code.Where = F.End;
    destroy(self() + Module.offset(*Member->getFieldDecl()), Member->getFieldDecl()->getType());
  } else if (const auto Base = Element.getAs<CFGBaseDtor>()) {
    const CXXBaseSpecifier &Specifier = *Base->getBaseSpecifier();
    if (const auto At = Module.offset(cast<CXXMethodDecl>(Declaration).getParent(), Specifier))
      destroy(self() + *At, Specifier.getType());
    else
      escape(self());
  } else if (const auto Cleanup = Element.getAs<CFGCleanupFunction>()) {
    const Operand Callee = Module.function(*Cleanup->getFunctionDecl());
    Code.emit(Opcode::Call, {Callee, variable(*Cleanup->getVarDecl())}).Arguments.emplace_back();
  }
}

void Lowering::lowerStatement(const Stmt *S) {
  locate(S);
  if (const auto *E = dyn_cast<Expr>(S)) {
    const Operand Value = lower(E);
    Earlier[strip(E)] = {Code.position(), Value};
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Variable);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S); Return && Return->getRetValue()) {
    const QualType Type = Declaration.getReturnType();
    const VarDecl *Named = Return->getNRVOCandidate();
    if (F.Result != ir::NoIndex)
      initialize({Operand::Local, F.Result}, Type, Return->getRetValue());
    else if (!isAggregate(Type))
      lower(Return->getRetValue());
    else if (!Named || !buildsInResult(*Named))
      initialize(Code.load({Operand::Local, 0}, Address), Type, Return->getRetValue());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    for (const Expr *Output : Assembly->outputs())
      access(Opcode::Write, Output, lower(Output));
  }
}

void Lowering::lowerDeclaration(const VarDecl &Variable) {
  Code.Where = Module.location(Variable.getLocation());
  const QualType Type = Variable.getType();
  const ir::TextId Name = Module.text(plainName(&Variable));
  Pending = FirstCleanup.lookup(&Variable);
  if (Variable.hasGlobalStorage()) {
    if (const auto Guard = Guards.find(&Variable); Guard != Guards.end()) {
      Code.store(Guard->second, Operand::constant(1), Truth);
      initialize(Module.global(Variable), Type, Variable.getInit(), Name);
    }
    return;
  }
  const Operand At = buildsInResult(Variable) ? variable(Variable) : [&] {
    Operand &Local = Locals[&Variable];
    if (Local.Is == Operand::Unknown) {
      Local = Code.addLocal(Name, Module.type(Type), Module.trueSize(Type));
      F.Locals.back().PointsTo = Module.pointedRecord(Type);
      nameMembers(Module, Type, 0, plainName(&Variable), F.Locals[Local.Index].Members);
    }
    return Local;
  }();
  if (Variable.hasInit())
    initialize(At, Type, Variable.getInit(), Name);
  else if (Variable.isInvalidDecl() || Variable.isExceptionVariable())
    escape(At);
}

void Lowering::lowerInitializer(const CXXCtorInitializer &Init) {
  Code.Where = Module.location(Init.getSourceLocation());
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Declaration).getParent();
  Operand Object = self();
  if (const IndirectFieldDecl *Nested = Init.getIndirectMember())
    for (const NamedDecl *Step : Nested->chain().drop_back())
      Object = Object + Module.offset(*cast<FieldDecl>(Step));
  if (const FieldDecl *Field = Init.getAnyMember())
    return initializeField(Object, *Field, Init.getInit());

  const QualType Type = Init.getTypeSourceInfo()->getType();
  std::optional<int64_t> At = Init.isDelegatingInitializer() ? std::optional(0) : std::nullopt;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (Module.Context.hasSameUnqualifiedType(Base.getType(), Type))
      At = Module.offset(Class, Base);
  initialize(At ? Object + *At : Operand{}, Type, Init.getInit());
  setDynamicType();
}

Operand Lowering::condition(const Expr *E) {
  // Where the CFG has short-circuited `a && b`, the last block tests only `b`.
  E = strip(E);
  for (const BinaryOperator *Logical = nullptr;
       !Earlier.contains(E) && (Logical = dyn_cast<BinaryOperator>(E)) && Logical->isLogicalOp();)
    E = strip(Logical->getRHS());
  if (const auto Found = Earlier.find(E); Found != Earlier.end())
    if (Found->second.At == Code.position() && !E->isGLValue())
      return Found->second.Value;
  Code.beginStatement(Code.position().Block);
  return value(E);
}

void Lowering::lowerTerminator(const CFGBlock &Block) {
  const Stmt *Terminator = Block.getTerminatorStmt();
  llvm::SmallVector<uint32_t, 2> Next;
  for (const CFGBlock *Successor : Block.succs())
    if (Successor)
      Next.push_back(blockIndex(*Successor));

  if (&Block == &Graph->getExit())
    return Code.endBlock(ir::Block::Return);
  // The way to a handler is in Unwinding.cpp.
  if (Stopped || Next.empty() || isa_and_nonnull<CXXTryStmt, IndirectGotoStmt>(Terminator))
    return Code.endBlock(ir::Block::Stop);
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator))
    return lowerSwitch(Block, condition(Switch->getCond()),
                       Module.type(Switch->getCond()->getType()));
  if (const auto Flag = IsMade.find(Terminator);
      Flag != IsMade.end() && Next.size() == 2 && Block.getTerminator().isTemporaryDtorsBranch()) {
    Code.beginStatement(blockIndex(Block));
    const Operand Made = Code.load(Flag->second, Truth);
    Code.store(Flag->second, Operand::constant(0), Truth);
    return Code.endBlock(ir::Block::Branch, Next, Made);
  }
  if (Next.size() != 2 || !Terminator || !Block.getTerminator().isStmtBranch())
    return Code.endBlock(ir::Block::Jump, Next.front());

  if (const auto *Static = dyn_cast<DeclStmt>(Terminator)) {
    const auto &Variable = *cast<VarDecl>(Static->getSingleDecl());
    if (!Variable.hasInit() || Module.startsKnown(Module.global(Variable)))
      return Code.endBlock(ir::Block::Jump, Next.front());
    const Operand Guard = Guards[&Variable] = Module.guard(Variable);
    Code.beginStatement(blockIndex(Block));
    const Operand IsBuilt = Code.load(Guard, Truth);
    Code.last().From = ir::Origin::Implicit;
    return Code.endBlock(ir::Block::Branch, Next, IsBuilt);
  }
  const auto *Tested = dyn_cast_or_null<Expr>(Block.getTerminatorCondition());
  const Operand Holds = Tested ? condition(Tested) : Operand{};
  locate(isa<Expr>(Terminator) && Tested ? Tested : Terminator);
  Code.endBlock(ir::Block::Branch, Next, Holds);
}

void Lowering::lowerSwitch(const CFGBlock &Block, Operand Value, ir::Type Ty) {
  const Operand Slot = Code.addLocal(0, Ty, Ty.Size);
  Code.store(Slot, Value, Ty);
  const auto Bound = [&](const Expr *Label) {
    Expr::EvalResult Result;
    const auto *Constant = dyn_cast<DeclRefExpr>(Label->IgnoreParenCasts());
    if (Label->isValueDependent() || !Label->EvaluateAsInt(Result, Module.Context) ||
        (Constant && Constant->getDecl()->getLocation().isInvalid()))
      return Operand{};
    return integer(Result.Val.getInt());
  };
  // The last successor is the default, or what follows the switch.
  for (const CFGBlock *Target : llvm::drop_end(Block.succs())) {
    const auto *Case = Target ? dyn_cast_or_null<CaseStmt>(Target->getLabel()) : nullptr;
    if (!Case)
      continue;
    Code.beginStatement(Code.position().Block);
    const Operand Tested = Code.load(Slot, Ty), Low = Bound(Case->getLHS());
    const Operand Matches =
        Case->getRHS()
            ? Code.compute(Operator::And, Code.compute(Operator::LessEqual, Low, Tested, Ty),
                           Code.compute(Operator::LessEqual, Tested, Bound(Case->getRHS()), Ty), {})
            : Code.compute(Operator::Equal, Tested, Low, Ty);
    const uint32_t Otherwise = Code.addBlock();
    Code.endBlock(ir::Block::Branch, {blockIndex(*Target), Otherwise}, Matches);
    Code.beginStatement(Otherwise);
  }
  if (const CFGBlock *Default = *Block.succ_rbegin())
    Code.endBlock(ir::Block::Jump, blockIndex(*Default));
}

void Lowering::locate(const Stmt *S) {
  if (const SourceLocation At = placeOf(*S); At.isValid())
    Code.Where = Module.location(At);
}

} // namespace cllint::frontend
