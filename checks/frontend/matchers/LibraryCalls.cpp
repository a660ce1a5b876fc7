#include "frontend/matchers/LibraryCalls.h"

#include "frontend/matchers/Matchers.h"

using namespace clang;

namespace cllint::frontend {
namespace {

using namespace ast_matchers;

/// "memcpy" for `__builtin___memcpy_chk`.
StringRef baseName(const FunctionDecl &F) {
  StringRef Name = plainName(&F);
  Name.consume_front("__builtin_");
  if (Name.consume_back("_chk"))
    Name.consume_front("__");
  return Name;
}

AST_MATCHER_P(FunctionDecl, hasBaseName, std::vector<StringRef>, Names) {
  return llvm::is_contained(Names, baseName(Node));
}

AST_MATCHER(FunctionDecl, isPrintf) { return baseName(Node).contains("printf"); }

StatementMatcher cCall(unsigned Arguments, const std::vector<StringRef> &Names) {
  return callExpr(argumentCountAtLeast(Arguments), callee(functionDecl(hasBaseName(Names))));
}

using FunctionMatcher = Matcher<FunctionDecl>;

FunctionMatcher named(const std::vector<StringRef> &Names) { return hasBaseName(Names); }

DeclarationMatcher freeFunction(unsigned Parameters, const FunctionMatcher &Which) {
  return functionDecl(parameterCountIs(Parameters), unless(cxxMethodDecl()), Which);
}

DeclarationMatcher method(const Matcher<CXXRecordDecl> &Class, const FunctionMatcher &Which) {
  return cxxMethodDecl(ofClass(Class), Which);
}

MatchTable<Decl, StandardCall> standardCalls() {
  using enum StandardCall;
  const auto Operator = [](StringRef Name) -> FunctionMatcher {
    return hasOverloadedOperatorName(Name);
  };
  const FunctionMatcher Constructor = cxxConstructorDecl(), Destructor = cxxDestructorDecl();
  const Matcher<CXXRecordDecl> Vector = hasName("vector"), String = hasName("basic_string"),
                               File = hasAnyName("basic_ifstream", "basic_fstream"),
                               TextStream = hasAnyName("basic_stringstream", "basic_ostringstream",
                                                       "basic_istringstream"),
                               Stream = hasAnyName("basic_istream", "basic_ifstream",
                                                   "basic_ofstream", "basic_fstream"),
                               Shared =
                                   hasAnyName("shared_ptr", "__shared_ptr", "__shared_ptr_access");
  const Matcher<CXXRecordDecl> Map = hasAnyName("map", "unordered_map"),
                               MapIterator =
                                   hasAnyName("_Rb_tree_iterator", "_Rb_tree_const_iterator",
                                              "_Node_iterator", "_Node_const_iterator");
  return {
      {Cast, freeFunction(1, named({"move", "forward", "as_const", "addressof", "__addressof",
                                    "move_if_noexcept"}))},
      {Equal, freeFunction(2, Operator("=="))},
      {NotEqual, freeFunction(2, Operator("!="))},
      {Concatenate, freeFunction(2, Operator("+"))},
      {PrintText, freeFunction(2, Operator("<<"))},
      {ToString, freeFunction(1, named({"to_string"}))},
      {SharedMake, functionDecl(hasName("make_shared"), isTemplateInstantiation())},

      {VectorConstruct, method(Vector, Constructor)},
      {VectorDestroy, method(Vector, Destructor)},
      {VectorSet, method(Vector, Operator("="))},
      {VectorElement, method(Vector, anyOf(named({"at"}), Operator("[]")))},
      {VectorFront, method(Vector, named({"data", "front"}))},
      {VectorBack, method(Vector, named({"back"}))},
      {VectorSize, method(Vector, named({"size"}))},
      {VectorEmpty, method(Vector, named({"empty"}))},
      {VectorBegin, method(Vector, named({"begin", "cbegin"}))},
      {VectorEnd, method(Vector, named({"end", "cend"}))},
      {VectorAppend, method(Vector, named({"push_back", "emplace_back"}))},
      {VectorClear, method(Vector, named({"clear"}))},
      {VectorPop, method(Vector, named({"pop_back"}))},
      {VectorReserve, method(Vector, named({"reserve"}))},
      {VectorFill, method(Vector, named({"assign"}))},
      {VectorResize, method(Vector, named({"resize"}))},

      {MapConstruct, method(Map, allOf(Constructor, parameterCountIs(0)))},
      {MapDestroy, method(Map, Destructor)},
      {MapClear, method(Map, named({"clear"}))},
      {MapElement, method(Map, Operator("[]"))},
      {MapAt, method(Map, named({"at"}))},
      {MapFind, method(Map, named({"find"}))},
      {MapCount, method(Map, named({"count", "contains"}))},
      {MapEnd, method(Map, allOf(named({"end", "cend"}), parameterCountIs(0)))},
      {MapEmplace, method(Map, named({"emplace", "try_emplace"}))},
      {IteratorGet, method(MapIterator, anyOf(Operator("*"), Operator("->")))},

      {StringSet, method(String, anyOf(Constructor, Operator("="), named({"assign", "clear"})))},
      {StringAppend, method(String, anyOf(Operator("+="), named({"append", "push_back"})))},
      {StringDestroy, method(String, Destructor)},
      {StringLength, method(String, named({"size", "length"}))},
      {StringEmpty, method(String, named({"empty"}))},
      {StringCharacters, method(String, anyOf(Operator("[]"), named({"c_str", "data", "front"})))},

      {FileOpen, method(File, anyOf(Constructor, named({"open"})))},
      {FileBuffer, method(File, named({"rdbuf"}))},
      {StreamStart, method(TextStream, Constructor)},
      {StreamText, method(TextStream, allOf(named({"str"}), parameterCountIs(0)))},
      {StreamPrint, method(hasName("basic_ostream"), Operator("<<"))},
      {StreamRead, method(Stream, named({"read"}))},
      {StreamSeek, method(Stream, named({"seekg"}))},
      {StreamState, method(Stream, named({"tellg", "is_open", "close"}))},
      {StreamIterator, method(hasName("istreambuf_iterator"), Constructor)},

      {SharedGet, method(Shared, anyOf(named({"get"}), Operator("*"), Operator("->")))},
      {SharedTest, method(Shared, cxxConversionDecl())},
      {SharedSet, method(Shared, anyOf(Constructor, Destructor, Operator("="), named({"reset"})))},
      {FunctionMake, method(hasName("function"), Constructor)},
      {FunctionCall, method(hasName("function"), Operator("()"))},
  };
}

} // namespace

CCall classifyCCall(const Expr &Call, ASTContext &Context) {
  using enum CCall;
  static const MatchTable<Stmt, CCall> Table = {
      {Allocate, cCall(1, {"malloc", "valloc", "alloca", "_aligned_malloc", "_mm_malloc"})},
      {AllocateAligned, cCall(2, {"aligned_alloc", "memalign"})},
      {AllocateZeros, cCall(2, {"calloc"})},
      {AllocateInto, cCall(3, {"posix_memalign"})},
      {Reallocate, cCall(2, {"realloc"})},
      {Free, cCall(1, {"free", "_aligned_free", "_mm_free"})},
      {CopyBytes, cCall(3, {"memcpy", "memmove"})},
      {FillBytes, cCall(3, {"memset"})},
      {ZeroBytes, cCall(2, {"bzero"})},
      {StartArguments, cCall(1, {"va_start", "c23_va_start"})},
      {CopyArguments, cCall(2, {"va_copy"})},
      {EndArguments, cCall(1, {"va_end"})},
      {Hint, cCall(1, {"expect", "expect_with_probability", "assume_aligned"})},
      {CopyString, cCall(2, {"strcpy", "strncpy", "strlcpy"})},
      {AppendString, cCall(2, {"strcat"})},
      {DuplicateString, cCall(1, {"strdup", "strndup"})},
      {MeasureString, cCall(1, {"strlen"})},
      {Search, cCall(2, {"strchr", "strrchr", "strstr", "strpbrk", "memchr"})},
      {PrintToString, cCall(2, {"sprintf", "snprintf"})},
      {Print, callExpr(callee(functionDecl(isPrintf())))},
      {OpenFile, cCall(2, {"fopen", "open"})},
      {ReadFile, cCall(4, {"fread"})},
  };
  const auto Found = Table.find(Call, Context);
  return Found ? Found->first : Other;
}

StandardCall classifyStandardCall(const FunctionDecl &Callee) {
  static const MatchTable<Decl, StandardCall> Table = standardCalls();
  const auto Found = Table.find(Callee, Callee.getASTContext());
  return Found ? Found->first : StandardCall::Other;
}

} // namespace cllint::frontend
