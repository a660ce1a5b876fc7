#include "frontend/Recognize.h"

#include "api/Spellings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cllint::frontend {
namespace {

const FunctionProtoType *signatureOf(const ValueDecl &D) {
  QualType Type = D.getType().getNonReferenceType();
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  return Type->getAs<FunctionProtoType>();
}

bool fits(QualType Parameter, api::Role Role) {
  switch (api::shapeOf(Role)) {
  case api::Shape::Integer:
    return Parameter->isIntegralOrEnumerationType();
  case api::Shape::Pointer:
    return Parameter->isPointerType();
  case api::Shape::Handle:
    return handleKind(Parameter) == api::objectOf(Role);
  }
  return false;
}

bool hasSignature(const FunctionProtoType &Signature, const api::Function &Wanted) {
  const QualType Result = Signature.getReturnType();
  return !Signature.isVariadic() && Wanted.returnsStatus() == Result->isIntegerType() &&
         !Result->isBooleanType() && llvm::equal(Signature.param_types(), Wanted.Parameters, fits);
}

const NamespaceDecl *outermostNamespace(const Decl &D) {
  const NamespaceDecl *Found = nullptr;
  for (const DeclContext *Scope = D.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Found = Namespace;
  return Found;
}

const NamedDecl *member(const DeclContext *Scope, StringRef Name, const ASTContext &Context) {
  const DeclContext::lookup_result Found = Scope->lookup(&Context.Idents.get(Name));
  return Found.empty() ? nullptr : Found.front();
}

/// cl::detail::Wrapper, the base of the bindings' classes.
const NamedDecl *wrapperIn(const NamespaceDecl &Namespace) {
  const ASTContext &Context = Namespace.getASTContext();
  const auto *Detail = dyn_cast_or_null<NamespaceDecl>(member(&Namespace, "detail", Context));
  return Detail ? member(Detail, "Wrapper", Context) : nullptr;
}

bool isTransparent(const CXXRecordDecl *Class) {
  static const llvm::StringSet<> Names = {"array",
                                          "__array_traits",
                                          "__normal_iterator",
                                          "__wrap_iter",
                                          "initializer_list",
                                          "pair",
                                          "__pair_base",
                                          "tuple",
                                          "_Tuple_impl",
                                          "_Head_base",
                                          "unique_ptr",
                                          "__uniq_ptr_impl",
                                          "__uniq_ptr_data",
                                          "__compressed_pair",
                                          "__compressed_pair_elem",
                                          "default_delete"};
  return Names.contains(standardName(Class));
}

} // namespace

bool isInstance(const FunctionDecl &F) { return F.getTemplateInstantiationPattern() != nullptr; }

bool inSystemHeader(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

StringRef plainName(const NamedDecl *D) {
  return D && D->getDeclName().isIdentifier() ? D->getName() : "";
}

api::ObjectKind handleKind(QualType Type) {
  if (Type.isNull() || !Type->isPointerType())
    return api::ObjectKind::None;
  return api::objectWithTag(plainName(Type->getPointeeType()->getAsRecordDecl()));
}

const api::Function *apiFunction(const Decl *Callee) {
  const auto *Named = dyn_cast_or_null<ValueDecl>(Callee);
  const FunctionProtoType *Signature = Named ? signatureOf(*Named) : nullptr;
  if (!Signature)
    return nullptr;
  const StringRef Name = plainName(Named);
  const auto *Direct = dyn_cast<FunctionDecl>(Named);
  const api::Function *Found = api::functionNamedIn(Name);
  if (!Found && !Direct)
    Found = api::functionRenamedAs(Name);
  // A shim that defines the API is modelled; a wrapper with a name of its own is read.
  if (!Found || (Direct && Name != Found->Name && Direct->hasBody()))
    return nullptr;
  return hasSignature(*Signature, *Found) ? Found : nullptr;
}

std::optional<NamedCall> namedCall(const Stmt &S) {
  const Expr *Callee = nullptr;
  ArrayRef<const Expr *> Arguments;
  if (const auto *Call = dyn_cast<CallExpr>(&S); Call && !isa<CXXOperatorCallExpr>(Call)) {
    Callee = Call->getCallee();
    Arguments = {Call->getArgs(), Call->getNumArgs()};
  } else if (const auto *Broken = dyn_cast<RecoveryExpr>(&S);
             Broken && !Broken->subExpressions().empty()) {
    Callee = Broken->subExpressions().front();
    Arguments = Broken->subExpressions().drop_front();
  }
  if (!Callee)
    return std::nullopt;
  Callee = Callee->IgnoreParenCasts();
  while (const auto *Unary = dyn_cast<UnaryOperator>(Callee))
    Callee = Unary->getSubExpr()->IgnoreParenCasts();

  NamedCall Found{dyn_cast_or_null<NamedDecl>(Callee->getReferencedDeclOfCallee()), "",
                  Callee->getExprLoc(), Arguments};
  const IdentifierInfo *Name = nullptr;
  if (const auto *Unresolved = dyn_cast<OverloadExpr>(Callee)) {
    Name = Unresolved->getName().getAsIdentifierInfo();
    if (Unresolved->getNumDecls() == 1)
      Found.Callee = Unresolved->decls_begin()->getUnderlyingDecl();
  } else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee)) {
    Name = Member->getMember().getAsIdentifierInfo();
    Found.Where = Member->getMemberLoc();
  }
  Found.Name = Name ? Name->getName() : plainName(Found.Callee);
  return Found.Name.empty() ? std::nullopt : std::optional(Found);
}

const api::Function *apiFunction(const NamedCall &Call) {
  const api::Function *Found = apiFunction(Call.Callee);
  const auto Expands = [](const Expr *Argument) { return isa<PackExpansionExpr>(Argument); };
  return Found && Found->Parameters.size() == Call.Arguments.size() &&
                 llvm::none_of(Call.Arguments, Expands)
             ? Found
             : nullptr;
}

StringRef calleeMacro(const NamedCall &Call, const ASTContext &Context) {
  return Call.Where.isMacroID() ? Lexer::getImmediateMacroName(
                                      Call.Where, Context.getSourceManager(), Context.getLangOpts())
                                : "";
}

ir::Origin originOf(const NamedCall &Call, const api::Function &Api) {
  if (Call.Name == Api.Name || api::isExtension(Call.Name))
    return ir::Origin::Direct;
  if (isa<FunctionDecl>(Call.Callee))
    return ir::Origin::Namesake;
  if (calleeMacro(Call, Call.Callee->getASTContext()) == Api.Name)
    return ir::Origin::Direct;
  bool IsNamed = api::functionNamedIn(Call.Name);
  for (QualType Type = cast<ValueDecl>(Call.Callee)->getType(), Inner; !Type.isNull();
       Type = Inner) {
    const Expr *Copied = nullptr;
    if (const auto *TypeOf = dyn_cast<TypeOfExprType>(Type))
      Copied = TypeOf->getUnderlyingExpr();
    else if (const auto *Declared = dyn_cast<DecltypeType>(Type))
      Copied = Declared->getUnderlyingExpr();
    else if (const auto *Alias = dyn_cast<TypedefType>(Type))
      IsNamed |= api::functionNamedIn(plainName(Alias->getDecl())) == &Api;
    if (Copied &&
        plainName(dyn_cast_or_null<NamedDecl>(Copied->getReferencedDeclOfCallee())) == Api.Name)
      return ir::Origin::Direct;
    Inner = Type->getLocallyUnqualifiedSingleStepDesugaredType();
    if (Inner.getTypePtr() == Type.getTypePtr())
      Inner = Type->getPointeeType();
  }
  return IsNamed ? ir::Origin::Namesake : ir::Origin::Lookalike;
}

bool hasBindings(const ASTContext &Context) {
  const auto *Namespace =
      dyn_cast_or_null<NamespaceDecl>(member(Context.getTranslationUnitDecl(), "cl", Context));
  return Namespace && wrapperIn(*Namespace);
}

bool inBindings(const Decl &D) {
  const NamespaceDecl *Namespace = outermostNamespace(D);
  if (plainName(Namespace) != "cl")
    return false;
  // Projects put code of their own into namespace cl, so the file must be the one with Wrapper.
  const ASTContext &Context = D.getASTContext();
  const NamedDecl *Wrapper = wrapperIn(*Namespace);
  const SourceManager &Sources = Context.getSourceManager();
  return Wrapper && Sources.getFileID(Sources.getExpansionLoc(Wrapper->getLocation())) ==
                        Sources.getFileID(Sources.getExpansionLoc(D.getLocation()));
}

api::ObjectKind wrappedKind(const CXXRecordDecl *Class) {
  if (!Class || !inBindings(*Class))
    return api::ObjectKind::None;
  while (Class && Class->hasDefinition()) {
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
        Instance && plainName(Instance) == "Wrapper")
      return handleKind(Instance->getTemplateArgs()[0].getAsType());
    Class = Class->getNumBases() ? Class->bases_begin()->getType()->getAsCXXRecordDecl() : nullptr;
  }
  return api::ObjectKind::None;
}

bool isRange(const CXXRecordDecl *Class) {
  return plainName(Class) == "NDRange" && inBindings(*Class);
}

bool throwsErrors(const Decl &InBindings) {
  return member(outermostNamespace(InBindings), "Error", InBindings.getASTContext());
}

bool followsBinding(const FunctionDecl &F) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    // Of a wrapper's members, only the constructors from iterators are more than one API call.
    if (wrappedKind(Method->getParent()) != api::ObjectKind::None)
      return isa<CXXConstructorDecl>(F) && F.getPrimaryTemplate();
    return true;
  }
  return isInstance(F) || plainName(&F) == "errHandler" || plainName(&F) == "Local";
}

bool inStandardLibrary(const Decl &D) {
  const StringRef Name = plainName(outermostNamespace(D));
  return Name == "std" || Name == "__gnu_cxx";
}

StringRef standardName(const CXXRecordDecl *Class) {
  return Class && inStandardLibrary(*Class) ? plainName(Class) : "";
}

bool followsStandard(const FunctionDecl &F) {
  static const llvm::StringSet<> Names = {
      "swap", "exchange", "__exchange",   "min",         "max",       "begin",      "end", "cbegin",
      "cend", "size",     "__get_helper", "make_unique", "make_pair", "make_tuple", "tie", "data"};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    return isTransparent(Method->getParent());
  if (!isInstance(F))
    return false;
  if (F.isOverloadedOperator() || plainName(&F) == "get")
    return llvm::any_of(F.parameters(), [](const ParmVarDecl *Parameter) {
      const CXXRecordDecl *Class = Parameter->getType().getNonReferenceType()->getAsCXXRecordDecl();
      return isTransparent(Class);
    });
  return Names.contains(plainName(&F));
}

} // namespace cllint::frontend
