#include "lint/Waves.h"

#include "ir/Archived.h"
#include "kernels/ArchivedKernels.h"
#include "kernels/reader/Reader.h"
#include "lint/Roots.h"
#include "program/Link.h"
#include "rules/Registry.h"
#include "system/Disk.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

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
             const Configuration &Under)
      : Analyser(Setting), From(From), On(On), Under(Under) {
    llvm::append_range(Switched, llvm::make_first_range(Under.Varied));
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
  /// All that decides the analysis besides the code.
  std::string setting() const {
    std::vector<std::pair<std::string, bool>> Folders;
    for (const auto &[Folder, Settings] : P.Settings.all())
      Folders.emplace_back(
          Stored.key(Folder, Settings.Checks, Settings.Exclude, Settings.CallOrders),
          &Settings == &P.Settings.of(""));
    return Stored.key(Folders, Under.Varied, Under.Entry, Given.Checks, Given.Trace);
  }

  std::string key() const {
    std::vector<uint64_t> Modules;
    for (const Unit *Each : From)
      Modules.push_back(llvm::xxh3_64bits(Each->Module.Bytes));
    return Stored.key(setting(), Tree, Modules, On);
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
    std::optional<Memos> Earlier;
    // A trace is text, whose lines cannot be shifted.
    if (Stored.isOn() && Given.Trace.empty())
      Earlier.emplace(Whole, Stored, P.Root, setting());
    RootRunner Roots{Whole,  Kernels, Earlier ? &*Earlier : nullptr, Given.Limits, Stored,
                     Inputs, Into};
    for (std::vector<interpreter::Task> Wave; !(Wave = Whole.nextWave()).empty();)
      Roots.run(Wave);
    if (Earlier)
      Earlier->store();
    Into.Found = Whole.finish();
  }

  const llvm::ArrayRef<const Unit *> From;
  const Focus &On;
  const Configuration &Under;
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
                              const Configuration &Under) const {
  return WaveRunner(*this, Program, On, Under).run();
}

} // namespace cllint::tool
