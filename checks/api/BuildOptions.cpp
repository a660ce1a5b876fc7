#include "api/BuildOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace cllint::api {
namespace {

constexpr llvm::StringRef Standard[] = {
    "-cl-denorms-are-zero",          "-cl-fast-relaxed-math",
    "-cl-finite-math-only",          "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",           "-cl-mad-enable",
    "-cl-no-signed-zeros",           "-cl-no-signed-zeroes",
    "-cl-no-subgroup-ifp",           "-cl-opt-disable",
    "-cl-single-precision-constant", "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",   "-cl-unsafe-math-optimizations"};

constexpr unsigned MostSlips = 2;
/// Stands for a piece that is not known.
constexpr char Gap = '\x01';

std::string judge(llvm::StringRef Word) {
  static const llvm::Regex Version(R"(^-cl-std=(CL|CLC\+\+|c\+\+)([0-9]+(\.[0-9])?)?$)",
                                   llvm::Regex::IgnoreCase);
  if (Word.starts_with("-cl-std") && !Version.match(Word))
    return llvm::formatv("the build option '{0}' names no version; write it as in -cl-std=CL2.0",
                         Word);
  if (llvm::is_contained(Standard, Word))
    return "";
  for (const llvm::StringRef Each : Standard)
    if (Word.starts_with((Each + "-").str()))
      return llvm::formatv("the build option '{0}' runs into the next; put a space after it", Each);
  for (const llvm::StringRef Each : Standard)
    if (Word.edit_distance(Each, true, MostSlips) <= MostSlips)
      return llvm::formatv("there is no build option '{0}'; did you mean '{1}'?", Word, Each);
  return "";
}

} // namespace

std::string findBadOption(const Text &Options) {
  std::string Line;
  for (const Piece &Each : Options.Pieces)
    Line += Each.Is == Piece::Characters ? Each.Content : std::string(1, Gap);
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Line, Words);
  for (const llvm::StringRef Word : Words)
    if (std::string Wrong = Word.contains(Gap) ? "" : judge(Word); !Wrong.empty())
      return Wrong;
  if (Options.Pieces.size() == 1 && Options.Pieces.front().Literal && !Words.empty() &&
      (Words.back() == "-D" || Words.back() == "-I"))
    return llvm::formatv("the build option '{0}' has nothing after it", Words.back());
  return "";
}

} // namespace cllint::api
