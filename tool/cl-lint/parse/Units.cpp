#include "parse/Units.h"

#include "ir/Archived.h"
#include "parse/Families.h"
#include "parse/Includes.h"
#include "parse/SharedParse.h"
#include "system/Progress.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

/// A family's results arrive together, and are lost together.
constexpr size_t LargestFamily = 48;
/// Each file loads precompiled headers for itself, so for more than these a new parse is cheaper.
constexpr size_t MostChanged = 4;

/// What a worker says of one file.
struct Reply {
  size_t File = 0;
  bool IsStored = false;
  Blob Packed;
};

void fields(auto &Each, Reply &R) { Each(R.File, R.IsStored, R.Packed); }

/// All that decides a parse besides its job and the files that it reads.
std::vector<std::string> circumstances(const Config &Settings) {
  std::vector<std::string> Found;
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Found.push_back(llvm::sys::Process::GetEnv(Name).value_or(""));
  for (const api::Wrapper &Each : Settings.Wrappers) {
    Writer Out;
    Out(Each.Name, Each.Calls->Name.str(), Each.ResultThrough);
    for (const api::Wrapper::Source &Argument : Each.Arguments)
      Out(Argument.Is, Argument.Number);
    Found.push_back(std::move(Out.Bytes));
  }
  return Found;
}

Unit describe(Parsed &Result, const Cache &Stored) {
  ir::Module &M = Result.Module;
  Unit New{std::move(Result.Met),
           std::move(Result.Read),
           std::move(Result.Outside),
           {},
           {},
           callsApi(M),
           false,
           {}};
  for (const ir::WrittenCall &Each : std::exchange(M.Calls, {}))
    New.Calls.push_back(
        {Each.Is, M.Texts[Each.Name], M.position(Each.Where), M.position(Each.Typed)});
  for (const ir::Function &F : M.Functions) {
    if (!F.IsLibrary && !F.Blocks.empty())
      New.Functions[M.Texts[F.Where.File]].emplace_back(F.Where.Line, F.End.Line);
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Code)
        New.MakesKernels |= I.Does == ir::Opcode::Api && I.find(api::Role::KernelName);
  }
  New.Module = Stored.pack(M);
  return New;
}

class Parser {
public:
  Parser(const Project &P, const Options &Given, Cache &Stored, Units &Into)
      : P(P), Given(Given), Stored(Stored), Into(Into) {}

  void run(llvm::ArrayRef<size_t> Files, const Configuration &Under) {
    const JobPlanner Planner(P, Given);
    for (const size_t File : Files)
      if (Waiting[File] = Planner.plan(File, Under); load(File))
        Waiting.erase(File);
    Progress Shown("parsing", Waiting.size());
    parseAll(withPrecompiledHeaders(), Shown);
    parseAll(findFamilies(P, Waiting, LargestFamily), Shown);
    // Whatever went wrong in a family, a file's own parse either mends or explains.
    std::vector<Family> Singles;
    for (const size_t File : llvm::make_first_range(Waiting))
      Singles.push_back({{}, {File}});
    parseAll(Singles, Shown);
  }

private:
  const Config &settingsOf(size_t File) const { return P.Settings.of(P.Files[File].Path); }

  std::string key(size_t File) const {
    return Stored.key(Waiting.at(File), P.Files[File].Hash, circumstances(settingsOf(File)));
  }

  /// Names the entry that holds the key of the file's precompiled headers. Those have whole paths
  /// in them, and so serve only where they were made.
  std::string pointerKey(size_t File) const {
    return Stored.key(llvm::xxh3_64bits(P.Root), Waiting.at(File), circumstances(settingsOf(File)));
  }

  std::optional<Cache::Entry> loadFor(size_t File, llvm::StringRef Key) const {
    return Stored.load(Key,
                       *llvm::makeIntrusiveRefCnt<HeaderSearch>(P.Headers, P.Files[File].Path));
  }

  std::vector<Family> withPrecompiledHeaders() const {
    std::map<std::string, std::vector<size_t>> ByKey;
    for (const size_t File : llvm::make_first_range(Waiting))
      if (const auto Pointer = Stored.load(pointerKey(File), *llvm::vfs::getRealFileSystem()))
        ByKey[Pointer->Result.Bytes].push_back(File);
    std::vector<Family> Found;
    for (const auto &[Key, Files] : ByKey)
      if (Files.size() <= MostChanged)
        for (const size_t File : Files)
          Found.push_back({{}, {File}, Key});
    return Found;
  }

  void keep(const Family &Together, const Precompiled &Headers, std::vector<Input> Inputs) const {
    const std::string Key =
        Stored.key(pointerKey(Together.Members.front()), Together.Defined, Together.Headers);
    if (!Stored.store(Key, {std::move(Inputs), Stored.pack(Headers)}))
      return;
    // They are large, and may never be needed.
    Stored.demote(Key);
    for (const size_t File : Together.Members)
      Stored.store(pointerKey(File), {{}, {Key}});
  }

  bool load(size_t File) {
    const std::optional<Cache::Entry> Found = loadFor(File, key(File));
    std::optional<Unit> Known = Found ? Stored.unpack<Unit>(Found->Result) : std::nullopt;
    if (Known) {
      Into.Done[File] = std::move(*Known);
      Into.Done[File].From = Unit::Cached;
    }
    return Known.has_value();
  }

  std::string reply(size_t File, Parsed Result) const {
    Reply Said{File, false, Stored.pack(describe(Result, Stored))};
    Said.IsStored = Stored.store(key(File), {std::move(Result.Inputs), Said.Packed});
    return serialize(Said);
  }

  /// Runs in a worker.
  std::string work(const Family &Together) const {
    if (const size_t File = Together.Members.front(); Together.isAlone())
      return reply(File, parse(Waiting.at(File), P));
    std::vector<Job> Jobs;
    Jobs.reserve(Together.Members.size());
    for (const size_t File : Together.Members)
      Jobs.push_back(Waiting.at(File));
    Prelude Before{Together.Defined, Together.Headers};
    std::optional<Cache::Entry> Found;
    std::optional<Precompiled> Kept;
    if (!Together.Precompiled.empty()) {
      Found = loadFor(Together.Members.front(), Together.Precompiled);
      Kept = Found ? Stored.unpack<Precompiled>(Found->Result) : std::nullopt;
      if (!Kept)
        return "";
      Before.Kept = &*Kept;
    } else if (Stored.isOn() && !Given.Shard && Jobs.front().Switched.empty()) {
      Before.Keep = std::bind_front(&Parser::keep, this, std::cref(Together));
    }
    auto [Member, Result] = parseAfter(Before, Jobs, P, Given.Limits);
    if (Found)
      llvm::append_range(Result.Inputs, Found->Inputs);
    return reply(Together.Members[Member], std::move(Result));
  }

  void receive(const Family &Together, llvm::StringRef Bytes, Progress &Shown) {
    for (Reader In(Bytes); !In.isDone();) {
      Reply Said;
      In(Said);
      std::optional<Unit> Result = Stored.unpack<Unit>(Said.Packed);
      if (!Result || !Waiting.erase(Said.File))
        return;
      Result->From = Together.isAlone() ? Unit::ParsedAlone : Unit::ParsedAfterSharedHeaders;
      Into.Done[Said.File] = std::move(*Result);
      Into.Unstored += !Said.IsStored;
      Shown.advance();
    }
  }

  void parseAll(llvm::ArrayRef<Family> Families, Progress &Shown) {
    runTasks(
        Families.size(), Given.Limits, [&](size_t At) { return work(Families[At]); },
        [&](size_t At, llvm::Expected<std::string> Bytes) {
          const Family &Ended = Families[At];
          if (Bytes)
            receive(Ended, *Bytes, Shown);
          std::string Cause =
              Bytes ? "the parse gave a damaged result" : toString(Bytes.takeError());
          if (Ended.isAlone() && Waiting.erase(Ended.Members.front())) {
            Into.Failures[Ended.Members.front()] = std::move(Cause);
            Shown.advance();
          }
        });
  }

  const Project &P;
  const Options &Given;
  Cache &Stored;
  Units &Into;
  std::map<size_t, Job> Waiting;
};

} // namespace

size_t Units::count(Unit::Origin From) const {
  return llvm::count_if(Done, [&](const auto &Each) { return Each.second.From == From; });
}

void parseFiles(llvm::ArrayRef<size_t> Files, const Configuration &Under, const Project &P,
                const Options &Given, Cache &Stored, Units &Into) {
  if (!Files.empty())
    Parser(P, Given, Stored, Into).run(Files, Under);
}

} // namespace cllint::tool
