#include "lint/Roots.h"

#include "kernels/ArchivedKernels.h"
#include "system/Progress.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

/// Starting a worker costs about as much as running a few thousand instructions.
constexpr uint64_t BatchWeight = 20'000;
constexpr size_t BatchesForEachCore = 4;

/// A task that needs a worker: to be run, or to have the kernels behind its earlier result checked.
struct Pending {
  interpreter::Task ToDo;
  std::optional<RootResult> Earlier;

  uint64_t weight() const { return Earlier ? 0 : ToDo.Weight; }
};

using Batch = llvm::MutableArrayRef<Pending>;

std::vector<Batch> byFile(Batch All) {
  std::vector<Batch> Files;
  for (; !All.empty(); All = All.drop_front(Files.back().size()))
    Files.push_back(
        All.take_while([&](const Pending &Each) { return Each.ToDo.File == All[0].ToDo.File; }));
  return Files;
}

uint64_t weightOf(Batch Tasks) {
  uint64_t Sum = 0;
  for (const Pending &Each : Tasks)
    Sum += Each.weight();
  return Sum;
}

/// Puts light files together, and cuts up heavy ones if there are too few to keep the cores busy.
std::vector<Batch> divide(Batch Wave, unsigned Cores) {
  const std::vector<Batch> Files = byFile(Wave);
  const size_t Wanted = BatchesForEachCore * Cores, Largest = Wave.size() / Wanted;
  std::vector<Batch> Batches;
  for (Batch File : Files) {
    if (!Batches.empty())
      if (const Batch Both(Batches.back().begin(), File.end());
          Both.size() <= Largest && weightOf(Both) <= BatchWeight) {
        Batches.back() = Both;
        continue;
      }
    for (size_t Parts =
             std::min({Wanted / Files.size(), File.size(), weightOf(File) / BatchWeight});
         Parts > 1; --Parts) {
      Batches.push_back(File.take_front(File.size() / Parts));
      File = File.drop_front(Batches.back().size());
    }
    Batches.push_back(File);
  }
  return Batches;
}

uint64_t answersTo(const kernels::Questions &Asked, const kernels::Catalog &Kernels,
                   const Cache &Stored) {
  // A sum, since the order of the questions depends on indexes.
  uint64_t Sum = 0;
  for (const auto &[In, Names] : Asked.Kernels)
    for (const std::string &Name : Names)
      Sum += llvm::xxh3_64bits(Stored.key(Name, Kernels.find(In, Name)));
  for (const kernels::Program &Each : Asked.Builds)
    Sum += llvm::xxh3_64bits(Stored.key(Kernels.findError(Each)));
  return Sum;
}

struct Reply {
  /// For each task; nothing where the earlier result holds.
  std::vector<std::optional<RootResult>> Results;
  std::vector<Input> Inputs;
};

void fields(auto &Each, Reply &R) { Each(R.Results, R.Inputs); }

/// Runs in a worker.
std::string work(const RootRunner &With, Batch Tasks) {
  const auto Answers = [&](const interpreter::Result &Of) {
    return With.Earlier ? answersTo(Of.Read.Kernels, With.Kernels, With.Stored) : 0;
  };
  const size_t Before = With.Inputs.size();
  Reply Said;
  for (const Pending &Each : Tasks) {
    std::optional<RootResult> &New = Said.Results.emplace_back();
    if (Each.Earlier && Answers(Each.Earlier->Found) == Each.Earlier->Answers)
      continue;
    New = {With.Whole.run(Each.ToDo)};
    New->Answers = Answers(New->Found);
  }
  Said.Inputs = llvm::ArrayRef(With.Inputs).drop_front(Before);
  return serialize(Said);
}

} // namespace

void RootRunner::run(llvm::ArrayRef<interpreter::Task> Wave) const {
  std::vector<interpreter::Result> Parts;
  std::vector<Pending> Waiting;
  for (const interpreter::Task &Each : Wave)
    if (std::optional<RootResult> Known = Earlier ? Earlier->recall(Each) : std::nullopt;
        Known && Known->Found.Read.Kernels.empty())
      Parts.push_back(std::move(Known->Found));
    else
      Waiting.push_back({Each, std::move(Known)});
  Into.Roots += Wave.size();

  Progress Shown("analysing", Waiting.size());
  const auto Receive = [&](Batch Tasks, Reply Said) {
    for (auto [Each, New] : llvm::zip_equal(Tasks, Said.Results)) {
      Into.RootsRun += New.has_value();
      if (New && Earlier)
        Earlier->keep(Each.ToDo, *New);
      if (std::optional<RootResult> &Valid = New ? New : Each.Earlier)
        Parts.push_back(std::move(Valid->Found));
    }
    std::ranges::move(Said.Inputs, std::back_inserter(Inputs));
  };
  for (std::vector<Batch> Batches = divide(Waiting, Limits.Processes), Again; !Batches.empty();
       Batches = std::exchange(Again, {}))
    runTasks(
        Batches.size(), Limits, [&](size_t At) { return work(*this, Batches[At]); },
        [&](size_t At, llvm::Expected<std::string> Bytes) {
          std::optional<Reply> Said = Bytes ? deserialize<Reply>(*Bytes) : std::nullopt;
          std::string Cause =
              Bytes ? "the analysis gave a damaged result" : toString(Bytes.takeError());
          // Only a file's own run shows which one is to blame.
          if (const std::vector<Batch> Files = byFile(Batches[At]); !Said && Files.size() > 1)
            return llvm::append_range(Again, Files);
          if (Said)
            Receive(Batches[At], std::move(*Said));
          else
            Into.Failures.try_emplace(Batches[At].front().ToDo.File.str(), std::move(Cause));
          Shown.advance(Batches[At].size());
        });
  for (interpreter::Result &Each : Parts)
    Whole.absorb(std::move(Each));
}

} // namespace cllint::tool
