#include "gate/Suppressions.h"

#include "clang-tidy/GlobList.h"
#include "rules/Registry.h"
#include "system/Disk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

/// One name or glob in a comment's list, and the lines that it covers.
struct Directive {
  Position Where;
  StringRef Glob;
  uint32_t First, Last;
};

std::vector<Directive> directives(const std::string &File, StringRef Text) {
  std::vector<Directive> Found;
  uint32_t Number = 0;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    for (size_t At = 0; (At = Line.find("NOLINT", At)) != StringRef::npos; ++At) {
      const auto [Kind, Rest] = Line.substr(At + StringRef("NOLINT").size()).split('(');
      if (!llvm::is_contained({"", "NEXTLINE", "BEGIN", "END"}, Kind) || !Rest.contains(')'))
        continue;
      for (StringRef Glob : llvm::split(Rest.split(')').first, ',')) {
        Glob = Glob.trim();
        const auto IsOpen = [&](const Directive &Each) {
          return Each.Last == UINT32_MAX && Each.Glob == Glob;
        };
        const uint32_t First = Number + (Kind == "NEXTLINE");
        if ((Glob.starts_with("opencl-") || Glob == UncheckedCode) && Kind != "END")
          Found.push_back({{File, Number, static_cast<uint32_t>(Glob.data() - Line.data() + 1)},
                           Glob,
                           First,
                           Kind == "BEGIN" ? UINT32_MAX : First});
        else if (const auto Open = llvm::find_if(llvm::reverse(Found), IsOpen);
                 Open != Found.rend())
          Open->Last = Number;
      }
    }
  }
  return Found;
}

} // namespace

std::vector<Finding> unusedSuppressions(const Project &P, const Summary &Seen,
                                        llvm::ArrayRef<opencl::EnabledCheck> Checks,
                                        llvm::ArrayRef<Finding> Found) {
  std::vector<Finding> Unused;
  for (const SourceFile &File : P.Files) {
    // The finding may be in what was not seen.
    const auto IsThis = [&](const Summary::Problem &Each) { return Each.File == File.Path; };
    if (File.Is == SourceFile::Context || llvm::any_of(Seen.Partial, IsThis) ||
        llvm::any_of(Seen.Failed, IsThis))
      continue;
    const auto Text = llvm::expectedToOptional(readText(File.Path));
    for (const Directive &Each : directives(File.Path, Text ? (*Text)->getBuffer() : "")) {
      const clang::tidy::GlobList Names(Each.Glob);
      const auto IsNamed = [&](const auto &Check) { return Names.contains(Check.Name); };
      const bool Exists = Each.Glob == UncheckedCode || llvm::any_of(rules::allRules(), IsNamed);
      const auto IsCovered = [&](const Place &At) {
        return At.Where.File == File.Path && At.Where.Line >= Each.First &&
               At.Where.Line <= Each.Last;
      };
      const bool Serves = llvm::any_of(Found, [&](const Finding &F) {
        return llvm::any_of(F.Route, IsCovered) && Names.contains(F.Check);
      });
      const bool IsOn = Each.Glob == UncheckedCode ||
                        llvm::any_of(Checks, [&](const opencl::EnabledCheck &Check) {
                          return IsNamed(Check) && Check.Covers(File.Path);
                        });
      if (!Exists || (!Serves && IsOn))
        Unused.push_back({Each.Where,
                          UnusedSuppression.str(),
                          ("this NOLINT for '" + Each.Glob +
                           (Exists ? "' suppresses nothing; remove it"
                                   : "' names no check; correct or remove it"))
                              .str(),
                          Category::Suppression,
                          {}});
    }
  }
  return Unused;
}

} // namespace cllint::tool
