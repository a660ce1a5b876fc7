#include "lint/Waves.h"

#include "ir/Archived.h"
#include "kernels/ArchivedKernels.h"
#include "kernels/reader/Reader.h"
#include "program/Link.h"
#include "rules/Registry.h"
#include "system/Disk.h"
#include "system/Progress.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

/// Starting a worker costs about as much as running a few thousand instructions.
constexpr uint64_t TaskWeight = 20'000;
constexpr size_t TasksForEachCore = 4;

using Task = llvm::ArrayRef<interpreter::Batch>;

/// Puts light batches together, as far as that leaves enough tasks to keep the cores busy.
std::vector<Task> divide(Task Wave, unsigned Cores) {
  const size_t Largest = Wave.size() / (TasksForEachCore * Cores);
  std::vector<Task> Tasks;
  while (!Wave.empty()) {
    size_t Size = 1;
    for (uint64_t Weight = Wave.front().Weight;
         Size < std::min(Largest, Wave.size()) && Weight + Wave[Size].Weight <= TaskWeight; ++Size)
      Weight += Wave[Size].Weight;
    Tasks.push_back(Wave.take_front(Size));
    Wave = Wave.drop_front(Size);
  }
  return Tasks;
}

std::vector<std::string> filesAmong(llvm::ArrayRef<Input> Inputs) {
  std::vector<std::string> Files;
  for (const Input &Each : Inputs)
    if (Each.Asked == Input::Contents && Each.Answer)
      Files.push_back(Each.Path);
  return Files;
}

class WaveRunner : Analyser {
public:
  WaveRunner(const Analyser &Setting, llvm::ArrayRef<const Unit *> From, const Focus &On,
             const Macros &Varied)
      : Analyser(Setting), From(From), On(On) {
    llvm::append_range(Switched, llvm::make_first_range(Varied));
    if (llvm::none_of(From, std::mem_fn(&Unit::MakesKernels)))
      return;
    KernelFiles = P.Headers.all(kernels::isKernelFile);
    Headers =
        P.Headers.all([](llvm::StringRef File) { return kindOfFile(File) == FileKind::Header; });
    Tree = Stored.key(KernelFiles, Headers);
    for (const auto &[Folder, Settings] : P.Settings.all())
      Tree = Stored.key(Tree, Folder, Settings.Kernels);
  }

  Analysed run() {
    const std::string Key = key();
    Analysed Whole;
    if (const std::optional<Cache::Entry> Known = Stored.load(Key, *Disk))
      if (std::optional<interpreter::Result> Found =
              Stored.unpack<interpreter::Result>(Known->Result))
        return {std::move(*Found), {}, true, filesAmong(Known->Inputs)};
    runWaves(Whole);
    Whole.Read = filesAmong(Inputs);
    if (Whole.Failures.empty())
      Stored.store(Key, {std::move(Inputs), Stored.pack(Whole.Found)});
    return Whole;
  }

private:
  std::string key() const {
    std::vector<std::pair<std::string, uint64_t>> Parts;
    for (const auto &[Folder, Settings] : P.Settings.all())
      Parts.emplace_back(Stored.key(Folder, Settings.Checks, Settings.Exclude, Settings.CallOrders),
                         &Settings == &P.Settings.of(""));
    for (const Unit *Each : From)
      Parts.emplace_back("", llvm::xxh3_64bits(Each->Module.Bytes));
    return Stored.key(Tree, Parts, On, Switched, Given.Checks, Given.Trace);
  }

  /// Through the cache, one worker's parse of a kernel serves the others too.
  kernels::Unit parseKernels(const kernels::Request &Wanted, llvm::vfs::FileSystem &Logged,
                             kernels::HeaderFinder FindHeader) {
    // Offsets into the source count the characters of its paths.
    const std::string Key = Stored.key(Tree, Wanted, Wanted.Source.size());
    if (const std::optional<Cache::Entry> Known = Stored.load(Key, *Disk))
      if (std::optional<kernels::Unit> Found = Stored.unpack<kernels::Unit>(Known->Result)) {
        llvm::append_range(Inputs, Known->Inputs);
        return std::move(*Found);
      }
    const size_t Before = Inputs.size();
    kernels::Unit Parsed = kernels::parseKernels(Wanted, Logged, FindHeader);
    Stored.store(Key, {llvm::ArrayRef(Inputs).drop_front(Before), Stored.pack(Parsed)});
    return Parsed;
  }

  void runWave(interpreter::Analysis &Whole, Task Wave, Analysed &Into) {
    using Reply = std::pair<std::vector<interpreter::Result>, std::vector<Input>>;
    Progress Shown("analysing", Wave.size());
    std::vector<interpreter::Result> Parts;
    for (std::vector<Task> Tasks = divide(Wave, Given.Limits.Processes), Again; !Tasks.empty();
         Tasks = std::exchange(Again, {})) {
      const auto Work = [&](size_t At) {
        const size_t Before = Inputs.size();
        Reply Said;
        for (const interpreter::Batch &Each : Tasks[At])
          Said.first.push_back(Whole.run(Each));
        Said.second = llvm::ArrayRef(Inputs).drop_front(Before);
        return serialize(Said);
      };
      runTasks(Tasks.size(), Given.Limits, Work, [&](size_t At, llvm::Expected<std::string> Bytes) {
        std::optional<Reply> Said = Bytes ? deserialize<Reply>(*Bytes) : std::nullopt;
        std::string Cause =
            Bytes ? "the analysis gave a damaged result" : toString(Bytes.takeError());
        if (Said) {
          std::ranges::move(Said->first, std::back_inserter(Parts));
          std::ranges::move(Said->second, std::back_inserter(Inputs));
        } else if (Tasks[At].size() == 1) {
          Into.Failures.try_emplace(Tasks[At].front().File.str(), std::move(Cause));
        } else {
          // Only a file's own run shows which one is to blame.
          return llvm::append_range(Again, Tasks[At]);
        }
        Shown.advance(Tasks[At].size());
      });
    }
    for (interpreter::Result &Each : Parts)
      Whole.absorb(std::move(Each));
  }

  void runWaves(Analysed &Into) {
    const ir::Module Program = link(From, Stored);
    const kernels::Catalog Kernels(
        Program, std::bind_front(&WaveRunner::parseKernels, this),
        kernels::Files(
            llvm::makeIntrusiveRefCnt<InputLog>(Disk, P.Root, Inputs),
            [&](llvm::StringRef Host) -> auto & { return P.Settings.of(Host).Kernels; },
            KernelFiles, Headers, Switched));
    Kernels.prepare();
    interpreter::Analysis Whole(Program, Kernels, rules::withAllOthers(Checks), Given.Trace);
    for (const auto &[Folder, Settings] : P.Settings.all())
      for (const std::vector<std::string> &Each : Settings.CallOrders)
        Whole.stateOrder(Each);
    if (!On.empty())
      Whole.keepRootsLeadingTo([&](const ir::Function &F) {
        const auto Found = On.find(Program.Texts[F.Where.File]);
        return Found != On.end() && Found->second.contains({F.Where.Line, F.End.Line});
      });
    for (std::vector<interpreter::Batch> Wave; !(Wave = Whole.nextWave()).empty();)
      runWave(Whole, Wave, Into);
    Into.Found = Whole.finish();
  }

  const llvm::ArrayRef<const Unit *> From;
  const Focus &On;
  std::vector<std::string> Switched;
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = textFileSystem();
  std::vector<std::string> KernelFiles, Headers;
  /// A hash of the names among which kernels and their headers are looked for.
  std::string Tree;
  std::vector<Input> Inputs;
};

} // namespace

ir::Module link(llvm::ArrayRef<const Unit *> From, const Cache &Stored) {
  std::vector<ir::Module> Modules;
  for (const Unit *Each : From)
    if (std::optional<ir::Module> Unpacked = Stored.unpack<ir::Module>(Each->Module))
      Modules.push_back(std::move(*Unpacked));
  return program::link(std::move(Modules));
}

Analysed Analyser::operator()(llvm::ArrayRef<const Unit *> Program, const Focus &On,
                              const Macros &Varied) const {
  return WaveRunner(*this, Program, On, Varied).run();
}

} // namespace cllint::tool
