#include "system/Programs.h"

#include "common/Errors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <array>

namespace cllint::tool {

llvm::Expected<std::string> runProgram(llvm::ArrayRef<llvm::StringRef> Command,
                                       llvm::StringRef Input,
                                       std::optional<llvm::ArrayRef<llvm::StringRef>> Environment) {
  const llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName(Command.front());
  if (!Program)
    return failure(Command.front() + " is not installed");
  std::array<llvm::SmallString<128>, 3> Streams;
  std::array<llvm::FileRemover, 3> Removers;
  for (const auto &[Path, Remover] : llvm::zip_equal(Streams, Removers)) {
    if (const std::error_code Error = llvm::sys::fs::createTemporaryFile("cl-lint", "txt", Path))
      return failure("cannot make a temporary file: " + Error.message());
    Remover.setFile(Path);
  }
  if (const std::error_code Error = llvm::sys::writeFileWithEncoding(Streams[0], Input))
    return failure("cannot write a temporary file: " + Error.message());
  const int Status = llvm::sys::ExecuteAndWait(
      *Program, Command, Environment, {Streams[0].str(), Streams[1].str(), Streams[2].str()});
  const auto Said = llvm::MemoryBuffer::getFile(Streams[Status ? 2 : 1]);
  if (!Said)
    return failure("cannot read the output of " + Command.front() + ": " +
                   Said.getError().message());
  if (Status)
    return failure((*Said)->getBuffer().split('\n').first);
  return (*Said)->getBuffer().str();
}

} // namespace cllint::tool
