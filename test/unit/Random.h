// What the property tests share.
#pragma once

#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <random>

namespace cllint::test {

/// The same seed gives the same numbers with every C++ library.
class Random {
public:
  explicit Random(uint64_t Seed) : Seed(Seed), Source(Seed) {}

  size_t below(size_t Limit) { return Source() % Limit; }
  /// Small numbers, and those of every width and sign.
  int64_t number() { return static_cast<int64_t>(Source()) >> below(64); }

  void require(bool Holds, llvm::StringRef Property) const {
    if (Holds)
      return;
    llvm::errs() << "seed " << Seed << " breaks the property: " << Property << '\n';
    std::exit(EXIT_FAILURE);
  }

private:
  const uint64_t Seed;
  std::mt19937_64 Source;
};

} // namespace cllint::test
