// Runs the expressions of a kernel on formulas.
#pragma once

#include "kernels/Signature.h"
#include "kernels/reader/Formulas.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

namespace cllint::kernels {

/// A whole number, or a pointer so many bytes into what a parameter points to.
struct Operand {
  FormulaId Number = NoFormula;
  Parameter *Into = nullptr;

  bool operator==(const Operand &) const = default;
};

class Operands {
public:
  Operands(const clang::ASTContext &Context, Signature &Into,
           llvm::function_ref<Position(clang::SourceLocation)> Place)
      : Build(Into.Formulas), Reach(Build.constant(1)), Context(Context), Place(Place) {}
  virtual ~Operands() = default;

protected:
  /// Those that are missing are not known.
  using Variables = llvm::SmallDenseMap<const clang::Decl *, Operand, 16>;

  /// Notes the accesses that the expression makes, and gives its value.
  Operand evaluate(const clang::Expr *E);
  FormulaId number(const clang::Expr *E) { return drop(evaluate(E)); }
  void assign(const clang::Decl *Variable, Operand New);
  /// A pointer goes where it is not followed. Gives the operand's number if it is no pointer.
  static FormulaId drop(Operand Lost);
  /// Runs one of two pieces of code, as the condition decides.
  void branch(FormulaId If, llvm::function_ref<void()> Then, llvm::function_ref<void()> Else);

  /// Runs a function that the source defines.
  virtual Operand enter(const clang::FunctionDecl &Callee, llvm::ArrayRef<Operand> Arguments) = 0;

  Formulas Build;
  Variables Known;
  /// The variables whose address is taken, and so are never known.
  llvm::DenseSet<const clang::Decl *> Aliased;
  /// Which work-items get here.
  FormulaId Reach;
  /// Counts the jumps that have been met.
  unsigned Jumps = 0;
  const clang::ASTContext &Context;

private:
  Operand choose(FormulaId If, Operand Then, Operand Else);
  Operand address(const clang::Expr *Target);
  Operand advance(Operand Pointer, clang::QualType Element, FormulaId Count);
  void access(Operand At, int64_t Bytes, bool Writes, const clang::Expr &By);
  Operand load(const clang::Expr *Target);
  Operand update(const clang::Expr *Target, llvm::function_ref<Operand(Operand)> New);

  Operand convert(const clang::CastExpr &Cast);
  Operand unary(const clang::UnaryOperator &E);
  Operand binary(const clang::BinaryOperator &E);
  Operand combine(clang::BinaryOperatorKind Op, clang::QualType Type, Operand Left, Operand Right);
  FormulaId arithmetic(clang::BinaryOperatorKind Op, FormulaId Left, FormulaId Right,
                       bool IsUnsigned);
  Operand call(const clang::CallExpr &Call);
  FormulaId builtin(llvm::StringRef Name, const clang::CallExpr &Call,
                    llvm::ArrayRef<Operand> Given);
  bool accessInCall(llvm::StringRef Name, const clang::CallExpr &Call,
                    llvm::ArrayRef<Operand> Given);

  const llvm::function_ref<Position(clang::SourceLocation)> Place;
};

/// The variable that the expression names, if it does.
const clang::VarDecl *variableIn(const clang::Expr *E);

} // namespace cllint::kernels
