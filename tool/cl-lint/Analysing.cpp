#include "Analysing.h"

#include "engine/Check.h"
#include "frontend/device/Kernels.h"
#include "input/Encoding.h"
#include "ir/Fields.h"
#include "ir/Link.h"
#include "kernels/Fields.h"
#include "output/Summary.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

class Analyser {
public:
  Analyser(Units &From, const Project &P, const Options &Given,
           llvm::ArrayRef<engine::EnabledCheck> Checks, Cache &Stored)
      : From(From), P(P), Given(Given), Checks(Checks), Stored(Stored) {
    if (llvm::none_of(llvm::make_second_range(From.Done), std::mem_fn(&Unit::MakesKernels)))
      return;
    KernelFiles = P.Headers.all(kernels::isKernelFile);
    Headers =
        P.Headers.all([](llvm::StringRef File) { return kindOfFile(File) == FileKind::Header; });
    Tree = Stored.key(KernelFiles, Headers, P.Settings.Kernels.Folders);
  }

  Analysed run() {
    const std::string Key = key();
    Analysed Whole;
    if (const std::optional<Cache::Entry> Known = Stored.load(Key, *Disk))
      if (std::optional<engine::Result> Found = Stored.unpack<engine::Result>(Known->Result))
        return {std::move(*Found), {}, true};
    runWaves(Whole);
    if (Whole.Failures.empty())
      Stored.store(Key, {std::move(Inputs), Stored.pack(Whole.Found)});
    return Whole;
  }

private:
  std::string key() const {
    std::vector<std::pair<std::string, uint64_t>> Parts;
    for (const engine::EnabledCheck &Each : Checks)
      Parts.emplace_back(Each.Name, Each.Instance->Strict);
    for (const Unit &Each : llvm::make_second_range(From.Done))
      Parts.emplace_back("", llvm::xxh3_64bits(Each.Module.Bytes));
    return Stored.key(Tree, Parts, P.Settings.Kernels.Options);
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
    kernels::Unit Parsed = frontend::parseKernels(Wanted, Logged, FindHeader);
    Stored.store(Key, {llvm::ArrayRef(Inputs).drop_front(Before), Stored.pack(Parsed)});
    return Parsed;
  }

  void runWaves(Analysed &Into) {
    using Part = std::pair<engine::Result, std::vector<Input>>;
    const ir::Module Program = link(From, Stored);
    const kernels::Catalog Kernels(
        Program, std::bind_front(&Analyser::parseKernels, this),
        kernels::Files(llvm::makeIntrusiveRefCnt<InputLog>(Disk, P.Root, Inputs), KernelFiles,
                       Headers, P.Settings.Kernels.Folders),
        P.Settings.Kernels.Options);
    Kernels.prepare();
    engine::Analysis Whole(Program, Kernels, Checks);
    for (std::vector<engine::Batch> Wave; !(Wave = Whole.nextWave()).empty();) {
      Progress Shown("analysing", Wave.size());
      std::vector<engine::Result> Parts;
      runTasks(
          Wave.size(), Given.Limits,
          [&](size_t At) {
            const size_t Before = Inputs.size();
            engine::Result Found = Whole.run(Wave[At]);
            return ir::serialize(Part(std::move(Found), llvm::ArrayRef(Inputs).drop_front(Before)));
          },
          [&](size_t At, llvm::Expected<std::string> Bytes) {
            if (std::optional<Part> Said = Bytes ? ir::deserialize<Part>(*Bytes) : std::nullopt) {
              Parts.push_back(std::move(Said->first));
              std::ranges::move(Said->second, std::back_inserter(Inputs));
            } else {
              Into.Failures.try_emplace(Wave[At].File.str(),
                                        Bytes ? "the analysis gave a damaged result"
                                              : toString(Bytes.takeError()));
            }
            Shown.advance();
          });
      for (engine::Result &Each : Parts)
        Whole.absorb(std::move(Each));
    }
    Into.Found = Whole.finish();
  }

  Units &From;
  const Project &P;
  const Options &Given;
  const llvm::ArrayRef<engine::EnabledCheck> Checks;
  Cache &Stored;
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = textFileSystem();
  std::vector<std::string> KernelFiles, Headers;
  /// A hash of the names among which kernels and their headers are looked for.
  std::string Tree;
  std::vector<Input> Inputs;
};

} // namespace

ir::Module link(Units &From, const Cache &Stored) {
  std::vector<ir::Module> Modules;
  for (Unit &Each : llvm::make_second_range(From.Done))
    if (std::optional<ir::Module> Unpacked =
            Stored.unpack<ir::Module>(std::exchange(Each.Module, {})))
      Modules.push_back(std::move(*Unpacked));
  return ir::link(std::move(Modules));
}

Analysed analyse(Units &From, const Project &P, const Options &Given,
                 llvm::ArrayRef<engine::EnabledCheck> Checks, Cache &Stored) {
  return Analyser(From, P, Given, Checks, Stored).run();
}

} // namespace cllint::tool
