// What is known of a linked program before any of it is run. All roots share it.
#pragma once

#include "assumptions/Borrowers.h"
#include "assumptions/Vendors.h"
#include "ir/Flow.h"
#include "program/Agreement.h"
#include "program/ArgumentSettings.h"
#include "program/Sharing.h"
#include "program/Usage.h"
#include <memory>

namespace cllint::program {

class WholeProgram {
public:
  explicit WholeProgram(const ir::Module &Code)
      : Code(Code), Graph(Code), Uses(Code, Graph), Fields(agreeOnFields(Code)), Shared(Code),
        Borrowers(assumptions::findBorrowers(Code)), Arguments(Code, Graph),
        TargetsXilinx(assumptions::targetsXilinx(Code)), Flows(Code.Functions.size()) {}

  const ir::Flow &flow(uint32_t Function) const {
    if (!Flows[Function])
      Flows[Function] = std::make_unique<ir::Flow>(Code.Functions[Function]);
    return *Flows[Function];
  }

  /// The copies that several files have of a header's function count as one.
  uint32_t original(uint32_t Function) const {
    return std::min(Function, Code.Functions[Function].Twin);
  }

  const ir::Module &Code;
  const CallGraph Graph;
  const Usage Uses;
  const llvm::DenseMap<ir::TextId, Agreed> Fields;
  const Sharing Shared;
  const llvm::DenseSet<uint32_t> Borrowers;
  const ArgumentSettings Arguments;
  const bool TargetsXilinx;

private:
  mutable std::vector<std::unique_ptr<ir::Flow>> Flows;
};

} // namespace cllint::program
