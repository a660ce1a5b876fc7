// Hashes that tell whether a part of a program is as it was in an earlier run. They depend neither
// on indexes, which an edit shifts, nor on the line at which a function starts.
#pragma once

#include "program/Components.h"
#include "support/Archive.h"

namespace cllint::program {

class Fingerprints {
public:
  /// `Root` is the project's folder, which the hashes leave out.
  Fingerprints(const WholeProgram &Program, llvm::StringRef Root);

  /// The names that a function or a global keeps from one run to the next.
  struct Names {
    std::optional<uint32_t> find(uint64_t Name) const;
    void add(uint64_t Name);

    std::vector<uint64_t> ByIndex;
    llvm::DenseMap<uint64_t, uint32_t> Indexes;
  };
  Names Functions, Globals;

  /// All that a run of the function's body can see: its code, what the whole program shows of it
  /// and of the fields that it names, and what is known of its callees without entering them.
  uint64_t body(uint32_t Function);
  /// Likewise for a run that reads the global.
  uint64_t contents(uint32_t Global);
  /// All that decides the calls of its lifecycles, but for the bodies of its members.
  uint64_t shape(const Component &Of);
  /// The facts that hold for every root.
  uint64_t common() const;
  uint64_t text(ir::TextId Id);

  template <typename... Parts> uint64_t hash(const Parts &...Of) const {
    Writer Out(Root);
    Out(Of...);
    return hashBytes(Out.Bytes);
  }

private:
  static uint64_t hashBytes(llvm::StringRef Bytes);
  void addFieldFacts();
  uint64_t heading(uint32_t Function);
  uint64_t mention(uint32_t Global);
  uint64_t target(ir::Operand Op);
  uint64_t factsAt(const ir::Instruction &I);
  template <typename Part> uint64_t detached(Part Copy, const ir::Function &Around);

  const WholeProgram &Program;
  const ir::Module &Code;
  const llvm::StringRef Root;
  Names Classes;
  llvm::DenseMap<ir::TextId, uint64_t> FieldFacts;
  /// By index; 0 until it is asked for.
  std::vector<uint64_t> Texts, Headings, Bodies, Contents;
};

} // namespace cllint::program
