#include "frontend/matchers/Declarations.h"

#include "frontend/matchers/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cllint::frontend {
namespace {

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

bool inWrapperLibrary(const Decl &D) {
  const ASTContext &Context = D.getASTContext();
  if (inStandardLibrary(D) || !member(Context.getTranslationUnitDecl(), "cl_mem", Context))
    return false;
  // The functions of one header are asked about in a row.
  static thread_local std::pair<StringRef, bool> Last;
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef Text =
      Sources.getBufferData(Sources.getFileID(Sources.getExpansionLoc(D.getLocation())));
  if (Text.data() != Last.first.data() || Text.size() != Last.first.size())
    Last = {Text, llvm::any_of(std::array{" cl_", "(cl_", "<cl_", "\ncl_", "cl::", "CL/",
                                          "clEnqueue", " CL_"},
                               [&](StringRef Mark) { return Text.contains(Mark); })};
  return Last.second;
}

bool inStandardLibrary(const Decl &D) {
  const StringRef Name = plainName(outermostNamespace(D));
  return Name == "std" || Name == "__gnu_cxx";
}

StringRef standardName(const CXXRecordDecl *Class) {
  return Class && inStandardLibrary(*Class) ? plainName(Class) : "";
}

bool followsStandard(const FunctionDecl &F) {
  static const llvm::StringSet<> Names = {"swap",
                                          "exchange",
                                          "__exchange",
                                          "min",
                                          "max",
                                          "begin",
                                          "end",
                                          "cbegin",
                                          "cend",
                                          "size",
                                          "__get_helper",
                                          "make_unique",
                                          "make_pair",
                                          "make_tuple",
                                          "tie",
                                          "data",
                                          "distance",
                                          "__distance",
                                          "__iterator_category",
                                          "next",
                                          "prev",
                                          "advance",
                                          "__advance"};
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
