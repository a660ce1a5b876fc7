// Which function bodies the parser can do without. Lowering never reads most of a library's, but a
// template's may be all that instantiates the user's constructors and lambdas.
#include "frontend/Frontend.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// True in the C++ library's headers for text, numbers and time, which make none of the user's
/// objects.
bool handlesOnlyData(StringRef Path) {
  static constexpr StringRef Topics[] = {
      "basic_ios", "basic_string", "char_traits", "charconv", "chrono",  "codecvt",
      "complex",   "format",       "fs_",         "fstream",  "iomanip", "istream",
      "locale",    "ostream",      "quoted_",     "random",   "regex",   "specfun",
      "sstream",   "streambuf",    "string_view"};
  const StringRef Name = llvm::sys::path::filename(Path);
  // The special functions of mathematics have a folder to themselves.
  return (Path.contains("/tr1/") && Name.ends_with(".tcc")) ||
         llvm::any_of(Topics, [&](StringRef Topic) { return Name.starts_with(Topic); });
}

bool namesUsersType(ArrayRef<TemplateArgument> Arguments);

/// True if it is the user's own, or lies in an instance that was made for something that is.
bool involvesUser(const Decl &D) {
  if (!inSystemHeader(D))
    return true;
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D);
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const TemplateArgumentList *Arguments = Class      ? &Class->getTemplateArgs()
                                          : Function ? Function->getTemplateSpecializationArgs()
                                                     : nullptr;
  return (Arguments && namesUsersType(Arguments->asArray())) ||
         (!D.getDeclContext()->getRedeclContext()->isFileContext() &&
          involvesUser(*cast<Decl>(D.getDeclContext())));
}

bool isUsersType(QualType Type) {
  if (handleKind(Type) != api::ObjectKind::None)
    return false;
  if (const auto *Function = Type->getAs<FunctionProtoType>())
    return isUsersType(Function->getReturnType()) ||
           llvm::any_of(Function->param_types(), isUsersType);
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return isUsersType(Array->getElementType());
  if (const QualType Pointee = Type->getPointeeType(); !Pointee.isNull())
    return Type->isMemberPointerType() || isUsersType(Pointee);
  const TagDecl *Tag = Type->getAsTagDecl();
  return Tag && involvesUser(*Tag);
}

bool namesUsersType(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [](const TemplateArgument &Each) {
    switch (Each.getKind()) {
    case TemplateArgument::Type:
      return isUsersType(Each.getAsType());
    case TemplateArgument::Pack:
      return namesUsersType(Each.pack_elements());
    default:
      return Each.getKind() != TemplateArgument::Integral;
    }
  });
}

} // namespace

bool needsBody(const Decl &Function) {
  const FunctionDecl *F = Function.getAsFunction();
  if (!F || isInstance(*F))
    return true;
  const SourceManager &Sources = F->getASTContext().getSourceManager();
  if (F->isTemplated())
    return !inSystemHeader(*F) || !inStandardLibrary(*F) ||
           !handlesOnlyData(Sources.getFilename(Sources.getExpansionLoc(F->getLocation())));
  return inBindings(*F) ? followsBinding(*F) : !inSystemHeader(*F) || inWrapperLibrary(*F);
}

bool hasNeededTemplates(StringRef StandardHeader) { return !handlesOnlyData(StandardHeader); }

bool needsInstance(const FunctionDecl &Instance) {
  const bool Standard = inStandardLibrary(Instance);
  return (!Standard && !inBindings(Instance)) ||
         (Standard ? followsStandard(Instance) : followsBinding(Instance)) ||
         involvesUser(Instance);
}

} // namespace cllint::frontend
