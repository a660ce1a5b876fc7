// Lowers one function. Each group of methods names its file; calls into libraries become plain
// instructions through the models in frontend/libraries.
#pragma once

#include "frontend/lowering/ModuleBuilder.h"
#include "frontend/lowering/Rewrites.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class CFG;
class CFGBlock;
class CFGElement;
class CXXTryStmt;
} // namespace clang

namespace cllint::frontend {

/// A call or a construction whose object is lowered and whose arguments are not yet.
struct CallSite {
  const clang::Expr *Call = nullptr;
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Callee = nullptr;
  /// The expression for `This`; null for a constructor.
  const clang::Expr *Object = nullptr;
  std::optional<Operand> This = std::nullopt;
  llvm::ArrayRef<const clang::Expr *> Arguments = {};
  /// Where a result of class type goes.
  Operand Destination = {};

  const clang::CXXRecordDecl *owner() const;
  bool constructs() const { return llvm::isa_and_nonnull<clang::CXXConstructorDecl>(Callee); }
};

class Lowering {
public:
  Lowering(ModuleBuilder &Module, const clang::FunctionDecl &Declaration, ir::Function &F)
      : Module(Module), Code(F), Edits(Module, Declaration), Declaration(Declaration), F(F) {}

  void run();
  /// A function for the models, which takes one word for each parameter. `Body` is given their
  /// locals, and starts in the entry block.
  Operand helper(llvm::StringRef Purpose, clang::QualType Type, unsigned Parameters,
                 llvm::function_ref<void(Lowering &, llvm::ArrayRef<Operand>)> Body);

  /// The value of a scalar; the address of a glvalue, a record or an array.
  Operand lower(const clang::Expr *E);
  /// The value of a scalar, even if the expression is a glvalue.
  Operand value(const clang::Expr *E);
  llvm::SmallVector<Operand, 8> lowerArguments(const CallSite &Site);
  /// Builds an object from arguments that a library forwards. Emits nothing, and is false, unless
  /// it is clear which constructor takes them.
  bool emplace(llvm::function_ref<Operand()> Place, clang::QualType Type,
               llvm::ArrayRef<const clang::Expr *> Arguments, const clang::Expr &Call);
  void destroy(Operand Object, clang::QualType Type, bool Virtual = false);
  void copy(Operand To, Operand From, clang::QualType Type, ir::TextId Name = 0);
  /// Emits the call as it stands, given the values of its arguments.
  Operand emitCall(const CallSite &Site, llvm::ArrayRef<Operand> Values, Operand Callee = {},
                   Opcode How = Opcode::Call);
  /// Hands the values to code that the engine cannot see, which may keep or change them.
  Operand escape(llvm::ArrayRef<Operand> Values, int64_t Extent = 0);
  /// Emits a `Read`, `Write` or `Zero` through a pointer argument.
  void access(Opcode How, const clang::Expr *Pointer, Operand At, Operand Bytes = {});
  void deallocate(const clang::Expr *Pointer, Operand At);
  ir::Argument describe(const clang::Expr *Argument);
  /// The local that points to the function's variable arguments.
  Operand variableArguments();
  void locate(const clang::Stmt *S);
  bool isTrial() const { return F.Made == ir::Function::TrialInstance; }
  bool isLibrary() const { return F.IsLibrary; }

  using Scope = std::shared_ptr<std::vector<const clang::VarDecl *>>;
  using Scopes = llvm::DenseMap<const clang::VarDecl *, Scope>;

  ModuleBuilder &Module;
  Emitter Code;
  Rewriter Edits;

private:
  /// An expression that the CFG has evaluated in a statement of its own.
  struct Evaluated {
    Emitter::Position At;
    Operand Value;
  };
  /// One step on an exception's way out: a variable to destroy, or handlers to try.
  struct Cleanup {
    const clang::VarDecl *Variable = nullptr;
    const clang::CXXTryStmt *Try = nullptr;
    /// The next step, as an index; 0 stands for the end of the function.
    uint32_t Outer = 0;
    uint32_t Block = ir::NoIndex;
  };

  // ControlFlow.cpp
  void declareParameters();
  void declareTemporaryFlags();
  void flagTemporaries(const clang::Stmt *In);
  void lowerBlock(const clang::CFGBlock &Block);
  void lowerElement(const clang::CFGElement &Element);
  void lowerStatement(const clang::Stmt *S);
  void lowerDeclaration(const clang::VarDecl &Variable);
  void lowerInitializer(const clang::CXXCtorInitializer &Init);
  void lowerTerminator(const clang::CFGBlock &Block);
  void lowerSwitch(const clang::CFGBlock &Block, Operand Value, ir::Type Ty);
  void setDynamicType();
  void hideSecondaryTypes(const clang::CXXRecordDecl &Class, int64_t At);
  Operand condition(const clang::Expr *E);
  uint32_t blockIndex(const clang::CFGBlock &Block) const;

  // Unwinding.cpp
  void findCleanups(const clang::Stmt *S, uint32_t &Innermost);
  uint32_t landing(uint32_t Innermost);
  void lowerCleanups();
  void lowerHandlers(const clang::CXXTryStmt &Try);
  void lowerThrow(const clang::CXXThrowExpr &E);

  // Expressions.cpp
  static const clang::Expr *strip(const clang::Expr *E);
  std::optional<Operand> recall(const clang::Expr *E);
  bool saveInto(Operand Slot, const clang::Expr *E, ir::Type Ty);
  Operand scalar(const clang::Expr *Argument);
  Operand lowerFresh(const clang::Expr *E);
  Operand lowerUnknown(const clang::Expr *E);
  Operand lowerReference(const clang::DeclRefExpr &E);
  Operand lowerMember(const clang::MemberExpr &E);
  Operand lowerCast(const clang::CastExpr &E);
  Operand variable(const clang::VarDecl &Variable);
  Operand self();
  Operand read(const clang::Expr *Place, Operand At);
  void write(const clang::Expr *Place, Operand At, Operand Value);
  ir::Type placeType(const clang::Expr *Place);

  // Operators.cpp
  Operand lowerUnary(const clang::UnaryOperator &E);
  Operand lowerBinary(const clang::BinaryOperator &E);
  Operand lowerAssignment(const clang::BinaryOperator &E);
  bool saveTruth(Operand Slot, const clang::Expr *E);
  Operand lowerLogical(const clang::BinaryOperator &E);
  Operand lowerConditional(const clang::AbstractConditionalOperator &E);
  Operand arithmetic(clang::BinaryOperatorKind Op, Operand Left, clang::QualType LeftType,
                     Operand Right, clang::QualType RightType);
  Operand standInSize(llvm::StringRef Name);
  Operand elementSize(clang::QualType Pointer);

  // Aggregates.cpp
  /// Evaluates `E` into the storage of type `Type` at `To`.
  void initialize(Operand To, clang::QualType Type, const clang::Expr *E, ir::TextId Name = 0);
  void initializeFromList(Operand To, clang::QualType Type, llvm::ArrayRef<clang::Expr *> Inits,
                          const clang::FieldDecl *UnionMember, const clang::Expr *Filler);
  void initializeField(Operand Object, const clang::FieldDecl &Field, const clang::Expr *E);
  const clang::Expr *withoutTemporary(const clang::Expr *Source) const;
  void construct(Operand To, const clang::CXXConstructExpr &E);
  void constructInherited(Operand To, const clang::CXXInheritedCtorInitExpr &E);
  void capture(Operand To, const clang::LambdaExpr &E);
  void zero(Operand At, clang::QualType Type);
  void forEachElement(Operand At, clang::QualType Type, llvm::function_ref<void(Operand)> Each);
  Operand materialize(const clang::Expr *E, bool Outlives);
  Operand lowerNew(const clang::CXXNewExpr &E);
  void lowerDelete(const clang::CXXDeleteExpr &E);

  // CallSites.cpp
  std::optional<Operand> lowerOpenCL(const clang::Expr &E);
  Operand lowerCall(const clang::CallExpr &E, Operand Destination);
  Operand lowerCall(const CallSite &Site, Opcode How = Opcode::Call);

  const clang::FunctionDecl &Declaration;
  ir::Function &F;
  const clang::CFG *Graph = nullptr;
  /// The block through which the cases of a large switch leave the function, or 0.
  uint32_t SharedExit = 0;
  llvm::DenseMap<const clang::Expr *, Evaluated> Earlier;
  llvm::DenseMap<const clang::VarDecl *, Operand> Locals;
  Scopes Siblings;
  /// The names of the variables that are compared with CL_SUCCESS.
  llvm::SmallDenseSet<ir::TextId, 2> StatusNames;
  llvm::DenseMap<const clang::CXXBindTemporaryExpr *, Operand> Temporaries;
  /// For a temporary that only some paths make, the local that tells whether to destroy it; and
  /// those whose making has not been lowered yet.
  llvm::DenseMap<const clang::Stmt *, Operand> IsMade;
  llvm::SmallPtrSet<const clang::Stmt *, 4> Unflagged;
  /// The temporary whose life a reference variable extends.
  llvm::DenseMap<const clang::Decl *, std::pair<Operand, clang::QualType>> Extended;
  llvm::DenseMap<const clang::VarDecl *, Operand> Guards;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  std::vector<Cleanup> Cleanups{1};
  /// By statement or variable, the first step for an exception that is thrown there.
  llvm::DenseMap<const void *, uint32_t> FirstCleanup;
  /// That of the code which is being lowered.
  uint32_t Pending = 0;
  llvm::DenseMap<const clang::Stmt *, uint32_t> Handlers;
  Operand ThisLocal;
  /// The object whose default member initializers are being evaluated, if it is not `this`.
  std::optional<Operand> Aggregate;
  unsigned ApiCalls = 0;
  /// Set by a throw.
  bool Stopped = false;
};

} // namespace cllint::frontend
