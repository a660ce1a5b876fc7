#include "ir/Flow.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace cllint::ir {
namespace {

/// Orders blocks by splitting them into strongly connected components, and each component again
/// without its head. The searches keep their own stack, as a function can have thousands of blocks.
class Sorter {
public:
  Sorter(const Function &F, Flow &Result)
      : Result(Result), Number(F.Blocks.size()), Low(F.Blocks.size()), Wanted(F.Blocks.size()) {
    for (const Block &B : F.Blocks) {
      llvm::SmallVector<uint32_t, 2> &Next = Edges.emplace_back(B.Successors);
      for (const Instruction &I : B.Code)
        if (I.Landing != NoIndex && (Next.empty() || Next.back() != I.Landing))
          Next.push_back(I.Landing);
    }
  }

  /// Appends `Blocks` to the order, searching from each of `Starts` in turn.
  void sort(llvm::ArrayRef<uint32_t> Blocks, llvm::ArrayRef<uint32_t> Starts) {
    for (const uint32_t B : Blocks) {
      Wanted[B] = true;
      Number[B] = 0;
    }
    std::vector<Component> Components;
    for (const uint32_t Start : Starts)
      if (Wanted[Start] && !Number[Start])
        search(Start, Components);
    for (const Component &C : llvm::reverse(Components)) {
      const uint32_t Head = C.front(), At = Result.Order.size();
      Result.Position[Head] = At;
      Result.Order.push_back(Head);
      if (C.size() > 1)
        sort(llvm::ArrayRef(C).drop_front(), Edges[Head]);
      if (C.size() > 1 || llvm::is_contained(Edges[Head], Head))
        Result.LoopEnd[At] = Result.Order.size();
    }
  }

private:
  using Component = llvm::SmallVector<uint32_t, 1>;

  void search(uint32_t Start, std::vector<Component> &Components) {
    std::vector<std::pair<uint32_t, unsigned>> Path;
    std::vector<uint32_t> Open;
    const auto Enter = [&](uint32_t B) {
      Number[B] = Low[B] = ++Counter;
      Path.emplace_back(B, Edges[B].size());
      Open.push_back(B);
    };
    Enter(Start);
    while (!Path.empty()) {
      const uint32_t B = Path.back().first;
      // The last successor is searched first, so that "then" comes before "else".
      if (unsigned &Left = Path.back().second) {
        const uint32_t Next = Edges[B][--Left];
        if (Wanted[Next] && !Number[Next])
          Enter(Next);
        else if (Wanted[Next])
          Low[B] = std::min(Low[B], Number[Next]);
        continue;
      }
      Path.pop_back();
      if (!Path.empty())
        Low[Path.back().first] = std::min(Low[Path.back().first], Low[B]);
      if (Low[B] != Number[B])
        continue;
      const auto First = std::find(Open.rbegin(), Open.rend(), B).base() - 1;
      for (const uint32_t Member : Components.emplace_back(First, Open.end()))
        Wanted[Member] = false;
      Open.erase(First, Open.end());
    }
  }

  Flow &Result;
  /// By block: its successors, and where its exceptions go.
  std::vector<llvm::SmallVector<uint32_t, 2>> Edges;
  std::vector<uint32_t> Number, Low;
  std::vector<bool> Wanted;
  uint32_t Counter = 0;
};

} // namespace

Flow::Flow(const Function &F)
    : Position(F.Blocks.size()), LoopEnd(F.Blocks.size()), Entries(F.Blocks.size()) {
  for (const Block &B : F.Blocks) {
    for (const uint32_t Next : B.Successors)
      ++Entries[Next];
    HasHandlers |= B.Is == Block::Unwinds && llvm::any_of(B.Successors, [&](uint32_t Next) {
                     return F.Blocks[Next].Is != Block::Unwinds;
                   });
  }
  const auto All = llvm::to_vector(llvm::seq<uint32_t>(0, F.Blocks.size()));
  Sorter(F, *this).sort(All, All);
}

} // namespace cllint::ir
