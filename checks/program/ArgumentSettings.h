// The kernel arguments that the whole program sets in just one way, or not at all.
#pragma once

#include "program/CallGraph.h"
#include <set>

namespace cllint::program {

/// A kernel argument that is only ever set right where its buffer is created.
struct FixedArgument {
  /// Both as `Instruction::Field`.
  ir::TextId Kernel, Buffer;
  int64_t Index;
  const ir::Function *In;
  const ir::Instruction *Call;
};

struct ArgumentSettings {
  ArgumentSettings(const ir::Module &M, const CallGraph &Graph);

  /// True if every call that sets an argument of the kernel in that field is known, and none of
  /// them sets this one.
  bool isNeverSet(ir::TextId Kernel, int64_t Index) const {
    const auto Found = Indexes.find(Kernel);
    return Found != Indexes.end() && !Found->second.contains(Index);
  }

  const auto &indexesByKernel() const { return Indexes; }

  std::vector<FixedArgument> Fixed;

private:
  std::map<ir::TextId, std::set<int64_t>> Indexes;
};

} // namespace cllint::program
