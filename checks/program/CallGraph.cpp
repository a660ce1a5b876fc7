#include "program/CallGraph.h"

#include "support/Limits.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace cllint::program {

using namespace ir;

namespace {

constexpr uint32_t Heaviest = 1U << 30;

/// True if the operand's address goes no further than a read in this instruction.
bool onlyRead(const Instruction &I, size_t Position) {
  return I.Does == Opcode::Load || I.Does == Opcode::Read ||
         (I.Does == Opcode::Text && (Position || !I.changesText())) ||
         (I.Does == Opcode::Copy && Position == 1) ||
         (I.Does == Opcode::Api &&
          (I.Arguments[Position].ReadOnly || I.Arguments[Position].Plays == api::Role::Sources));
}

api::ObjectKind furthest(const api::Function &Called) {
  api::ObjectKind Found =
      Called.Does >= api::Action::SvmAllocate ? api::ObjectKind::Memory : Called.Makes;
  for (const api::Role Each : Called.Parameters)
    Found = std::max(Found, api::objectOf(Each));
  return Called.Does == api::Action::Wait ? api::ObjectKind::Event : Found;
}

class Builder {
public:
  Builder(const Module &M, CallGraph &Graph)
      : M(M), Graph(Graph), Callees(Graph.Callees), AddressTaken(M.Functions.size()),
        Passed(M.Functions.size()), Changed(M.Globals.size()) {}

  void build() {
    for (const Class &C : M.Classes)
      for (const auto &[Method, Overrider] : C.Overriders)
        Overriders[Method].push_back(Overrider);
    for (const Global &G : M.Globals)
      for (const Global::Initializer &Init : G.Initializers)
        noteEscape(Init.Value);
    for (uint32_t F = 0; F < M.Functions.size(); ++F)
      for (const Block &B : M.Functions[F].Blocks)
        for (const Instruction &I : B.Code)
          scan(F, I);
    order();
    findCycles();
    classifyGlobals();
    propagate();
    for (uint32_t F = 0; F < M.Functions.size(); ++F)
      if (AddressTaken[F])
        for (const unsigned G : Graph.Functions[F].Globals)
          (Passed[F] ? Graph.Exposed : Graph.BehindTables)[G] = true;
    for (const auto &[Index, G] : llvm::enumerate(M.Globals)) {
      Graph.Nameable.push_back(G.Links != Linkage::Internal || Graph.BehindTables[Index]);
      Graph.Private.push_back(!Graph.Nameable[Index] && !Graph.Exposed[Index]);
    }
  }

private:
  void noteEscape(Operand Op) {
    if (Op.Is == Operand::Function)
      AddressTaken[Op.Index] = true;
    else if (Op.Is == Operand::Global)
      Changed[Op.Index] = true;
  }

  void scan(uint32_t F, const Instruction &I) {
    Reach &R = Graph.Functions[F];
    ++R.Weight;
    if (I.Does == Opcode::Api) {
      R.CallsOpenCL = true;
      R.Furthest = std::max(R.Furthest, furthest(I.api()));
      R.Does.addIf(I.From != Origin::Implicit, I.api().Does);
      R.Makes.add(I.api().Makes);
    }
    for (const auto &[Position, Op] : llvm::enumerate(I.Operands)) {
      if (Op.Is == Operand::Global)
        R.Globals.set(Op.Index);
      if (!onlyRead(I, Position) && !(I.calls() && Position == 0))
        noteEscape(Op);
      if (Op.Is == Operand::Function && (I.Does == Opcode::Api || (I.calls() && Position)))
        Passed[Op.Index] = true;
    }
    if (!I.calls())
      return;
    const Operand Callee = I.Operands.front();
    if (Callee.Is != Operand::Function || I.Does == Opcode::Dispatch)
      R.CallsUnseen = true;
    if (Callee.Is != Operand::Function)
      return;
    if (I.Does == Opcode::Call)
      Callees[F].push_back(Callee.Index);
    else if (const auto Found = Overriders.find(M.Functions[Callee.Index].Key);
             Found != Overriders.end())
      llvm::append_range(Callees[F], Found->second);
  }

  void order() {
    std::vector<bool> Seen(M.Functions.size());
    std::vector<std::pair<uint32_t, size_t>> Path;
    for (uint32_t Start = 0; Start < M.Functions.size(); ++Start) {
      if (!Seen[Start])
        Path.emplace_back(Start, 0);
      while (!Path.empty()) {
        auto &[F, Next] = Path.back();
        Seen[F] = true;
        if (Next < Callees[F].size()) {
          if (const uint32_t Callee = Callees[F][Next++]; !Seen[Callee])
            Path.emplace_back(Callee, 0);
          continue;
        }
        if (!M.Functions[F].Blocks.empty())
          Graph.TopDown.push_back(F);
        else
          Graph.Functions[F].CallsUnseen = M.Functions[F].Effects == Function::Unseen;
        Path.pop_back();
      }
    }
    std::ranges::reverse(Graph.TopDown);
  }

  /// In the order of `TopDown`, the callers of a function that are not yet taken form its cycle.
  void findCycles() {
    std::vector<std::vector<uint32_t>> Callers(M.Functions.size());
    for (const uint32_t F : Graph.TopDown)
      for (const uint32_t Callee : Callees[F])
        Callers[Callee].push_back(F);
    std::vector<bool> IsTaken(M.Functions.size());
    for (const uint32_t First : Graph.TopDown) {
      std::vector<uint32_t> Cycle;
      for (std::vector<uint32_t> Waiting{First}; !Waiting.empty();) {
        const uint32_t F = Waiting.back();
        Waiting.pop_back();
        if (IsTaken[F])
          continue;
        IsTaken[F] = true;
        llvm::append_range(Waiting, Callers[Cycle.emplace_back(F)]);
      }
      for (const uint32_t F : Cycle)
        Graph.Functions[F].IsEntangled =
            Cycle.size() >= limits::Entanglement && !Graph.Functions[F].CallsOpenCL;
    }
  }

  void classifyGlobals() {
    llvm::SparseBitVector<> Fixed;
    llvm::DenseMap<TextId, unsigned> Declarations;
    for (const Global &G : M.Globals)
      ++Declarations[G.Key];
    Graph.BehindTables.resize(M.Globals.size());
    for (const auto &[Index, G] : llvm::enumerate(M.Globals)) {
      const bool Internal = G.Links == Linkage::Internal;
      const bool Unchanging = G.IsConst || (Internal && !Changed[Index]);
      Graph.Unchanging.push_back(Unchanging);
      const bool IsShared = !G.IsDefined || G.Declared != G.Where || G.Links == Linkage::Inline ||
                            Declarations.lookup(G.Key) > 1;
      Graph.Exposed.push_back(!Unchanging && !Internal && IsShared);
      if (Graph.Exposed.back())
        Graph.SharingFiles.insert(G.Declared.File);
      if (Unchanging)
        Fixed.set(Index);
    }
    for (Reach &R : Graph.Functions)
      R.Globals.intersectWithComplement(Fixed);
  }

  void propagate() {
    for (const uint32_t F : llvm::reverse(Graph.TopDown))
      for (const uint32_t Callee : Callees[F])
        Graph.Functions[F].Weight =
            std::min(Heaviest, Graph.Functions[F].Weight + Graph.Functions[Callee].Weight);
    for (bool Grew = true; std::exchange(Grew, false);) {
      for (const uint32_t F : llvm::reverse(Graph.TopDown)) {
        Reach &R = Graph.Functions[F];
        for (const uint32_t Callee : Callees[F]) {
          const Reach &C = Graph.Functions[Callee];
          Grew |= (C.CallsOpenCL && !R.CallsOpenCL) || (C.CallsUnseen && !R.CallsUnseen) ||
                  C.Furthest > R.Furthest;
          R.Furthest = std::max(R.Furthest, C.Furthest);
          R.CallsOpenCL |= C.CallsOpenCL;
          R.CallsUnseen |= C.CallsUnseen;
          Grew |= R.Globals |= C.Globals;
          Grew |= R.Does.addAll(C.Does);
          Grew |= R.Makes.addAll(C.Makes);
        }
      }
    }
  }

  const Module &M;
  CallGraph &Graph;
  std::vector<std::vector<uint32_t>> &Callees;
  llvm::DenseMap<uint32_t, std::vector<uint32_t>> Overriders;
  std::vector<bool> AddressTaken, Passed, Changed;
};

} // namespace

CallGraph::CallGraph(const Module &M) : Functions(M.Functions.size()), Callees(M.Functions.size()) {
  Builder(M, *this).build();
}

} // namespace cllint::program
