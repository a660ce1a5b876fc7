#include "coverage/Ledger.h"

#include "llvm/ADT/STLExtras.h"

namespace cllint::tool {
namespace {

using Reading = ir::WrittenCall::Reading;

/// The stretch that is off around a line; null if the line is on, or the file was not read.
const LineRange *skippedAt(const FilesRead &Read, const std::string &File, uint32_t Line) {
  const auto Found = Read.find(File);
  if (Found == Read.end())
    return nullptr;
  const std::vector<LineRange> &All = Found->second.Skipped;
  const auto Next =
      llvm::partition_point(All, [&](const LineRange &Each) { return Each.second < Line; });
  return Next != All.end() && Next->first < Line ? &*Next : nullptr;
}

/// The outermost of the branches that lies within that stretch.
Complaint branchOf(const SourceFile &File, uint32_t Within, LineRange Off) {
  Complaint Found{{File.Path, Off.first, 1}, "an #if"};
  for (; Within != Scan::NoBranch; Within = File.Text.Branches[Within].Within)
    if (const Scan::Branch &Each = File.Text.Branches[Within]; Each.Line >= Off.first)
      Found = {{File.Path, Each.Line, 1}, Each.Text};
  return Found;
}

} // namespace

class Ledger::Audit {
public:
  Audit(const Ledger &All, const std::string &Path, const Page &Facts, llvm::StringRef Failure)
      : All(All), Path(Path), File(All.P.find(Path)), Facts(Facts), Failure(Failure) {
    for (const Scan::Call &Each :
         File ? llvm::ArrayRef(File->Text.Calls) : llvm::ArrayRef<Scan::Call>())
      if (!Each.InMacro)
        Statements.emplace(Each.Line, LineRange(Each.FirstLine, Each.LastLine));
  }

  Account run() {
    Result.Checked = Facts.Checked.size();
    for (const auto &[Where, Call] : Facts.Calls) {
      // A dependent call is run too, but without its objects.
      if (const bool WasRun = Facts.Checked.contains(Where);
          !WasRun || Call.What->Is == Reading::Dependent) {
        Result.Checked -= WasRun;
        judge(Call);
      }
    }
    if (File && File->Is != SourceFile::Context)
      for (const Scan::Call &Each : File->Text.Calls)
        if (!Facts.Typed.contains({Each.Line, Each.Column}))
          judge(Each);
    std::ranges::sort(Result.Lost, {}, &Unchecked::Where);
    findDoubtful();
    return std::move(Result);
  }

private:
  /// The function around a line, or else the lines between the functions before and after it.
  std::pair<LineRange, bool> surroundings(uint32_t Line) const {
    const auto Next = Facts.Functions.upper_bound({Line, UINT32_MAX});
    LineRange Gap(1, Next == Facts.Functions.end() ? UINT32_MAX : Next->first);
    // A lambda may lie between the line and the start of its function.
    for (const LineRange &Each : llvm::reverse(llvm::make_range(Facts.Functions.begin(), Next))) {
      if (Each.second >= Line)
        return {Each, true};
      Gap.first = std::max(Gap.first, Each.second);
    }
    return {Gap, false};
  }

  const Met<Complaint> *errorWithin(LineRange Lines) const {
    const auto Found = Facts.Errors.lower_bound(Lines.first);
    return Found != Facts.Errors.end() && Found->first <= Lines.second ? &Found->second : nullptr;
  }

  /// The statement's own error; else the last before it in its function, or in the part of the file
  /// that gave no function. What may be no call at all is not blamed on an earlier statement.
  const Met<Complaint> *errorBehind(LineRange Statement, bool IsCall) const {
    if (const Met<Complaint> *Own = errorWithin(Statement))
      return Own;
    const auto [Around, IsFunction] = surroundings(Statement.first);
    const auto After = Facts.Errors.lower_bound(Statement.first);
    if (After == Facts.Errors.begin() || std::prev(After)->first < Around.first ||
        (IsFunction && !IsCall))
      return nullptr;
    // What follows the first error of a function that is lost is seldom an error of its own.
    return IsFunction ? &std::prev(After)->second : errorWithin(Around);
  }

  void add(Unchecked Call) {
    if (!Failure.empty()) {
      const bool IsDialect =
          dialectOfFile(Path) != Dialect::None && File && File->Is != SourceFile::Named;
      Call = {Call.Where, IsDialect ? Unchecked::Unreadable : Unchecked::Failed, Failure.str()};
    }
    Result.Lost.push_back(std::move(Call));
  }

  void addError(const Position &Where, const Complaint &Error, const Unit &In) {
    add({Where, Error.IsUnknownName ? Unchecked::UnknownName : Unchecked::Error, "", Error,
         &In.Met});
  }

  /// An error elsewhere, as in a class's header, can make the compiler drop code without a word.
  void addDropped(const Position &Where, const Unit *In) {
    if (In && !In->Met.Errors.empty())
      addError(Where, In->Met.Errors.front(), *In);
    else
      add({Where, Unchecked::Dropped});
  }

  /// An #include of an OpenCL header that the parse skipped, with the #if that did it.
  Complaint skippedHeader(const Met<Unit::Call> &Call) const {
    Complaint Found;
    for (const size_t Index : All.P.closure(Call.Main)) {
      const SourceFile &Includer = All.P.Files[Index];
      for (const Scan::Include &Each : Includer.Text.Includes) {
        if (!Each.IsOpenCL || !Call.In->Read.contains(Includer.Path))
          continue;
        const LineRange *Off = skippedAt(Call.In->Read, Includer.Path, Each.Line);
        if (!Off)
          return {};
        // The one for Linux says more than the one for macOS.
        if (Found.Text.empty() || llvm::StringRef(Each.Name).starts_with("CL/"))
          Found = {{Includer.Path, Each.Line, 1}, branchOf(Includer, Each.Within, *Off).Text};
      }
    }
    return Found;
  }

  void judge(const Met<Unit::Call> &Call) {
    const Unit::Call &What = *Call.What;
    const auto Written = Statements.find(What.Where.Line);
    const LineRange Statement =
        Written == Statements.end() ? LineRange(What.Where.Line, What.Where.Line) : Written->second;
    switch (What.Is) {
    case Reading::Other:
      return;
    case Reading::Extension:
      return void(++Result.Extensions);
    case Reading::Undeclared: {
      const auto [Known, IsNew] = SkippedHeaders.try_emplace(Call.Main);
      if (IsNew)
        Known->second = skippedHeader(Call);
      return add({What.Where, Unchecked::Undeclared, What.Name, Known->second, &Call.In->Met});
    }
    case Reading::Mismatched:
      return add({What.Where, Unchecked::Mismatched, What.Name});
    default:
      break;
    }
    if (const Met<Complaint> *Error =
            What.Is == Reading::OpenCL ? errorBehind(Statement, true) : errorWithin(Statement))
      addError(What.Where, *Error->What, *Error->In);
    else if (What.Is == Reading::OpenCL)
      addDropped(What.Where, Call.In);
    else
      add({What.Where,
           What.Is == Reading::Initializer ? Unchecked::Initializer : Unchecked::Template});
  }

  bool usesBindings() {
    if (!UsesBindings)
      UsesBindings = llvm::any_of(All.P.closure(File - All.P.Files.data()),
                                  [&](size_t Each) { return All.P.Files[Each].Text.UsesBindings; });
    return *UsesBindings;
  }

  bool isUsed(Name Macro) const {
    return llvm::any_of(All.P.Files, [&](const SourceFile &Each) {
      return std::ranges::count(Each.Text.Calls, Macro, &Scan::Call::OfMacro);
    });
  }

  /// True if the compiler has made some call of the statement.
  bool yieldsCall(LineRange Statement) const {
    const Position Start{Path, Statement.first};
    const auto Call = Facts.Calls.lower_bound(Start);
    const auto Checked = Facts.Checked.lower_bound(Start);
    return (Call != Facts.Calls.end() && Call->first.Line <= Statement.second) ||
           (Checked != Facts.Checked.end() && Checked->Line <= Statement.second);
  }

  /// For a call that only the text shows.
  void judge(const Scan::Call &Call) {
    const Position Where{Path, Call.Line, Call.Column};
    const LineRange Statement(Call.FirstLine, Call.LastLine);
    const LineRange *Off = skippedAt(All.Read, Path, Call.Line);
    // A macro that nothing expands is no code, and any other is judged where it is used.
    if ((Call.InMacro && (!Off || !isUsed(Call.InMacro))) ||
        (Call.Is == Scan::Call::Method && !usesBindings()) ||
        Facts.Impossible.contains(Call.Within))
      return;
    if (Call.Is == Scan::Call::Extension)
      return void(++Result.Extensions);
    if (Off) {
      const Complaint Branch = branchOf(*File, Call.Within, *Off);
      return add({Where, Unchecked::Inactive, Branch.Text, Branch, &Facts.Reader->Met});
    }
    if (!Facts.Reader)
      return add({Where, Unchecked::NotIncluded});
    const bool IsCall = Call.Is != Scan::Call::Likely;
    if (!IsCall && yieldsCall(Statement))
      return;
    if (const Met<Complaint> *Error = errorBehind(Statement, IsCall))
      addError(Where, *Error->What, *Error->In);
    else if (IsCall)
      addDropped(Where, Facts.Reader);
  }

  void findDoubtful() {
    std::set<LineRange> Found;
    for (const Unchecked &Each : Result.Lost)
      Found.insert(surroundings(Each.Where.Line).first);
    for (const uint32_t Line : llvm::make_first_range(Facts.Errors))
      Found.insert(surroundings(Line).first);
    if (const auto Read = All.Read.find(Path); Read != All.Read.end())
      Found.insert(Read->second.Skipped.begin(), Read->second.Skipped.end());
    Result.Doubtful.assign(Found.begin(), Found.end());
  }

  const Ledger &All;
  const std::string &Path;
  /// Null if the file is not the project's.
  const SourceFile *const File;
  const Page &Facts;
  const llvm::StringRef Failure;
  /// By line, the statement of a call there.
  std::map<uint32_t, LineRange> Statements;
  /// By main file.
  std::map<size_t, Complaint> SkippedHeaders;
  std::optional<bool> UsesBindings;
  Account Result;
};

void Ledger::add(size_t File, const Unit &Parsed) {
  merge(Read, Parsed.Read);
  for (const std::string &Path : llvm::make_first_range(Parsed.Read))
    if (Page &Own = Files[Path];
        !Own.Reader || (Path == P.Files[File].Path && Own.ReaderMain != File))
      Own.Reader = &Parsed, Own.ReaderMain = File;
  for (const Unit::Call &Each : Parsed.Calls) {
    if (Met<Unit::Call> &Best = Files[Each.Where.File].Calls[Each.Where];
        !Best.What || Each.Is < Best.What->Is)
      Best = {&Each, &Parsed, File};
    Files[Each.Typed.File].Typed.emplace(Each.Typed.Line, Each.Typed.Column);
  }
  for (const Complaint &Each : Parsed.Met.Errors)
    Files[Each.Where.File].Errors.try_emplace(Each.Where.Line, &Each, &Parsed, File);
  for (const auto &[Path, Functions] : Parsed.Functions)
    Files[Path].Functions.insert(Functions.begin(), Functions.end());
}

void Ledger::addChecked(llvm::ArrayRef<Position> Calls) {
  for (const Position &Each : Calls)
    Files[Each.File].Checked.insert(Each);
}

bool Ledger::isOff(const std::string &File, uint32_t Line) const {
  return skippedAt(Read, File, Line);
}

std::optional<size_t> Ledger::readerOf(const std::string &File) const {
  const auto Found = Files.find(File);
  return Found != Files.end() && Found->second.Reader ? std::optional(Found->second.ReaderMain)
                                                      : std::nullopt;
}

bool Ledger::hasMetCallIn(const std::string &File) const {
  const auto Found = Files.find(File);
  return Found != Files.end() && (!Found->second.Typed.empty() || !Found->second.Calls.empty());
}

Account Ledger::account(const std::string &File, llvm::StringRef Failure) const {
  static const Page Blank;
  const auto Found = Files.find(File);
  return Audit(*this, File, Found == Files.end() ? Blank : Found->second, Failure).run();
}

} // namespace cllint::tool
