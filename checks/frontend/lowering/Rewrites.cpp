#include "frontend/lowering/Rewrites.h"

#include "api/Flags.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Searches.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using api::Role;
using enum ir::Rewrite::Purpose;

constexpr size_t LongestEdit = 120;
/// How many statements after a call are searched for the test of its status.
constexpr size_t MostStatementsToTest = 3;

bool isAddressable(const Expr &Place) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(&Place));
  return Place.isLValue() && !Place.refersToBitField() &&
         !(Variable && Variable->getStorageClass() == SC_Register);
}

} // namespace

/// Those of one call.
class Rewriter::Edits {
public:
  Edits(Rewriter &Outer, const Expr &Call, ArrayRef<const Expr *> Arguments, ir::Instruction &To)
      : Outer(Outer), Module(Outer.Module), Context(Module.Context),
        Sources(Context.getSourceManager()), Call(Call), Arguments(Arguments), To(To) {}

  void offerAll() {
    replace(Block, Role::Blocking, "CL_FALSE", "CL_TRUE");
    replace(Block, Role::Blocking, "CL_NON_BLOCKING", "CL_BLOCKING");
    replace(Block, Role::Blocking, "false", "true");
    replace(MapForWritingToo, Role::MapFlags, "CL_MAP_READ", "CL_MAP_READ | CL_MAP_WRITE");
    replace(MapWithContents, Role::MapFlags, "CL_MAP_WRITE_INVALIDATE_REGION", "CL_MAP_WRITE");
    replace(EnableProfiling, Role::QueueFlags, "0", "CL_QUEUE_PROFILING_ENABLE");
    for (const auto &[Facts, Argument] : llvm::zip_equal(To.Arguments, Arguments))
      if (Argument && api::familyOf(Facts.Plays) != api::Family::None)
        offerFlags(*Argument, Facts);
    offerAddress();
    offerTargetSize();
    offerByteCount();
    if (To.From == ir::Origin::Implicit)
      offerRetain();
    else
      offerStatus();
  }

private:
  const Expr *argument(Role Plays) const {
    const ir::Argument *Found = To.find(Plays);
    return Found ? Arguments[Found - To.Arguments.data()] : nullptr;
  }

  CharSourceRange rangeOf(const Expr &E) const {
    return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(E.getSourceRange()), Sources,
                                    Context.getLangOpts());
  }

  /// Empty unless the expression, and nothing else, is written out in one short piece.
  StringRef textOf(const Expr *E) const {
    const CharSourceRange Range = E && !isa<CXXDefaultArgExpr>(E) ? rangeOf(*E) : CharSourceRange();
    const StringRef Text =
        Range.isValid() ? Lexer::getSourceText(Range, Sources, Context.getLangOpts()) : "";
    return Text.size() > LongestEdit || Text.find_first_of("\r\n") != StringRef::npos ||
                   Text.contains("/*")
               ? ""
               : Text;
  }

  void add(ir::Rewrite::Purpose For, const Expr &Old, const Twine &New, ir::TextId Subject = 0) {
    if (const StringRef Text = textOf(&Old); !Text.empty())
      To.Rewrites.push_back({For, Module.location(rangeOf(Old).getBegin()), Module.text(Text),
                             Module.text(New.str()), Subject});
  }

  void replace(ir::Rewrite::Purpose For, Role Plays, StringRef Old, StringRef New) {
    if (const Expr *Given = argument(Plays); textOf(Given) == Old)
      add(For, *Given, New);
  }

  /// False unless it is only OpenCL's own flags, joined by `|` and `||`.
  bool listFlags(const Expr &Flags, llvm::SmallVectorImpl<StringRef> &Names) const {
    if (const StringRef Text = textOf(&Flags); api::familyOf(Text) != api::Family::None)
      return Names.push_back(Text), true;
    const auto *Join = dyn_cast<BinaryOperator>(Flags.IgnoreParenImpCasts());
    return Join && (Join->getOpcode() == BO_Or || Join->getOpcode() == BO_LOr) &&
           listFlags(*Join->getLHS(), Names) && listFlags(*Join->getRHS(), Names);
  }

  void offerFlags(const Expr &Flags, const ir::Argument &Facts) {
    llvm::SmallVector<StringRef, 4> Names;
    if (!listFlags(Flags, Names))
      return;
    if (Facts.Logical)
      return add(JoinFlagsBitwise, Flags, llvm::join(Names, " | "));
    if (StringRef *Narrow = llvm::find_if(Names,
                                          [](StringRef Each) {
                                            return Each == "CL_MEM_READ_ONLY" ||
                                                   Each == "CL_MEM_WRITE_ONLY";
                                          });
        Narrow != Names.end()) {
      *Narrow = "CL_MEM_READ_WRITE";
      add(LetKernelsReadAndWrite, Flags, llvm::join(Names, " | "));
    }
  }

  /// A `void *` that holds a handle now may hold an address at another time.
  void offerAddress() {
    const Expr *Value = argument(Role::ArgumentValue);
    if (!Value || To.From == ir::Origin::Binding)
      return;
    const Expr *Handle = Value->IgnoreParenImpCasts();
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(Handle);
        Cast && Cast->getType()->isVoidPointerType())
      Handle = Cast->getSubExpr()->IgnoreParenImpCasts();
    if (isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Handle) && isAddressable(*Handle) &&
        handleKind(Handle->getType()) != api::ObjectKind::None)
      add(PassHandleByAddress, *Handle, "&" + textOf(Handle));
  }

  /// An array at the end of a struct may have been allocated longer than it is declared.
  void offerTargetSize() {
    const Expr *Size = argument(Role::QuerySize), *Target = argument(Role::QueryOut);
    if (!Size || !Target || Size->HasSideEffects(Context))
      return;
    Target = Target->IgnoreParenCasts();
    if (const auto *Address = dyn_cast<UnaryOperator>(Target);
        Address && Address->getOpcode() == UO_AddrOf)
      Target = Address->getSubExpr()->IgnoreParens();
    else if (!Target->getType()->isConstantArrayType())
      return;
    if (isa<DeclRefExpr, MemberExpr>(Target) && !textOf(Target).empty() &&
        !Target->isFlexibleArrayMemberLike(Context,
                                           LangOptions::StrictFlexArraysLevelKind::Default))
      add(PassSizeOfTarget, *Size, "sizeof(" + textOf(Target) + ")");
  }

  void offerByteCount() {
    const Expr *Size = argument(Role::Size);
    const auto *Count = Size ? dyn_cast<CXXMemberCallExpr>(Size->IgnoreImplicit()) : nullptr;
    const auto *Method = Count ? dyn_cast<MemberExpr>(Count->getCallee()) : nullptr;
    if (!Method || Method->isArrow() ||
        !llvm::is_contained({"vector", "array"}, standardName(Count->getRecordDecl())))
      return;
    if (const StringRef Container = textOf(Method->getBase()); !Container.empty())
      add(CountBytes, *Size, textOf(Size) + " * sizeof(" + Container + "[0])");
  }

  /// Only `T x(h)`, `T{h}` and `T(h)` have room for a second argument; a cast has not.
  void offerRetain() {
    const auto *Construct = dyn_cast<CXXConstructExpr>(&Call);
    if (!Construct || Construct->getNumArgs() < 2 || !isa<CXXDefaultArgExpr>(Construct->getArg(1)))
      return;
    const Stmt *Whole = Outer.parentOf(Call);
    if (isa_and_nonnull<CXXBindTemporaryExpr>(Whole))
      Whole = Outer.parentOf(*Whole);
    const bool IsCast = isa_and_nonnull<CastExpr>(Whole) &&
                        cast<CastExpr>(Whole)->getCastKind() == CK_ConstructorConversion;
    if (IsCast ? isa<CXXFunctionalCastExpr>(Whole) : Construct->getParenOrBraceRange().isValid())
      add(Retain, *Construct->getArg(0), textOf(Construct->getArg(0)) + ", true");
  }

  /// True if the variable, as a later statement of the same block writes it, can take a status
  /// here.
  bool takesStatus(const Expr &Place) const {
    const ValueDecl *Named = isa<DeclRefExpr, MemberExpr>(Place) ? declarationOf(&Place) : nullptr;
    if (!Named || !Place.isLValue() || Place.getType().isConstQualified() ||
        !Place.getType()->isSpecificBuiltinType(BuiltinType::Int) || Place.refersToBitField() ||
        Place.HasSideEffects(Context))
      return false;
    return llvm::all_of(placesNamedIn(&Place, Context), [&](const Expr *Part) {
      const auto *Used = dyn_cast<DeclRefExpr>(Part);
      return !Used ||
             Sources.isBeforeInTranslationUnit(Used->getDecl()->getEndLoc(), Call.getBeginLoc());
    });
  }

  /// The integers that the statements right after the call use, each with its text.
  std::map<std::string, const Expr *> testedAfter(const Stmt &Statement,
                                                  const CompoundStmt &Block) {
    std::map<std::string, const Expr *> Found;
    const ArrayRef<const Stmt *> Rest(llvm::find(Block.body(), &Statement) + 1, Block.body_end());
    for (const Stmt *Later : Rest.take_front(MostStatementsToTest)) {
      const auto *Test = dyn_cast<IfStmt>(Later);
      for (const Expr *Place : placesNamedIn(Test ? Test->getCond() : Later, Context)) {
        const auto *Plain = dyn_cast<DeclRefExpr>(Place);
        if (takesStatus(*Place))
          Found.emplace(
              Plain && !Plain->hasQualifier() ? plainName(Plain->getDecl()) : textOf(Place), Place);
      }
    }
    Found.erase("");
    return Found;
  }

  void offerStatus() {
    const Expr *Out = argument(Role::StatusOut);
    const bool IsNull =
        Out && Out->isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNotNull);
    if (!IsNull && (!To.api().returnsStatus() || To.From == ir::Origin::Binding))
      return;
    const Stmt *Statement = &Call, *Above = Outer.parentOf(Call);
    while (IsNull && isa_and_nonnull<Expr, DeclStmt>(Above))
      Above = Outer.parentOf(*(Statement = Above));
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Above);
    if (!Block || (!IsNull && !Call.getBeginLoc().isFileID()))
      return;
    for (const auto &[Text, Place] : testedAfter(*Statement, *Block)) {
      const ir::TextId Subject = Module.text(spell(Place));
      if (!IsNull)
        To.Rewrites.push_back({StoreStatus, Module.location(Call.getBeginLoc()), 0,
                               Module.text(Text + " = "), Subject});
      else if (isAddressable(*Place) && !Place->getType().isVolatileQualified())
        add(StoreStatus, *Out, "&" + Text, Subject);
    }
  }

  Rewriter &Outer;
  ModuleBuilder &Module;
  ASTContext &Context;
  const SourceManager &Sources;
  const Expr &Call;
  const ArrayRef<const Expr *> Arguments;
  ir::Instruction &To;
};

const Stmt *Rewriter::parentOf(const Stmt &S) {
  if (!Parents)
    Parents.emplace(In.getBody());
  return Parents->getParent(&S);
}

void Rewriter::offer(const Expr &Call, ArrayRef<const Expr *> Sources, ir::Instruction &To) {
  // A template's text serves every instance, and a macro's every expansion. A call that is written
  // out inside a macro's argument is the user's own.
  const SourceManager &Files = Module.Context.getSourceManager();
  SourceLocation Start = Call.getBeginLoc();
  while (Start.isMacroID() && Files.isMacroArgExpansion(Start))
    Start = Files.getImmediateSpellingLoc(Start);
  if (Start.isFileID() && !isInstance(In) && !In.isTemplated() && !Call.containsErrors())
    Edits(*this, Call, Sources, To).offerAll();
}

} // namespace cllint::frontend
