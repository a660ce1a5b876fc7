// The tables of one module: its texts, functions, globals and classes.
#pragma once

#include "frontend/lowering/Emitter.h"
#include "frontend/lowering/Settings.h"
#include "frontend/matchers/Holdings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeOrdering.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace cllint::frontend {

class Lowering;
struct CallSite;

/// Lowers the calls into one library. It emits plain instructions and gives the call's result, or
/// emits nothing and gives nothing if the call is not its own.
using LibraryModel = std::optional<Operand> (*)(Lowering &, const CallSite &);

/// A constant of any width, cut to 64 bits.
inline Operand integer(const llvm::APSInt &Value) {
  return Operand::constant(Value.extOrTrunc(64).getSExtValue());
}

ir::Function::Membership membershipOf(const clang::FunctionDecl &F);

class ModuleBuilder {
public:
  ModuleBuilder(clang::ASTContext &Context, const Settings &Given,
                llvm::ArrayRef<LibraryModel> Libraries);

  /// Lowers every function that has been asked for, and those they ask for in turn.
  ir::Module finish();
  /// The instances that are asked for from now on are there only for a trial.
  void beginTrials();

  ir::TextId text(llvm::StringRef Text);
  ir::Location location(clang::SourceLocation At);
  /// The same without its `Expansion`, so that it compares by its place in the file.
  ir::Location inFile(clang::SourceLocation At);
  ir::Type type(clang::QualType Type) const;
  ir::Type type(const clang::FieldDecl &Field) const;
  /// size_t.
  ir::Type sizeType() const { return type(Context.getSizeType()); }
  int64_t size(clang::QualType Type) const;
  /// 0 if the type is made of a stand-in, whose size is not the real one.
  int64_t trueSize(clang::QualType Type) const;
  int64_t offset(const clang::FieldDecl &Field) const;
  /// Nothing for a virtual base, whose place depends on the object.
  std::optional<int64_t> offset(const clang::CXXRecordDecl *Derived,
                                const clang::CXXBaseSpecifier &Base) const;

  Operand function(const clang::FunctionDecl &F);
  Operand global(const clang::VarDecl &Variable);
  /// The global that tells whether a static local has been initialised.
  Operand guard(const clang::VarDecl &Variable);
  bool startsKnown(Operand Global) const { return M.Globals[Global.Index].StartsKnown; }
  Operand polymorphicClass(const clang::CXXRecordDecl &Class);
  Operand string(const clang::StringLiteral &Literal);
  /// Records the literals that `+` joins as one, if they may be OpenCL C.
  void noteSum(const clang::CXXOperatorCallExpr &Sum);
  /// An array of characters that is given byte by byte, as a string.
  std::optional<Operand> bytes(const clang::InitListExpr &List);

  /// The one function that serves that purpose for the type; `Build` gives it a body.
  Operand helper(llvm::StringRef Purpose, clang::QualType Type,
                 llvm::function_ref<void(ir::Function &)> Build);

  // Slots.cpp
  /// The `ir::Record::Id` of the user's record, if it holds objects; else 0.
  ir::TextId record(const clang::RecordDecl *Named);
  ir::TextId pointedRecord(clang::QualType Type);
  /// The function names the variable or the field, which may be an `ir::Slot`.
  void noteSlot(const clang::ValueDecl &Place, ir::Function &In);

  /// Counts a use of a cl_mem or cl_kernel field or global; does nothing for other declarations.
  void noteUse(const clang::ValueDecl *Place);
  /// Takes back one use, which turned out to be a plain access, and gives the field's name or 0.
  ir::TextId accountFor(const clang::ValueDecl *Place);
  /// The same for what an expression names, which may be an element of an array.
  ir::TextId fieldAt(const clang::Expr *Place);
  /// A name for a variable or a field that all modules share.
  ir::TextId sharedName(const clang::ValueDecl &Place);
  void noteCall(const ir::WrittenCall &Call) { M.Calls.push_back(Call); }
  /// Records that the program gives the pointer the API function that its name suggests.
  void noteBound(const clang::ValueDecl &Pointer) {
    M.BoundPointers.push_back(sharedName(Pointer));
  }

  clang::ASTContext &Context;
  const Settings &Given;
  const llvm::ArrayRef<LibraryModel> Libraries;
  Holdings Held;

private:
  void lowerWaiting();
  bool isDamaged(const ir::Function &F, const clang::FunctionDecl &Definition) const;
  std::vector<ir::Literal::Mark> marksOf(const clang::StringLiteral &Literal);
  ir::TextId fieldName(const clang::ValueDecl *Place);
  void buildThunk(ir::Function &F, const api::Function &Api);
  void buildInvoker(uint32_t Index, const clang::CXXMethodDecl &Body);
  ir::TextId key(const clang::NamedDecl &D);
  bool flatten(const clang::Expr *Init, clang::QualType Type, int64_t At, ir::Global &Into);
  Operand constant(const clang::Expr &E);

  /// Sorted.
  std::vector<ir::Location> Errors;
  llvm::MapVector<ir::TextId, int> UnaccountedUses;
  ir::Module M;
  llvm::StringMap<ir::TextId> Texts;
  llvm::DenseSet<const clang::Expr *> Placed;
  llvm::DenseMap<clang::FileID, ir::TextId> Files;
  llvm::DenseMap<const clang::Decl *, uint32_t> Indexes;
  llvm::DenseMap<const clang::Decl *, ir::TextId> Records;
  llvm::DenseMap<std::pair<llvm::StringRef, clang::QualType>, uint32_t> Helpers;
  std::vector<std::pair<uint32_t, const clang::FunctionDecl *>> Waiting;
  ir::Function::Making Instances = ir::Function::Instance;
};

} // namespace cllint::frontend
