#include "macros/Defaults.h"

#include "macros/Condition.h"
#include "system/Templates.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace cllint::tool {
namespace {

using llvm::StringRef;

Macros usualMacros(bool IsCxx) {
  const bool IsArm = llvm::Triple(llvm::sys::getProcessTriple()).isAArch64();
  Macros Usual =
      changed(macroGroup("-D__linux__"), macroGroup(IsArm ? "-D__aarch64__" : "-D__x86_64__"));
  Usual.insert({{"__GNUC__", "4"}, {"__clang__", "1"}, {"__STDC__", "1"}});
  Usual[IsCxx ? "__cplusplus" : "__STDC_VERSION__"] = "201703";
  return Usual;
}

bool namesOpenCL(StringRef Macro) {
  const std::string Upper = Macro.upper();
  const auto HasWord = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(llvm::split(Upper, '_'),
                        [&](StringRef Part) { return llvm::is_contained(Words, Part); });
  };
  return !Macro.starts_with_insensitive("CL_") &&
         (StringRef(Upper).contains("OPENCL") || HasWord({"OCL", "CL"})) &&
         !HasWord({"DEBUG", "PROFILE", "PROFILING", "TRACE", "NO", "DISABLE", "WITHOUT"});
}

/// As in `#ifdef HAVE_SYS_TYPES_H`, `#include <sys/types.h>`.
bool testsForHeader(const Scan::Branch &Around, StringRef Header) {
  std::string Ending = "HAVE_" + Header.upper();
  std::ranges::replace_if(Ending, [](char Each) { return !llvm::isAlnum(Each); }, '_');
  return llvm::any_of(macrosNamedIn(Around.Condition), [&](StringRef Macro) {
    return Macro.ends_with(Ending) || Macro.ends_with("STDC_HEADERS");
  });
}

class DefaultFinder {
public:
  DefaultFinder(const Project &P, const JobPlanner &Jobs) : P(P), Jobs(Jobs) {}

  void visit(size_t File) {
    Main = File;
    Seeker.reset();
    Visible = P.closure(File);
    forEachInclude([&](const Scan::Include &Named, Stretch Where) {
      if (Named.File ? isHeaderTemplate(P.Files[*Named.File].Path)
                     : isCommonHeader(Named.Name) && testsForHeader(branch(Where), Named.Name))
        if (Considered.insert(Where).second)
          turnOn(Where);
    });
    for (const uint32_t Each : Visible)
      for (const Scan::Call &Call : P.Files[Each].Text.Calls)
        if (!Call.InMacro)
          reachSwitchesOf({Each, Call.Within});
    reachSomeCall();
    reachApi();
  }

  Configuration Found;

private:
  const Scan::Branch &branch(Stretch Which) const {
    return P.Files[Which.first].Text.Branches[Which.second];
  }

  Search &seeker() {
    if (!Seeker)
      Seeker.emplace(P, premisesOf(P, Jobs, Main, Found));
    return *Seeker;
  }

  /// Those that some #if other than an include guard is around.
  void forEachInclude(llvm::function_ref<void(const Scan::Include &, Stretch)> Each) const {
    for (const uint32_t File : Visible)
      for (const Scan::Include &Named : P.Files[File].Text.Includes)
        if (P.Files[File].Text.isConditional(Named.Within))
          Each(Named, {File, Named.Within});
  }

  void reachSwitchesOf(Stretch Which) {
    if (Which.second == Scan::NoBranch || !Considered.insert(Which).second)
      return;
    const Scan::Branch &Own = branch(Which);
    reachSwitchesOf({Which.first, Own.Within});
    if (!Own.IsIncludeGuard && llvm::any_of(macrosNamedIn(Own.Condition), namesOpenCL) &&
        seeker().Route.whenTested(Which))
      turnOn(Which);
  }

  /// Whatever hides all of a file's calls is a switch for OpenCL too, unless some file sets it
  /// against another.
  void reachSomeCall() {
    const Scan &Text = P.Files[Main].Text;
    if (Text.Calls.empty() || llvm::any_of(Text.Calls, [&](const Scan::Call &Each) {
          return !Text.isConditional(Each.Within) || seeker().Route.isOn({Main, Each.Within});
        }))
      return;
    Stretch Outermost(Main, Text.Calls.front().Within);
    while (Text.isConditional(branch(Outermost).Within) &&
           !seeker().Route.isOn({Main, branch(Outermost).Within}))
      Outermost.second = branch(Outermost).Within;
    const std::optional<Switches> Needed = seeker().find({Outermost});
    if (Needed && llvm::none_of(P.Files, [&](const SourceFile &Each) {
          return tests(Each, Needed->Changes) && tests(Each, Unnamed);
        }))
      if (turnOn(Outermost))
        Unnamed = changed(Unnamed, Needed->Changes);
  }

  static bool tests(const SourceFile &File, const Macros &Some) {
    return !Some.empty() && llvm::any_of(File.Text.Branches, [&](const Scan::Branch &Each) {
      return llvm::any_of(macrosNamedIn(Each.Condition),
                          [&](StringRef Macro) { return Some.contains(Macro); });
    });
  }

  bool hasCallOn(const Walk &Now, size_t File) const {
    return llvm::any_of(P.Files[File].Text.Calls, [&](const Scan::Call &Each) {
      return !Each.InMacro && Now.isOn({File, Each.Within});
    });
  }

  /// Where calls are on, the header that declares them has to be.
  void reachApi() {
    if (llvm::none_of(Visible, [&](size_t File) { return !P.Files[File].Text.Calls.empty(); }))
      return;
    std::vector<Stretch> Places;
    for (const uint32_t File : Visible)
      for (const Scan::Include &Named : P.Files[File].Text.Includes)
        if (Named.IsOpenCL)
          Places.emplace(StringRef(Named.Name).starts_with("CL/") ? Places.begin() : Places.end(),
                         File, Named.Within);
    if (Places.empty() || llvm::any_of(Places, [&](Stretch Each) {
          return (Each.first == Main && Each.second == Scan::NoBranch) || seeker().Route.isOn(Each);
        }))
      return;
    if (llvm::any_of(Visible, [&](size_t File) { return hasCallOn(seeker().Route, File); }))
      std::ignore = llvm::any_of(Places, [&](Stretch Each) { return turnOn(Each); });
  }

  /// Only by adding macros of the project's own, and only if no call goes off by that.
  bool turnOn(Stretch Which) {
    const std::optional<Switches> Needed = seeker().find({Which});
    if (!Needed || Needed->Changes.empty() || llvm::any_of(Needed->Changes, [&](const auto &Each) {
          return !Each.second || Found.Set.contains(Each.first) || isPlatformMacro(Each.first) ||
                 Each.first.starts_with("CL_") ||
                 (Each.first.starts_with("_") && !namesOpenCL(Each.first));
        }))
      return false;
    const Walk After(P.Files, Main, changed(seeker().Given.Start, Needed->Changes));
    for (const uint32_t File : Visible)
      for (const Scan::Call &Each : P.Files[File].Text.Calls)
        if (seeker().Route.isOn({File, Each.Within}) && !After.isOn({File, Each.Within}))
          return false;
    Found.Set = changed(Found.Set, Needed->Changes);
    Seeker.reset();
    return true;
  }

  const Project &P;
  const JobPlanner &Jobs;
  uint32_t Main = 0;
  std::vector<size_t> Visible;
  std::optional<Search> Seeker;
  std::set<Stretch> Considered;
  /// The switches that are not named after OpenCL.
  Macros Unnamed;
};

} // namespace

Premises premisesOf(const Project &P, const JobPlanner &Jobs, size_t File,
                    const Configuration &Under, const Macros &Outside) {
  const Job Planned = Jobs.plan(File, Under);
  Premises Given{File, changed(usualMacros(!llvm::is_contained(Planned.Flags, "-xc") &&
                                           P.Files[File].Kind != FileKind::C),
                               Outside)};
  for (const std::string &Name : llvm::make_first_range(Given.Start))
    Given.Installed.insert(Name);
  const Macros Pinned = Jobs.usersMacros(File);
  for (const std::string &Name : llvm::make_first_range(Pinned))
    Given.Pinned.insert(Name);
  Given.Start =
      changed(changed(changed(Given.Start, macrosIn(Planned.Flags)), Planned.Switched), Pinned);
  return Given;
}

Macros defaultMacros(const Project &P, const JobPlanner &Jobs, llvm::ArrayRef<size_t> Files) {
  DefaultFinder Finder(P, Jobs);
  for (const size_t File : Files)
    if (Jobs.isInferred(File))
      Finder.visit(File);
  return std::move(Finder.Found.Set);
}

Macros macrosAvoiding(llvm::ArrayRef<Position> Errors, const Project &P, Premises Given) {
  Macros All;
  for (const Position &At : Errors) {
    const SourceFile *File = P.find(At.File);
    const std::optional<Switches> Needed =
        File ? Search(P, Given).find({{File - P.Files.data(), File->Text.branchAt(At.Line)}, false})
             : std::nullopt;
    // Code that is only for another system is parsed as such in a configuration of its own.
    if (!Needed || llvm::any_of(llvm::make_first_range(Needed->Changes), isPlatformMacro))
      continue;
    All = changed(All, Needed->Changes);
    Given.Start = changed(Given.Start, Needed->Changes);
  }
  return All;
}

} // namespace cllint::tool
