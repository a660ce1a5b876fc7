#include "frontend/lowering/ModuleBuilder.h"

#include "api/Spellings.h"
#include "frontend/lowering/Lowering.h"
#include "frontend/matchers/ApiCalls.h"
#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Spelling.h"
#include "frontend/matchers/Types.h"
#include "frontend/recovery/Damage.h"
#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cllint::frontend {
namespace {

bool hasLayout(const RecordDecl *Record) {
  return Record && Record->getDefinition() && !Record->getDefinition()->isInvalidDecl() &&
         !Record->isDependentType();
}

/// A hash of where a token stands in the body of each macro that it comes through. Every file that
/// expands those macros gets the same one.
uint32_t expansionOf(SourceLocation At, const SourceManager &Sources) {
  llvm::SmallVector<uint32_t, 8> Route;
  while (At.isMacroID()) {
    const SourceLocation Spelled = Sources.getImmediateSpellingLoc(At);
    if (Sources.isMacroArgExpansion(At)) {
      At = Spelled;
      continue;
    }
    // A pasted token has a place only in the compiler's scratch space.
    if (const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Spelled);
        Sources.getFileEntryRefForID(File))
      Route.push_back(Offset);
    At = Sources.getImmediateExpansionRange(At).getBegin();
  }
  return Route.empty() ? 0
                       : llvm::xxh3_64bits(StringRef(reinterpret_cast<const char *>(Route.data()),
                                                     Route.size_in_bytes()));
}

/// The names inside a library mean nothing to its user.
void dropNames(ir::Function &F) {
  for (ir::Block &B : F.Blocks)
    for (ir::Instruction &I : B.Code) {
      I.Spelling = I.Does == Opcode::Api ? I.Spelling : 0;
      for (ir::Argument &Each : I.Arguments)
        Each.Spelling = Each.Measures = 0;
    }
}

} // namespace

ModuleBuilder::ModuleBuilder(ASTContext &Context, const Settings &Given,
                             ArrayRef<LibraryModel> Libraries)
    : Context(Context), Given(Given), Libraries(Libraries) {
  const SourceManager &Sources = Context.getSourceManager();
  M.Source = location(Sources.getLocForStartOfFile(Sources.getMainFileID())).File;
  for (const uint64_t Raw : Given.Errors)
    Errors.push_back(inFile(SourceLocation::getFromRawEncoding(Raw)));
  llvm::sort(Errors);
}

ir::TextId ModuleBuilder::fieldName(const ValueDecl *Place) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Place);
  const auto *Field = dyn_cast_or_null<FieldDecl>(Place);
  if (!(Variable ? Variable->hasGlobalStorage() : Field && !Field->getParent()->isUnion()) ||
      handleKind(Context.getBaseElementType(Place->getType())) <= api::ObjectKind::Device)
    return 0;
  return sharedName(*Place);
}

ir::TextId ModuleBuilder::sharedName(const ValueDecl &Place) {
  if (const ir::TextId Linked = isa<VarDecl>(Place) ? key(Place) : 0)
    return Linked;
  const ir::Location At = location(Place.getCanonicalDecl()->getLocation());
  return text(M.Texts[At.File] + ":" + std::to_string(At.Line) + ":" + plainName(&Place).str());
}

void ModuleBuilder::noteUse(const ValueDecl *Place) {
  if (const ir::TextId Name = fieldName(Place))
    ++UnaccountedUses[Name];
}

ir::TextId ModuleBuilder::accountFor(const ValueDecl *Place) {
  const ir::TextId Name = fieldName(Place);
  if (Name)
    --UnaccountedUses[Name];
  return Name;
}

ir::TextId ModuleBuilder::fieldAt(const Expr *Place) {
  const Expr *Array = nullptr;
  while (const auto *Element =
             dyn_cast<ArraySubscriptExpr>((Array ? Array : Place)->IgnoreParenCasts()))
    Array = Element->getBase();
  if (!Array)
    return accountFor(declarationOf(Place));
  // The elements share the array's name, and nothing is taken to hold for all of them.
  noteUse(declarationOf(Array));
  return fieldName(declarationOf(Array));
}

bool ModuleBuilder::isDamaged(const ir::Function &F, const FunctionDecl &Definition) const {
  // In a class that is broken, Clang drops statements without an error.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  const auto Next = llvm::lower_bound(Errors, F.Where);
  return Given.Tokens &&
         (Definition.isInvalidDecl() || (Method && Method->getParent()->isInvalidDecl()) ||
          (Next != Errors.end() && *Next <= F.End));
}

void ModuleBuilder::lowerWaiting() {
  for (size_t Next = 0; Next < Waiting.size(); ++Next) {
    const auto [Index, Definition] = Waiting[Next];
    // Lowering adds to the table, so it works on a copy.
    ir::Function F = M.Functions[Index];
    if (isDamaged(F, *Definition))
      markDroppedCode(const_cast<FunctionDecl &>(*Definition), *Given.Tokens);
    Lowering(*this, *Definition, F).run();
    if (F.IsLibrary)
      dropNames(F);
    M.Functions[Index] = std::move(F);
  }
  Waiting.clear();
}

void ModuleBuilder::beginTrials() {
  lowerWaiting();
  Instances = ir::Function::TrialInstance;
}

ir::Module ModuleBuilder::finish() {
  lowerWaiting();
  for (const auto &[Name, Uses] : UnaccountedUses)
    if (Uses > 0)
      M.OpenFields.push_back(Name);
  return std::move(M);
}

ir::TextId ModuleBuilder::text(StringRef Text) {
  if (Text.empty())
    return 0;
  const auto [Entry, IsNew] = Texts.try_emplace(Text, M.Texts.size());
  if (IsNew)
    M.Texts.push_back(Text.str());
  return Entry->second;
}

ir::Location ModuleBuilder::location(SourceLocation At) {
  if (At.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(At));
  ir::TextId &Name = Files[File];
  if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File); Entry && !Name) {
    llvm::SmallString<256> Path;
    const bool Failed =
        !!Sources.getFileManager().getVirtualFileSystem().getRealPath(Entry->getName(), Path);
    Name = text(Failed ? Entry->getName() : Path.str());
  }
  return {Name, Sources.getLineNumber(File, Offset), Sources.getColumnNumber(File, Offset),
          expansionOf(At, Sources)};
}

ir::Location ModuleBuilder::inFile(SourceLocation At) {
  return location(Context.getSourceManager().getFileLoc(At));
}

ir::Type ModuleBuilder::type(QualType Type) const {
  if (Type->isReferenceType() || isAggregate(Type))
    return Address;
  ir::Type Ty{.Size = static_cast<uint8_t>(std::clamp<int64_t>(size(Type), 1, 128))};
  Ty.Object = handleKind(Type);
  if (Ty.Object != api::ObjectKind::None)
    Ty.Is = ir::Type::Handle;
  else if (Type->isPointerType() || Type->isNullPtrType())
    Ty.Is = ir::Type::Pointer;
  else if (Type->isBooleanType())
    Ty.Is = ir::Type::Bool;
  else if (Type->isUnsignedIntegerOrEnumerationType())
    Ty.Is = ir::Type::Unsigned;
  else if (!Type->isIntegralOrEnumerationType())
    Ty.Is = ir::Type::Float;
  return Ty;
}

ir::Type ModuleBuilder::type(const FieldDecl &Field) const {
  ir::Type Ty = type(Field.getType());
  if (Field.isBitField() && hasLayout(Field.getParent()))
    Ty.Bit = 1 + Context.getFieldOffset(&Field) % 8;
  return Ty;
}

int64_t ModuleBuilder::size(QualType Type) const { return sizeOf(Type, Context); }

int64_t ModuleBuilder::trueSize(QualType Type) const { return isUnderstood(Type) ? size(Type) : 0; }

int64_t ModuleBuilder::offset(const FieldDecl &Field) const {
  if (hasLayout(Field.getParent()))
    return Context.getFieldOffset(&Field) / 8;
  // A record with a field that did not parse has no layout; its fields only need to be apart.
  constexpr int64_t Stride = int64_t{1} << 20;
  return Stride * Field.getFieldIndex();
}

std::optional<int64_t> ModuleBuilder::offset(const CXXRecordDecl *Derived,
                                             const CXXBaseSpecifier &Base) const {
  const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
  if (Base.isVirtual() || !hasLayout(Derived) || !hasLayout(Class))
    return std::nullopt;
  return Context.getASTRecordLayout(Derived).getBaseClassOffset(Class).getQuantity();
}

ir::TextId ModuleBuilder::key(const NamedDecl &D) {
  // A virtual method needs a key for its class's table, even where nothing links to it.
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (!D.isExternallyVisible() && !(Method && Method->isVirtual()))
    return 0;
  llvm::SmallString<128> Usr;
  return index::generateUSRForDecl(&D, Usr) ? 0 : text(Usr);
}

Operand ModuleBuilder::function(const FunctionDecl &F) {
  const auto [Entry, IsNew] = Indexes.try_emplace(F.getCanonicalDecl(), M.Functions.size());
  const Operand Result{Operand::Function, Entry->second};
  if (!IsNew)
    return Result;

  ir::Function &New = M.Functions.emplace_back();
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const bool Lambda = Method && Method->getParent()->isLambda();
  New.Name = text(Lambda ? "lambda"
                  : Method && !isa<CXXConstructorDecl>(F)
                      ? plainName(Method->getParent()).str() + "::" + F.getNameAsString()
                      : F.getNameAsString());
  New.WordSize = sizeType().Size;
  New.IsMain = F.isMain();
  New.Is = membershipOf(F);
  if (const auto *Size = F.getAttr<AllocSizeAttr>(); Size && F.hasAttr<RestrictAttr>() && !Method)
    for (const ParamIdx Each : {Size->getElemSizeParam(), Size->getNumElemsParam()})
      if (Each.isValid())
        New.SizedBy.push_back(Each.getASTIndex());
  const FunctionDecl *Definition = nullptr;
  if (const api::Function *Api = apiFunction(&F);
      Api && (plainName(&F) == Api->Name || api::isExtension(plainName(&F)))) {
    buildThunk(New, *Api);
    return Result;
  }
  if (Lambda && Method->isLambdaStaticInvoker() && !Method->getParent()->isGenericLambda() &&
      !isAggregate(F.getReturnType())) {
    buildInvoker(Result.Index, *Method->getParent()->getLambdaCallOperator());
    return Result;
  }
  // Any other lambda's invoker has an empty body, which the compiler fills later.
  bool Follow = F.hasBody(Definition) && Definition->getBody() &&
                !(Lambda && Method->isLambdaStaticInvoker());
  if (inCLibrary(F)) {
    New.Effects = ir::Function::Harmless;
    Follow = false;
  } else if (const bool Standard = inStandardLibrary(F); Standard || inBindings(F)) {
    New.Effects = ir::Function::Arguments;
    Follow &= Standard ? followsStandard(F) : followsBinding(F);
  } else if (Follow && Context.getSourceManager().isInSystemHeader(Definition->getLocation())) {
    // The parser may have skipped bodies that this one depends on; both front ends must agree.
    Follow = isInstance(*Definition) || inWrapperLibrary(*Definition);
    New.IsLibrary = true;
  }
  New.IsLibrary |= New.Effects != ir::Function::Unseen;
  if (isInstance(F))
    New.Made = New.IsLibrary ? ir::Function::Instance : Instances;
  New.Key = New.Effects == ir::Function::Unseen || Follow ? key(F) : 0;
  if (New.Key)
    New.Declared = location(F.getFirstDecl()->getLocation());
  New.Links = !New.Key                                       ? ir::Linkage::Internal
              : F.isInlined() || F.isTemplateInstantiation() ? ir::Linkage::Inline
                                                             : ir::Linkage::External;
  if (Follow) {
    New.Where = inFile(Definition->getLocation());
    New.End = inFile(Definition->getEndLoc());
    Waiting.emplace_back(Result.Index, Definition);
  }
  return Result;
}

Operand ModuleBuilder::polymorphicClass(const CXXRecordDecl &Class) {
  const auto [Entry, IsNew] = Indexes.try_emplace(Class.getCanonicalDecl(), M.Classes.size());
  const Operand Result{Operand::Class, Entry->second};
  if (!IsNew)
    return Result;
  ir::Class New{text(plainName(&Class)), {}};
  CXXFinalOverriderMap Finals;
  Class.getFinalOverriders(Finals);
  for (const auto &[Method, Overriding] : Finals) {
    if (Overriding.size() != 1 || Overriding.begin()->second.size() != 1)
      continue;
    const CXXMethodDecl *Final = Overriding.begin()->second.front().Method;
    const CXXRecordDecl *Start = &Class;
    while (Start && Start != Final->getParent())
      Start = hasLayout(Start) ? Context.getASTRecordLayout(Start).getPrimaryBase() : nullptr;
    if (Start)
      New.Overriders.emplace_back(key(*Method), function(*Final).Index);
  }
  M.Classes.push_back(std::move(New));
  return Result;
}

} // namespace cllint::frontend
