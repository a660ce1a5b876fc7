#include "lint/Parses.h"

#include "common/Paths.h"
#include "input/Relevance.h"
#include "system/Disk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cllint::tool {

std::string firstProblem(const Problems &Met) {
  if (!Met.Missing.empty() && !Met.Failed)
    return describeMissing(Met.Missing);
  const Complaint First =
      Met.Errors.empty() ? Complaint{{}, "Clang did not start"} : Met.Errors.front();
  return (First.Where.Line
              ? displayPath(First.Where.File) + ":" + std::to_string(First.Where.Line) + ": "
              : "") +
         First.Text + (Met.Failed ? "" : "; check the compiler flags, given with -p or after --");
}

Parses::Parses(const Project &P, const Options &Given, Cache &Stored)
    : Jobs(P, Given), Relevant(relevantFiles(P)), Usual{defaultMacros(P, Jobs, Relevant)}, Calls(P),
      P(P), Given(Given), Stored(Stored) {
  for (const SourceFile &File : P.Files)
    if (!File.Refusal.empty() && File.Is != SourceFile::Context)
      Failures[File.Path] = File.Refusal;
}

void Parses::parseUsual() {
  parse(Relevant);
  parse(uncoveredHeaders());
}

Premises Parses::premises(size_t File, const Configuration &Under) const {
  return premisesOf(P, Jobs, File, Under, All.Done.at(File).Outside);
}

std::vector<const Unit *> Parses::program(const Alternative *Under) const {
  std::vector<const Unit *> Found;
  for (const auto &[File, Parsed] : All.Done)
    if (!Under || (!Under->Plan.Files.contains(File) && !Under->Plan.Stale.contains(File)))
      Found.push_back(&Parsed);
    else if (const auto Again = Under->Parsed.Done.find(File); Again != Under->Parsed.Done.end())
      Found.push_back(&Again->second);
  return Found;
}

void Parses::parse(const std::vector<size_t> &Files) {
  parseFiles(Files, Usual, P, Given, Stored, All);
  avoidErrorDirectives(Files);
  for (const auto &[Index, Cause] : std::exchange(All.Failures, {}))
    Failures.try_emplace(P.Files[Index].Path, Cause);
  for (const size_t Index : Files)
    if (const auto Found = All.Done.find(Index);
        Found != All.Done.end() && !record(Index, Found->second))
      All.Done.erase(Found);
}

/// An #error that is reached tells of a macro that every build sets.
void Parses::avoidErrorDirectives(const std::vector<size_t> &Files) {
  std::vector<size_t> Stopped;
  std::set<std::vector<Position>> Seen;
  const size_t Before = Usual.Set.size();
  for (const size_t File : Files) {
    const auto Found = All.Done.find(File);
    if (Found == All.Done.end() || Found->second.Met.Stops.empty() || !Jobs.isInferred(File))
      continue;
    Stopped.push_back(File);
    if (Seen.insert(Found->second.Met.Stops).second)
      Usual.Set.merge(macrosAvoiding(Found->second.Met.Stops, P, premises(File, Usual)));
  }
  if (Usual.Set.size() == Before)
    return;
  for (const size_t File : Stopped)
    All.Done.erase(File);
  parseFiles(Stopped, Usual, P, Given, Stored, All);
}

/// False if there is nothing to analyse.
bool Parses::record(size_t Index, const Unit &Parsed) {
  const SourceFile &File = P.Files[Index];
  const Problems &Met = Parsed.Met;
  if (!Met.Misfit.empty())
    Failures[File.Path] = Met.Misfit;
  // A file that was asked for by name, does not compile and yields no call was not analysed.
  if (Met.Failed || (File.Is == SourceFile::Named && !Parsed.HasCall && Parsed.Calls.empty() &&
                     File.Text.Calls.empty() && !Met.Errors.empty()))
    Failures[File.Path] = firstProblem(Met);
  Errors[File.Path] = Met.Failed ? SIZE_MAX : Met.Errors.size();
  if (!Met.Failed)
    Calls.add(Index, Parsed);
  return !Met.Failed;
}

/// The headers with calls of which no source file has shown any.
std::vector<size_t> Parses::uncoveredHeaders() const {
  std::vector<size_t> Found;
  for (const auto &[Index, File] : llvm::enumerate(P.Files)) {
    const bool WasRead = Calls.read().contains(File.Path);
    // Those that are off have their turn under other macros.
    const auto IsCode = [&](const Scan::Call &Each) {
      return !Each.InMacro && (Each.Is != Scan::Call::Likely || !WasRead) &&
             !Calls.isOff(File.Path, Each.Line);
    };
    if (File.Is != SourceFile::Context && File.Kind != FileKind::Fragment &&
        !All.Done.contains(Index) && !Failures.contains(File.Path) &&
        !Calls.hasMetCallIn(File.Path) &&
        (llvm::any_of(File.Text.Calls, IsCode) ||
         (!WasRead && File.Text.UsesBindings && !File.Text.IsBindings)))
      Found.push_back(Index);
  }
  return Found;
}

std::vector<HiddenBranch> Parses::hiddenBranches() const {
  // By macro, a source file that uses it.
  std::map<Name, size_t> Users;
  for (const auto &[Index, File] : llvm::enumerate(P.Files))
    for (const Scan::Call &Each : File.Text.Calls)
      if (const std::optional<size_t> Main =
              Each.OfMacro ? Calls.readerOf(File.Path) : std::nullopt)
        Users.try_emplace(Each.OfMacro, *Main);
  std::vector<HiddenBranch> Found;
  std::set<Stretch> Seen;
  for (const auto &[Index, File] : llvm::enumerate(P.Files)) {
    for (const Scan::Call &Each : File.Text.Calls) {
      if (File.Is == SourceFile::Context || Each.Is == Scan::Call::Extension ||
          !Calls.isOff(File.Path, Each.Line) || (Each.InMacro && !Users.contains(Each.InMacro)) ||
          !Seen.emplace(Index, Each.Within).second)
        continue;
      const size_t Main = Each.InMacro ? Users[Each.InMacro] : *Calls.readerOf(File.Path);
      Found.push_back({{Index, Each.Within}, Main});
    }
  }
  return Found;
}

/// A library is often built twice, with macros that its source does not know.
bool Parses::addsToEarlierEntries(size_t File, size_t Entry) const {
  const auto IsNamed = [&](llvm::StringRef Flag) {
    const llvm::StringRef Macro = Flag.substr(2).split('=').first;
    return (!Flag.starts_with("-D") && !Flag.starts_with("-U")) ||
           llvm::any_of(P.closure(File), [&](size_t Each) {
             const auto Text = llvm::expectedToOptional(readText(P.Files[Each].Path));
             return Text && (*Text)->getBuffer().contains(Macro);
           });
  };
  const Job Own = Jobs.plan(File, {{}, {}, Entry});
  return llvm::all_of(llvm::seq(Entry), [&](size_t Earlier) {
    const Job Other = Jobs.plan(File, {{}, {}, Earlier});
    const auto HasMore = [&](const Job &A, const Job &B) {
      return llvm::any_of(A.Flags, [&](const std::string &Flag) {
        return !llvm::is_contained(B.Flags, Flag) && IsNamed(Flag);
      });
    };
    return Own.Switched != Other.Switched || HasMore(Own, Other) || HasMore(Other, Own);
  });
}

void Parses::parseAlternatives() {
  std::map<size_t, Variation> ByEntry;
  for (const size_t File : llvm::make_first_range(All.Done))
    for (size_t Entry = 1; Entry < Jobs.entries(File); ++Entry)
      if (addsToEarlierEntries(File, Entry))
        ByEntry.try_emplace(Entry, Variation{{Usual.Set, {}, Entry}})
            .first->second.Files.insert(File);
  for (Variation &Each : llvm::make_second_range(ByEntry))
    add(std::move(Each));

  Variations Planned =
      planVariations(P, Usual, hiddenBranches(), llvm::to_vector(llvm::make_first_range(All.Done)),
                     [&](size_t File) { return premises(File, Usual); });
  for (const auto &[File, Branch] : Planned.Impossible)
    Calls.ruleOut(P.Files[File].Path, Branch);
  for (Variation &Each : Planned.All)
    add(std::move(Each));
}

/// True if the file compiles only with a macro that its own command defines, and the plan drops.
bool Parses::breaksBuild(const Variation &Plan, size_t File, const Problems &Met) const {
  if (Met.Errors.empty() || !Met.Missing.empty() || !All.Done.at(File).Met.isClean())
    return false;
  const Macros Own = macrosIn(Jobs.plan(File, Configuration{}).Flags);
  return llvm::any_of(Plan.Needs, [&](const Variation::Need &Each) {
    return llvm::any_of(Each.Set.Changes, [&](const auto &Change) {
      return !Change.second && Own.contains(Change.first);
    });
  });
}

void Parses::add(Variation Plan) {
  Alternative &New = Others.emplace_back(std::move(Plan));
  parseFiles(llvm::to_vector(New.Plan.Files), New.Plan.Under, P, Given, Stored, New.Parsed);
  for (const auto &[File, Cause] : New.Parsed.Failures)
    Failures.try_emplace(P.Files[File].Path, Cause + ", under other macros than the usual ones");
  // The calls of a parse that fails stay unchecked.
  std::erase_if(New.Parsed.Done, [&](const auto &Each) {
    return Each.second.Met.Failed || breaksBuild(New.Plan, Each.first, Each.second.Met);
  });
  for (const auto &[File, Parsed] : New.Parsed.Done)
    Calls.add(File, Parsed);
}

} // namespace cllint::tool
