// One lenient run of Clang on one job: it goes on past missing headers and unknown names.
#pragma once

#include "parse/Compile.h"
#include "parse/Includes.h"
#include "parse/StandIns.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cllint::tool {

class Attempt {
public:
  Attempt(const Job &ToDo, const Project &In) : ToDo(&ToDo), In(In) {}
  virtual ~Attempt() = default;

  void run();

  const Job *ToDo;
  const Project &In;
  Parsed Result;
  const llvm::IntrusiveRefCntPtr<StandIns> Names = llvm::makeIntrusiveRefCnt<StandIns>();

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

  std::vector<clang::SourceLocation> Errors;
};

} // namespace cllint::tool
