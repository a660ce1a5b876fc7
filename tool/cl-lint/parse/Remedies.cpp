#include "parse/Remedies.h"

#include "api/Spellings.h"
#include "leniency/LostMacros.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cllint::tool {
namespace {

constexpr StringRef InstalledApi = CL_LINT_OPENCL_INCLUDE "/CL/";

/// A C file that comes to a header of the C++ library is only ever compiled as C++.
bool mustBeCxx(const Attempt &Run) {
  const std::vector<Complaint> &Missing = Run.Result.Met.Missing;
  return Run.ToDo->IsInferred && llvm::is_contained(Run.ToDo->Flags, "-xc") && !Missing.empty() &&
         !StringRef(Missing.front().Text).contains('.') &&
         tooling::stdlib::Header::named("<" + Missing.front().Text + ">",
                                        tooling::stdlib::Lang::CXX);
}

/// The installed OpenCL headers do not work with an older copy of some of them.
std::vector<std::string> replaceCopiedHeaders(const Attempt &Run, llvm::vfs::FileSystem &Disk) {
  std::vector<std::string> Flags;
  if (llvm::none_of(Run.Result.Met.Errors, [](const Complaint &Each) {
        return StringRef(Each.Where.File).starts_with(InstalledApi);
      }))
    return Flags;
  for (const std::string &Path : llvm::make_first_range(Run.Result.Read)) {
    const StringRef Name = llvm::sys::path::filename(Path);
    if (Run.Result.Read.contains((llvm::sys::path::parent_path(Path) + "/cl.h").str()) &&
        Disk.exists(InstalledApi + Name))
      Flags.insert(Flags.end(),
                   {"-Xclang", "-remap-file", "-Xclang", (Path + ";" + InstalledApi + Name).str()});
  }
  return Flags;
}

/// The header that declares the API, if the file uses names of it that it has not got.
StringRef lackingApi(const Attempt &Run, Preprocessor &PP) {
  const bool MayBeLost = !Run.Result.Met.Missing.empty() || !PP.isMacroDefined("CL_SUCCESS");
  StringRef Header;
  for (size_t At = 0; At < Run.Tokens.size() && MayBeLost; ++At) {
    const frontend::TokenLog::Entry Word = Run.Tokens[At];
    if (!Word.Name || !Run.Names->Unknown.contains(Word.Where))
      continue;
    if (Word.text() == "cl" && Run.Tokens[At + 1].is(tok::coloncolon) && PP.getLangOpts().CPlusPlus)
      return folders::Bindings;
    if (Word.text() == "cl_int" || Word.text() == "CL_SUCCESS" ||
        api::objectWithTag("_" + Word.text().str()) != api::ObjectKind::None ||
        (api::findFunction(Word.text()) && Run.Tokens[At + 1].is(tok::l_paren) &&
         (Run.Tokens[At - 1].is(tok::kw_return) || !Run.Tokens[At - 1].Name)))
      Header = folders::Api;
  }
  return Header;
}

} // namespace

std::vector<std::string> findRemedies(const Attempt &Run, CompilerInstance &Compiler) {
  const ir::Module &M = Run.Result.Module;
  if (mustBeCxx(Run))
    return {"-xc++", "-std=gnu++17"};
  if (Run.Result.Met.isClean() &&
      !std::ranges::count(M.Calls, ir::WrittenCall::Undeclared, &ir::WrittenCall::Is))
    return {};
  std::vector<std::string> Flags = replaceCopiedHeaders(Run, Compiler.getVirtualFileSystem());
  if (const StringRef Header = lackingApi(Run, Compiler.getPreprocessor()); !Header.empty())
    Flags.insert(Flags.end(), {"-Xclang", "-include", "-Xclang", Header.str()});
  // Without the API's own macros, the patterns of lost ones would mislead.
  if (!Flags.empty() || Run.Result.Met.Errors.empty())
    return Flags;

  std::set<Position> Read;
  for (const ir::WrittenCall &Each : M.Calls)
    Read.insert({M.Texts[Each.Typed.File], Each.Typed.Line, Each.Typed.Column});
  const SourceManager &Sources = Compiler.getSourceManager();
  Flags = defineLostMacros(
      Run.Tokens, [&](SourceLocation At) { return Run.Names->Unknown.contains(At); },
      [&](SourceLocation At) {
        return !Read.contains(positionOf(Sources.getSpellingLoc(At), Sources));
      });
  if (!CorrectsValues && Run.Result.Met.Errors.front().IsUnknownName &&
      Run.Result.Met.Missing.empty() && !Compiler.getPreprocessor().isMacroDefined(BrokenMacro))
    Flags.push_back("-D" + BrokenMacro.str());
  if (Run.LacksRange)
    Flags.push_back("-D" + RangesMacro.str());
  return Flags;
}

} // namespace cllint::tool
