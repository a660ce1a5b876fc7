// What is asked of the OpenCL C parser, which is in reader/.
#pragma once

#include "kernels/Signature.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cllint::kernels {

struct Request {
  std::string Source;
  /// Only -D, -U, -I and -cl-std, each as one word.
  std::vector<std::string> Flags;
  /// If not, any macro that the source does not define may be defined by the build.
  bool HasAllFlags = false;
  /// Where text of any kind may stand, and the macros that the flags give a value of any kind.
  std::vector<size_t> Holes = {};
  std::vector<std::string> Loose = {};
  /// The macros that this variant takes as the flags have them, whoever might define them.
  std::vector<std::string> Decided = {};

  /// Where the nearest of several headers of one name is looked for.
  std::string Folder = {};
  auto operator<=>(const Request &) const = default;
};

struct SourceError {
  Position Where;
  std::string Text;
};

/// A position in `Request::Source` has no file and no line; its column is the offset.
struct Unit {
  std::map<std::string, Signature> Kernels;
  /// The kernels whose heading does not parse, each with its first error.
  std::map<std::string, std::string> Broken;
  /// The names that may be other kernels, or other signatures, in another variant; each with a
  /// macro that decides, or with nothing if no list of variants would cover it.
  std::map<std::string, std::string> Varying;
  /// For those of them that differ only in their parameters: what all variants start with.
  std::map<std::string, Signature> Beginnings;
  /// For those that a comparison leaves out: definitions, such as "A=2", that may bring them in.
  std::map<std::string, std::vector<std::string>> Settings;
  /// In the whole source.
  std::string FirstError;
  /// That error, if every device's compiler would have it too.
  std::optional<SourceError> SureError;
  bool LacksHeader = false;
  /// No variant has a kernel that is not named above.
  bool IsComplete = false;
};

/// Gives the folder in which an included name is found, if the project has it.
using HeaderFinder = llvm::function_ref<std::string(llvm::StringRef Spelled, llvm::StringRef From)>;
using Parser = std::function<Unit(const Request &, llvm::vfs::FileSystem &, HeaderFinder)>;

} // namespace cllint::kernels
