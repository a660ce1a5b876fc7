// The C++ library: algorithms, streams and strings that read or write through a pointer, and
// function. matchers/Declarations.cpp lists the templates that are followed instead.
#include "frontend/libraries/Models.h"

#include "frontend/matchers/Declarations.h"
#include "frontend/matchers/Types.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;

namespace cllint::frontend {
namespace {

/// The type that a pointer or a contiguous iterator refers to; null for anything else.
QualType pointee(QualType Iterator) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Iterator->getAsCXXRecordDecl());
  if (const StringRef Name = standardName(Class);
      Name == "__normal_iterator" || Name == "__wrap_iter")
    Iterator = Class->getTemplateArgs()[0].getAsType();
  return Iterator->isPointerType() ? Iterator->getPointeeType() : QualType();
}

/// What the call does through each argument: reads (r), writes (w) or only compares it (-).
std::string accesses(const CallSite &Site) {
  static const llvm::StringMap<StringRef> Algorithms = {
      {"accumulate", "r-"},   {"all_of", "r-"},      {"any_of", "r-"},         {"copy", "r-w"},
      {"copy_n", "r.w"},      {"count", "r-"},       {"count_if", "r-"},       {"equal", "r-r-"},
      {"fill", "w-"},         {"fill_n", "w"},       {"find", "r-"},           {"find_if", "r-"},
      {"generate", "w-"},     {"generate_n", "w"},   {"inner_product", "r-r"}, {"iota", "w-"},
      {"max_element", "r-"},  {"min_element", "r-"}, {"mismatch", "r-r-"},     {"none_of", "r-"},
      {"partial_sum", "r-w"}, {"reduce", "r-"},      {"reverse", "w-"},        {"shuffle", "w-"},
      {"sort", "w-"},         {"stable_sort", "w-"}, {"transform", "r-w"}};
  const StringRef Name = plainName(Site.Callee), Class = standardName(Site.owner());
  if (Name == "transform" && Site.Arguments.size() == 5)
    return "r-rw";
  if (const StringRef Known = Site.owner() ? "" : Algorithms.lookup(Name); !Known.empty())
    return Known.str();
  if (Class == "vector" && (Site.constructs() || Name == "assign"))
    return "r-";
  // Text is read where it is passed; any other pointer is only printed, or kept.
  const bool TakesText =
      Class.starts_with("basic_") || (Class.empty() && Site.Callee->isOverloadedOperator());
  std::string Found;
  for (const Expr *Argument : Site.Arguments) {
    const QualType Element = pointee(Argument->getType());
    if (!TakesText || Element.isNull() || Class == "basic_string_view")
      Found += '.';
    else if (Element->isAnyCharacterType())
      Found += Class == "basic_istream" ? 'w' : 'r';
    else
      Found += Class == "basic_ostream" ? '-' : '.';
  }
  return Found;
}

/// Emits the accesses, then the call without the pointers that they account for.
Operand lowerWithAccesses(Lowering &L, const CallSite &Site) {
  auto Values = L.lowerArguments(Site);
  if (Site.Call)
    L.locate(Site.Call);
  const std::string Accesses = accesses(Site);
  const auto Pointer = [&](size_t At) {
    const Expr *Argument = Site.Arguments[At];
    return Argument->isPRValue() && Argument->getType()->isPointerType()
               ? Values[At]
               : L.Code.load(Values[At], Address);
  };
  for (size_t At = 0; At < std::min(Accesses.size(), Values.size()); ++At) {
    const char How = Accesses[At];
    const QualType Element = pointee(Site.Arguments[At]->getType());
    if (How == '.' || Element.isNull() || Values[At].Is == Operand::String ||
        (How != '-' && !Element->isArithmeticType()))
      continue;
    if (How != '-') {
      const bool HasEnd = !Site.owner() && StringRef(Accesses).substr(At + 1).starts_with("-") &&
                          At + 1 < Values.size() &&
                          !pointee(Site.Arguments[At + 1]->getType()).isNull();
      const Operand Start = Pointer(At);
      L.access(How == 'r' ? Opcode::Read : Opcode::Write, Site.Arguments[At], Start,
               HasEnd ? L.Code.compute(Operator::Subtract, Pointer(At + 1), Start, {}) : Operand{});
    }
    Values[At] = Null;
  }
  return L.emitCall(Site, Values);
}

QualType templateArgument(const CXXRecordDecl *Class) {
  return cast<ClassTemplateSpecializationDecl>(Class)->getTemplateArgs()[0].getAsType();
}

Operand callFunction(Lowering &L, const CallSite &Site) {
  CallSite Inner = Site;
  Inner.This = L.Code.load(*Site.This + L.Module.sizeType().Size, Address);
  const auto Values = L.lowerArguments(Site);
  return L.emitCall(Inner, Values, L.Code.load(*Site.This, Address));
}

/// A std::function that was made from a lambda holds the lambda's body, then its closure.
std::optional<Operand> makeFunction(Lowering &L, const CallSite &Site) {
  const Operand This = *Site.This;
  if (Site.Arguments.size() != 1)
    return std::nullopt;
  const QualType Source = Site.Arguments[0]->getType();
  const CXXRecordDecl *Closure = Source->getAsCXXRecordDecl();
  if (Closure == Site.owner()) {
    L.copy(This, L.lower(Site.Arguments[0]), Source);
    return This;
  }
  if (!Closure || !Closure->isLambda() || Closure->isGenericLambda() || Source.isDestructedType())
    return std::nullopt;
  const CXXMethodDecl *Body = Closure->getLambdaCallOperator();
  const auto *Wanted = templateArgument(Site.owner())->getAs<FunctionProtoType>();
  const auto *Given = Body->getType()->getAs<FunctionProtoType>();
  const auto Same = [&](QualType A, QualType B) { return L.Module.Context.hasSameType(A, B); };
  if (!Wanted || !Given || Body->isStatic() ||
      !Same(Wanted->getReturnType(), Given->getReturnType()) ||
      !llvm::equal(Wanted->param_types(), Given->param_types(), Same))
    return std::nullopt;
  const Operand From = L.lower(Site.Arguments[0]);
  const Operand Kept = L.Code.allocate(Operand::constant(L.Module.size(Source)));
  L.copy(Kept, From, Source);
  L.Code.store(This, L.Module.function(*Body), Address);
  L.Code.store(This + L.Module.sizeType().Size, Kept, Address);
  return This;
}

std::optional<Operand> lowerModelled(Lowering &L, const CallSite &Site, StandardCall Does) {
  switch (Does) {
  case StandardCall::Other:
    return std::nullopt;
  case StandardCall::Equal:
  case StandardCall::NotEqual:
    if (const std::optional<Operand> Result = lowerSharedPointer(L, Site, Does))
      return Result;
    [[fallthrough]];
  case StandardCall::IteratorGet:
    return lowerMapIterator(L, Site, Does);
  case StandardCall::SharedGet:
  case StandardCall::SharedTest:
  case StandardCall::SharedSet:
  case StandardCall::SharedMake:
    return lowerSharedPointer(L, Site, Does);
  case StandardCall::FunctionMake:
    return makeFunction(L, Site);
  case StandardCall::FunctionCall:
    return callFunction(L, Site);
  default:
    if (standardName(Site.owner()).ends_with("map"))
      return lowerMap(L, Site, Does);
    if (const std::optional<Operand> Result = lowerStrings(L, Site, Does))
      return Result;
    return standardName(Site.owner()) == "vector" ? lowerVector(L, Site, Does) : std::nullopt;
  }
}

} // namespace

std::optional<Operand> lowerStandardLibrary(Lowering &L, const CallSite &Site) {
  if (!inStandardLibrary(*Site.Callee))
    return std::nullopt;
  const StandardCall Does = classifyStandardCall(*Site.Callee);
  if (Does == StandardCall::Cast)
    return L.lower(Site.Arguments[0]);
  if (followsStandard(*Site.Callee) || inCLibrary(*Site.Callee))
    return std::nullopt;
  if (Expr::EvalResult Result; Site.Call && Site.Arguments.empty() && !Site.This &&
                               Site.Call->EvaluateAsInt(Result, L.Module.Context))
    return integer(Result.Val.getInt());

  const std::optional<Operand> Result = lowerModelled(L, Site, Does);
  return Result ? *Result : lowerWithAccesses(L, Site);
}

} // namespace cllint::frontend
