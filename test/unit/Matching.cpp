// Whatever is done to a project, exactly the findings that were added are new.
#include "Random.h"
#include "lint/Identity.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace cllint;
using namespace cllint::tool;
using test::Random;

namespace {

constexpr uint64_t Seeds = 2000;

/// From so few names that many findings are alike in all or some parts.
Identity someFinding(Random &R) {
  const auto Among = [&](const char *Stem) { return Stem + std::to_string(R.below(3)); };
  const std::string File = Among("file");
  return {File, File + Among("function"), Among("check"), Among("code"), Among("message")};
}

std::vector<Identity> someFindings(Random &R) {
  std::vector<Identity> All(R.below(30));
  std::ranges::generate(All, [&] { return someFinding(R); });
  return All;
}

size_t count(const std::vector<bool> &Flags, bool Wanted) { return llvm::count(Flags, Wanted); }

void check(Random &R) {
  const std::vector<Identity> Earlier = someFindings(R);
  const auto Stays = [](const Identity &) { return false; };
  const auto Leaves = [](const Identity &) { return true; };

  std::vector<Identity> Today = Earlier;
  for (size_t At = Today.size(); At > 1; --At)
    std::swap(Today[At - 1], Today[R.below(At)]);
  const std::vector<Identity> Added = someFindings(R);
  R.require(!count(match(Today, Earlier, Stays).IsKnown, false), "order does not matter");
  llvm::append_range(Today, Added);
  const Matching More = match(Today, Earlier, Leaves), Fewer = match(Earlier, Today, Leaves);
  R.require(count(More.IsKnown, false) == Added.size() && !count(More.IsStillThere, false),
            "each added finding is new, even a second of a kind");
  R.require(count(Fewer.IsStillThere, false) == Added.size() && !count(Fewer.IsKnown, false),
            "each removed finding leaves one stale entry");
  const std::vector<std::string> Prints = fingerprints(Today);
  R.require(std::set(Prints.begin(), Prints.end()).size() == Today.size(),
            "fingerprints are all different");

  const auto Changed = [&](std::string Identity::*Part) {
    std::vector<Identity> All = Earlier;
    for (Identity &Each : All)
      Each.*Part += "'";
    return All;
  };
  for (const auto Part : {&Identity::Message, &Identity::Code})
    R.require(!count(match(Changed(Part), Earlier, Stays).IsKnown, false),
              "a reworded message or an edited call is the same finding");
  const auto IsBeside = [](const Identity &, size_t) { return true; };
  for (const auto Part : {&Identity::Message, &Identity::Code})
    R.require(!count(match(Changed(Part), Earlier, Stays, IsBeside).IsKnown, true),
              "a finding beside what the old one was about is new");
  for (const auto Part : {&Identity::File, &Identity::Function}) {
    R.require(!count(match(Changed(Part), Earlier, Leaves).IsKnown, false),
              "a function that is moved or renamed keeps its findings");
    R.require(!count(match(Changed(Part), Earlier, Stays).IsKnown, true),
              "the same fault in another function is new");
  }
  R.require(!count(match(Changed(&Identity::Check), Earlier, Leaves).IsKnown, true),
            "another check's finding is new");
  R.require(fingerprints(Changed(&Identity::Message)) == fingerprints(Earlier),
            "fingerprints outlast a rewording");
}

} // namespace

int main() {
  for (uint64_t Seed = 0; Seed < Seeds; ++Seed) {
    Random R(Seed);
    check(R);
  }
  llvm::outs() << Seeds << " projects\n";
}
