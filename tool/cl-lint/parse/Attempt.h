// One lenient run of Clang on one job: it goes on past missing headers and unknown names.
#pragma once

#include "leniency/StandIns.h"
#include "parse/Compile.h"
#include "parse/Includes.h"
#include <set>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cllint::tool {

class Attempt {
public:
  Attempt(const Job &ToDo, const Project &In);
  virtual ~Attempt() = default;

  void run();

  const Job *ToDo;
  const Project &In;
  Parsed Result;
  frontend::TokenLog Tokens;
  const llvm::IntrusiveRefCntPtr<StandIns> Names;
  /// A `for` was dropped, since it goes through something of an unknown type.
  bool LacksRange = false;
  /// As `findRemedies`.
  std::vector<std::string> Remedies;

protected:
  using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

  // The steps that an accelerator may change, in their order; see parse/SharedParse.h.
  virtual FileSystem filesOver(const FileSystem &Disk) const { return Disk; }
  virtual std::string mainFile() const { return ToDo->File; }
  virtual void configure(clang::CompilerInstance &) {}
  virtual void start(clang::CompilerInstance &, HeaderSearch &) {}
  virtual void onDeclaration(clang::CompilerInstance &, const clang::Decl &) {}
  virtual void onError(llvm::StringRef /*File*/) {}

  /// What the preprocessor has read so far.
  std::function<FilesRead()> Read;

private:
  class Action;
  class ErrorLog;
  class Lowerer;

  void complain(clang::SourceLocation At, std::string Text, bool IsUnknownName);

  const clang::SourceManager *Sources = nullptr;
  /// Where the parser may have dropped code, and the lines that have a complaint.
  std::vector<clang::SourceLocation> Errors;
  std::set<std::pair<clang::FileID, unsigned>> Lines;
  /// While a template is instantiated on trial, its errors are only counted.
  std::optional<unsigned> TrialErrors;
};

} // namespace cllint::tool
