#include "lint/Roots.h"

#include "kernels/ArchivedKernels.h"
#include "system/Progress.h"
#include "llvm/Support/xxhash.h"

namespace cllint::tool {
namespace {

/// Starting a worker costs about as much as running a few thousand instructions.
constexpr uint64_t BatchWeight = 20'000;
constexpr size_t BatchesForEachCore = 4;
/// Likewise, as much as confirming the kernels of so many roots.
constexpr size_t RootsToConfirm = 16;

using interpreter::Task;
using Batch = llvm::ArrayRef<Task>;

std::vector<Batch> byFile(Batch All) {
  std::vector<Batch> Files;
  for (; !All.empty(); All = All.drop_front(Files.back().size()))
    Files.push_back(All.take_while([&](const Task &Each) { return Each.File == All[0].File; }));
  return Files;
}

uint64_t weightOf(Batch Tasks) {
  uint64_t Sum = 0;
  for (const Task &Each : Tasks)
    Sum += Each.Weight;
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

/// What a worker says of each of its tasks, and what its catalog has read for that.
template <typename T> using Reply = std::pair<std::vector<T>, std::vector<Input>>;

} // namespace

uint64_t RootRunner::answersTo(const kernels::Questions &Asked) const {
  // A sum, since the order of the questions depends on indexes.
  uint64_t Sum = 0;
  for (const auto &[In, Names] : Asked.Kernels)
    for (const std::string &Name : Names)
      Sum += llvm::xxh3_64bits(Stored.key(Name, Kernels.find(In, Name)));
  for (const kernels::Program &Each : Asked.Builds)
    Sum += llvm::xxh3_64bits(Stored.key(Kernels.findError(Each)));
  return Sum;
}

template <typename Range, typename Work>
std::string RootRunner::reply(const Range &Tasks, Work Do) const {
  const size_t Before = Inputs.size();
  Reply<decltype(Do(*Tasks.begin()))> Said;
  for (const auto &Each : Tasks)
    Said.first.push_back(Do(Each));
  Said.second = llvm::ArrayRef(Inputs).drop_front(Before);
  return serialize(Said);
}

template <typename T>
llvm::Expected<std::vector<T>> RootRunner::receive(llvm::Expected<std::string> Bytes) const {
  if (!Bytes)
    return Bytes.takeError();
  std::optional<Reply<T>> Said = deserialize<Reply<T>>(*Bytes);
  if (!Said)
    return failure("the analysis gave a damaged result");
  std::ranges::move(Said->second, std::back_inserter(Inputs));
  return std::move(Said->first);
}

std::vector<Task> RootRunner::recall(Batch Wave, Results &Parts) const {
  std::vector<std::optional<RootResult>> Known;
  std::vector<std::optional<RootResult> *> Doubtful;
  Known.reserve(Wave.size());
  for (const Task &Each : Wave)
    if (auto &New = Known.emplace_back(Earlier->recall(Each));
        New && !New->Found.Read.Kernels.empty())
      Doubtful.push_back(&New);

  // An answer may take a parse, which belongs in a worker.
  const size_t Count =
      std::min<size_t>(Limits.Processes, llvm::divideCeil(Doubtful.size(), RootsToConfirm));
  const auto Share = [&](size_t At) {
    return llvm::ArrayRef(Doubtful)
        .take_front(Doubtful.size() * (At + 1) / Count)
        .drop_front(Doubtful.size() * At / Count);
  };
  runTasks(
      Count, Limits,
      [&](size_t At) {
        return reply(Share(At),
                     [&](const auto *Each) { return answersTo((*Each)->Found.Read.Kernels); });
      },
      [&](size_t At, llvm::Expected<std::string> Bytes) {
        const auto Answers = llvm::expectedToOptional(receive<uint64_t>(std::move(Bytes)));
        for (const auto &[Index, Each] : llvm::enumerate(Share(At)))
          if (!Answers || (*Answers)[Index] != (*Each)->Answers)
            Each->reset();
      });

  std::vector<Task> Left;
  for (const auto &[Each, Result] : llvm::zip_equal(Wave, Known))
    if (Result)
      Parts.push_back(std::move(Result->Found));
    else
      Left.push_back(Each);
  return Left;
}

void RootRunner::analyse(Batch Tasks, Results &Parts) const {
  Progress Shown("analysing", Tasks.size());
  const auto Run = [&](const Task &Each) {
    RootResult New{Whole.run(Each)};
    New.Answers = Earlier ? answersTo(New.Found.Read.Kernels) : 0;
    return New;
  };
  for (std::vector<Batch> Batches = divide(Tasks, Limits.Processes), Again; !Batches.empty();
       Batches = std::exchange(Again, {}))
    runTasks(
        Batches.size(), Limits, [&](size_t At) { return reply(Batches[At], Run); },
        [&](size_t At, llvm::Expected<std::string> Bytes) {
          if (auto Said = receive<RootResult>(std::move(Bytes))) {
            for (const auto &[Each, New] : llvm::zip_equal(Batches[At], *Said)) {
              if (Earlier)
                Earlier->keep(Each, New);
              Parts.push_back(std::move(New.Found));
            }
          } else if (const std::vector<Batch> Files = byFile(Batches[At]); Files.size() > 1) {
            // Only a file's own run shows which one is to blame.
            llvm::consumeError(Said.takeError());
            return llvm::append_range(Again, Files);
          } else {
            Into.Failures.try_emplace(Batches[At].front().File.str(), toString(Said.takeError()));
          }
          Shown.advance(Batches[At].size());
        });
}

void RootRunner::run(Batch Wave) const {
  Results Parts;
  const std::vector<Task> Left = Earlier ? recall(Wave, Parts) : Wave.vec();
  analyse(Left, Parts);
  Into.Roots += Wave.size();
  Into.RootsRun += Left.size();
  for (interpreter::Result &Each : Parts)
    Whole.absorb(std::move(Each));
}

} // namespace cllint::tool
